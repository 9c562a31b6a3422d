"""The manual is true: its commands parse or run, its examples load, and its links lead somewhere."""

import re
import shlex
import tomllib

import pytest
import yaml

from cli.arguments import parse
from cli.reference import reference
from domain.documents import sections
from domain.dynamic import Draft
from domain.settings import Settings
from tests.support.factory import ROOT, cli

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, *languages):
    return [code for language, code in sections(page.read_text())[0].fences if language in languages]


def test_the_reference_is_up_to_date():
    assert (ROOT / "docs/reference.md").read_text() == reference() + "\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_commands(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists()
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", s.heading.lower()).replace(" ", "-") for s in sections(linked.read_text())
        ]
    for language in ("sh", "text"):
        for command in re.findall(r"^code-factory ([^\[\n]*)$", "".join(blocks(page, language)), re.M):
            words = shlex.split(command, comments=True)
            needs_nothing = language == "sh" and ("--plan-only" in words or words[0] == "lessons")
            assert cli(*words).code == 0 if needs_nothing else parse(words)


def test_the_examples_of_settings_and_workflows_load():
    (settings,), (workflow,) = blocks(ROOT / "docs/usage.md", "toml"), blocks(ROOT / "docs/dynamic.md", "yaml")

    assert Settings.model_validate(tomllib.loads(settings)).language.glossary
    assert Draft.model_validate(yaml.safe_load(workflow)).stages[-1].pipelined
