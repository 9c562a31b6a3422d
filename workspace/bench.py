"""A bench is where commands run: a fresh working copy, its dependencies and the sandbox around them."""

import os
import shlex
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from domain.base import shorten
from domain.errors import Mistake
from domain.project import Part, Project
from domain.settings import Options
from workspace import process, sandbox
from workspace.home import Home
from workspace.locks import acquire, is_held
from workspace.process import Outcome
from workspace.store import Store
from workspace.toolchains import toolchain
from workspace.toolchains.base import Place, Provision
from workspace.working_copy import WorkingCopy, contained, remove

_ENVIRONMENT = {"LANG": "C.UTF-8", "TERM": "dumb", "CI": "1", "NO_COLOR": "1", "PAGER": "cat", "GIT_PAGER": "cat"}
_MAX_FILE_BLOCKS = 4 * 2**20


@dataclass(frozen=True)
class Workshop:
    """What all benches of one run have in common."""

    home: Home
    store: Store
    project: Project
    options: Options
    stop: Event = field(default_factory=Event)
    timed: Callable[[str], AbstractContextManager[object]] = nullcontext
    """Wraps each of the project's own commands, and is given its text."""

    @contextmanager
    def bench(self, commit: str) -> Iterator["Bench"]:
        self.home.benches.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(dir=self.home.benches))
        lock = acquire(folder / "in-use")
        assert lock
        with lock:
            try:
                yield Bench(self, folder, commit)
            finally:
                remove(folder)


def sweep(home: Home) -> None:
    """Clear the benches of workers that were killed."""
    for lock in home.benches.glob("*/in-use"):
        if (lock.parent / "work").exists() and not is_held(lock):
            remove(lock.parent)


class Bench:
    def __init__(self, workshop: Workshop, folder: Path, commit: str) -> None:
        self._workshop, self._project = workshop, workshop.project
        self.root, self.scratch = folder / "work", folder / "scratch"
        self.scratch.mkdir()
        self.copy = WorkingCopy(workshop.store, self.root, folder / "index", self._project.patterns("litter"))
        self.copy.check_out(commit)
        self._provisions: list[Provision] = []

    def place(self, part: Part) -> Place:
        shop = self._workshop
        return Place(self.root, contained(self.root, part.folder), self.scratch, shop.home.dependencies, shop.stop)

    def provide(self) -> bool:
        """Fetch what the manifests name. Says whether that differs from what was there."""
        with self._workshop.timed("fetch dependencies"):
            wanted = [toolchain(part).provide(self.place(part)) for part in self._project.parts]
        if wanted == self._provisions:
            return False
        self._provisions, seconds = wanted, self._workshop.options.limits.gate_seconds
        for part, provision in zip(self._project.parts, wanted, strict=True):
            if provision.setup and not (outcome := self._run(provision.setup, seconds, part, {})).ok:
                self._provisions = []
                raise Mistake(f"Dependencies could not be set up offline.\n{shorten(outcome.output, 3000)}")
        return True

    def build(self) -> tuple[Part, Outcome] | None:
        """The first part whose build fails, if any."""
        for part in self._project.parts:
            if part.build and not (outcome := self.check(part.build, part)).ok:
                return part, outcome
        return None

    def check(self, command: str, part: Part | None = None, env: Mapping[str, str] = {}) -> Outcome:
        """Run one of the project's own commands."""
        return self.run(command, self._workshop.options.limits.gate_seconds, part, env)

    def run(self, command: str, seconds: float, part: Part | None = None, env: Mapping[str, str] = {}) -> Outcome:
        with self._workshop.timed(command):
            return self._run(command, seconds, part, env)

    def _run(self, command: str, seconds: float, part: Part | None, env: Mapping[str, str]) -> Outcome:
        shop, provisions = self._workshop, self._provisions
        limits = f"ulimit -d {shop.options.limits.memory_mib * 1024} 2>/dev/null; ulimit -f {_MAX_FILE_BLOCKS}"
        argv = ["/bin/bash", "-c", f"{limits}; cd {shlex.quote(part.folder if part else '.')} || exit\n{command}"]
        if shop.options.sandbox:
            readable = [path for provision in provisions for path in provision.readable]
            view = sandbox.View([self.root, self.scratch], readable, [shop.home.path, Path(self._project.path)])
            argv = sandbox.confine(argv, view, self.root)
        folders = [str(folder) for provision in provisions for folder in provision.path]
        variables = {
            **_ENVIRONMENT,
            "HOME": str(self.scratch),
            "TMPDIR": str(self.scratch),
            "PATH": os.pathsep.join([*folders, *sandbox.SYSTEM_PATH]),
            **{name: value for provision in provisions for name, value in provision.env.items()},
            **env,
        }
        outcome = process.run(argv, self.root, variables, seconds, shop.stop)
        if not outcome.ok:
            shop.home.require_space()  # A full disk is no verdict.
        return Outcome(outcome.code, self.plain(outcome.output), outcome.ended)

    def plain(self, output: str) -> str:
        """Without the bench's own paths, which mean nothing to a model and make equal failures look different."""
        return output.replace(f"{self.root}/", "").replace(str(self.root), ".").replace(str(self.scratch), "~")
