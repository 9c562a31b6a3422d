"""A line of the table, and the way to take its figures."""

import statistics
from collections.abc import Callable
from typing import NamedTuple

HEAD = "| What | Ours | Peer | Target | Result |\n|---|---|---|---|---|"
REPEATS = 7


class Line(NamedTuple):
    what: str
    ours: str
    peer: str
    target: str
    met: bool

    def __str__(self) -> str:
        return f"| {self.what} | {self.ours} | {self.peer} | {self.target} | {'met' if self.met else 'missed'} |"


def medians(*sides: Callable[[], float], repeats: int = REPEATS) -> list[float]:
    """The sides take turns, so that a busy moment hits them alike. A first pass warms the caches, and is dropped."""
    passes = [[side() for side in sides] for _ in range(repeats + 1)][1:]
    return [statistics.median(figures) for figures in zip(*passes, strict=True)]


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def against(what: str, ours: float, peer: str, theirs: float, share: float) -> Line:
    """A time that should be at most `share` of the peer's."""
    figure = f"{duration(ours)} ({ours / theirs:.2f}×)"
    return Line(what, figure, f"{peer}: {duration(theirs)}", f"at most {share:g}×", ours <= share * theirs)
