"""The user's repository. The factory reads its commits and adds a branch, and touches nothing else."""

import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from domain.base import headline
from domain.errors import BadInput, Fault
from domain.project import FIRST_TAG, Project
from domain.receipt import Receipt
from workspace.git import INIT, LOCAL_FETCH, GitError, git, line
from workspace.repository import Repository
from workspace.store import Store, keep_bytes


class Target(Repository):
    environment = {}  # The user's own settings apply to the user's own repository.

    def __init__(self, path: Path) -> None:
        super().__init__(path / ".git")
        self.path = path

    def is_dirty(self, untracked: bool = True) -> bool:
        which = f"--untracked-files={'normal' if untracked else 'no'}"
        return bool(git("-C", self.path, "status", "--porcelain", "--ignore-submodules", which))

    def last_receipt(self, commit: str) -> tuple[str, Receipt] | None:
        """The newest receipt in this commit's history, and the commit that carries it."""
        for signed in self.log("-1", "--grep=^Factory-Receipt: ", commit):
            if receipt := Receipt.parse(signed.message):
                return signed.id, receipt
        return None

    def uses_sha256(self) -> bool:
        return line(self.git("rev-parse", "--show-object-format")) == "sha256"

    def is_shallow(self) -> bool:
        return line(self.git("rev-parse", "--is-shallow-repository")) == "true"

    def has_remote(self) -> bool:
        return bool(self.git("config", "remote.origin.url", allow=(0, 1)))


def top_level(folder: Path) -> Path | None:
    """The root of the repository that holds this folder."""
    return next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), None)


def inspect(path: Path) -> Target | None:
    """The repository at this path, or None where the factory is to make one."""
    nearest = next(place for place in (path, *path.parents) if place.exists())
    if not nearest.is_dir():
        raise BadInput(f"{nearest} is a file; give --repo a folder.")
    if not path.exists() or not any(path.iterdir()):
        return None
    top = top_level(path)
    if top is None:
        raise BadInput(f"{path} holds files but is no git repository; run `git init` there and commit them first.")
    if top != path:
        raise BadInput(f"{path} is inside the repository {top}; give --repo that root, or a new folder.")
    return Target(path)


def fetch_into(folder: Path, store: Store, commit: str, *options: str) -> None:
    git("-C", folder, *LOCAL_FETCH, "--quiet", "--no-tags", "--no-recurse-submodules", *options, store.git_dir, commit)


def receive(project: Project, store: Store, branch: str, commit: str) -> None:
    """Add the branch. Any step may have been done before, by an attempt that was killed."""
    target = Target(Path(project.path))
    if project.fresh_folder and not target.git_dir.exists():
        git(*INIT, target.path)
    if target.resolve(f"refs/heads/{branch}") not in ("", commit):
        raise Fault(f"{project.path} already has another branch named {branch}; rename it and resume.")
    fetch_into(target.path, store, commit)
    if not project.existing and not target.resolve(f"refs/tags/{FIRST_TAG}"):
        _set_ref(target, f"refs/tags/{FIRST_TAG}", commit)
    if project.fresh_folder and not target.resolve("HEAD"):
        # Files that the user put there in the meantime are never overwritten: the branch is then left unchecked-out.
        started = target.git_dir / "factory-checkout"
        if started.exists() or all(entry.name == ".git" for entry in target.path.iterdir()):
            started.touch()
            (target.git_dir / "index.lock").unlink(missing_ok=True)
            git("-C", target.path, "read-tree", "--reset", "-u", commit)
            target.git("symbolic-ref", "HEAD", f"refs/heads/{branch}")
    _set_ref(target, f"refs/heads/{branch}", commit)


def _set_ref(target: Target, ref: str, commit: str) -> None:
    # No one else writes this ref, so a lock on it was left by a killed attempt.
    with suppress(FileNotFoundError, NotADirectoryError):  # A linked worktree or a reftable has no such folder.
        (target.git_dir / f"{ref}.lock").unlink()
    target.git("update-ref", ref, commit)


def propose(project: Project, branch: str, title: str, body: str) -> str:
    """Push the branch and open a pull request. Returns what to tell the user."""
    try:
        # The user's own pre-push hook may be what keeps a secret from leaving.
        git("-C", project.path, "push", "--quiet", "origin", f"refs/heads/{branch}:refs/heads/{branch}", hooks=True)
    except GitError as error:
        return f"The branch could not be pushed ({error}); push it yourself."
    if not shutil.which("gh"):
        return "The branch is pushed. `gh` is not installed, so no pull request was opened."
    command = ["gh", "pr", "create", f"--head={branch}", f"--title={title}", "--body-file=-"]
    done = subprocess.run(command, input=body, cwd=project.path, capture_output=True, text=True, timeout=120)
    if done.returncode:
        return f"The branch is pushed, but `gh` opened no pull request: {headline(done.stderr)}"
    return f"Pull request: {done.stdout.strip()}"


def export(store: Store, commit: str, folder: Path, run: str) -> None:
    """A repository of its own with the work so far, for a human to read or mend."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BadInput(f"{folder} is not empty; name a new folder.")
    git(*INIT, folder)
    keep_bytes(folder / ".git")
    fetch_into(folder, store, commit, "--update-shallow")
    git("-C", folder, "checkout", "--quiet", "-b", "work-so-far", commit)
    mark_exported(folder, run, commit)


def mark_exported(folder: Path, run: str, commit: str) -> None:
    """Note what the folder's edits are measured from."""
    git("-C", folder, "config", f"factory.{run}.base", commit)


def exported_from(folder: Path, run: str) -> str:
    base = (folder / ".git").is_dir() and line(Target(folder).git("config", f"factory.{run}.base", allow=(0, 1)))
    if not base:
        raise BadInput(f"{folder} is no checkout of this run; make one with `checkout {run} DIR` and edit that.")
    return base
