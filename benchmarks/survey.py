"""Time to survey a repository of 20,000 files, and the size of what goes into a prompt."""

import random
import sys
import time
from pathlib import Path

from benchmarks.rig import repository, rig
from domain.plan import Request
from domain.settings import Options
from runtime.planning import Order, make_plan
from workspace import survey
from workspace.git import git

_FILES = 20_000
_BRIEF = "`parse_1234` in module_77.py returns None for an empty `value`, and should raise ValueError"


def generate(folder: Path) -> None:
    chance = random.Random(1)

    def module() -> str:
        names = [chance.randrange(10**6) for _ in range(60)]
        return "".join(f"def parse_{name}(value):\n    return value or {name}\n\n\n" for name in names)

    repository(folder, ((f"package_{n % 200}/part_{n % 7}/module_{n}.py", module()) for n in range(_FILES)))
    git("-C", folder, "gc")


def main(arguments: list[str]) -> None:
    """With a folder and a brief, that repository is measured in place of a generated one."""
    with rig() as made:
        folder, brief = (Path(arguments[0]).resolve(), arguments[1]) if arguments else (made.folder / "big", _BRIEF)
        if not arguments:
            generate(folder)
        marks = [time.monotonic()]
        plan = make_plan(made.control.home, Request(brief=brief), Order(folder, Options()))
        marks.append(time.monotonic())
        store = made.control.store(plan.run)
        store.take(folder, plan.project.head)
        marks.append(time.monotonic())
        found = survey.survey(store, plan.project.head, plan.project, brief)
        marks.append(time.monotonic())
        size = len(found.layout) + sum(map(len, [*found.rules.values(), *found.excerpts.values()]))
        print(f"{len(store.files(plan.project.head)):,} files; shown: {', '.join(found.excerpts)}")
    for step, start, end in zip(("stack and plan", "copy of the commit", "map"), marks, marks[1:], strict=False):
        print(f"{step}: {end - start:.2f} s")
    print(f"in all: {marks[-1] - marks[0]:.2f} s; {size:,} characters of at most {survey.MAX_CHARACTERS:,}")


if __name__ == "__main__":
    main(sys.argv[1:])
