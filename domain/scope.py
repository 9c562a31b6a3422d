"""Which paths a lane may write."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import PurePosixPath

from pathspec import GitIgnoreSpec

from domain.findings import Assignment, Task
from domain.project import PROJECT_SETTINGS, Project
from domain.template import READ_ONLY, Lane

PACKAGING = ["/start.sh", "/Dockerfile", "/.dockerignore", "/.env.example"]
PROSE = (".md", ".markdown", ".rst", ".adoc")


@lru_cache(maxsize=256)
def _spec(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(pattern.lower() for pattern in patterns)


def matches(path: str, patterns: Iterable[str]) -> bool:
    # Letter case is ignored because some file systems ignore it.
    return _spec(tuple(patterns)).match_file(path.lower())


def within(path: str, places: Iterable[str]) -> bool:
    """Whether the path is one of these files, or under one of these folders (which end in a slash)."""
    path = path.lower()
    return any(path == place or (place.endswith("/") and path.startswith(place)) for place in map(str.lower, places))


def overlap(tasks: Iterable[Task | Assignment]) -> str | None:
    """Why these tasks cannot write side by side, if so."""
    owned = sorted((path.lower(), task.name) for task in tasks for path in task.files or [""])
    if owned and not owned[0][0]:
        return f"'{owned[0][1]}' has no `files`, and a lane that writes needs some."
    # Sorted, a folder comes just before what it holds.
    for (place, one), (path, other) in pairwise(owned):
        if within(path, [place]):
            return f"'{one}' and '{other}' both have {path}; give each file one owner, and name it once."
    return None


def is_prose(path: str) -> bool:
    return path.lower().endswith(PROSE)


@dataclass(frozen=True)
class Scope:
    project: Project
    lane: Lane
    """With its `writes` filled in."""
    taken: Collection[str] = ()
    unlocked: Collection[str] = ()
    inherited: Collection[str] = ()
    """The files that were there before the run."""
    only: Collection[str] = ()
    """In a fan-out, the item's files."""

    @property
    def zones(self) -> list[str]:
        return self.lane.writes or []

    def refusal(self, path: str) -> str | None:
        """Why the lane may not write this path, or None if it may."""
        project = self.project
        parts = [part.lower() for part in PurePosixPath(path).parts]
        if not parts or ".git" in parts or parts[0] == PROJECT_SETTINGS:
            return "no role may write there"
        if self.lane.duty in READ_ONLY:
            return "this lane changes nothing"
        if self.lane.document and path == project.document(self.lane.document):
            return None
        if matches(path, project.patterns("runner")):
            return "it steers the test runner, so no role may write it"
        acceptance = matches(path, project.patterns("acceptance"))
        if acceptance and "acceptance" in self.zones:
            locked = (within(path, self.taken) or path in self.inherited) and path not in self.unlocked
            return "that test file is locked; put new cases in a new file" if locked else None
        if acceptance:
            return "those tests are the tester's; if one is wrong, say so in `disputes` when you submit"
        if within(path, self.taken) or (self.only and not within(path, self.only)):
            return "it is another lane's; ask for the change in `requests` when you submit"
        if matches(path, self._patterns()) or ("source" in self.zones and not matches(path, self._not_source())):
            return None
        return f"you may write only {self.describe()}"

    def describe(self) -> str:
        if self.only:
            return ", ".join(self.only)
        places = [self.project.document(self.lane.document)] if self.lane.document else []
        if "source" in self.zones:
            others = [*self.project.patterns("acceptance"), *self.project.patterns("runner"), *self._not_source()]
            places.append(f"the project's files, except {' '.join(others)}")
        if "acceptance" in self.zones:
            places.append(f"new test files matching `{'` or `'.join(self.project.patterns('acceptance'))}`")
        return "; ".join([*places, *self._patterns()])

    def _patterns(self) -> list[str]:
        own = [zone for zone in self.zones if zone not in ("source", "acceptance", "packaging")]
        return [*own, *(PACKAGING if "packaging" in self.zones else ())]

    def _not_source(self) -> list[str]:
        others = [] if self.project.existing else [*PACKAGING, "/README.md"]
        return [f"/{self.project.documents}/", *others]
