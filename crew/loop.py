"""The role loop: ask the model, record its reply, run its tools, record the results.

All that the loop knows is in the transcript, so a new attempt goes on from wherever the last one died.
"""

import json
from dataclasses import dataclass
from itertools import takewhile

from crew import tools
from crew.hands import Hands
from crew.meter import Meter
from crew.voice import Voice, notice
from crew.wire import ContextFull
from domain.base import clean, headline
from domain.conversation import Message, Reply, Say, ToolCall, ToolResult
from domain.desk import Allowance
from domain.errors import Fault, Interrupted, Mistake
from domain.findings import HandIn
from domain.settings import Steps
from ledger.runs import Book
from ledger.transcripts import Ending, Entry, Transcript

MAX_REPLIES = 80
"""Model calls in one turn, hand-offs included."""
MAX_WASTED = 3
"""Replies in a row that get nothing done, and are still answered with feedback."""


@dataclass
class Step:
    """What came of one reply."""

    results: list[Message]
    useful: bool = False
    trouble: str = ""
    ending: Ending | None = None
    hand_off: str = ""


@dataclass
class RoleLoop:
    round: int
    transcript: Transcript
    voice: Voice
    meter: Meter
    hands: Hands
    steps: Steps
    book: Book

    def run(self) -> Ending:
        start = self.hands.start
        if self.transcript.entries and not self._turn():
            self._say(self.voice.rework(), start=start)
        elif self.transcript.start_of(self.round) != start:
            self._say(self.voice.opening(), fresh="start", start=start)
        while not (ending := (last := self.transcript.entries[-1]).ending):
            if isinstance(last.message, Reply):
                self._act(last.message)
            else:
                self._ask()
        return ending

    def _ask(self) -> None:
        heard = max(entry.told for entry in self.transcript.entries)
        if guidance := self.book.feed(heard, "tell"):
            self._say(notice("guidance", texts=[event.text for event in guidance]), told=guidance[-1].id)
        messages: list[Message] = [Say(role="system", text=self.voice.system()), *(e.message for e in self._window())]
        try:
            self.meter.ask(
                f"{self.round}/{len(self._replies(self._turn())) + 1}",
                messages,
                tools.specs(self.hands.tools),
                self._keep,
            )
        except ContextFull as full:
            if self._window()[0].fresh == "compacted" and len(self._replies(self._window())) < 2:
                raise Fault(
                    f"The model's context is too small for this work; give it more. {full}", "endpoint"
                ) from None
            done = [_describe(call) for reply in self._replies(self._turn()) for call in reply.calls]
            self._say(self.voice.continuation(self.hands.snapshot, actions=done[-40:]), fresh="compacted")

    def _keep(self, call: str, reply: Reply) -> None:
        self.transcript.add(Entry(message=reply, round=self.round, call=call))

    def _act(self, reply: Reply) -> None:
        before, step = self.hands.snapshot, Step([])
        used = sum(
            self.steps.counts(call.name) for r in self._replies(self._window(), self.round)[:-1] for call in r.calls
        )
        warned = used >= self.steps.soft
        for call in reply.calls:
            used += self.steps.counts(call.name)
            step.results.append(ToolResult(call=call.id, text=clean(self._use(call, step, used, reply))))
        notes = [self.hands.checkpoint().strip()]
        if reply.cut or not reply.calls:
            step.trouble = notice("cut" if reply.cut else "no_tools")
            notes += [step.trouble, "" if reply.cut else self._reminder()]
        if used >= self.steps.soft and not warned and not step.ending:
            notes.append(notice("steps", used=used, hard=self.steps.hard))
        if any(notes):
            step.results.append(Say(text=clean("\n".join(filter(None, notes)))))
        self._close(step, self.hands.snapshot if self.hands.snapshot != before else "")

    def _reminder(self) -> str:
        reminder = notice("unreviewed")
        given = any(isinstance(entry.message, Say) and reminder in entry.message.text for entry in self._turn())
        return reminder if not given and self.hands.has_unreviewed_edits() else ""

    def _use(self, call: ToolCall, step: Step, used: int, reply: Reply) -> str:
        if self.meter.stop.is_set():
            raise Interrupted
        try:
            if step.ending or step.hand_off:
                return "Not run: you had finished."
            if reply.cut and call is reply.calls[-1]:
                raise Mistake("Not run: your reply was cut off in this call.")
            if used > self.steps.hard and self.steps.counts(call.name) and call.name not in self.steps.allowed:
                raise Mistake(notice("refused", allowed=self.steps.allowed))
            result = self._dispatch(tools.parse(call, self.hands.tools), step, call)
            step.useful = True
            return result
        except tools.Failed as failure:
            step.useful, step.trouble = True, headline(str(failure))
            return str(failure)
        except Mistake as mistake:
            step.trouble = str(mistake)
            return f"Error: {mistake}"

    def _dispatch(self, tool: tools.Tool, step: Step, call: ToolCall) -> str:
        match tool:
            case HandIn():
                if undone := self.hands.checkpoint():
                    raise Mistake(f"Not submitted, so that you can take this into account:{undone}")
                if step.trouble:
                    raise Mistake("Not submitted: an earlier call in this reply failed. Mend that, or submit again.")
                self.hands.check(tool)
                step.ending = Ending(hand_in=tool)
                return "Handed in."
            case Allowance():
                self.hands.check(tool)
                step.ending = Ending(allowance=tool)
                return "Decided."
            case tools.Blocked():
                step.ending = Ending(halt=tool.reason)
                return "The human has been asked."
            case tools.HandOff():
                step.hand_off = tool.note
                return "Handed off."
            case _:
                self.book.announce("tool", f"{self.transcript.stage}/{self.transcript.lane}", _describe(call))
                where = f"{self.round}-{len(self._replies(self._turn()))}-{len(step.results) + 1}"
                return self.hands.use(tool, where)

    def _close(self, step: Step, snapshot: str) -> None:
        """Record the step in one transaction, ending the turn where it has run out of something."""
        closed = [entry.wasted for entry in reversed(self._turn()) if entry.wasted is not None]
        exhausted = not step.useful and len(list(takewhile(bool, closed))) + 1 >= MAX_WASTED
        toolless = exhausted and not any(reply.calls or reply.cut for reply in self._replies(self.transcript.entries))
        hand_offs = sum(entry.fresh == "hand-off" for entry in self._turn())
        if exhausted and not toolless:
            step.ending = Ending(halt=f"{MAX_WASTED} replies in a row got nothing done. The last: {step.trouble}")
        elif step.hand_off and hand_offs >= self.steps.hand_offs:
            step.ending = Ending(halt=f"The work is unfinished after {hand_offs} hand-offs. {step.hand_off}")
        elif not step.ending and len(self._replies(self._turn())) >= MAX_REPLIES:
            step.ending = Ending(halt=f"The work is unfinished after {MAX_REPLIES} model calls.")
        entries = [Entry(message=message, round=self.round) for message in step.results]
        if step.hand_off and not step.ending:
            order = self.voice.continuation(self.hands.snapshot, note=step.hand_off)
            entries.append(Entry(message=Say(text=order), round=self.round, fresh="hand-off"))
        facts = {"wasted": not step.useful and not toolless, "snapshot": snapshot, "ending": step.ending}
        self.transcript.add(*entries[:-1], entries[-1].model_copy(update=facts))
        if toolless:
            raise Fault(
                f"The model '{self.meter.spender.model}' at {self.meter.endpoint.base_url} never calls tools; "
                "use a model and a server that support tool calling, named with --model and --base-url.",
                "endpoint",
            )

    def _say(self, text: str, fresh: str = "", start: str = "", told: int = 0) -> None:
        self.transcript.add(Entry(message=Say(text=text), round=self.round, fresh=fresh, start=start, told=told))

    def _turn(self) -> list[Entry]:
        return [entry for entry in self.transcript.entries if entry.round == self.round]

    def _window(self) -> list[Entry]:
        """The conversation that the model sees: from the last fresh start."""
        entries = self.transcript.entries
        return entries[max(position for position, entry in enumerate(entries) if entry.fresh) :]

    @staticmethod
    def _replies(entries: list[Entry], round_: int | None = None) -> list[Reply]:
        return [e.message for e in entries if isinstance(e.message, Reply) and round_ in (None, e.round)]


def _describe(call: ToolCall) -> str:
    try:
        arguments = json.loads(call.arguments)
        subject = next(arguments[key] for key in ("pattern", "command", "package", "path") if key in arguments)
    except (ValueError, TypeError, StopIteration, RecursionError):
        subject = ""
    return headline(f"{call.name} {subject}", 100)
