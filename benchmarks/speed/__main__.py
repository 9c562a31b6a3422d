"""Measure Code Factory against its peers, and print the table in Markdown."""

import argparse
from collections.abc import Callable
from functools import partial

from benchmarks.speed import chain, commands, crowd, demo, fix
from benchmarks.speed.table import HEAD, Line

ROWS: dict[str, Callable[[], list[Line]]] = {
    "demo": demo.demo,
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
    parser.add_argument("--fix", nargs=4, metavar=("REPO", "BRIEF", "URL", "MODEL"), help="add a real model's fix")
    arguments = parser.parse_args()
    rows = ROWS | ({"fix": partial(fix.fix, *arguments.fix)} if arguments.fix else {})
    names = arguments.rows or list(rows)
    if unknown := [name for name in names if name not in rows]:
        parser.error(f"there is no row '{unknown[0]}'; choose from {', '.join(rows)}")
    print(HEAD, flush=True)
    for name in names:
        for line in rows[name]():
            print(line, flush=True)


if __name__ == "__main__":
    main()
