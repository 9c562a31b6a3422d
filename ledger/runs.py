"""The ledger as a whole, and one run's pages in it."""

import json
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel
from sqlalchemy import bindparam, delete, insert, select, update

from domain.base import clean
from domain.errors import BadInput
from domain.findings import Finding, Pointer
from domain.plan import Plan
from domain.status import ENDED, RunState, Status
from ledger.database import Database
from ledger.schema import RUN, events, metadata, records, runs

Record = TypeVar("Record", bound=BaseModel)
EventKind = Literal["run", "lane", "tool", "gate", "tell", "trouble"]

_COLUMN = {name: select(runs.c[name]).where(runs.c.run == RUN) for name in ("plan", "status")}
_PUBLISH = update(runs).where(runs.c.run == RUN, *(runs.c.state != state for state in ENDED))
_ANNOUNCE = insert(events)
_RECALL = select(records.c.value).where(records.c.run == RUN, records.c.key == bindparam("key"))


class Event(NamedTuple):
    id: int
    at: float
    kind: EventKind
    source: str
    text: str


_FEED = select(*events.c[Event._fields]).where(events.c.run == RUN, events.c.id > bindparam("after")).order_by("id")
_FEED_OF_KIND = _FEED.where(events.c.kind == bindparam("kind"))


class Listed(NamedTuple):
    """A run as stored, left as plain JSON so that a thousand of them list quickly."""

    outline: dict[str, Any]
    status: dict[str, Any]
    created: float
    updated: float
    archived: bool


class Ledger:
    def __init__(self, url: str) -> None:
        self.database = Database(url)

    @cached_property
    def task_queue(self) -> str:
        """Named after the ledger, so that only workers which share it take its runs."""
        mine = select(records.c.value).where(records.c.run == "", records.c.key == "ledger")
        return f"code-factory-{json.loads(self.database.read(mine)[0].value)}"

    def book(self, run: str) -> "Book":
        return Book(self.database, run)

    def find(self, name: str) -> "Book":
        """By its id, or by a start of it that fits one run only."""
        query = select(runs.c.run).where(runs.c.run.startswith(clean(name), autoescape=True))
        found = [row.run for row in self.database.read(query)] if name else []
        if name in found or len(found) == 1:
            return self.book(name if name in found else found[0])
        problem = f"'{name}' fits {len(found)} runs" if found else f"There is no run '{name}'"
        raise BadInput(f"{problem}; `list` shows their ids.")

    def listing(self, run: str | None = None, archived: bool = True) -> list[Listed]:
        query = select(*runs.c["outline", "status", "created", "updated", "archived"]).order_by(runs.c.created.desc())
        query = query.where(runs.c.run == run) if run else query
        rows = self.database.read(query if archived else query.where(~runs.c.archived))
        return [Listed(json.loads(row[0]), json.loads(row[1]), *row[2:]) for row in rows]

    def in_state(self, states: Iterable[RunState]) -> list[str]:
        return [row.run for row in self.database.read(select(runs.c.run).where(runs.c.state.in_(states)))]


@dataclass(frozen=True)
class Book:
    database: Database
    run: str

    def open(self, plan: Plan, outline: dict[str, Any], status: Status) -> None:
        now = time.time()
        facts = {"plan": plan.model_dump_json(), "outline": json.dumps(outline), "status": status.model_dump_json()}
        self.database.upsert(runs, run=self.run, created=now, updated=now, state=status.state, archived=False, **facts)

    def _column(self, name: str) -> Any:
        if rows := self.database.read(_COLUMN[name], which=self.run):
            return rows[0][0]
        raise BadInput(f"The run '{self.run}' has been destroyed.")

    def plan(self) -> Plan:
        return Plan.model_validate_json(self._column("plan"))

    def revise(self, plan: Plan, outline: dict[str, Any] | None = None) -> None:
        values = {"plan": plan.model_dump_json()} | ({"outline": json.dumps(outline)} if outline else {})
        self.database.write(update(runs).where(runs.c.run == self.run).values(values))

    def status(self) -> Status:
        return Status.model_validate_json(self._column("status"))

    def has_begun(self) -> bool:
        """Whether the workflow has ever reported."""
        return bool(self.status().stages)

    def publish(self, status: Status) -> None:
        facts = {"state": status.state, "status": status.model_dump_json(), "updated": time.time()}
        self.database.write(_PUBLISH, which=self.run, **facts)

    def archive(self) -> None:
        self.database.write(update(runs).where(runs.c.run == self.run).values(archived=True))

    def destroy(self) -> None:
        with self.database.writing() as connection:
            for table in (table for table in metadata.tables.values() if "run" in table.c):
                connection.execute(delete(table).where(table.c.run == self.run))

    def announce(self, kind: EventKind, source: str, text: str) -> None:
        self.database.write(_ANNOUNCE, run=self.run, at=time.time(), kind=kind, source=source, text=clean(text))

    def count_trouble(self, source: str, text: str) -> int:
        """Announce an outage. Returns how many this source has had since it last got anything done."""
        self.announce("trouble", source, text)
        mine = select(events.c.kind).where(events.c.run == self.run, events.c.source == source)
        kinds = [row.kind for row in self.database.read(mine.order_by(events.c.id.desc()).limit(1000))]
        return len(list(takewhile(lambda kind: kind == "trouble", kinds)))

    def feed(self, after: int = 0, kind: EventKind | None = None) -> list[Event]:
        rows = self.database.read(_FEED_OF_KIND if kind else _FEED, which=self.run, after=after, kind=kind)
        return [Event(*row) for row in rows]

    def remember(self, key: str, record: BaseModel) -> None:
        self.database.upsert(records, run=self.run, key=key, value=record.model_dump_json())

    def recall(self, key: str, kind: type[Record]) -> Record | None:
        rows = self.database.read(_RECALL, which=self.run, key=key)
        return kind.model_validate_json(rows[0].value) if rows else None

    def recall_all(self, folder: str, kind: type[Record]) -> dict[str, Record]:
        """The records directly under a key that ends in a slash, by the rest of their keys."""
        inside = records.c.key.startswith(folder, autoescape=True)
        query = select(records.c.key, records.c.value).where(records.c.run == self.run, inside).order_by(records.c.key)
        named = [(row.key.removeprefix(folder), row.value) for row in self.database.read(query)]
        return {name: kind.model_validate_json(value) for name, value in named if "/" not in name}

    def file(self, findings: Iterable[Finding]) -> list[Pointer]:
        pointers = []
        for finding in findings:
            pointers.append(finding.pointer())
            self.remember(f"finding/{pointers[-1].id}", finding)
        return pointers

    def findings(self, ids: Iterable[str]) -> list[Finding]:
        return [finding for id_ in ids if (finding := self.recall(f"finding/{id_}", Finding))]
