"""The command line: bad input, plans, and the commands around a run."""

import json
import os
import pty
import select
import signal
import subprocess
import sys
import threading
import urllib.request

import pytest

from cli.output import inert
from tests.support import tally
from tests.support.factory import ROOT, cli, repository, until
from tests.support.model import call, submit, write
from workspace.programs import TEMPORAL, program

LOCAL = ["--model", "m", "--base-url", "http://127.0.0.1:1/v1"]
STOP = [call("blocked", reason="Enough.")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "no brief"),
        (["--brief", " \n", *LOCAL], "empty"),
        (["--brief", "x" * 70_000, *LOCAL], "over 64 KiB"),
        (["--brief-file", "missing.txt", *LOCAL], "cannot be read"),
        (["--brief-file", "utf16.txt", *LOCAL], "not UTF-8"),
        (["--brief", "x", "--template", "nope", *LOCAL], "no template 'nope'"),
        (["--brief", "x", "--stack", "cobol", *LOCAL], "no stack 'cobol'"),
        (["--brief", "x", "--add", "wizard", *LOCAL], "no role 'wizard'"),
        (["--brief", "x", "--drop", "qa", *LOCAL], "cannot be dropped"),
        (["--brief", "x", "--repo", "utf16.txt", *LOCAL], "is a file"),
        (["--brief", "x", "--repo", ".", *LOCAL], "no git repository"),
        (["--brief", "x"], "No model"),
        (["--brief", "x", "--model", "m"], "needs a key"),
        (["--brief", "x", "--model", "m", "--base-url", "localhost:1"], "base URL"),
        (["--brief", "x", "--budget", "3", *LOCAL], "price of 'm' is unknown"),
        (["--brief", "x", "--budget", "-1", *LOCAL], "out of range"),
        (["--brief", "x", "--parallel", "0"], "--parallel"),
        (["--brief", "An app written in Flutter that shows the tides", *LOCAL], "nothing could be checked"),
        (["stauts", "x"], "did you mean `status`?"),
        (["--brief", "x", "--repo", "https://example.org/a/b"], "not an address"),
        (["--demo", "nope"], "no recording 'nope'"),
        (["status", "nope"], "no run 'nope'"),
        (["reject", "nope"], "--note"),
        (["verify", "."], "no git repository"),
    ],
)
def test_bad_input_gets_one_sentence_and_status_2(tmp_path, arguments, cause):
    (tmp_path / "utf16.txt").write_text("A brief", "utf-16")

    outcome = cli(*arguments)

    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
    assert {path.name for path in tmp_path.iterdir()} <= {"utf16.txt", "home"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[steps]\nsoft = 1", "steps.soft"),
        ("[steps]\nsoft = 9\nhard = 9", "above the soft"),
        ("colour = 1", "unknown key"),
        ("[", "TOML"),
    ],
)
def test_bad_settings_fail_at_load(tmp_path, text, cause):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "settings.toml").write_text(text)

    outcome = cli("--brief", "x", "--plan-only")

    assert outcome.code == 2 and cause in outcome.err and "settings.toml" in outcome.err


def test_plan_only_writes_nothing_and_names_what_blocks(tmp_path):
    plan = cli("--brief", tally.BRIEF, "--plan-only", "--json")

    assert (plan.code, plan["template"], plan["security"]) == (0, "lightweight", False)
    assert plan["roster"] == ["pm", "be_dev", "reviewer", "qa", "devops"] and len(plan["stages"]) == 7
    assert "No model" in plan["blockers"][0]
    assert not list(tmp_path.iterdir())


def test_inside_a_repository_the_target_must_be_named(tmp_path):
    repository(tmp_path, {"a.py": ""})

    outcome = cli("--brief", "x", *LOCAL)

    assert outcome.code == 2 and "--repo" in outcome.err


