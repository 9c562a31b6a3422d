"""A lane's conversation, written before it is acted on. Only the newest attempt may add to it."""

import secrets
import time

from sqlalchemy import Connection, insert, select, update

from domain.base import Frozen
from domain.conversation import Message
from domain.desk import Allowance
from domain.errors import Interrupted
from domain.findings import HandIn
from ledger.runs import Book
from ledger.schema import calls, entries, leases


class Ending(Frozen):
    hand_in: HandIn | None = None
    allowance: Allowance | None = None
    halt: str = ""


class Entry(Frozen):
    message: Message
    round: int
    call: str = ""
    """On a reply, the `X-Factory-Call` that it answered."""
    fresh: str = ""
    """Why the conversation starts again here."""
    start: str = ""
    """On an order, the commit that it is about."""
    told: int = 0
    """The last piece of guidance that the lane has had."""
    wasted: bool | None = None
    """On the entry that closes a step, whether the step got nothing done."""
    snapshot: str = ""
    """The working copy after this step, where the step changed it."""
    ending: Ending | None = None


def read(book: Book, lane: str | None = None) -> list[Entry]:
    query = select(entries.c.entry).where(entries.c.run == book.run).order_by(entries.c.lane, entries.c.position)
    rows = book.database.read(query.where(entries.c.lane == lane) if lane else query)
    return [Entry.model_validate_json(row.entry) for row in rows]


class Transcript:
    def __init__(self, book: Book, stage: str, lane: str) -> None:
        """Take the lane over from any earlier attempt."""
        self.stage, self.lane = stage, lane
        self._book, self._lane, self._holder = book, f"{stage}/{lane}", secrets.token_hex(8)
        with book.database.writing() as connection:
            connection.execute(book.database.upsert(leases, run=book.run, lane=self._lane, holder=self._holder))
            # A call in flight at a crash may have been billed, so it stays charged at its worst case.
            lost = (calls.c.run == book.run, calls.c.stage == stage, calls.c.lane == lane, calls.c.seconds.is_(None))
            connection.execute(update(calls).where(*lost).values(seconds=time.time() - calls.c.started))
        self.entries = read(book, self._lane)

    def start_of(self, round_: int) -> str:
        return next((entry.start for entry in reversed(self.entries) if entry.round == round_ and entry.start), "")

    def check_lease(self, connection: Connection) -> None:
        lease = select(leases.c.holder).where(leases.c.run == self._book.run, leases.c.lane == self._lane)
        if connection.scalar(lease.with_for_update()) != self._holder:
            raise Interrupted

    def add(self, *new: Entry) -> None:
        place = {"run": self._book.run, "lane": self._lane}
        rows = [
            {**place, "position": position, "entry": entry.model_dump_json(exclude_none=True)}
            for position, entry in enumerate(new, len(self.entries))
        ]
        with self._book.database.writing() as connection:
            self.check_lease(connection)
            connection.execute(insert(entries), rows)
        self.entries += new
