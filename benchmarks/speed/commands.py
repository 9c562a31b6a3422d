"""How long the short commands take, from launch to exit."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from benchmarks.rig import rig
from benchmarks.speed.table import Line, against, duration, medians
from benchmarks.stored import store_runs

_STORED = 1000
_MAX_SECONDS = 0.7
_BRIEF = "A web app where members of a book club log in, suggest books and vote on the next one"


def plan() -> list[Line]:
    with rig() as made:
        flags = ["--brief", _BRIEF, "--repo", str(made.folder / "project"), "--model", "m"]
        helping, planning, importing = medians(
            _timed(partial(made.spawn, "--help")),
            _timed(partial(made.spawn, "--plan-only", *flags)),
            _timed(partial(subprocess.Popen, [sys.executable, "-c", "import openai"], text=True)),
        )
    return [
        against("`--help`", helping, "`import openai`", importing, 0.5),
        against("`--plan-only`", planning, "`import openai`", importing, 0.5),
    ]


def stored() -> list[Line]:
    with rig() as made:
        run = store_runs(made.control, _STORED)[_STORED // 2].run
        figures = medians(_timed(partial(made.spawn, "list")), _timed(partial(made.spawn, "status", run)))
    target = f"under {_MAX_SECONDS} s"
    return [
        Line(f"`{name}` with {_STORED:,} runs stored", duration(seconds), "", target, seconds < _MAX_SECONDS)
        for name, seconds in zip(("list", "status"), figures, strict=True)
    ]


def _timed(launch: Callable[[], subprocess.Popen[str]]) -> Callable[[], float]:
    def seconds() -> float:
        began, process = time.monotonic(), launch()
        output = process.communicate()[0]
        if process.returncode:
            raise RuntimeError(f"{process.args!r} failed: {output}")
        return time.monotonic() - began

    return seconds
