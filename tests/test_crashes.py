"""Kills, outages, a full disk and long histories."""

import asyncio
import gzip
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from temporalio.client import WorkflowHistory
from temporalio.contrib.pydantic import pydantic_data_converter
from temporalio.worker import Replayer

from domain.board import Board
from domain.errors import Interrupted
from ledger.runs import Ledger
from ledger.transcripts import Entry, Transcript
from tests.support import shop, tally
from tests.support.factory import HISTORIES, ROOT, git, repository, temporal, until
from tests.support.model import call, run, write
from workflows.pipeline import Pipeline

STOP = [call("blocked", reason="Enough.")]


def kill(factory, name):
    os.kill(factory.control.embedded.process_id(name), signal.SIGKILL)
    until(lambda: name == "server" or not factory.control.embedded.is_up(name))


@pytest.mark.timeout(480)
def test_chaos_in_short():
    command = [sys.executable, "-m", "benchmarks.chaos", "--kills", "5", "--demos", "cli"]

    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0 and "5 kills in" in done.stdout, done.stdout + done.stderr


def test_a_kill_in_a_tool_call_costs_no_reply_and_runs_no_finished_step_twice(own_factory):
    factory, nap = own_factory, f"sleep 2.{os.getpid()}"
    script = {
        "requirement/pm/1/1": [write("docs/PRD.md", "once"), run("echo more >> docs/PRD.md")],
        "requirement/pm/1/2": [run(f"echo again >> docs/PRD.md; {nap}; cat docs/PRD.md")],
        "requirement/pm/1/3": STOP,
    }
    factory.start(script, "--detach")
    sleeping = lambda: f"{nap}\n" in subprocess.check_output(["ps", "-eo", "args"], text=True)  # noqa: E731
    for _ in range(2):
        until(sleeping)
        kill(factory, "worker")
        until(lambda: not sleeping(), 1.5)
        assert factory("status")["state"] == "running", "it reads with no worker"
        factory("resume", "--detach")

    assert factory("resume")["state"] == "waiting"
    assert factory.model.calls == [f"requirement/pm/1/{step}" for step in (1, 2, 3)]
    assert factory.model.requests[2].news.startswith("once\nmore\nagain\n[exit")


def test_a_server_outage_is_no_cancel_and_keeps_the_call_in_flight(own_factory):
    factory, release = own_factory, threading.Event()
    factory.start({"requirement/*": lambda _: release.wait(60) and STOP}, "--detach")
    until(lambda: factory.model.calls)

    os.kill(factory.control.embedded.process_id("server"), signal.SIGSTOP)
    time.sleep(4)  # Longer than the heartbeat timeout.
    kill(factory, "server")
    time.sleep(4)
    release.set()

    until(lambda: factory("status")["state"] == "waiting")
    assert factory.model.calls == ["requirement/pm/1/1"]


def test_a_stale_attempt_is_fenced_out(tmp_path):
    book = Ledger(f"sqlite:///{tmp_path}/ledger.db").book("run")
    entry = Entry.model_validate({"message": {"kind": "say", "text": "x"}, "round": 1})
    stale, current = Transcript(book, "s", "l"), Transcript(book, "s", "l")

    with pytest.raises(Interrupted):
        stale.add(entry)
    current.add(entry)

    assert Transcript(book, "s", "l").entries == [entry]


def test_a_workflow_terminated_from_outside_shows_as_cancelled(factory):
    staged = factory.start(yes=False)

    temporal(staged, "terminate")

    until(lambda: factory("status")["state"] == "cancelled")


def test_two_runs_on_one_repository_do_not_collide(factory):
    repository(factory.repo, shop.FILES)
    runs = [factory.start(None, "--detach", base=shop.HONEST, brief=shop.BRIEF)["run"] for _ in range(2)]

    for factory.run in runs:
        factory.delivered(factory("watch"))
        assert factory.file("shop.py") == shop.FIXED.strip()
    assert git(factory.repo, "fsck", "--no-dangling") == ""


def test_a_full_disk_waits_for_a_human(own_factory):
    factory, benches = own_factory, own_factory.control.home.benches
    benches.mkdir()

    def fill(request):
        subprocess.run(f"cat /dev/zero > {benches}/filler", shell=True, capture_output=True)
        return tally.requirements()

    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=48m", "tmpfs", benches], capture_output=True).returncode:
        pytest.skip("making a small disk needs the right to mount")
    try:
        waiting = factory.start({"requirement/*": fill}, yes=True, base={"*": STOP})
        assert waiting["waiting"]["kind"] == "environment" and "disk is full" in waiting["waiting"]["reason"]
        (benches / "filler").unlink()

        resumed = factory("resume")
    finally:
        subprocess.run(["umount", "-l", benches], check=True)

    assert (resumed["stages"][0]["state"], resumed["stages"][0]["round"]) == ("passed", 1)
    assert factory.model.calls.count("requirement/pm/1/1") == 1


def test_a_long_run_continues_as_new(factory, monkeypatch):
    monkeypatch.setattr("runtime.control.Board", partial(Board, max_events=10))
    repository(factory.repo, shop.FILES)
    script = {"requirement/pm/1/1": tally.requirements("Too short.", ".run-documents")}

    done = factory.delivered(factory.start(script, base=shop.HONEST, brief=shop.BRIEF))

    assert "continuedExecutionRunId" in temporal(done, "show", "--output", "json")
    assert len(factory.model.calls) == len(set(factory.model.calls))


@pytest.mark.parametrize("template", ["fullstack", "api", "data", "ml", "lightweight", "change", "dynamic"])
def test_saved_histories_replay(template):
    history = WorkflowHistory.from_json(
        template, gzip.decompress((HISTORIES / f"{template}.json.gz").read_bytes()).decode()
    )

    with ThreadPoolExecutor() as threads:
        replayer = Replayer(
            workflows=[Pipeline], data_converter=pydantic_data_converter, workflow_task_executor=threads
        )
        assert asyncio.run(replayer.replay_workflow(history)).replay_failure is None
