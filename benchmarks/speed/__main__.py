"""Measure Code Factory against its peers, and print the table in Markdown."""

import argparse
from collections.abc import Callable

from benchmarks.speed import chain, commands, crowd
from benchmarks.speed.table import HEAD, Line

ROWS: dict[str, Callable[[], list[Line]]] = {
    "step": chain.step,
    "roles": chain.roles,
    "start": chain.start,
    "plan": commands.plan,
    "stored": commands.stored,
    "crowd": crowd.crowd,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; by default all")
    names = parser.parse_args().rows or list(ROWS)
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"there is no row '{unknown[0]}'; choose from {', '.join(ROWS)}")
    print(HEAD, flush=True)
    for name in names:
        for line in ROWS[name]():
            print(line, flush=True)


if __name__ == "__main__":
    main()
