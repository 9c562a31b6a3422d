"""Workflows that a lead writes for the job."""

import os
import signal
import threading

from tests.support import shop, tally
from tests.support.factory import cli, git, repository, until
from tests.support.model import call, run, submit, write

STOP = [call("blocked", reason="I cannot tell.")]
AUDIT = "stages:\n- {id: look, for_each: scope, at_most: 30, lanes: [{role: analyst, duty: investigate, instructions: Look.}]}"
CRITERIA = "## Acceptance criteria\n- AC-1: `discount(200, 10)` is 180.\n"


def lead(workflow, items=(), more="", folder=".run-documents"):
    tasks = [{"name": name, "goal": f"Item {name}.", "files": [f"{name}.py"]} for name in items]
    text = f"## Goals\nIt.\n## Approach\nBecause it is so.\n{more}## Workflow\n```yaml\n{workflow}\n```\n"
    return [write(f"{folder}/PRD.md", text), submit(security=False, tasks=tasks)]


def claim(request):
    return [submit(claims=[{"claim": f"{request.call.split('/')[1]} has a race."}])]


def start(factory, script, *flags, **options):
    repository(factory.repo, shop.FILES)
    return factory.start(None, "--template", "dynamic", *flags, base=script, brief=shop.BRIEF, **options)


def test_a_look_up_is_one_lane_and_changes_nothing(factory):
    workflow = "trivial: true\nstages: [{id: answer, lanes: [{role: analyst, duty: investigate}]}]"
    script = {
        "scope/*": lead(workflow),
        "answer/*/1/1": [run("rm shop.py")],
        "answer/*/1/2": [submit("It is in shop.py.")],
    }

    done = factory.delivered(start(factory, script))

    assert factory.model.calls == ["scope/lead/1/1", "answer/analyst/1/1", "answer/analyst/1/2"]
    assert "It is in shop.py." in done["report"] and "Undone: shop.py" in factory.model.requests[2].news
    assert not factory.branches and git(factory.repo, "status", "--porcelain") == ""


def test_a_drafted_document_is_in_the_report(factory):
    workflow = "stages: [{id: compare, lanes: [{role: sys_arch, duty: draft, document: OPTIONS.md}]}]"
    draft = [write(".run-documents/OPTIONS.md", "A queue is best."), submit(security=False)]

    done = factory.delivered(start(factory, {"scope/*": lead(workflow), "compare/*": draft, "report/*": [submit()]}))

    assert "A queue is best." in done["report"] and done["branch"] is None


def test_a_one_line_edit_still_gets_every_mandatory_gate(factory):
    workflow = "trivial: true\nstages: [{id: fix, lanes: [{role: be_dev, duty: develop, writes: ['*']}]}]"
    script = shop.HONEST | {
        "scope/lead/1/1": lead(workflow),
        "scope/lead/2/1": lead(workflow, more=CRITERIA),
        "fix/be_dev/1/1": [write("shop.py", shop.SOURCE + "# Done.\n"), submit()],
        "fix/be_dev/2/1": shop.FIX,
    }

    done = factory.delivered(start(factory, script))

    assert "needs Acceptance criteria" in factory.model.request("scope/lead/2/1").news
    assert [s["id"] for s in done["stages"]] == [
        "scope",
        "fix",
        "implement",
        "review",
        "sec_audit",
        "test",
        "report",
        "document",
    ]
    assert factory.file("shop.py") == shop.FIXED.strip() and "review/reviewer/1/1" in factory.model.calls
    assert cli("verify", factory.repo, "--commit", done["branch"]).code == 0


def test_invalid_plans_go_back_to_the_lead_and_the_human_sees_the_cost_first(factory):
    script = {
        "scope/lead/1/1": lead(AUDIT.replace("id: look", "id: look, needs: [later]"), ["a"]),
        "scope/lead/2/1": lead(AUDIT.replace("30", "201"), ["a"]),
        "scope/lead/3/1": lead(AUDIT, [f"m{n}" for n in range(201)]),
        "scope/lead/3/2": [*[call("read", path="shop.py")] * 30, *lead(AUDIT, [f"m{n}" for n in range(20)])],
    }
    assert start(factory, script, yes=False)["state"] == "staged" and not factory.model.calls
    factory("approve")

    waiting = factory("watch")

    told = [request.news for request in factory.model.requests]
    assert "needs 'later', which is no stage" in told[1] and "201 is over the cap of 200" in told[2]
    assert "201 `tasks` are over the cap" in told[3] and len(told) == 4, "and the lead has no step budget"
    assert waiting["waiting"]["kind"] == "approval" and "At most 181 lanes" in waiting["estimate"]
    assert waiting["stages"][1] | {"fan_out": 20, "high_fan_out": True} == waiting["stages"][1]
    assert "up to 20 x analyst (HIGH fan-out)" in waiting.err


