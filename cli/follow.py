"""Following a run until it ends, or until it needs an answer that cannot be asked for."""

import time
from contextlib import suppress

from cli import live
from cli.cockpit import link_line
from cli.output import YES, Output
from cli.text import outcome_text, plan_text, program, stages_text, wait_text, web_link
from domain.errors import BadInput, Fault, Outage
from domain.jobs import Wait
from domain.status import Status
from ledger import spend
from ledger.runs import Book
from runtime.control import Control
from runtime.embedded import uses_own_server

_EXIT = {"delivered": 0, "failed": 1, "cancelled": 1}
_WAITING = 3
_POLL_SECONDS = 0.08
_MAX_FALSE_STARTS = 8


class Follower:
    def __init__(self, control: Control, book: Book, output: Output) -> None:
        self._control, self._book, self._output = control, book, output
        self._view = control.describe(book)
        self._seen = 0

    def follow(self, pause_on_interrupt: bool) -> int:
        link = web_link(self._view)
        self._output.say(f"Run {self._book.run}" + (f"\nTemporal Web UI: {link}" if link else ""))
        self._output.say(link_line(self._control.home, self._book.run))
        try:
            while (wait := self._watch(link).waiting) and self._present(wait):
                pass
        except (KeyboardInterrupt, EOFError):
            self._output.say()
            if pause_on_interrupt:
                with suppress(BadInput):  # It ended in the meantime.
                    self._control.pause(self._book)
        self._control.collect(self._book)
        view = self._control.describe(self._book)
        self._output.result(view, f"\n{outcome_text(view)}")
        return _EXIT.get(view["state"], _WAITING)

    def _watch(self, link: str) -> Status:
        control, book = self._control, self._book
        began = tended = time.monotonic()
        false_starts, hinted = 0, not uses_own_server()
        with live.showing(self._output, self._view["created"], link) as view:
            while True:
                with suppress(Outage):
                    status, events = book.status(), book.feed(self._seen)
                    view.update(status, events, spend.total(book))
                    self._seen, false_starts = (events[-1].id, 0) if events else (self._seen, false_starts)
                    if status.state != "running":
                        return status
                    if not hinted and not status.stages and time.monotonic() - began > 5:
                        self._output.say("No worker has taken the run yet; start one with `python worker.py`.")
                        hinted = True
                if time.monotonic() - tended > 0.5:
                    false_starts += control.lacks_worker()
                    if false_starts > _MAX_FALSE_STARTS:
                        raise Fault(f"The worker keeps ending; its log is {control.embedded.folder / 'worker.log'}.")
                    control.keep_up()
                    tended = time.monotonic()
                time.sleep(_POLL_SECONDS)

    def _present(self, wait: Wait) -> bool:
        """Show what the run waits at. Returns whether it was answered."""
        control, book, output = self._control, self._book, self._output
        control.keep_up()
        for name, text in control.documents(book, book.plan(), wait).items():
            live.show_document(output, name, text)
        if wait.kind == "approval" and wait.stage == "scope":
            output.say(f"Phases\n{stages_text(book.plan())}")
        if not output.interactive:
            return False
        output.say(plan_text(book.plan()) if wait.kind == "plan" else f"\n{wait_text(control.describe(book))}")
        prompts = {
            "plan": "Start? yes, stop or later: ",
            "approval": "yes to approve, or type a note to send it back (or: stop, later): ",
            "rounds": "yes for one more round, or type a note for it (or: edit, stop, later): ",
            "blocked": "Type your answer, or yes to try again (or: edit, stop, later): ",
        }
        if self._view["replay"]:  # A recording has no replies to a note.
            prompts = {"approval": "yes to approve (or: stop, later): "}
        while (answer := output.ask(prompts.get(wait.kind, "yes to try again (or: stop, later): "))).lower() in (
            "n",
            "no",
        ):
            output.say("Say what should change, or type stop.")
        word = answer.lower().rstrip(".!。！")
        if word == "edit":
            output.say(f"Run `{program()} checkout {book.run} DIR`, mend it there, and resume as shown below.")
        takes_notes = wait.kind in ("approval", "rounds", "blocked") and not self._view["replay"]
        if word in ("later", "edit") or (word not in (*YES, "stop") and not takes_notes):
            return False
        decision, note = ("approve", None) if word in YES else ("stop", None) if word == "stop" else ("reject", answer)
        with suppress(BadInput):  # Someone else answered first.
            control.decide(book, decision, note, wait=wait.id)
        return True


def conclude(control: Control, book: Book, output: Output, detach: bool) -> int:
    """After a start or a resume."""
    if not detach:
        return Follower(control, book, output).follow(pause_on_interrupt=True)
    view = control.describe(book)
    output.say(link_line(control.home, book.run))
    output.result(view, outcome_text(view))
    return _WAITING if "waiting" in view else _EXIT.get(view["state"], 0)
