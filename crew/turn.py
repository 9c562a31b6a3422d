"""One turn of a lane: a commit and an order go in, and a commit comes out."""

from contextlib import ExitStack
from dataclasses import replace

from crew.desk import stage as review_stage
from crew.desk.desk import Desk
from crew.lane_hands import LaneHands
from crew.orders import Orders
from crew.shift import Shift
from crew.station import Station
from crew.voice import render
from domain.base import headline, shorten
from domain.documents import criteria_named, pins_security
from domain.errors import Fault
from domain.evidence import Turn
from domain.findings import Assignment, Finding, HandIn, Ruling, Task
from domain.jobs import LaneJob, LaneResult
from domain.plan import Plan
from domain.scope import Scope, is_prose, matches
from domain.template import DRAFTS
from ledger.shelf import RepositoryShelf
from ledger.spend import Purpose
from ledger.transcripts import Ending, Transcript
from workspace.bench import Workshop


class Lane:
    def __init__(self, job: LaneJob, plan: Plan, shift: Shift, shop: Workshop, start: str) -> None:
        book, self.shift = shift.book, shift
        self.desk = Desk(shift, RepositoryShelf(book.database, plan.project.path), job.stage)
        self.snapshot, self.consulted = start, list[Finding]()
        self.job, self.plan, self.book, self.shop, self.start = job, plan, book, shop, start
        self.previous = book.recall(f"turn/{job.key}/{job.round - 1}", Turn)
        documents = f"{plan.project.documents}/"
        self.code = shop.store.fingerprint(start, lambda path: not is_prose(path) if plan.template.builds else True)
        self.everything = shop.store.fingerprint(
            start, lambda path: not (plan.template.builds and path.startswith(documents))
        )

    def take_turn(self, evidence: str) -> LaneResult:
        name = f"turn/{self.job.key}/{self.job.round}"
        turn = self.book.recall(name, Turn) or self._standing_verdict() or self._work(evidence)
        self.book.remember(name, turn)
        self.book.remember(f"turn/{self.job.key}", turn)
        return turn.result

    def _standing_verdict(self) -> Turn | None:
        """A judge's last turn, where what it judged has not changed."""
        last = self.previous
        if self.job.spec.duty != "judge" or self.job.notes or not last or not last.hand_in:
            return None
        # A rejection may have been about prose, so any change earns a new look.
        if last.everything == self.everything or (last.hand_in.verdict == "approve" and last.code == self.code):
            return last.model_copy(update={"result": LaneResult()})
        return None

    def _work(self, evidence: str) -> Turn:
        job, plan, book, store = self.job, self.plan, self.book, self.shop.store
        only = job.task.files if job.task and plan.template.stage(job.stage).for_each else []
        scope = Scope(plan.project, job.spec, job.taken, job.unlocked, store.files(plan.base), only)
        orders, objectors = Orders(plan, job, book, store, scope, self.start, self.previous, evidence), list[int]()
        if job.spec.at_the_desk:
            ending, objectors = review_stage.review(self.desk, orders, self.everything, self._converse)
        else:
            try:
                ending = self._converse(job.lane, orders)
            except Fault as fault:
                if job.spec.duty != "verify" or fault.kind not in ("budget", "endpoint"):
                    raise
                ending = Ending(halt=str(fault))
        result = self._result(ending, self.snapshot)
        said = f"hands in: {headline(ending.hand_in.summary)}" if ending.hand_in else f"stops: {headline(ending.halt)}"
        book.announce("lane", job.key, said)
        hashes = {"code": self.code, "everything": self.everything}
        return Turn(
            result=result, hand_in=ending.hand_in, halt=ending.halt, start=self.start, objectors=objectors, **hashes
        )

    def _converse(self, lane: str, orders: Orders) -> Ending:
        job, transcript = self.job, Transcript(self.book, self.job.stage, lane)
        if snapshots := [entry.snapshot for entry in transcript.entries if entry.round == job.round and entry.snapshot]:
            # A human's edits may have moved the run on. Work under way stays on its own commit, and is merged later.
            self.start, self.snapshot = transcript.start_of(job.round), snapshots[-1]
            self.shop.store.need(self.snapshot)
        if not transcript.start_of(job.round):
            self.book.announce("lane", f"{job.stage}/{lane}", f"starts round {job.round}")
        with ExitStack() as cleanup:
            hands = LaneHands(
                job, self.plan, Station(self.shop, orders.scope, self.start, self.snapshot, cleanup), self.desk
            )
            purpose: Purpose = "audit" if job.spec.at_the_desk else "execution"
            voice = replace(orders, start=self.start)
            ending = self.shift.converse(transcript, job.round, job.spec.role, job.role, purpose, voice, hands)
        self.snapshot, self.consulted = hands.snapshot, hands.consulted.referrals
        return ending

    def _result(self, ending: Ending, snapshot: str) -> LaneResult:
        job, store, hand_in = self.job, self.shop.store, ending.hand_in
        document = self.plan.project.document(job.spec.document or "")
        edits = {}
        if hand_in and job.spec.duty == "judge":
            # The engine writes a judge's report, so that its verdict line is the hand-in's and nothing else.
            report = render("report", title=self.plan.roles[job.spec.role].title, hand_in=hand_in)
            edits[document] = store.write(f"{report}\n".encode())
        tree = store.edit(snapshot, edits)
        files = [change.path for change in store.changes(self.start, tree)]
        commit = store.share(store.commit(tree, self.start, self._message(ending), job.role)) if files else ""
        if job.spec.duty == "verify":
            return LaneResult(verification=hand_in.outcome if hand_in else "unverified")
        if not hand_in:
            halt = self.book.file([Finding(problem=f"{job.key}: {ending.halt}")])[0]
            return LaneResult(commit=commit, files=files, halt=halt)
        drafted = job.spec.duty in DRAFTS and self.plan.template.may_build
        text = store.text(tree, document) if drafted and job.spec.may_pin else ""
        return LaneResult(
            commit=commit,
            files=files,
            referrals=self.book.file([*self._referrals(hand_in), *self.consulted]),
            tasks=self._assign(hand_in.tasks if job.spec.duty in ("split", "lead", "list") else []),
            claims=self._assign(self._claims(hand_in)),
            security=drafted and bool(hand_in.security or pins_security(text)),
        )

    def _assign(self, tasks: list[Task]) -> list[Assignment]:
        assignments = [task.assignment(self.job.stage) for task in tasks]
        for task, assignment in zip(tasks, assignments, strict=True):
            self.book.remember(assignment.record, task)
        return assignments

    def _claims(self, hand_in: HandIn) -> list[Task]:
        """Each claim as a task for a verifier."""
        job, claims = self.job, hand_in.claims if self.job.spec.duty == "investigate" else []
        name = job.lane[:70] + (f"-{job.round}" if job.round > 1 else "")
        return [
            Task(name=f"{name}-{n}", goal=str(Finding(problem=claim.claim, path=claim.path, quote=claim.quote)))
            for n, claim in enumerate(claims, 1)
        ]

    def _referrals(self, hand_in: HandIn) -> list[Finding]:
        if self.job.spec.duty == "arbitrate":
            return [self._ruled(ruling) for ruling in hand_in.rulings]
        if self.job.spec.duty not in ("develop", "test", "steer"):
            return []
        lane = self.job.lane
        return [
            *(Finding(problem=f"The lane '{lane}' asks: {need.change}", path=need.path) for need in hand_in.requests),
            *(
                Finding(problem=f"'{lane}' disputes {d.test}: {d.reason}", path=d.path, test=d.test, party="arbiter")
                for d in hand_in.disputes
            ),
        ]

    def _ruled(self, ruling: Ruling) -> Finding:
        wrong = ruling.test_is_wrong
        testers = matches(ruling.path, self.plan.project.patterns("acceptance"))
        outcome = "wrong, so amend it" if wrong else "right, so make it pass"
        return Finding(
            problem=f"{ruling.test} is ruled {outcome}: {ruling.reason}",
            path=ruling.path,
            test=ruling.test,
            criteria=criteria_named(ruling.test),
            party="tester" if wrong and testers else "developers",
            amends=wrong,
        )

    def _message(self, ending: Ending) -> str:
        job = self.job
        body = ending.hand_in.summary if ending.hand_in else f"Unfinished: {ending.halt}"
        subject = f"{job.stage}: {job.lane}" + (f", round {job.round}" if job.round > 1 else "")
        return f"{subject}\n\n{shorten(body.strip(), 2000)}\n\nFactory-Lane: {job.stage}/{job.spec.role}\n"
