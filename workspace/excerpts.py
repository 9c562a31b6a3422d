"""Cutting source files down to some definitions and what those call."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from workspace.syntax import definitions

_CALL = re.compile(r"(?:(?<![.\w])|(?<=self\.)|(?<=this\.))(\w+)\(")


class Reached(NamedTuple):
    name: str
    hops: int
    path: str
    lines: range


def reach(texts: Mapping[str, str], names: Collection[str], hops: int) -> Iterator[Reached]:
    """The definitions of these names, then of what they call."""
    defined = cache(lambda path: sorted(definitions(path, texts[path]), key=lambda found: found[1].start))
    wanted, seen = set(names), set(names)
    for distance in range(hops + 1):
        called: set[str] = set()
        for path in (path for path, text in texts.items() if any(name in text for name in wanted)):
            lines = texts[path].split("\n")
            found = [(name, span) for name, span in defined(path) if name in wanted]
            counts = Counter(name for name, _ in found)
            # Which of several methods of one name is called cannot be told from the text.
            for name, span in (each for each in found if not distance or counts[each[0]] == 1):
                # What stands right above a definition is its comment or its attributes.
                above = len(list(takewhile(str.strip, reversed(lines[max(span.start - 12, 0) : span.start]))))
                called.update(call for n in span if ">>>" not in lines[n] for call in _CALL.findall(lines[n]))
                yield Reached(name, distance, path, range(span.start - above, span.stop))
        wanted, seen = called - seen, seen | called


def cut(text: str, kept: Collection[int]) -> str:
    """These lines of the text, with a mark wherever some are left out."""
    lines = text.split("\n")
    shown = [n for n in sorted(kept) if 0 <= n < len(lines)]
    rows = [("" if not n or n - 1 in kept else f"[… from line {n + 1}]\n") + lines[n] for n in shown]
    return "\n".join(rows) + ("\n[…]" if shown and any(lines[shown[-1] + 1 :]) else "")
