"""Whether dynamic workflows are a repository's default. The mark lives in the home, and never in the repository."""

from pathlib import Path

from domain.base import digest
from workspace.home import Home


def _mark(home: Home, repo: Path) -> Path:
    return home.path / "ultra" / digest(str(repo))


def is_on(home: Home, repo: Path) -> bool:
    return _mark(home, repo).exists()


def switch(home: Home, repo: Path, on: bool) -> None:
    mark = _mark(home, repo)
    if on:
        home.create()
        mark.parent.mkdir(exist_ok=True)
        mark.touch()
    else:
        mark.unlink(missing_ok=True)
