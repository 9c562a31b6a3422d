"""A ledger with many finished runs, written directly, since running them would take hours."""

import time

from sqlalchemy import insert

from domain.jobs import Content
from domain.plan import Request
from domain.status import LaneStatus, StageStatus, Status
from domain.views import outline
from ledger.runs import Book
from ledger.schema import calls, events
from ledger.spend import Spender
from runtime import planning
from runtime.archive import Archive


def store_runs(archive: Archive, count: int) -> list[Book]:
    """Delivered runs of the longest template, oldest first. They have no commits and no model calls."""
    order = planning.Order(archive.home.path / "project", archive.settings)
    plan = planning.make_plan(archive.home, Request(brief="A reading list on the web", template="fullstack"), order)
    stages = [
        StageStatus(
            id=stage.id,
            state="passed",
            round=1,
            max_rounds=stage.max_rounds,
            lanes=[LaneStatus(id=lane.role, role=lane.role, state="done", round=1) for lane in stage.lanes],
        )
        for stage in plan.template.stages
    ]
    books = [archive.ledger.book(f"stored-{number:04}") for number in range(count)]
    for book in books:
        own = plan.model_copy(update={"run": book.run})
        status = Status(run=book.run, state="delivered", stages=stages, content=Content(head=""), branch=own.branch)
        book.open(own, outline(own), status)
    return books


def store_events(book: Book, count: int) -> None:
    """The feed of a long run, and its model calls. 200 lanes take turns, each of four calls and twenty tool uses."""
    turn = [("lane", "starts round 1"), *[("tool", "read src/module_{}.py")] * 20, ("lane", "hands in: Done.")]
    first, feed, paid = time.time() - count, [], []
    spent = {"seconds": 4.0, "tokens": 400, "input": 350, "output": 50, "cost": 0.001}
    for number in range(count):
        turns, step = divmod(number, len(turn))
        (kind, text), lane, at = turn[step], f"task-{turns % 200}", first + number
        feed.append(
            {"run": book.run, "at": at, "kind": kind, "source": f"implement/{lane}", "text": text.format(number)}
        )
        if kind == "tool" and step % 5 == 1:
            spender = Spender("implement", lane, "be_dev", "stored", "execution")
            paid.append({"run": book.run, "started": at, **spender._asdict(), **spent})
    with book.database.writing() as connection:
        connection.execute(insert(events), feed)
        connection.execute(insert(calls), paid)
