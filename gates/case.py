"""All that a gate may look at."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol, TypeVar

from pydantic import BaseModel

from domain.base import digest
from domain.evidence import Judgement, Terms
from domain.project import Project
from domain.scope import PACKAGING, is_prose, matches
from workspace.bench import Workshop
from workspace.store import Store

Record = TypeVar("Record", bound=BaseModel)


class Memory(Protocol):
    """Evidence by content, so that unchanged content is not paid for twice."""

    def recall(self, key: str, kind: type[Record]) -> Record | None: ...

    def remember(self, key: str, record: BaseModel) -> None: ...


@dataclass(frozen=True)
class Case:
    shop: Workshop
    memory: Memory
    terms: Terms
    commit: str
    judgements: list[Judgement] | None = None
    """None where there is no ledger to ask."""
    locked: list[str] = field(default_factory=list)
    owed: list[int] = field(default_factory=list)
    lenient: bool = False

    @property
    def store(self) -> Store:
        return self.shop.store

    @property
    def project(self) -> Project:
        return self.shop.project

    @cached_property
    def product(self) -> str:
        """The commit as it would be delivered."""
        if self.project.existing and any(self.is_document(path) for path in self.store.files(self.commit)):
            return self.store.without(self.project.documents, self.terms.base, self.commit)
        return self.commit

    @cached_property
    def content(self) -> str:
        """A hash of all that a test run depends on."""
        files = self.store.fingerprint(self.product, lambda path: self.project.existing or not self.is_document(path))
        return digest(files, self.project.model_dump_json())

    @cached_property
    def changed(self) -> list[str]:
        """Files that the run added or changed."""
        return [change.path for change in self.store.changes(self.terms.base, self.product) if change.new]

    @cached_property
    def changed_source(self) -> list[str]:
        tests = self.project.patterns("tests")
        # A stack that is not built in names no endings, so all that is not prose or settings counts.
        code = [path for path in self.changed if self.project.part_of(path) and not is_prose(path)]
        return [path for path in code if not matches(path, [*tests, ".*", *PACKAGING])]

    @cached_property
    def acceptance(self) -> dict[str, str]:
        """The tester's files, with their text."""
        paths = [path for path in self.terms.acceptance if matches(path, self.project.patterns("acceptance"))]
        return {path: data.decode(errors="replace") for path, data in self.store.read_many(self.product, paths).items()}

    def is_document(self, path: str) -> bool:
        return path.startswith(f"{self.project.documents}/")

    def document(self, name: str) -> str:
        return self.store.text(self.commit, self.project.document(name))

    def added(self, path: str) -> dict[int, str]:
        """The lines that the run added to a file, by number."""
        numbers = self.store.added_lines(self.terms.base, self.product, path)
        rows = self.store.text(self.product, path).split("\n")
        return {number: row for number, row in enumerate(rows, 1) if number in numbers}

    def written(self, path: str) -> dict[int, str]:
        """The added lines that are the run's own, and were not just moved from a file that it changed."""
        return {number: row for number, row in self.added(path).items() if row.strip() not in self._removed}

    @cached_property
    def _removed(self) -> set[str]:
        diff = self.store.git("diff-tree", "-p", "-U0", self.terms.base, self.product).decode(errors="replace")
        return {row[1:].strip() for row in diff.split("\n") if row.startswith("-")}