def test_claims_are_verified_in_a_pipeline_and_a_failed_verifier_leaves_the_run_incomplete(factory):
    first_verified = threading.Event()
    script = {
        "scope/*": lead(AUDIT, ["a", "b", "c"]),
        "look/*": claim,
        "look/c/*": lambda request: first_verified.wait(60) and claim(request),
        "verify-look/a-1/*": lambda _: first_verified.set() or [submit("I ran it.", outcome="confirmed")],
        "verify-look/b-1/*": [submit("There is a lock.", outcome="refuted")],
        "verify-look/c-1/1/*": "It looks right to me.",
        "verify-look/c-1/2/*": [submit("Seen at last.", outcome="confirmed")],
    }

    waiting = start(factory, script)

    assert (waiting.code, waiting["state"]) == (3, "waiting") and "Incomplete: 1 of 3" in waiting["report"]
    assert "## Refuted: b-1\n\nb has a race.\n\nEvidence: There is a lock." in waiting["report"]
    lanes = {lane["id"]: lane for lane in factory("status")["lanes"]}
    assert [lanes[f"verify-look/{name}-1"]["verification"] for name in "abc"] == ["confirmed", "refuted", "unverified"]
    assert lanes["look/a"]["model"] == "scripted" and lanes["look/a"]["input"] and lanes["look/c"]["wall_seconds"] > 0
    assert "It looks right to me." in cli("status", factory.run, "--transcript", "verify-look/c-1").out

    factory("approve")

    assert "Incomplete" not in factory.delivered(factory("watch"))["report"]
    assert [name for name in factory.model.calls if "/2/" in name] == ["verify-look/c-1/2/1", "report/lead/2/1"]


def test_listed_items_are_written_in_isolation_and_move_on_one_by_one(factory):
    workflow = """stages:
- {id: find, lanes: [{role: analyst, duty: list}]}
- {id: move, for_each: find, at_most: 2, lanes: [{role: be_dev, duty: develop}]}
- {id: tidy, for_each: move, pipelined: true, at_most: 2, lanes: [{role: be_dev, duty: develop}]}"""
    tasks = [{"name": name, "goal": "Move it.", "files": [f"{name}.py"]} for name in ("shop", "till", "more")]
    script = shop.HONEST | {
        "scope/*": lead(workflow, more=CRITERIA),
        "find/analyst/1/1": [submit(tasks=tasks)],
        "find/analyst/1/2": [submit(tasks=tasks[:2])],
        "move/shop/1/1": shop.FIX,
        "move/till/1/1": [write("shop.py", ""), write("till.py", "OPEN = 'yes'")],
        "tidy/till/1/1": [run("cat shop.py till.py")],
    }

    factory.delivered(start(factory, script))

    told = lambda name: factory.model.request(name).news  # noqa: E731
    assert "over the cap of 2" in told("find/analyst/1/2") and "another lane's" in told("move/till/1/2")
    assert "OPEN" in told("tidy/till/1/2") and "price - price" not in told("tidy/till/1/2")
    assert factory.file("shop.py") == shop.FIXED.strip() and "till.py" in factory.files()


def test_a_crash_in_the_middle_of_a_fan_out(own_factory):
    factory, release = own_factory, threading.Event()
    script = {
        "scope/*": lead(AUDIT, list("abcdef")),
        "look/*": lambda request: release.wait(60) and claim(request),
        "look/[abc]/*": claim,
        "verify-look/*": [submit(outcome="confirmed")],
    }
    start(factory, script, "--detach")
    states = lambda: [lane["state"] for lane in factory("status")["lanes"]]  # noqa: E731
    until(lambda: states().count("done") == 7 and states().count("running") == 3)

    os.kill(factory.control.embedded.process_id("worker"), signal.SIGKILL)

    until(lambda: states().count("interrupted") == 3 and "running" not in states())
    release.set()
    assert factory.delivered(factory("resume"))["report"].count("## Confirmed") == 6
    assert [factory.model.calls.count(f"look/{name}/1/1") for name in "abcdef"] == [1, 1, 1, 2, 2, 2]


def test_ultra_is_a_repositorys_default_and_a_run_keeps_its_stance(factory):
    repository(factory.repo, shop.FILES)
    ultra = lambda stance: cli("ultra", stance, "--repo", factory.repo, "--json")["ultra"]  # noqa: E731
    assert not ultra("status") and ultra("on")
    assert factory.start(yes=False)["template"] == "dynamic"

    assert not ultra("off")

    assert factory("edit", "--brief", tally.BRIEF)["template"] == "dynamic"
    assert cli("--brief", "x", "--repo", factory.repo, "--plan-only", "--json")["template"] == "change"
    assert git(factory.repo, "status", "--porcelain") == ""
