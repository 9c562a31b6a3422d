"""Every template runs to delivery, with lanes side by side."""

import threading

import pytest

from domain.catalog import Catalog
from tests.support import tally
from tests.support.designed import CORE, FRONT, TASKS, document, team
from tests.support.factory import cli
from tests.support.model import call, submit, write


@pytest.mark.parametrize(("name", "stages"), [("fullstack", 10), ("api", 10), ("data", 8), ("ml", 8)])
def test_a_template_runs_to_delivery_with_its_lanes_side_by_side(factory, name, stages):
    script, together = team(name), threading.Barrier(4, timeout=60)
    for lane in ("implement/core/1/1", "implement/front/1/1", "implement/qa/1/1", "deliver/devops/1/1"):
        script[lane] = lambda _, answer=script[lane]: together.wait() >= 0 and answer

    done = factory.delivered(factory.start(None, "--template", name, base=script))

    assert (done["template"], len(done["stages"])) == (name, stages)
    assert ("answers a request" in factory.receipt) == (name in ("fullstack", "api"))
    assert "sec_audit/security_eng/1/1" not in factory.model.calls


def test_conflicts_requests_and_findings_reach_their_owners_alone(factory):
    shared = "src/tally/limits.py"
    script = {
        "implement/core/1/1": [write(shared, "MOST = 1\n"), write(tally.SOURCE_PATH, tally.BUGGY), submit()],
        "implement/front/1/1": [write(tally.SOURCE_PATH, "")],
        "implement/front/1/2": [
            write(shared, "LEAST = 0\n"),
            FRONT[0],
            submit(requests=[{"path": tally.SOURCE_PATH, "change": "Add a docstring."}]),
        ],
        "implement/core/3/1": [call("read", path=shared)],
        "implement/core/3/2": [write(shared, "MOST = 1\nLEAST = 0\n"), submit()],
        "implement/core/4/1": CORE,
    }
    factory.delivered(factory.start(script, "--template", "ml", base=team("ml")))

    told = lambda call: factory.model.request(f"implement/{call}").news  # noqa: E731
    assert "it is another lane's" in told("front/1/2")
    assert "The lane 'front' asks: Add a docstring." in told("core/2/1")
    assert "Two lanes changed this file" in told("core/3/1")
    assert "MOST = 1\n=======\nLEAST = 0" in told("core/3/2"), "neither lane's work is dropped"
    assert "test_ac2_nothing" in told("core/4/1")
    assert "implement/front/2/1" not in factory.model.calls


def test_testers_share_the_criteria_and_each_mends_its_own(factory):
    first, second = "tests/acceptance/test_words.py", "tests/acceptance/test_nothing.py"
    testers = [
        {"name": "words", "role": "qa", "goal": "Test.", "files": [first], "criteria": [1]},
        {"name": "nothing", "role": "qa", "goal": "Test.", "files": [second], "criteria": [2]},
    ]
    builders = [TASKS[0], TASKS[1] | {"files": ["src/tally/__main__.py"]}]
    sections = Catalog().template("ml").required_sections("ARCHITECTURE.md")
    words = "from tally import count\n\ndef test_ac1_words():\n    assert count('a b c') == 3\n"
    nothing = "from tally import count\n\ndef test_ac2_nothing():\n    assert count(' ') == 0\n"
    script = {
        "design/sys_arch/1/1": document("ARCHITECTURE.md", sections, tasks=[*builders, testers[0]]),
        "design/sys_arch/1/2": [submit(security=False, tasks=[*builders, testers[0] | {"files": ["src/x.py"]}])],
        "design/sys_arch/1/3": [write("docs/ARCHITECTURE.md", "".join(f"## {s}\nYes.\n" for s in sections))],
        "design/sys_arch/1/4": [submit(security=False, tasks=[*builders, *testers])],
        "implement/words/1/1": [write(first, words), write(second, nothing)],
        "implement/words/1/2": [submit()],
        "implement/nothing/1/1": [submit()],
        "implement/nothing/2/1": [write(second, nothing), submit()],
    }

    factory.delivered(factory.start(script, "--template", "ml", base=team("ml")))

    told = lambda call: factory.model.request(call).news  # noqa: E731
    assert "No task of the tester has AC-2" in told("design/sys_arch/1/2")
    assert "src/x.py: the tester has the files" in told("design/sys_arch/1/3")
    assert "Yours are AC-1, in tests/acceptance/test_words.py" in told("implement/words/1/1")
    assert f"{second} is outside your write scope" in told("implement/words/1/2")
    assert "AC-2 has no test" in told("implement/nothing/2/1")
    assert not {"implement/qa/1/1", "implement/words/2/1"} & set(factory.model.calls)


def test_a_document_pins_security_stand_ins_play_and_optional_members_work(factory):
    script = {
        "requirement/pm/1/1": tally.requirements(
            tally.PRD.replace("Counting.", "Counting, after login with a password.")
        ),
        "document/tech_writer/1/1": document("USER_GUIDE.md", ["Introduction", "Tasks", "Errors"]),
    }
    members = ["--drop", "reviewer", "--drop", "devops", "--add", "perf", "--add", "po", "--add", "tech_writer"]

    done = factory.delivered(factory.start(script, *members))

    assert done["security"] and "security_eng" in done["roster"]
    assert "The scans found no secret" in factory.model.request("sec_audit/security_eng/1/1").text
    review = factory.model.request("review/reviewer/1/1")
    assert review.header == "review/pm/reviewer/1/1" and len(review.body["messages"]) == 2
    assert {"docs/PERFORMANCE.md", "docs/SIGN_OFF.md", "docs/USER_GUIDE.md", "docs/SECURITY_AUDIT.md"} < set(
        factory.files()
    )


def test_a_general_task_delivers_a_document_with_a_model_per_tier_and_role(own_factory, monkeypatch):
    settings = '[endpoint]\nmodel = "any"\n[endpoint.models]\ndeep = "wise"\ntech_writer = "fluent"\n'
    (own_factory.control.home.path / "settings.toml").write_text(settings)
    own_factory.model.script = {
        "requirement/*": document("OUTLINE.md", ["Goals", "Open questions", "Non-goals"]),
        "draft/*": document("RESULT.md", ["Overview"]),
    }

    done = cli(
        "--brief", "比较三种排序算法", "--template", "task", "--base-url", own_factory.model.url, "--yes", "--json"
    )

    assert done["state"] == "delivered" and done["branch"].startswith("factory/bijiao")
    assert [request.body["model"] for request in own_factory.model.requests] == ["any", "fluent", "wise"]
    assert "Skill: task-team" in own_factory.model.requests[0].text
    assert (own_factory.folder / done["repo"] / "docs/RESULT.md").exists()
