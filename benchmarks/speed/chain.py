"""Roles in a chain, each making three tool calls and an answer, against an endpoint that takes no time."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from benchmarks.rig import STARTER, Rig, call, rig
from benchmarks.speed.endpoint import answering
from benchmarks.speed.environments import Peer, variables
from benchmarks.speed.peers.job import BRIEF, MODEL
from benchmarks.speed.table import Line, against, medians
from domain.conversation import ToolCall

LANGGRAPH = Peer(
    "LangGraph 1.3.6",
    ("langgraph==1.3.6", "langgraph-checkpoint-sqlite==3.2.0", "langchain-core==1.9.8", "langchain-openai==1.8.11"),
)
CREWAI = Peer("CrewAI 1.15.44", ("crewai==1.15.44",))
PYDANTIC_AI = Peer("pydantic-ai 2.85.0", ("pydantic-ai-slim[openai,temporal]==2.85.0", "temporalio==1.38.0"))

_ROLES = 8
_SUBMIT, _ANSWER = call("submit", summary="Done."), "Done."
Work = Callable[[int], list[ToolCall]]


class Timing(NamedTuple):
    launched: float
    arrivals: list[float]

    @property
    def start(self) -> float:
        return self.arrivals[0] - self.launched

    @property
    def step(self) -> float:
        return statistics.median(later - earlier for earlier, later in pairwise(self.arrivals))

    @property
    def span(self) -> float:
        return self.arrivals[-1] - self.arrivals[0]


def step() -> list[Line]:
    ours, theirs = medians(
        lambda: _script(Path(sys.executable), "own_loop", _reading, _ROLES, _SUBMIT).step,
        lambda: _script(LANGGRAPH.python(), "peers.on_langgraph", _reading, _ROLES, _ANSWER).step,
    )
    return [against("One durable step", ours, LANGGRAPH.name, theirs, 0.5)]


def roles() -> list[Line]:
    with rig() as made:
        server = made.control.embedded.address  # Both sides use it, each time with a worker that has just started.
        ours, theirs = medians(
            lambda: _factory(made, _ROLES, keep_server=True).span,
            lambda: _script(PYDANTIC_AI.python(), "peers.on_pydantic_ai", _writing, _ROLES, _ANSWER, server()).span,
        )
    return [against("Eight roles of four calls, first request to last", ours, PYDANTIC_AI.name, theirs, 0.5)]


def start() -> list[Line]:
    with rig() as made:
        ours, langgraph, crewai = medians(
            lambda: _factory(made, 1).start,
            lambda: _script(LANGGRAPH.python(), "peers.on_langgraph", _reading, 1, _ANSWER).start,
            lambda: _script(CREWAI.python(), "peers.on_crewai", _reading, 1, _ANSWER).start,
        )
    what = "Start to first model request, embedded server included"
    return [against(what, ours, LANGGRAPH.name, langgraph, 1), against(what, ours, CREWAI.name, crewai, 0.5)]


def _reading(role: int) -> list[ToolCall]:
    return [call("read", path=f"{role}-{number}.txt") for number in range(3)]


def _writing(role: int) -> list[ToolCall]:
    shell = call("run", command="printf %01000d 0")
    return [shell, shell, call("write", path=f"docs/PART{role}.md", content=f"# Overview\nPart {role}.\n")]


def _calls(work: Work, count: int, ending: ToolCall | str) -> list[ToolCall | str]:
    return [step for role in range(count) for step in (*work(role), ending)]


def _script(python: Path, module: str, work: Work, count: int, ending: ToolCall | str, *extra: str) -> Timing:
    with tempfile.TemporaryDirectory() as folder, answering(_calls(work, count, ending)) as endpoint:
        command = [str(python), "-m", f"benchmarks.speed.{module}", endpoint.url, str(count), *extra]
        env, launched = variables(Path(folder)) | {"PYTHONPATH": str(STARTER.parent)}, time.monotonic()
        done = subprocess.run(command, cwd=folder, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{module} failed:\n{done.stderr}")
    return Timing(launched, endpoint.arrivals)


def _factory(made: Rig, count: int, keep_server: bool = False) -> Timing:
    """A whole run, from the command line. Its worker is stopped afterwards, so that the next one starts cold too."""
    stages = [
        {
            "id": f"part{role}",
            "needs": [f"part{role - 1}"] if role else [],
            "lanes": [{"role": "tech_writer", "duty": "draft", "document": f"PART{role}.md"}],
            "gate": {"kind": "checklist", "document": f"PART{role}.md", "sections": ["overview"]},
        }
        for role in range(count)
    ]
    templates = made.control.home.path / "templates"
    templates.mkdir(parents=True, exist_ok=True)
    (templates / "chain.yaml").write_text(json.dumps({"roster": ["tech_writer"], "stages": stages}))
    with answering(_calls(_writing, count, _SUBMIT)) as endpoint:
        flags = ["--template", "chain", "--model", MODEL, "--base-url", endpoint.url, "--yes"]
        repo, launched = tempfile.mkdtemp(dir=made.folder), time.monotonic()
        run = json.loads(made.spawn("--brief", BRIEF, "--repo", repo, *flags).communicate()[0])
        made.control.embedded.stop("worker")
        if not keep_server:
            made.stop()
        if run.get("state") != "delivered":
            raise RuntimeError(f"The run was not delivered: {run}")
    return Timing(launched, endpoint.arrivals)
