"""What model calls cost. A call's worst case is reserved before it is sent, so that the cap holds across lanes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from domain.conversation import Usage
from domain.errors import Interrupted
from domain.receipt import Spend
from ledger.runs import Book, Ledger
from ledger.schema import RUN, calls, runs

Purpose = Literal["execution", "audit", "supervision", "finance"]
_UNREPORTED = func.count().filter(calls.c.input.is_(None))
_SUMS = func.sum(calls.c.tokens), func.sum(calls.c.cost)
_STATE = select(runs.c.state).where(runs.c.run == RUN).with_for_update()
_CHARGED = select(*_SUMS, func.count().filter(calls.c.seconds.is_(None))).where(calls.c.run == RUN)
_RESERVE = insert(calls).returning(calls.c.id)
_SETTLE = update(calls).where(calls.c.id == bindparam("call")).values(seconds=bindparam("now") - calls.c.started)
_TOTAL = select(func.count(), *_SUMS, func.count(calls.c.cost), _UNREPORTED).where(
    calls.c.run == RUN, calls.c.seconds.is_not(None)
)


class Spender(NamedTuple):
    stage: str
    lane: str
    role: str
    model: str
    purpose: Purpose


@dataclass(frozen=True)
class Account:
    """A run's spend, while no other lane can change it."""

    connection: Connection
    run: str
    tokens: int
    cost: float
    in_flight: int

    def reserve(self, spender: Spender, tokens: int, cost: float | None) -> int:
        row = {"run": self.run, "started": time.time(), "tokens": tokens, "cost": cost, **spender._asdict()}
        return int(self.connection.execute(_RESERVE, row).scalar_one())


@contextmanager
def account(book: Book) -> Iterator[Account]:
    with book.database.writing() as connection:
        state = connection.scalar(_STATE, {"which": book.run})
        if state not in ("running", None):  # The `review` command has no run.
            raise Interrupted
        tokens, cost, in_flight = connection.execute(_CHARGED, {"which": book.run}).one()
        yield Account(connection, book.run, int(tokens or 0), cost or 0.0, in_flight)


def settle(book: Book, call: int, usage: Usage | None, cost: float | None) -> None:
    """With no usage reported, the reservation stands."""
    known = {**usage.model_dump(), "tokens": usage.input + usage.output, "cost": cost} if usage else {}
    book.database.write(_SETTLE, call=call, now=time.time(), **known)


def release(book: Book, call: int) -> None:
    """For a request that was refused before the model saw it."""
    book.database.write(delete(calls).where(calls.c.id == call))


def total(book: Book) -> Spend:
    count, tokens, cost, priced, unreported = book.database.read(_TOTAL, which=book.run)[0]
    return Spend(calls=count, tokens=int(tokens or 0), cost=cost if priced == count else None, unreported=unreported)


def usage(ledger: Ledger, run: str | None, *by: str) -> list[dict[str, Any]]:
    """Sums of what was reported. A sum with nothing reported is None, and so is a cost with any part unknown."""
    reported = calls.c.input.is_not(None)
    query = select(
        *calls.c[by],
        func.count().label("calls"),
        _UNREPORTED.label("unreported"),
        *(func.sum(calls.c[name]).label(name) for name in ("input", "cached", "output", "seconds")),
        func.sum(calls.c.cost).filter(reported).label("cost"),
        func.count(calls.c.cost).filter(reported).label("priced"),
    ).where(calls.c.seconds.is_not(None))
    query = query.where(calls.c.run == run) if run else query
    rows = [row._asdict() for row in ledger.database.read(query.group_by(*calls.c[by]).order_by(*calls.c[by]))]
    for row in rows:
        row["cost"] = row["cost"] if row.pop("priced") == row["calls"] else None
        row |= {name: int(row[name]) for name in ("input", "cached", "output") if row[name] is not None}
    return rows


def spans(book: Book) -> dict[tuple[str, str], dict[str, float]]:
    """By stage and lane, the time from its first call's start to its last call's end."""
    end = func.max(calls.c.started + func.coalesce(calls.c.seconds, time.time() - calls.c.started))
    query = select(calls.c.stage, calls.c.lane, func.min(calls.c.started), end).where(calls.c.run == book.run)
    rows = book.database.read(query.group_by(calls.c.stage, calls.c.lane))
    return {(stage, lane): {"started": first, "wall_seconds": last - first} for stage, lane, first, last in rows}