def test_a_key_is_not_sent_to_an_endpoint_that_it_was_not_named_with(factory, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-the-other-one")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    factory.start({"*": STOP})
    monkeypatch.delenv("OPENAI_BASE_URL")
    factory("approve")
    factory("resume")

    assert [request.authorization for request in factory.model.requests] == [None, None]


def test_text_from_models_cannot_steer_the_terminal(factory):
    factory.start({"*": [call("blocked", reason="\x1b[2J\x1b]0;owned\x07 [bold]x")]})

    shown = cli("watch", factory.run).out

    assert "\x1b" not in shown and "[bold]x" in shown
    assert inert("a\r\nb\rc\x9b") == "a\nb\ufffdc\ufffd"


def test_a_staged_plan_can_be_edited_and_becomes_that_workflow(factory):
    factory.start({"*": STOP}, yes=False)

    edited = factory(
        "edit", "--template", "ml", "--drop", "architect", "--add", "perf", "--brief", "Guess house prices"
    )

    assert (edited["state"], edited["template"], len(edited["stages"])) == ("staged", "ml", 8)
    assert "perf" in edited["roster"] and "sys_arch" not in edited["roster"]
    factory("approve")
    factory("watch")
    assert "Guess house prices" in factory.model.requests[0].text and "Metric" in factory.model.requests[0].text
    assert factory("edit", "--template", "api").code == 2


def test_cancel_archive_and_destroy(factory):
    hold = threading.Event()
    factory.start({"requirement/*": lambda _: hold.wait(60) and STOP}, "--detach")
    until(lambda: factory.model.calls)
    listed = lambda *flags: [run["run"] for run in cli("list", "--json", *flags)["runs"]]  # noqa: E731
    assert factory("delete").code == 2

    cancelled = factory("cancel")
    hold.set()

    assert cancelled["state"] == "cancelled" and "running" not in json.dumps(cancelled["stages"])
    assert factory("watch").code == 1 and factory("resume").code == 2 and factory.run in listed()
    factory("delete")
    assert factory.run not in listed() and factory.run in listed("--all")
    factory("delete", "--destroy")
    assert factory.run not in listed("--all") and not factory.control.home.store(factory.run).exists()


def test_a_recording_replays_as_an_endpoint(factory):
    script = {"requirement/pm/1/1": [write("docs/PRD.md", "short"), submit(security=False)], "requirement/pm/2/1": STOP}
    factory.start(script, "--record", "recording")
    command = [sys.executable, ROOT / "starter.py", "replay", "recording", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["base_url"]
            again = cli("--demo", "recording", "--base-url", url, "--yes", "--json")
            cli("approve", again["run"])
            past_the_end = cli("watch", again["run"], "--json")
            cli("cancel", again["run"])
        finally:
            server.terminate()

    assert "Enough." in again.findings and again["spend"] == factory("status")["spend"]
    assert "no reply for the call 'requirement/pm/pm/3/1'; record it again" in past_the_end["waiting"]["reason"]


class Terminal:
    def __init__(self, *arguments):
        self.fd, other = pty.openpty()
        env = os.environ | {"TERM": "xterm", "COLUMNS": "120"}
        self.process = subprocess.Popen(
            [sys.executable, ROOT / "starter.py", *arguments], stdin=other, stdout=other, stderr=other, env=env
        )
        self.screen = ""

    def shows(self, text):
        def read():
            while select.select([self.fd], [], [], 0)[0]:
                self.screen += os.read(self.fd, 65536).decode(errors="replace")
            return text in self.screen

        until(read, 60)
        self.screen = self.screen.partition(text)[2]

    def type(self, line):
        os.write(self.fd, f"{line}\n".encode())


def test_on_a_terminal_it_asks_shows_the_document_and_pauses_on_ctrl_c(factory):
    hold = threading.Event()
    factory.model.script = {"*": lambda _: hold.wait(60) and STOP, "requirement/*": tally.requirements()}
    terminal = Terminal("--brief", tally.BRIEF, "--model", "m", "--base-url", factory.model.url)
    terminal.shows("Start?")
    terminal.type("drop reviewer")
    terminal.shows("pm stands in for reviewer")
    assert not factory.model.calls
    terminal.type("yes")
    terminal.shows("Temporal Web UI: http://127.0.0.1:")
    terminal.shows("AC-1")
    terminal.shows("yes to approve")
    terminal.type("Make it shorter.")
    terminal.shows("yes to approve")
    terminal.type("yes")
    terminal.shows("be_dev")
    terminal.shows("round 1/3")
    terminal.shows("tokens")

    terminal.process.send_signal(signal.SIGINT)

    terminal.shows("Paused. Go on with:")
    hold.set()
    assert terminal.process.wait(30) == 3
    assert "Make it shorter." in factory.model.request("requirement/pm/2/1").news
    factory.run = cli("list", "--json")["runs"][0]["run"]


def test_the_embedded_server_stays_while_a_run_waits_and_ends_when_none_does(own_factory):
    embedded = own_factory.control.embedded
    staged = own_factory.start(yes=False)
    assert urllib.request.build_opener(urllib.request.ProxyHandler({})).open(staged["temporal"]["ui"]).status == 200
    describe = [
        program("temporal", TEMPORAL),
        "operator",
        "namespace",
        "describe",
        "-n",
        "default",
        "--address",
        staged["temporal"]["address"],
    ]
    until(lambda: b"87600h" in subprocess.check_output(describe))
    with pytest.raises(AssertionError):
        until(lambda: not (embedded.is_up("server") and embedded.is_up("worker")), 4)

    assert cli("shutdown").code == 0
    assert own_factory("status")["state"] == "staged" and not embedded.is_up("server")
    assert own_factory("stop")["state"] == "cancelled"

    until(lambda: not embedded.is_up("server") and not embedded.is_up("worker"))
    assert '"event": "worker_started"' in own_factory.control.home.log.read_text()


def test_doctor_checks_the_machine():
    report = cli("doctor", "--json")

    checks = {check["name"]: check["ok"] for check in report["checks"]}
    assert report.code == 0 and checks["sandbox"] and checks["temporal"] and not checks["model"]


def test_a_sandbox_that_fails_its_probe_refuses_the_run(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "bwrap").write_text('#!/bin/sh\nwhile [ "$1" != -- ]; do shift; done; shift; exec "$@"\n')
    (tmp_path / "bin" / "bwrap").chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"}

    done = subprocess.run(
        [sys.executable, ROOT / "starter.py", "--brief", "x", "--yes", *LOCAL], env=env, capture_output=True, text=True
    )

    assert done.returncode == 2 and "could read a file outside" in done.stderr and "--no-sandbox" in done.stderr
