"""A lane's conversation, written before it is acted on. Only the newest attempt may add to it."""

import secrets
import time

from sqlalchemy import Connection, bindparam, insert, select, update

from domain.base import Frozen
from domain.conversation import Message
from domain.desk import Allowance
from domain.errors import Interrupted
from domain.findings import HandIn
from ledger.runs import Book
from ledger.schema import RUN, calls, entries, leases

_ALL = select(entries.c.entry).where(entries.c.run == RUN).order_by(entries.c.lane, entries.c.position)
_OF_LANE = _ALL.where(entries.c.lane == bindparam("lane"))
_HOLDER = select(leases.c.holder).where(leases.c.run == RUN, leases.c.lane == bindparam("lane")).with_for_update()
_ADD = insert(entries)
_LOST = (
    update(calls)
    .where(calls.c.run == RUN, calls.c.stage == bindparam("of_stage"), calls.c.lane == bindparam("of_lane"))
    .where(calls.c.seconds.is_(None))
    .values(seconds=bindparam("now") - calls.c.started)
)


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
    rows = book.database.read(_OF_LANE if lane else _ALL, which=book.run, lane=lane)
    return [Entry.model_validate_json(row.entry) for row in rows]


class Transcript:
    def __init__(self, book: Book, stage: str, lane: str) -> None:
        """Take the lane over from any earlier attempt."""
        self.stage, self.lane = stage, lane
        self._book, self._lane, self._holder = book, f"{stage}/{lane}", secrets.token_hex(8)
        with book.database.writing():
            book.database.upsert(leases, run=book.run, lane=self._lane, holder=self._holder)
            # A call in flight at a crash may have been billed, so it stays charged at its worst case.
            book.database.write(_LOST, which=book.run, of_stage=stage, of_lane=lane, now=time.time())
        self.entries = read(book, self._lane)

    def start_of(self, round_: int) -> str:
        return next((entry.start for entry in reversed(self.entries) if entry.round == round_ and entry.start), "")

    def check_lease(self, connection: Connection) -> None:
        if connection.scalar(_HOLDER, {"which": self._book.run, "lane": self._lane}) != self._holder:
            raise Interrupted

    def add(self, *new: Entry) -> None:
        place = {"run": self._book.run, "lane": self._lane}
        rows = [
            {**place, "position": position, "entry": entry.model_dump_json(exclude_none=True)}
            for position, entry in enumerate(new, len(self.entries))
        ]
        with self._book.database.writing() as connection:
            self.check_lease(connection)
            connection.execute(_ADD, rows)
        self.entries += new
