"""The review desk with no pipeline: on a repository, files or a diff."""

import secrets
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from crew.desk import material
from crew.desk.desk import Desk
from crew.shift import Shift
from domain import stacks
from domain.catalog import Catalog, Shelf
from domain.desk import MAX_FILE_BYTES, MAX_REQUEST_BYTES, Opinion, Submission
from domain.errors import BadInput, Mistake, Outage
from ledger.shelf import RepositoryShelf
from runtime import planning, settings
from runtime.archive import Archive
from workspace.git import git, records
from workspace.target import Target, top_level

_TRIES = 5


@dataclass(frozen=True)
class Ask:
    root: Path
    files: list[str]
    against: str | None
    """A revision: review what has changed since."""
    goal: str
    function: str
    question: str


def workspace(repo: Path | None) -> Path:
    if repo and not repo.is_dir():
        raise BadInput(f"{repo} is no folder; give --repo a repository.")
    start = (repo or Path.cwd()).resolve()
    return start if repo else top_level(start) or start


def review(archive: Archive, ask: Ask, overrides: settings.Overrides) -> Opinion:
    options, roles = overrides.apply(archive.settings), Catalog(Shelf.at(archive.home.path)).roles
    key = settings.key_for(options.endpoint.base_url)
    try:
        submission = _submission(ask)
        models = [options.endpoint.model_for(role, roles[role].tier) for role in ("reviewer", "finance")]
        if blockers := planning.endpoint_blockers(options.endpoint, models, bool(key), overrides.budget is not None):
            raise BadInput(blockers[0])
        book = archive.ledger.book(f"review-{secrets.token_hex(4)}")
        desk = Desk(Shift(book, options, key, roles, Event()), RepositoryShelf(book.database, str(ask.root)), "review")
        # With no workflow, the retries are this loop's.
        for attempt in range(_TRIES - 1):
            try:
                return desk.consult(submission, "command")
            except Outage as outage:
                time.sleep(outage.retry_after or 0.5 * 2**attempt)
        return desk.consult(submission, "command")
    except Mistake as mistake:
        raise BadInput(str(mistake)) from None


def _submission(ask: Ask) -> Submission:
    target = Target(ask.root) if (ask.root / ".git").exists() else None
    head = target.resolve("HEAD^{commit}") if target else ""
    whole_files = False
    if ask.files == ["-"]:
        files = {"standard-input": material.as_text("The input", sys.stdin.buffer.read(MAX_FILE_BYTES + 1))}
    elif ask.files and ask.against is None:
        files, whole_files = material.read(ask.root, _expand(ask, target, head)), True
    elif not target or not head:
        raise BadInput(f"{ask.root} is no git repository with a commit; name the files to review.")
    elif not (files := _changes(ask, target)) and ask.against is None:
        files, whole_files = material.read(ask.root, _source(target, head, "")), True
    if not files:
        raise BadInput("There is nothing to review; name some files.")
    return Submission(
        kind="supervision" if whole_files and len(files) > 1 and not ask.function else "audit",
        goal=ask.goal,
        function=ask.function,
        question=ask.question,
        material=material.focused(files, ask.function),
        callers=material.callers(target, head, ask.function, files) if target else {},
    )


def _located(ask: Ask, name: str) -> Path:
    return Path(name).absolute() if Path(name).exists() else ask.root / name


def _expand(ask: Ask, target: Target | None, head: str) -> list[str | Path]:
    """A folder stands for its committed source files."""
    names: list[str | Path] = []
    for path in (_located(ask, name) for name in ask.files):
        inside = target and head and path.is_dir() and path.resolve().is_relative_to(ask.root)
        folder = f"{path.resolve().relative_to(ask.root)}/".removeprefix("./") if inside else ""
        names += _source(target, head, folder) if target and inside else [path]
    return names


def _source(target: Target, head: str, folder: str) -> list[str]:
    return _code([path for path in target.files(head) if path.startswith(folder)])


def _code(paths: list[str]) -> list[str]:
    suffixes = tuple(suffix for name in stacks.stack_names() for suffix in stacks.stack(name).part.suffixes)
    return [path for path in paths if path.endswith(suffixes)]


def _changes(ask: Ask, target: Target) -> dict[str, str]:
    """The diff of each tracked file, from the revision to the working tree."""
    if not (since := target.resolve(f"{ask.against or 'HEAD'}^{{commit}}")):
        raise BadInput(f"There is no commit '{ask.against}' in {ask.root}.")
    diff = ["-C", str(ask.root), "diff", "--no-ext-diff", "--no-textconv", "--no-color", "--no-renames", since]
    changes, room = {}, MAX_REQUEST_BYTES
    if not ask.files and (new := _code(records(git("-C", ask.root, "ls-files", "-zo", "--exclude-standard")))):
        # An untracked file goes to no model unasked, and an approval must not seem to cover it.
        raise BadInput(f"{new[0]} is untracked; `git add -N` or ignore new source files, or name the files to review.")
    for path in records(git(*diff, "--name-only", "-z", "--", *(_located(ask, name) for name in ask.files))):
        changes[path] = material.as_text(path, content := git(*diff, "-U20", "--", path))
        material.check_room(room := room - len(content))
    return changes
