"""A ledger with many finished runs, written directly, since running them would take hours."""

import time

from sqlalchemy import insert

from domain.jobs import Content
from domain.plan import Request
from domain.status import LaneStatus, StageStatus, Status
from domain.views import outline
from ledger.runs import Book
from ledger.schema import events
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
    """The feed of a long run: one lane's turns, each of twenty tool calls."""
    turn = [("lane", "starts round 1"), *[("tool", "read src/module_{}.py")] * 20, ("lane", "finishes")]
    first = time.time() - count
    rows = [
        {"run": book.run, "at": first + number, "kind": kind, "source": "implement/be_dev", "text": text.format(number)}
        for number in range(count)
        for kind, text in [turn[number % len(turn)]]
    ]
    with book.database.writing() as connection:
        connection.execute(insert(events), rows)
