"""Checking a delivery from a clone alone. It trusts no result that the receipt states."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from domain import documents, stacks
from domain.errors import BadInput
from domain.evidence import Item
from domain.project import REQUIREMENTS, Project
from domain.receipt import Receipt
from domain.settings import Options
from domain.template import Script
from gates import dod, script
from gates.case import Case
from workspace import sandbox
from workspace.bench import Workshop
from workspace.home import Home
from workspace.store import Store
from workspace.target import Target, top_level

Record = TypeVar("Record", bound=BaseModel)


@dataclass(frozen=True)
class Verification:
    commit: str
    problems: list[str]
    items: list[Item]
    covers: str = ""
    """A receipt vouches for its own change, and not for what came before."""


class Scratchpad:
    def __init__(self) -> None:
        self._records: dict[str, BaseModel] = {}

    def recall(self, key: str, kind: type[Record]) -> Record | None:
        record = self._records.get(key)
        return record if isinstance(record, kind) else None

    def remember(self, key: str, record: BaseModel) -> None:
        self._records[key] = record


def verify(folder: Path, revision: str | None, options: Options) -> Verification:
    root = top_level(folder.resolve()) if folder.is_dir() else None
    if not root:
        raise BadInput(f"{folder} is no git repository; give a clone of the delivered branch.")
    clone = Target(root)
    # In a fresh clone, the delivered branch is only a remote one.
    if not (
        commit := clone.resolve(f"{revision or 'HEAD'}^{{commit}}") or clone.resolve(f"origin/{revision}^{{commit}}")
    ):
        raise BadInput(f"There is no commit '{revision or 'HEAD'}' in {folder}; name one with --commit.")
    try:
        found = clone.last_receipt(commit)
    except BadInput as unreadable:
        return Verification(commit, [str(unreadable)], [])
    if not found:
        return Verification(
            commit, ["There is no receipt in this history; name the delivered branch with --commit."], []
        )
    signed, receipt = found
    if receipt.tree != clone.resolve(f"{commit}^{{tree}}") or receipt.tree != clone.resolve(f"{signed}^{{tree}}"):
        return Verification(commit, ["The receipt does not cover this tree: files have changed since."], [])
    if not revision and clone.is_dirty(untracked=False):
        return Verification(
            commit, ["The receipt does not cover uncommitted changes; --commit HEAD checks the commit alone."], []
        )
    if clone.resolve(f"{receipt.terms.base}^{{commit}}") != receipt.terms.base:
        return Verification(
            commit, ["The commit that the work started from is not in this clone; fetch its whole history."], []
        )
    if options.sandbox:
        sandbox.probe()
    with tempfile.TemporaryDirectory() as scratch:
        home = Home(Path(scratch).resolve())
        store = Store(home.store("verify"))
        store.take(root, signed, depth=None)
        return _check(home, store, root, signed, receipt, options)


def _check(home: Home, store: Store, root: Path, commit: str, receipt: Receipt, options: Options) -> Verification:
    terms, base = receipt.terms, receipt.terms.base
    # Commands come from the repository, as they did for the run, and never from the receipt.
    parts = stacks.detect(list(store.files(base)), lambda path: store.text(base, path), receipt.stack)
    project = Project(path=str(root), name=root.name, existing=receipt.existing, parts=parts)
    project = stacks.configure(project, store.text(commit, stacks.SETTINGS_FILE).encode())
    if not any(part.test for part in project.parts):
        return Verification(commit, ["This delivery has no tests, so there is nothing that a machine could check."], [])
    if not receipt.existing:
        terms = terms.model_copy(
            update={"criteria": documents.criteria(store.text(commit, project.document(REQUIREMENTS)))}
        )
    case = Case(Workshop(home, store, project, options), Scratchpad(), terms, commit, lenient=True)
    if not (changed := store.changes(base, commit)):
        return Verification(commit, ["The receipt covers no change, so it proves nothing."], [])
    done = dod.check(case)
    more = [script.check(Script(kind="script", command=name), case) for name in ("lint", "bite") if done.passed]
    problems = [str(finding) for verdict in (done, *more) for finding in verdict.findings]
    return Verification(commit, problems, done.items, f"the changes to {len(changed)} files since {base[:12]}")
