"""Reading commits. Nothing here looks at a working tree, so untracked and ignored files stay unseen."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from domain.base import digest
from workspace.git import ISOLATED, git, line, records
from workspace.memo import Memo

SUBMODULE = "160000"
SYMLINK = "120000"
_BY_ID = re.compile(r"[0-9a-f]{40}")
_answers = Memo(32 * 2**20)


class Entry(NamedTuple):
    mode: str
    blob: str


class Change(NamedTuple):
    path: str
    old: Entry | None
    new: Entry | None


class Commit(NamedTuple):
    id: str
    parent: str
    author: str
    date: str
    message: str


class Repository:
    environment: Mapping[str, str] = ISOLATED

    def __init__(self, git_dir: Path) -> None:
        self.git_dir = git_dir
        self.files = lru_cache(maxsize=4)(self._files)

    def git(
        self, *arguments: str | Path, stdin: bytes = b"", env: Mapping[str, str] = {}, allow: tuple[int, ...] = (0,)
    ) -> bytes:
        return git("--git-dir", self.git_dir, *arguments, stdin=stdin, env={**self.environment, **env}, allow=allow)

    def _look_up(self, revisions: Iterable[str], *arguments: str) -> bytes:
        """Objects never change, so a question that names them all by id is put to git once."""
        if not all(map(_BY_ID.fullmatch, revisions)):
            return self.git(*arguments)
        known = _answers.recall(question := (self.git_dir, arguments))
        return _answers.keep(question, self.git(*arguments)) if known is None else known

    def resolve(self, revision: str) -> str:
        """The object's id, or nothing."""
        return line(self.git("rev-parse", "--quiet", "--verify", "--end-of-options", revision, allow=(0, 1)))

    def tree(self, commit: str) -> str:
        if known := _answers.recall((self.git_dir, "tree", commit)):
            return known.decode()
        return self._note_tree(
            commit, line(self.git("rev-parse", "--verify", "--end-of-options", f"{commit}^{{tree}}"))
        )

    def _note_tree(self, commit: str, tree: str) -> str:
        if _BY_ID.fullmatch(commit) and _BY_ID.fullmatch(tree):
            _answers.keep((self.git_dir, "tree", commit), tree.encode())
        return tree

    def _files(self, commit: str) -> dict[str, Entry]:
        found = {}
        for record in records(self._look_up([commit], "ls-tree", "-r", "-z", "--full-tree", commit)):
            facts, _, path = record.partition("\t")
            mode, _, blob = facts.split()
            found[path] = Entry(mode, blob)
        return found

    def blobs(self, ids: list[str]) -> list[bytes]:
        found = {id_: content for id_ in ids if (content := _answers.recall((self.git_dir, id_))) is not None}
        if missing := [id_ for id_ in dict.fromkeys(ids) if id_ not in found]:
            output, position = self.git("cat-file", "--batch", "--buffer", stdin="\n".join(missing).encode()), 0
            for id_ in missing:
                start = output.index(b"\n", position) + 1
                position = start + int(output[position:start].split()[2]) + 1
                found[id_] = _answers.keep((self.git_dir, id_), output[start : position - 1])
        return [found[id_] for id_ in ids]

    def sizes(self, ids: list[str]) -> list[int]:
        output = self.git("cat-file", "--batch-check=%(objectsize)", "--buffer", stdin="\n".join(ids).encode())
        return [int(size) for size in output.split()]

    def read_many(self, commit: str, paths: Iterable[str]) -> dict[str, bytes]:
        files = self.files(commit)
        present = [path for path in paths if path in files and files[path].mode != SUBMODULE]
        return dict(zip(present, self.blobs([files[path].blob for path in present]), strict=True))

    def text(self, commit: str, path: str) -> str:
        """The file's text, or nothing where it is missing."""
        return self.read_many(commit, [path]).get(path, b"").decode("utf-8-sig", "replace")

    def changes(self, before: str, after: str) -> list[Change]:
        fields = records(self._look_up([before, after], "diff-tree", "-r", "-z", "--no-renames", before, after))
        found = []
        for facts, path in zip(fields[::2], fields[1::2], strict=True):
            old_mode, new_mode, old, new, status = facts[1:].split()
            was, now = Entry(old_mode, old), Entry(new_mode, new)
            found.append(Change(path, None if status == "A" else was, None if status == "D" else now))
        return found

    def diff(self, before: str, after: str, paths: list[str], context: int = 3) -> str:
        options = ["-p", f"-U{context}", "--no-ext-diff", "--no-textconv"]
        output = self._look_up([before, after], "diff-tree", *options, before, after, "--", *paths) if paths else b""
        return output.decode(errors="replace")

    def added_lines(self, before: str, after: str, path: str) -> set[int]:
        numbers: set[int] = set()
        for row in self.diff(before, after, [path], context=0).split("\n"):
            if row.startswith("@@ "):
                start, _, count = row.split()[2].partition(",")
                numbers.update(range(int(start), int(start) + int(count or 1)))
        return numbers

    def log(self, *revisions: str) -> list[Commit]:
        """Oldest first."""
        output = self.git("log", "--reverse", "-z", "--date=raw", "--format=%H%n%P%n%an%n%ad%n%B", *revisions, "--")
        return [Commit(*record.split("\n", 4)) for record in records(output)]

    def fingerprint(self, commit: str, counts: Callable[[str], bool]) -> str:
        """A hash of the files that count."""
        rows = (f"{path} {entry.mode} {entry.blob}" for path, entry in self.files(commit).items() if counts(path))
        return digest(os.fsencode("\0".join(rows)))
