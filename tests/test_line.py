"""The line from brief to branch, on a real Temporal server."""

import json
import subprocess

from tests.support import tally
from tests.support.factory import cli, git, temporal, until
from tests.support.model import APPROVE, block, run, submit, write


def send(outcome, **decision):
    temporal(outcome, "signal", "--name", "decide", "--input", json.dumps(decision))


def test_a_brief_becomes_a_tagged_branch_that_runs(factory):
    done = factory.delivered(factory.start())

    assert subprocess.check_output([factory.repo / "start.sh", "a", "b"], text=True) == "2\n"
    assert git(factory.repo, "rev-parse", "v1.0.0", "HEAD", done["branch"]).split() == [done["commit"]] * 3
    assert git(factory.repo, "status", "--porcelain") == ""
    assert git(factory.repo, "diff", "HEAD~", "HEAD") == ""
    assert [item["state"] for item in done["definition_of_done"]] == ["passed"] * 7
    assert {"docs/PRD.md", "docs/REVIEW.md", "docs/TEST_REPORT.md", "docs/DELIVERY.md"} < set(factory.files())
    assert done["summary"] == "Tally counts words. Run ./start.sh WORDS."
    assert len(done["stages"]) == len(factory.model.calls) == len(set(factory.model.calls)) == 7
    assert factory.model.request("implement/qa/1/1").header == "implement/qa/qa/1/1"
    history = temporal(done, "show", "--output", "json")
    assert json.loads(history)["events"][0]["workflowExecutionStartedEventAttributes"]["workflowType"] == {
        "name": "lightweight"
    }
    assert cli("verify", factory.repo).code == 0


def test_developer_and_tester_do_not_see_each_other(factory):
    look = [run("find . -name '*.py'")]
    script = {
        "implement/*/1/1": look,
        "implement/be_dev/1/2": tally.code(),
        "implement/qa/1/2": tally.HONEST["implement/qa/1/1"],
    }
    factory.delivered(factory.start(script, "--parallel", "1"))

    assert ".py" not in factory.model.request("implement/qa/1/2").news


def test_a_failing_test_is_reworked_and_gets_fresh_cases(factory):
    factory.delivered(
        factory.start({"implement/be_dev/1/1": tally.code(tally.BUGGY), "implement/be_dev/2/1": tally.code()})
    )

    rework = factory.model.request("implement/be_dev/2/1")
    assert "test_ac2_nothing fails: AssertionError: assert 1 == 0" in rework.news
    assert "word is not None" in json.dumps(rework.body), "the lane keeps its earlier context"
    assert "AC-2" in factory.model.request("implement/qa/2/1").news
    assert "review/reviewer/2/1" not in factory.model.calls, "no reviewer read the failing code"
    assert "test_ac2_round_2" in factory.receipt


def test_findings_of_several_judges_go_back_as_one_order(factory):
    script = {
        "review/reviewer/1/1": block(tally.SOURCE_PATH, "total = 0", "Tabs are not separators."),
        "test/qa/1/1": block(tally.SOURCE_PATH, "return total", "Newlines are not separators."),
        "implement/be_dev/2/1": tally.code(tally.SOURCE.replace('split(" ")', "split()")),
    }
    factory.delivered(factory.start(script))

    order = factory.model.request("implement/be_dev/2/1").news
    assert "Tabs are not" in order and "Newlines are not" in order
    assert "implement/qa/2/1" not in factory.model.calls
    assert "+    for word in text.split():" in factory.model.request("review/reviewer/2/1").news


def exhaust(factory):
    script = {f"implement/be_dev/{n}/1": tally.code(tally.SOURCE.replace("= 0", f"= {n}")) for n in (1, 2, 3)}
    waiting = factory.start(script | {"implement/be_dev/4/1": tally.code()})
    assert (waiting.code, waiting["state"], waiting["waiting"]["kind"]) == (3, "waiting", "rounds")
    assert "3 of 3" in waiting["waiting"]["reason"] and "test_ac1_counts_words" in waiting.findings
    assert not factory.branches
    return waiting


