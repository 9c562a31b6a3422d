"""Showing the sandbox a toolchain that is installed on this machine, and nothing that lies beside it."""

import os
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.base import digest, headline
from domain.errors import Fault, Mistake
from workspace import process
from workspace.toolchains.base import Place, installed


def ask(program: str, *arguments: str) -> str:
    """What a program says about itself. The one on the PATH is often a version manager's stand-in."""
    installed(program)
    return _ask(frozenset(os.environ.items()), program, *arguments)


@cache
def _ask(env: frozenset[tuple[str, str]], *argv: str) -> str:
    # In an empty folder, where no project's file can pick another toolchain.
    with TemporaryDirectory() as folder:
        outcome = process.run(argv, Path(folder), dict(env, GOTOOLCHAIN="local"), 60)
    if not outcome.ok:
        raise Fault(f"`{' '.join(argv)}` fails on the worker's machine: {headline(outcome.output)}")
    return outcome.output.strip()


def expose(place: Place, programs: Iterable[Path]) -> list[Path]:
    """A folder of links for the PATH, then the programs themselves. Their own folder could shadow another stack's."""
    real = {program.name: program.resolve() for program in programs if program.exists()}

    def link(folder: Path) -> None:
        for name, program in real.items():
            (folder / name).symlink_to(program)

    return [place.cached(f"programs-{digest(*real, *map(str, real.values()))}", link), *real.values()]


def write_all(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def fingerprint(files: dict[str, str], *more: str) -> str:
    return digest(*more, *(text for pair in sorted(files.items()) for text in pair))


def walk(place: Place, skipped: Collection[str]) -> Iterator[str]:
    """The part's files, without links and without what lies in hidden or skipped folders."""
    for parent, folders, names in os.walk(place.folder):
        folders[:] = sorted(name for name in folders if name not in skipped and not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path.relative_to(place.folder).as_posix() for path in paths if not path.is_symlink())


def local(folder: str, path: str) -> str:
    """Where a manifest's path leads, from the repository's root. Only the text counts, as it will in a copy."""
    target = os.path.normpath(Path(folder, path))
    if target.split("/")[0] in ("", "..") or "\\" in path:
        raise Mistake(f"The path {path} leads outside the repository, so that dependency cannot be had.")
    return target


def from_root(place: Place) -> tuple[Place, str]:
    """The same place at the repository's root, and the part's folder in it."""
    return replace(place, folder=place.root), place.folder.relative_to(place.root).as_posix()
