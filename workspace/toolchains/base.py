"""What a toolchain module offers, and what they share."""

import os
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Protocol

from domain.base import shorten
from domain.errors import Fault, Mistake
from workspace import process
from workspace.locks import locked
from workspace.working_copy import contained, read_file, remove

_FETCH_SECONDS = 900
_NETWORK_TROUBLE = re.compile(
    r"error sending request|dns error|no such host|could(n't| not) resolve|connection (refused|reset)|timed out"
    r"|ENOTFOUND|EAI_AGAIN|ECONN|ETIMEDOUT|no space left",
    re.I,
)


@dataclass(frozen=True)
class Place:
    root: Path
    folder: Path
    """The part's folder in the working copy."""
    scratch: Path
    """The sandbox's home. Commands write here and in `root`, so the host trusts neither."""
    cache: Path
    stop: Event

    def read(self, name: str) -> str:
        """A manifest's text, or nothing where it is missing."""
        path = self.folder / name
        return read_file(self.root, path).decode("utf-8-sig", "replace") if path.exists() else ""

    def write(self, name: str, text: str) -> None:
        contained(self.root, self.folder / name).write_text(text, "utf-8")

    def cached(self, name: str, make: Callable[[Path], None]) -> Path:
        """A folder that is made once, and never changes afterwards."""
        folder, complete = self.cache / name, self.cache / f"{name}.complete"
        if not complete.exists():
            with locked(self.cache / f"{name}.lock"):
                if not complete.exists():
                    remove(folder)
                    folder.mkdir()
                    make(folder)
                    complete.touch()
        return folder

    def fetch(self, argv: Sequence[str | Path], cwd: Path, env: Mapping[str, str] = {}) -> str:
        """Run a package manager with network. `cwd` must hold none of the project's files but vetted manifests."""
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(("OPENAI_", "TEMPORAL_"))}
        outcome = process.run(argv, cwd, {**inherited, **env}, _FETCH_SECONDS, self.stop)
        # A mirror's address may carry its password.
        output = shorten(re.sub(r"://[^/@\s]+@", "://", outcome.output.strip()), 1500)
        if outcome.ok:
            return outcome.output
        if outcome.ended or _NETWORK_TROUBLE.search(output):
            raise Fault(f"Dependencies could not be fetched; check the network and the disk.\n{output}")
        raise Mistake(f"Dependencies could not be fetched without running their code.\n{output}")


@dataclass(frozen=True)
class Provision:
    """What the sandbox needs to build and test one part offline."""

    path: list[Path] = field(default_factory=list)
    readable: list[Path] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    setup: str = ""
    """A command, run in the sandbox, that links the fetched packages into the bench."""


class Toolchain(Protocol):
    """Both raise Mistake for a bad manifest or package, and Fault for a missing program or network."""

    def provide(self, place: Place) -> Provision: ...

    def add(self, place: Place, package: str, dev: bool) -> None: ...


def installed(name: str) -> Path:
    """The real path of a program on this machine."""
    if found := shutil.which(name):
        return Path(found).resolve()
    raise Fault(f"`{name}` is not installed on the worker's machine; install it, or put it on the PATH.")
