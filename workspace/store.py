"""The factory's own bare repository for one run. With a shared remote it is only a cache of that."""

import shutil
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

from domain.errors import Outage
from workspace.git import INIT, ISOLATED, LOCAL_FETCH, GitError, git, line, nul_joined
from workspace.locks import locked
from workspace.repository import Entry, Repository

ENGINE = "Code Factory"
_EMAIL = "code-factory@localhost"


def keep_bytes(git_dir: Path) -> None:
    """Whatever .gitattributes and the user's settings say, a working copy holds the very bytes of its commit."""
    (git_dir / "info").mkdir(exist_ok=True)
    (git_dir / "info" / "attributes").write_text("* -text -ident -filter -working-tree-encoding !diff\n")


class Store(Repository):
    def __init__(self, git_dir: Path, remote: str = "", run: str = "") -> None:
        super().__init__(git_dir)
        self._remote, self._refs = remote, f"refs/runs/{run}"
        if not (git_dir / "info" / "attributes").exists():
            with locked(git_dir.with_suffix(".lock")):
                for stale in git_dir.glob("*.lock"):
                    stale.unlink()
                git(*INIT, "--bare", "--template=", git_dir, env=ISOLATED)
                keep_bytes(git_dir)

    def take(self, source: Path, commit: str, depth: int | None = 1, trusted: bool = False) -> None:
        """Copy a commit from another repository. A shared remote accepts only whole histories."""
        shallow = [f"--depth={depth}"] if depth and not self._remote else ["--update-shallow"]
        # A partial clone gets what it lacks by its own settings, which can run commands.
        lazy = {"GIT_NO_LAZY_FETCH": "0"} if trusted else {}
        git("--git-dir", self.git_dir, *LOCAL_FETCH, "--no-tags", *shallow, source, commit, env=lazy)

    def share(self, commit: str) -> str:
        """Make the commit reach every worker."""
        if self._remote:
            self._talk_to_remote("push", self._remote, f"{commit}:{self._refs}/{commit}")
        return commit

    def need(self, *commits: str) -> None:
        """Fetch what other workers made."""
        if self._remote and (missing := [commit for commit in commits if not self.resolve(f"{commit}^{{commit}}")]):
            refs = [f"{self._refs}/{commit}" for commit in missing]
            self._talk_to_remote("fetch", "--no-write-fetch-head", "--no-tags", self._remote, *refs)

    def destroy(self) -> None:
        if self._remote and (listed := line(self._talk_to_remote("ls-remote", self._remote, f"{self._refs}/*"))):
            self._talk_to_remote("push", "--delete", self._remote, *listed.split()[1::2])
        shutil.rmtree(self.git_dir)

    def _talk_to_remote(self, *arguments: str) -> bytes:
        try:
            return git("--git-dir", self.git_dir, *arguments)  # With the user's settings, which hold credentials.
        except GitError as error:
            raise Outage(f"The shared git remote did not answer: {error}") from None

    def write(self, content: bytes, mode: str = "100644") -> Entry:
        return Entry(mode, line(self.git("hash-object", "-w", "--stdin", stdin=content)))

    def edit(self, start: str, edits: Mapping[str, Entry | None]) -> str:
        """The tree of `start` with these files set, or removed where None."""
        if not edits:
            return self.tree(start) if start else line(self.git("mktree"))
        rows = [f"{e.mode} {e.blob}\t{path}" if e else f"0 {'0' * 40}\t{path}" for path, e in edits.items()]
        with tempfile.TemporaryDirectory() as folder:
            index = {"GIT_INDEX_FILE": f"{folder}/index"}
            self.git("read-tree", start or "--empty", env=index)
            self.git("update-index", "--add", "--replace", "-z", "--index-info", stdin=nul_joined(rows), env=index)
            return line(self.git("write-tree", env=index))

    def commit(self, tree: str, parent: str, message: str, author: str = ENGINE, date: str = "") -> str:
        identity = {"NAME": author, "EMAIL": _EMAIL, "DATE": date or f"{int(time.time())} +0000"}
        env = {f"GIT_{who}_{key}": value for who in ("AUTHOR", "COMMITTER") for key, value in identity.items()}
        text = message.replace("\0", "").encode(errors="replace")
        commit = line(self.git("commit-tree", tree, *(["-p", parent] if parent else ()), stdin=text, env=env))
        self._note_tree(commit, tree)
        return commit

    def without(self, folder: str, base: str, head: str) -> str:
        """The commits from `base` to `head`, as if a top-level folder had never been written."""
        tip, last_tree = base, self.tree(base)
        for commit in self.log(f"{base}..{head}"):
            rows = self.git("ls-tree", "-z", commit.id).split(b"\0")[:-1]
            kept = b"".join(row + b"\0" for row in rows if row.partition(b"\t")[2] != folder.encode())
            tree = line(self.git("mktree", "-z", stdin=kept))
            if tree != last_tree:
                tip, last_tree = self.commit(tree, tip, commit.message, commit.author, commit.date), tree
        return tip
