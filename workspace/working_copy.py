"""A folder of files from a commit. Its git metadata lies outside it, out of any command's reach."""

import os
import shutil
import stat
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from domain.errors import Mistake
from workspace.git import line, nul_joined, records
from workspace.store import Store

MAX_FILE_BYTES = 10 * 2**20
MAX_NEW_FILES = 2000


def contained(root: Path, name: str | Path) -> Path:
    """The real path of a file under `root`. Raises where the name, or a link on the way, leads elsewhere."""
    try:
        path = (root / name).resolve()
    except (ValueError, OSError, RuntimeError):
        raise Mistake(f"{str(name)!r} is not a usable path.") from None
    if not path.is_relative_to(root):
        raise Mistake(f"{name} leads outside the working copy.")
    return path


def read_file(root: Path, name: str | Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """Read what a command may have left: it could be a link, a pipe or a huge file."""
    path = contained(root, name)
    if not path.is_file():
        raise Mistake(f"There is no file {name}.")
    if path.stat().st_size > limit:
        raise Mistake(f"{name} is over {limit // 2**20} MiB.")
    return path.read_bytes()


def remove(path: Path) -> None:
    """Delete a file or a folder, even one that a command made read-only."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    shutil.rmtree(path, ignore_errors=True)
    if not path.exists():
        return
    path.chmod(stat.S_IRWXU)
    for parent, folders, _ in os.walk(path):
        for folder in (Path(parent, name) for name in folders):
            if not folder.is_symlink():
                with suppress(OSError):
                    folder.chmod(stat.S_IRWXU)
    shutil.rmtree(path, ignore_errors=True)


class WorkingCopy:
    def __init__(self, store: Store, root: Path, index: Path, litter: list[str]) -> None:
        self.store, self.root, self._index, self._litter = store, root, index, litter

    def git(self, *arguments: str, stdin: bytes = b"", allow: tuple[int, ...] = (0,)) -> bytes:
        env = {"GIT_INDEX_FILE": str(self._index)}
        return self.store.git("-C", self.root, "--work-tree", self.root, *arguments, stdin=stdin, env=env, allow=allow)

    def check_out(self, commit: str) -> None:
        self.root.mkdir(parents=True, exist_ok=True)
        self.git("read-tree", "--reset", "-u", commit)

    def touched(self) -> list[str]:
        """Files that differ from the last checkpoint, ignored ones aside."""
        excludes = [f"--exclude={pattern}" for pattern in self._litter]
        return sorted(set(records(self.git("ls-files", "-z", "-o", "-m", "--exclude-standard", *excludes))))

    def keep(self, paths: list[str]) -> None:
        self.git("update-index", "--add", "--remove", "--replace", "-z", "--stdin", stdin=nul_joined(paths))

    def tree(self) -> str:
        return line(self.git("write-tree"))

    def checkpoint(
        self, refusal: Callable[[str], str | None], also: Collection[str] = (), touched: list[str] | None = None
    ) -> dict[str, str]:
        """Keep the changes that are in scope and undo the rest. Returns why each undone path was refused.

        A caller that has just asked what is `touched` may pass that on.
        """
        touched = self.touched() if touched is None else touched
        while nested := [path for path in touched if path.endswith("/")]:
            # A nested repository brings settings of its own, which git would obey.
            for path in nested:
                remove(self.root / path / ".git")
            touched = self.touched()
        touched = sorted({*touched, *also})
        flood = f"one command changed over {MAX_NEW_FILES} files" if len(touched) > MAX_NEW_FILES else None
        refused = {path: why for path in touched if (why := flood or refusal(path) or self._unfit(path))}
        if refused:
            for path in refused:
                if not self._behind_link(path):
                    remove(self.root / path)
            tracked = set(records(self.git("ls-files", "-z")))
            self.git("checkout-index", "-f", "-u", "-z", "--stdin", stdin=nul_joined(sorted(tracked & set(refused))))
        if kept := [path for path in touched if path not in refused]:
            # Files that turned into folders must leave the index before their contents can enter it.
            gone = [path for path in kept if (self.root / path).is_dir() and not (self.root / path).is_symlink()]
            if gone:
                self.git("update-index", "--force-remove", "-z", "--stdin", stdin=nul_joined(gone))
            self.keep([path for path in kept if path not in gone and not self._behind_link(path)])
        return refused

    def _behind_link(self, path: str) -> bool:
        return any((self.root / folder).is_symlink() for folder in Path(path).parents)

    def _unfit(self, path: str) -> str | None:
        file = self.root / path
        if not path.isprintable():
            return "its name is not printable text"
        if self._behind_link(path):
            return "its folder became a link"
        if file.is_symlink():
            leads_out = file.readlink().is_absolute() or not Path(os.path.realpath(file)).is_relative_to(self.root)
            return "it is a link that leads outside the project" if leads_out else None
        if file.is_file():
            return f"it is over {MAX_FILE_BYTES // 2**20} MiB" if file.stat().st_size > MAX_FILE_BYTES else None
        return "it is not a regular file" if file.exists() and not file.is_dir() else None
