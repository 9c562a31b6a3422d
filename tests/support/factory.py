"""The product, driven through its command line."""

import gzip
import io
import json
import re
import socket
import subprocess
import time
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import starter
from tests.support import tally
from tests.support.model import ScriptedModel
from workspace.programs import TEMPORAL, program

ROOT = Path(__file__).resolve().parents[2]
HISTORIES = ROOT / "tests" / "histories"


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    return subprocess.check_output(["git", *identity, "-C", folder, *arguments], text=True).strip()


def repository(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        if text.startswith("#!"):
            (folder / name).chmod(0o755)
    git(folder, "init", "-q", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "First")
    return folder


def temporal(outcome, *arguments):
    server = ["--address", outcome["temporal"]["address"], "-w", outcome["run"]]
    return subprocess.check_output([program("temporal", TEMPORAL), "workflow", *arguments, *server], text=True)


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    def __getitem__(self, key):
        return json.loads(self.out)[key]

    @property
    def findings(self):
        return "\n".join(self["waiting"]["findings"])


def cli(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            code = starter.main([str(argument) for argument in arguments])
        except SystemExit as exit:
            code = exit.code
    return Outcome(code, out.getvalue(), err.getvalue())


class Factory:
    """One run at a time, against a scripted model."""

    saves_histories = False

    def __init__(self, folder):
        self.folder, self.repo, self.model, self.run = folder, folder / "project", ScriptedModel(), None

    def start(self, script=None, *flags, base=tally.HONEST, brief=tally.BRIEF, yes=True):
        script = script or {}
        self.model.script = {key: value for key, value in base.items() if key not in script} | script
        endpoint = ["--base-url", self.model.url, "--model", "scripted"]
        outcome = cli("--brief", brief, "--repo", self.repo, *endpoint, "--json", *(["--yes"] if yes else []), *flags)
        self.run = json.loads(outcome.out).get("run")
        return outcome

    def __call__(self, command, *arguments):
        return cli(command, self.run, *arguments, "--json")

    def delivered(self, outcome):
        assert outcome.code == 0 and outcome["state"] == "delivered", outcome.err + outcome.out
        if self.saves_histories:
            history = temporal(outcome, "show", "--output", "json")
            anonymous = re.sub(r'"identity": *"[^"]*"', '"identity": ""', history).replace(
                f"@{socket.gethostname()}", ""
            )
            (HISTORIES / f"{outcome['template']}.json.gz").write_bytes(gzip.compress(anonymous.encode(), mtime=0))
        return outcome

    def file(self, path):
        return git(self.repo, "show", f"factory/{self.run}:{path}")

    def files(self):
        return git(self.repo, "ls-tree", "-r", "--name-only", f"factory/{self.run}").splitlines()

    @property
    def receipt(self):
        return git(self.repo, "log", "-1", "--format=%B", f"factory/{self.run}")

    @property
    def branches(self):
        return git(self.repo, "branch", "--list", "factory/*") if (self.repo / ".git").exists() else ""