def test_rounds_used_up_then_more_rounds_with_a_note(factory):
    exhaust(factory)
    assert factory("resume", "--yes").code == 3, "--yes answers no escalation"

    assert factory("approve", "--rounds", "2", "--note", "Start from zero.").code == 0

    factory.delivered(factory("watch"))
    assert "The human says: Start from zero." in factory.model.request("implement/be_dev/4/1").news
    assert "(rounds): approve Start from zero." in factory.receipt


def test_rounds_used_up_then_mended_by_hand(factory):
    exhaust(factory)
    folder = factory.folder / "by-hand"
    assert factory("checkout", folder).code == 0
    assert factory("resume", "--from", folder).code == 2, "nothing has changed yet"
    (folder / tally.SOURCE_PATH).write_text(tally.SOURCE.replace("= 0", "= 7"))
    assert factory("resume", "--from", folder).code == 3, "a human's edits are gated too"

    (folder / tally.SOURCE_PATH).write_text(tally.SOURCE)
    (folder / "docs/PRD.md").write_text(tally.PRD.replace("Counting.", "Counting, after login with a password."))

    assert factory.delivered(factory("resume", "--from", folder))["security"]
    assert "sec_audit/security_eng/1/1" in factory.model.calls
    assert "implement/be_dev/4/1" not in factory.model.calls
    assert "edited by hand" in factory.receipt


def test_rounds_used_up_then_stopped(factory):
    waiting = exhaust(factory)

    send(waiting, wait=waiting["waiting"]["id"], decision="stop")

    until(lambda: factory("status")["state"] == "failed")
    assert factory("watch").code == 1
    assert not factory.branches


def test_no_model_is_called_before_approval_and_stale_signals_change_nothing(factory):
    staged = factory.start(yes=False)
    assert (staged.code, staged["state"], factory.model.calls) == (3, "staged", [])

    send(staged, wait=staged["waiting"]["id"], decision="approve")
    until(lambda: factory("status")["state"] == "waiting")
    waiting = factory("watch")
    assert "AC-1" in waiting.err, "the document is shown"
    send(staged, wait=staged["waiting"]["id"], decision="stop")
    send(staged, wait=waiting["waiting"]["id"], decision="nonsense")
    assert (
        json.loads(temporal(staged, "query", "--name", "status", "-o", "json"))["queryResult"][0]["state"] == "waiting"
    )

    assert factory("reject", "--note", "Count hyphens too.").code == 0
    again = factory("watch")
    assert "Count hyphens too." in factory.model.request("requirement/pm/2/1").news
    send(staged, wait=waiting["waiting"]["id"], decision="stop")
    send(staged, wait=again["waiting"]["id"], decision="approve")
    until(lambda: factory("status")["state"] != "waiting")
    factory.delivered(factory("watch"))


def test_a_fault_in_the_start_script_is_retried_in_place(factory):
    script = {
        "deliver/devops/1/1": [write("start.sh", "#!/bin/sh\nexit 4\n"), submit()],
        "deliver/devops/2/1": tally.HONEST["deliver/devops/1/1"],
        "document/devops/1/1": [write("README.md", tally.README.replace("./start.sh one", "false")), submit()],
        "document/devops/2/1": tally.HONEST["document/devops/1/1"],
        "review/*": APPROVE,
    }
    factory.delivered(factory.start(script))

    assert "exit status 4" in factory.model.request("deliver/devops/2/1").news
    assert "usage example" in factory.model.request("document/devops/2/1").news
    assert [call for call in factory.model.calls if call.startswith("review")] == ["review/reviewer/1/1"]


def test_a_judge_waits_for_a_lane_beside_it_to_mend_its_finding(factory):
    script = {
        "test/qa/1/1": block("src/tally/__main__.py", "import", "It needs a comment."),
        "implement/be_dev/2/1": [write("src/tally/__main__.py", f"{tally.MAIN}# Said.\n"), submit()],
        "review/reviewer/2/1": block("README.md", "Introduction", "Say who it is for."),
        "document/devops/3/1": [write("README.md", f"{tally.README}\nFor writers.\n"), submit()],
    }

    factory.delivered(factory.start(script))

    assert "+# Said." in factory.model.request("document/devops/2/1").news, "the README's writer sees the rework"
    assert "For writers." in factory.model.request("review/reviewer/3/1").news
