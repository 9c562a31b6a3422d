"""The chain on Code Factory's role loop, meter, ledger and wire, with the peers' trivial tool as its hands."""

import sys
from pathlib import Path
from threading import Event

from benchmarks.speed.peers import job
from crew.hands import Hands
from crew.shift import Shift
from crew.tools import Action, Audit, Read
from crew.voice import Voice
from domain.jobs import Content
from domain.plan import Request
from domain.status import Status
from domain.views import outline
from ledger.transcripts import Transcript
from runtime import planning
from runtime.archive import Archive
from runtime.settings import Overrides
from workspace.home import Home


class Brief(Voice):
    def system(self) -> str:
        return job.ROLE

    def opening(self) -> str:
        return job.BRIEF


class Reading(Hands):
    def use(self, tool: Action | Audit, where: str) -> str:
        assert isinstance(tool, Read)
        return job.read(tool.path)


def main(url: str, count: str) -> None:
    archive = Archive(Home(Path.cwd() / "home"))
    options = Overrides(model=job.MODEL, base_url=url).apply(archive.settings)
    plan = planning.make_plan(archive.home, Request(brief=job.BRIEF), planning.Order(Path.cwd() / "project", options))
    book = archive.ledger.book(plan.run)
    book.open(plan, outline(plan), Status(run=plan.run, state="running", content=Content(head="")))
    shift, hands = (
        Shift(book, options, "unused", plan.roles, Event()),
        Reading(("read", "submit"), "start", lambda _: None),
    )
    for role in range(int(count)):
        shift.converse(Transcript(book, f"part{role}", "pm"), 1, "pm", "pm", "execution", Brief(), hands)


if __name__ == "__main__":
    main(*sys.argv[1:])
