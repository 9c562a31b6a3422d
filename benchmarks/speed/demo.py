"""The `fullstack` demo, replayed at a model's pace: what lanes gain, what a cache can serve, what the engine costs."""

import json
import os
import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import select

from benchmarks.rig import Rig, rig, serving
from benchmarks.speed.table import Line
from crew import recordings
from ledger.runs import Book
from ledger.schema import calls

_TOKENS_PER_SECOND = 100


class Span(NamedTuple):
    source: str
    started: float
    ended: float


@dataclass(frozen=True)
class Replay:
    seconds: float
    engine_seconds: float
    repeated: float


def demo() -> list[Line]:
    ours, serial = replay(), replay("--parallel", "1")
    gain, engine = serial.seconds / ours.seconds, ours.engine_seconds / ours.seconds
    return [
        Line(
            f"`fullstack` demo at {_TOKENS_PER_SECOND} tokens/s",
            f"{ours.seconds:.0f} s ({gain:.2f} times as fast)",
            f"one lane at a time: {serial.seconds:.0f} s",
            "at least 2.5 times",
            gain >= 2.5,
        ),
        Line("Its prompts that repeat a prefix", f"{ours.repeated:.1%}", "", "at least 80%", ours.repeated >= 0.8),
        Line(
            "Engine time on its critical path",
            f"{ours.engine_seconds:.1f} s ({engine:.1%})",
            "",
            "under 3%",
            engine < 0.03,
        ),
    ]


def replay(*flags: str) -> Replay:
    replies, bodies = recordings.load(recordings.locate("fullstack")), list[bytes]()
    with rig() as made, serving(replies.get, _TOKENS_PER_SECOND, bodies.append) as url:
        began = time.time()
        start = ["--demo", "fullstack", "--base-url", url, "--repo", str(made.folder / "project"), "--yes", *flags]
        run = json.loads(made.spawn(*start).communicate()[0])
        seconds = time.time() - began
        if run.get("state") != "delivered":
            raise RuntimeError(f"The demo was not delivered: {run}")
        book = made.control.ledger.book(run["run"])
        return Replay(seconds, seconds - _waiting(made, book), _repeated(bodies))


def model_calls(book: Book) -> list[Span]:
    rows = book.database.read(select(calls).where(calls.c.run == book.run, calls.c.seconds.is_not(None)))
    return [Span(f"{row.stage}/{row.lane}", row.started, row.started + row.seconds) for row in rows]


def _waiting(made: Rig, book: Book) -> float:
    """Seconds of the critical path that went to models and to the project's own commands."""
    logged = [json.loads(row) for row in made.control.home.log.read_text().splitlines()]
    steps, commands = (
        [Span(row["source"], row["started"], row["ended"]) for row in logged if row["event"] == event]
        for event in ("step", "command")
    )
    waits, total, now = [*commands, *model_calls(book)], 0.0, time.time()
    # Backwards from the end: a step was waiting for the last one to finish before it started.
    while earlier := [step for step in steps if step.ended <= now]:
        step = max(earlier, key=lambda step: step.ended)
        total += _covered(w for w in waits if w.source == step.source and step.started <= w.started <= step.ended)
        now = step.started
    return total


def _covered(spans: Iterable[Span]) -> float:
    total = reached = 0.0
    for span in sorted(spans, key=lambda span: span.started):
        total += max(span.ended - max(span.started, reached), 0)
        reached = max(reached, span.ended)
    return total


def _repeated(bodies: list[bytes]) -> float:
    """The share of all prompts' characters that another, earlier prompt starts with too."""
    prompts = sorted(json.dumps([request["tools"], *request["messages"]]) for request in map(json.loads, bodies))
    # Whichever of them came first, what is new in all is each one's part beyond its neighbour in this order.
    shared = sum(len(os.path.commonprefix(pair)) for pair in pairwise(prompts))  # noqa: RUF071
    return shared / sum(map(len, prompts))
