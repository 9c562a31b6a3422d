"""One real fix by a real model, through Code Factory and through mini-swe-agent, each on a clone of its own."""

import json
import os
import subprocess
from pathlib import Path

from benchmarks.rig import rig
from benchmarks.speed.demo import Span, model_calls
from benchmarks.speed.environments import Peer, variables
from benchmarks.speed.table import Line
from workspace.git import git

_PEER = Peer("mini-swe-agent", ("mini-swe-agent==2.4.6",))
_SCRIPT = Path(__file__).with_name("peers") / "on_mini_swe_agent.py"


def fix(repo: str, brief: str, url: str, model: str) -> list[Line]:
    """Leaves each side's patch in the current folder, since only the user can tell whether it is right."""
    key = {name: os.environ[name] for name in ("OPENAI_API_KEY",) if name in os.environ}
    with rig() as made:
        ours, theirs = made.folder / "ours", made.folder / "theirs"
        for clone in (ours, theirs):
            git("clone", repo, clone)
        start = ["--brief", brief, "--repo", str(ours), "--base-url", url, "--model", model, "--yes"]
        run = json.loads(made.spawn(*start, env=key).communicate()[0])
        if run.get("state") != "delivered":
            raise RuntimeError(f"The fix was not delivered: {run}")
        chain, spend = _chain(model_calls(made.control.ledger.book(run["run"]))), run["spend"]
        Path("code-factory.patch").write_bytes(git("-C", ours, "diff", "HEAD", run["branch"]))
        command: list[str | Path] = [_PEER.python(), "-P", _SCRIPT, url, model, brief]
        output = subprocess.check_output(command, cwd=theirs, env=variables(made.folder) | key, text=True)
        peer = json.loads(output.splitlines()[-1])
        Path("mini-swe-agent.patch").write_bytes(git("-C", theirs, "diff"))
    share = spend["tokens"] / peer["tokens"]
    return [
        Line(
            "A small real fix",
            f"{chain} calls in a chain, of {spend['calls']}; {spend['tokens']:,} tokens ({share:.2f}×)",
            f"{_PEER.name}: {peer['calls']} calls; {peer['tokens']:,} tokens",
            "at most 6 in a chain, and 2×",
            chain <= 6 and share <= 2,
        )
    ]


def _chain(calls: list[Span]) -> int:
    """The most calls of which each began after the one before had ended."""
    length, reached = 0, 0.0
    for call in sorted(calls, key=lambda call: call.ended):
        if call.started >= reached:
            length, reached = length + 1, call.ended
    return length
