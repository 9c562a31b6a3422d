"""The target of a run: where it is, what it is built with, and which paths are what."""

from typing import Literal

from domain.base import Frozen

PROJECT_SETTINGS = ".code-factory"
REQUIREMENTS = "PRD.md"
FIRST_TAG = "v1.0.0"

Report = Literal["junit", "go", "cargo"]


class Part(Frozen):
    """One stack in one folder, with its commands frozen. Patterns are gitignore-style, from the repository's root."""

    stack: str
    folder: str = "."
    toolchain: str = ""
    """Which adapter fetches dependencies. Empty uses the machine's programs as they are."""
    build: str = ""
    test: str = ""
    """Leaves per-test results in the file `$REPORT`."""
    test_some: str = ""
    """The same for the test files in `$FILES` alone, where the runner can do that."""
    lint: str = ""
    report: Report = "junit"
    suffixes: list[str] = []
    """Endings of source files."""
    tests: list[str] = []
    acceptance: list[str] = []
    """Where a new project keeps its acceptance tests."""
    manifests: list[str] = []
    """Names of the files that the engine changes when a lane adds a dependency."""
    runner: list[str] = []
    """Files that steer the test runner. No model writes them."""
    runner_keys: dict[str, list[str]] = {}
    """Per manifest, dotted keys that steer the runner. A change to them is undone."""
    litter: list[str] = []
    """What builds and tests leave behind. It is never committed."""
    declares: str = ""
    """A regular expression whose group is the name of each test in a file."""
    canary: str = ""
    """A test that must fail, with `NAME` in its name. The engine puts it beside an acceptance test."""
    canary_header: str = ""
    """A regular expression for the lines that the canary copies from that test, such as its package."""
    peeks: str = ""
    """A regular expression for code that looks whether it is being tested, or reaches into the runner."""
    guide: str = ""
    """What every role is told about working in this stack."""


class Project(Frozen):
    path: str
    name: str
    existing: bool = False
    """It holds code already, so its own habits rule."""
    head: str = ""
    """The commit that the work starts from; empty where there is none."""
    fresh_folder: bool = False
    """The factory makes this repository, so it may check the result out."""
    service: bool = False
    """An earlier run delivered it as a service."""
    parts: list[Part] = []
    commands: dict[str, str] = {}
    """Further commands from the project's settings, for script gates to name."""
    waived: list[str] = []
    """Scanner rules that the project's settings switch off."""

    @property
    def documents(self) -> str:
        """The folder of process documents. In an existing project it is left out of the delivery."""
        return ".run-documents" if self.existing else "docs"

    @property
    def suffixes(self) -> tuple[str, ...]:
        return tuple(suffix for part in self.parts for suffix in part.suffixes)

    def document(self, name: str) -> str:
        return f"{self.documents}/{name}"

    def part_of(self, path: str) -> Part | None:
        """The part whose language this file is written in."""
        for part in sorted(self.parts, key=lambda part: -len(part.folder)):
            inside = part.folder == "." or path.startswith(f"{part.folder}/")
            if inside and path.endswith(tuple(part.suffixes) or ""):
                return part
        return None

    def all_commands(self) -> dict[str, str]:
        """Every frozen command, by the name that people see."""
        own = {
            name + (f" ({part.stack} in {part.folder})" if len(self.parts) > 1 else ""): command
            for part in self.parts
            for name, command in (("build", part.build), ("test", part.test), ("lint", part.lint))
            if command
        }
        return own | ({} if self.existing or not self.parts else {"start": "./start.sh --check"}) | self.commands

    def is_manifest(self, path: str) -> bool:
        return any(path.rpartition("/")[2] in part.manifests for part in self.parts)

    def patterns(self, zone: Literal["tests", "acceptance", "runner", "litter"]) -> list[str]:
        if zone == "acceptance" and self.existing:
            zone = "tests"
        return [pattern for part in self.parts for pattern in getattr(part, zone)]
