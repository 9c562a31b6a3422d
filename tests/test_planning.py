"""Rosters, templates of the user's own, and names."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.base import DATA
from domain.catalog import Catalog, Shelf
from domain.errors import BadInput
from domain.naming import slug
from domain.plan import Request
from domain.planner import choose_team
from domain.roster import TRIM_ORDER
from domain.router import read_brief
from tests.support import shop
from tests.support.factory import cli, repository

CATALOG = Catalog()
SIZES = {"fullstack": 10, "api": 10, "data": 8, "ml": 8, "lightweight": 7, "change": 6}
LIGHTWEIGHT = (DATA / "templates" / "lightweight.yaml").read_text()


@given(
    st.sampled_from(list(SIZES)),
    st.integers(1, 15),
    st.booleans(),
    st.lists(st.sampled_from(["perf", "po", "tech_writer"])),
    st.sampled_from(["", "web_dev", "flutter_dev", "mini_program_dev"]),
)
def test_roster_rules(template, cap, pinned, extras, front_end):
    reading = read_brief("x")._replace(security=["login"] * pinned, requested=extras, front_end=front_end)
    whole = choose_team(Request(brief="x", template=template), reading, CATALOG, False).roster

    team = choose_team(Request(brief="x", template=template, max_members=cap), reading, CATALOG, False)

    assert {"pm", "qa"} <= set(team.roster) and any(CATALOG.roles[member].developer for member in team.roster)
    assert "security_eng" in team.roster or not pinned
    assert len(team.roster) == min(len(whole), max(cap, 3 + pinned))
    droppable = [m for m in TRIM_ORDER if m in whole and not (pinned and m == "security_eng")]
    assert set(whole) - set(team.roster) == set(droppable[: len(whole) - len(team.roster)])
    assert len(team.template.stages) == SIZES[template]
    lanes = [lane for stage in team.template.stages for lane in stage.lanes if lane.when == "always" or pinned]
    assert {lane.player or lane.role for lane in lanes} <= set(team.roster)
    builders = {lane.player or lane.role for lane in lanes if lane.duty in ("develop", "test")}
    assert not builders & {lane.player or lane.role for lane in lanes if lane.role == "reviewer"}


def test_the_security_pin_cannot_be_dropped():
    with pytest.raises(BadInput, match="security is pinned"):
        choose_team(Request(brief="x", drop=["安全"]), read_brief("A site with login"), CATALOG, False)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("needs: [requirement]", "needs: [review]", "stage 'implement': needs 'review'.*cycle"),
        ("needs: [requirement]", "needs: [nothing]", "stage 'implement': needs 'nothing', which is no stage"),
        ("fail_goto: implement", "fail_goto: document", "stage 'review': fail_goto 'document' must point back"),
        ("role: be_dev", "role: wizard", "stage 'implement': unknown role 'wizard'"),
        ("max_rounds: 3", "max_round: 3", "stages.1.max_round: unknown key"),
        ("{kind: dod}", "{kind: script, command: test}", "stage 'document': .*must end in a `dod` gate"),
        ("[review, sec_audit, test, deliver]", "[review]", "must wait for 'sec_audit' too"),
        ("order: develop", "order: juggle", "unknown order 'juggle'"),
        ("role: be_dev, duty: develop", "role: be_dev, duty: write", "needs the duty develop"),
        ("stages:", "stages: [", "not valid YAML.*line"),
    ],
)
def test_a_bad_template_is_refused_with_file_place_and_cause(old, new, cause):
    catalog = Catalog(Shelf("mine", {"templates/bad.yaml": LIGHTWEIGHT.replace(old, new, 1).encode()}))

    with pytest.raises(BadInput, match=f"^mine/templates/bad.yaml: .*{cause}"):
        catalog.template("bad")


def test_the_project_comes_before_the_user_and_the_user_before_the_bundle(tmp_path):
    change = (DATA / "templates" / "change.yaml").read_text()
    (tmp_path / "home" / "templates").mkdir(parents=True)
    for name in ("change", "lightweight"):
        (tmp_path / "home" / "templates" / f"{name}.yaml").write_text(
            change.replace("id: requirement", "id: users").replace("[requirement]", "[users]")
        )
    own = change.replace("id: requirement", "id: projects").replace("[requirement]", "[projects]")
    repo = repository(tmp_path / "repo", shop.FILES | {".code-factory/templates/change.yaml": own})

    def first_stage(template):
        return cli("--brief", "x", "--repo", repo, "--template", template, "--plan-only", "--json")["stages"][0]["id"]

    assert [first_stage(name) for name in ("change", "lightweight", "api")] == ["projects", "users", "requirement"]


def test_skills_and_roles_of_ones_own():
    files = {
        "skills/house/SKILL.md": "\ufeff---\r\ndescription: Ours.\r\n---\r\nUse tabs.\r\n".encode(),
        "skills/dev-team/SKILL.md": b"--- \ndescription: Replaced.\n---  \nBe bold.",
        "roles/qa.yaml": b"{title: Sceptic, tier: fast, colour: red, duties: Doubt.}",
    }
    catalog = Catalog(Shelf("mine", files))

    assert [skill.text for skill in catalog.skills(catalog.template("api"))] == ["Be bold.", "Use tabs."]
    assert catalog.role_id("sceptic") == "qa"


@given(st.text())
def test_any_brief_gives_a_usable_name(brief):
    assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", slug(brief)) and len(slug(brief)) <= 32


def test_names_tell_what_the_brief_is_about():
    assert slug("Please build me a todo list") == "todo-list"
    assert slug("帮我做一个记账工具").startswith("jizhang") and slug("Счётчик слов") == "schetchik-slov"
