"""Rules first, then history, then finance if there is doubt, and only then a reviewer."""

from collections.abc import Callable
from dataclasses import dataclass

from crew.hands import Hands
from crew.shift import Shift
from crew.voice import Voice, render
from domain.base import headline
from domain.desk import Allowance, Opinion, Submission, check_verdict, doubts, is_quoted, without_diff_marks
from domain.errors import Mistake
from domain.findings import HandIn
from ledger.shelf import RepositoryShelf
from ledger.transcripts import Ending, Transcript

_GLIMPSE = 1200
"""Characters of each file that finance sees. It must cost much less than the review that it may save."""


@dataclass(frozen=True)
class Brief(Voice):
    instructions: str
    request: str

    def system(self) -> str:
        return self.instructions

    def opening(self) -> str:
        return self.request


@dataclass(frozen=True)
class Desk:
    shift: Shift
    shelf: RepositoryShelf
    stage: str

    def hear(self, request: str, answer: Callable[[], Opinion]) -> Opinion:
        """A request with the same hash as an earlier one is answered from history."""
        if not (opinion := self.shelf.answer_to(request)):
            opinion = answer()
            self.shelf.keep_answer(self.shift.book.run, request, opinion)
        return opinion

    def consult(self, submission: Submission, name: str, earlier_requests: int = 0) -> Opinion:
        """A review that somebody asks for. Raises Mistake where a model gave no usable answer."""

        def answer() -> Opinion:
            reasons = doubts(submission, earlier_requests)
            finance = self._finance(submission, reasons, name) if reasons else None
            review = self._review(submission, name) if not finance or finance.decision == "allow" else None
            subject = headline(
                f"{submission.function} in " * bool(submission.function) + ", ".join(submission.material)
            )
            return Opinion(kind=submission.kind, subject=subject, finance=finance, review=review)

        return self.hear(submission.hash, answer)

    def _finance(self, submission: Submission, reasons: list[str], name: str) -> Allowance:
        glimpses = {path: text[:_GLIMPSE] for path, text in list(submission.material.items())[:8]}
        words = [submission.goal, submission.function, submission.contract, submission.evidence, submission.question]

        def check(allowance: HandIn | Allowance) -> None:
            if not isinstance(allowance, Allowance) or not is_quoted(
                allowance.quote, [*words, *submission.material, *glimpses.values()]
            ):
                raise Mistake("`quote` is not in the request; copy some of its words, a path or a line exactly.")

        earlier = [opinion for _, opinion in self.shelf.answers()[-5:]]
        request = render("finance", submission=submission, doubts=reasons, glimpses=glimpses, earlier=earlier)
        ending = self._sit(
            "finance", f"{name}.finance", request, Hands(("decide",), submission.hash, check), submission
        )
        assert ending.allowance
        return ending.allowance

    def _review(self, submission: Submission, name: str) -> HandIn:
        texts = submission.callers | submission.material
        versions = {path: [text, *without_diff_marks(text)] for path, text in texts.items()}

        def check(hand_in: HandIn | Allowance) -> None:
            assert isinstance(hand_in, HandIn)
            check_verdict(hand_in, versions, hand_in.findings)

        request = render("consultation", submission=submission)
        ending = self._sit(
            "reviewer",
            f"{name}.{submission.kind}",
            request,
            Hands(("submit", "blocked"), submission.hash, check),
            submission,
        )
        assert ending.hand_in
        return ending.hand_in

    def _sit(self, role: str, lane: str, request: str, hands: Hands, submission: Submission) -> Ending:
        shift = self.shift
        voice = Brief(render("desk", role=shift.roles[role], language=shift.options.language), request)
        transcript = Transcript(shift.book, self.stage, lane)
        ending = shift.converse(
            transcript, 1, role, role, "finance" if role == "finance" else submission.kind, voice, hands
        )
        if ending.halt:
            raise Mistake(f"The desk's {role} gave no usable answer. {ending.halt}")
        return ending
