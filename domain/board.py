"""Where a run stands, and which jobs can start. Pure, so that it is tested without Temporal.

Work goes in waves. In a wave every job starts as soon as its needs are met, and sees only the changes of the
stages that it needs. Failures are acted on when nothing more can run. So no job's input depends on timing.
"""

from collections.abc import Container, Iterable, Iterator

from domain.base import Mutable
from domain.findings import Assignment, Pointer, Verification
from domain.jobs import Answered, Content, GateJob, GateResult, LaneJob, LaneResult
from domain.template import ON_CALL, READ_ONLY, Lane, Stage, Template


class Seat(Mutable):
    """A lane's place on the board."""

    stage: str
    name: str
    spec: Lane
    task: Assignment | None = None
    round: int = 0
    """Turns finished."""
    due: bool = True
    findings: list[Pointer] = []
    notes: list[str] = []
    result: LaneResult | None = None
    """Its work in this wave."""
    wrote: list[str] = []
    """Its files from earlier waves."""
    halt: Pointer | None = None
    source: str = ""
    """In a fan-out, the lane that its item came from."""
    listed: list[Assignment] = []
    verification: Verification | None = None

    @property
    def files(self) -> list[str]:
        return sorted({*self.wrote, *(self.result.files if self.result else ())})


class Progress(Mutable):
    seats: list[Seat]
    allowed: int
    """Failures at which a human is asked."""
    failures: int = 0
    gate_runs: int = 0
    verdict: GateResult | None = None
    stuck: bool = False
    last_signs: list[str] = []
    approved: bool = False
    referrals: list[Pointer] = []
    referral_waves: int = 0
    rehearsed: bool = False
    deferred: bool = False
    """It sits this wave out, since a lane that it would not see is mending its findings."""


class Board(Mutable):
    run: str
    template: Template
    head: str
    security: bool = False
    auto_approve: bool = False
    parallel: int = 8
    max_events: int = 2000
    """The length of history at which the workflow continues as new, between two waves."""
    heartbeat_seconds: float = 2.5
    """How soon a dead worker's activity goes to another."""
    survey: bool = False
    plan_approved: bool = False
    started: bool = False
    paused: bool = False
    stages: dict[str, Progress] = {}
    locked: list[str] = []
    owed: list[int] = []
    amendments: list[str] = []
    lenient: bool = False
    edits: list[str] = []
    """Commits by the human, to be merged when the wave ends."""
    waits: int = 0
    decisions: list[Answered] = []

    def model_post_init(self, context: object) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        for stage in self.template.stages:
            self.stages.setdefault(stage.id, Progress(seats=_seats(stage, []), allowed=stage.max_rounds))

    def seats(self, *stage_ids: str) -> Iterator[Seat]:
        """The seats on duty, in the order in which their work is merged."""
        for stage in self.template.stages:
            if not stage_ids or stage.id in stage_ids:
                yield from (s for s in self.stages[stage.id].seats if s.spec.when == "always" or self.pinned(stage))

    def pinned(self, stage: Stage | None = None) -> bool:
        """Whether security is pinned. Within a wave, a stage knows only what the stages that it needs have found."""
        seen = self.template.upstream(stage.needs) if stage else self.stages
        return self.security or any(s.result and s.result.security for id_ in seen for s in self.stages[id_].seats)

    def passed(self, stage: Stage) -> bool:
        verdict = self.stages[stage.id].verdict
        return verdict is not None and verdict.passed

    def done(self, stage: Stage) -> bool:
        return self.passed(stage) and (not stage.approval or self.auto_approve or self.stages[stage.id].approved)

    @property
    def finished(self) -> bool:
        return not self.edits and all(self.done(stage) for stage in self.template.stages)

    def content(self, *stage_ids: str) -> Content:
        return Content(head=self.head, changes=_commits(self.seats(*stage_ids)))

    def ready(self, started: Container[str] = (), room: int = 10**6) -> list[LaneJob | GateJob]:
        """The jobs whose needs are met and which have not started, with at most `room` lanes among them."""
        done = {stage.id for stage in self.template.stages if self.done(stage)}
        lanes: list[LaneJob] = []
        gates: list[GateJob] = []
        # Items already under way go first, so that a pipeline flows instead of filling its first stage.
        for stage in sorted(self.template.stages, key=lambda stage: not stage.pipelined):
            progress, seats = self.stages[stage.id], list(self.seats(stage.id))
            if progress.verdict or progress.deferred or not done.issuperset(self._awaited(stage)):
                continue
            unfinished = {s.name for s in self.seats(stage.for_each) if s.due or s.halt} if stage.for_each else set()
            due = [s for s in seats if s.due and f"{stage.id}/{s.name}" not in started and s.source not in unfinished]
            lanes += [self._lane_job(stage, seat) for seat in due[: max(room - len(lanes), 0)]]
            busy = progress.referrals or any(seat.due or seat.halt for seat in seats)
            if stage.rehearses and not progress.rehearsed:
                gates += self._rehearsal(stage)
            elif not busy and done.issuperset([*stage.needs, *stage.gate_needs]):
                gates.append(self.gate_job(stage))
        return [*(gate for gate in gates if gate.key not in started), *lanes]

    def _rehearsal(self, stage: Stage) -> list[GateJob]:
        """One job, once only judges have work left before the gate."""
        makers = [seat for seat in self.seats(*self.template.upstream([stage.id])) if seat.spec.duty not in READ_ONLY]
        if any(seat.due or seat.halt for seat in makers):
            return []
        content = Content(head=self.head, changes=_commits(makers))
        facts = {"content": content, "rehearsal": True, "locked": [], "owed": []}
        return [self.gate_job(stage).model_copy(update=facts)]

    def _awaited(self, stage: Stage) -> list[str]:
        """The stages that must be done before any lane of this one starts."""
        if not (stage.pipelined and stage.for_each):
            return stage.needs
        return [
            *(need for need in stage.needs if need != stage.for_each),
            *self._awaited(self.template.stage(stage.for_each)),
        ]

    def _view(self, stage: Stage, seat: Seat) -> Content:
        """The changes of the stages that it waits for, and in a pipeline those made to its own item."""
        seen, own = self.template.upstream(self._awaited(stage)), list[str]()
        while stage.pipelined and stage.for_each and stage.for_each not in seen:
            stage = self.template.stage(stage.for_each)
            seat = next(each for each in self.seats(stage.id) if each.name == seat.source)
            own[:0] = _commits([seat])
        return Content(head=self.head, changes=[*(self.content(*seen).changes if seen else ()), *own])

    def _lane_job(self, stage: Stage, seat: Seat) -> LaneJob:
        others = [other for other in self.seats(stage.id) if other is not seat] if not stage.for_each else []
        rivals = [other.task for other in others if other.task and other.spec.duty == seat.spec.duty]
        taken = [path for task in rivals for path in task.files]
        return LaneJob(
            run=self.run,
            stage=stage.id,
            lane=seat.name,
            spec=seat.spec,
            round=seat.round + 1,
            content=self._view(stage, seat),
            task=seat.task,
            findings=[pointer.id for pointer in seat.findings],
            notes=seat.notes,
            taken={"develop": taken, "test": [*self.locked, *taken]}.get(seat.spec.duty, []),
            unlocked=[pointer.path for pointer in seat.findings if pointer.amends],
            security=self.pinned(stage),
        )

    def gate_job(self, stage: Stage) -> GateJob:
        seen = self.template.upstream([stage.id])
        return GateJob(
            run=self.run,
            stage=stage.id,
            round=self.stages[stage.id].gate_runs + 1,
            content=self.content(*seen),
            security=self.pinned(stage),
            acceptance=sorted({path for seat in self.seats(*seen) if seat.spec.duty == "test" for path in seat.files}),
            locked=self.locked,
            owed=self.owed,
            amendments=self.amendments,
            lenient=self.lenient,
        )

    def finish_lane(self, job: LaneJob, result: LaneResult) -> None:
        progress = self.stages[job.stage]
        seat = next(seat for seat in progress.seats if seat.name == job.lane)
        seat.round, seat.due, seat.result, seat.halt = job.round, False, result, result.halt
        if not result.halt:
            seat.findings = []
        seat.notes = []
        # Sorted, since lanes finish in any order.
        progress.referrals = sorted([*progress.referrals, *result.referrals], key=lambda pointer: pointer.id)
        seat.verification, seat.listed = result.verification, result.tasks or seat.listed
        if not result.halt:
            self._fan_out(seat, result.claims)
        for stage in self.template.stages if result.tasks and seat.spec.duty == "split" else ():
            later = self.stages[stage.id]
            if stage.builds and not any(each.round for each in later.seats):
                notes, later.seats = later.seats[0].notes, _seats(stage, result.tasks)
                for each in later.seats:
                    each.notes = notes

    def _fan_out(self, source: Seat, claims: list[Assignment]) -> None:
        """Give each item of this lane a seat in the stages that take its items."""
        for stage in (stage for stage in self.template.stages if stage.for_each == source.stage):
            progress = self.stages[stage.id]
            items = claims if stage.has("verify") else source.listed or ([source.task] if source.task else [])
            kept = {seat.name: seat for seat in progress.seats if seat.source != source.name or seat.round}
            new = {
                i.name: Seat(stage=stage.id, name=i.name, spec=stage.lanes[0], task=i, source=source.name)
                for i in items
            }
            progress.seats = [seat for _, seat in sorted((new | kept).items())]

    def _adopt(self, template: Template) -> None:
        """Take a lead's workflow. Only its scoping stage has run."""
        scope = template.stages[0].id
        self.template, self.stages = template, {scope: self.stages[scope]}
        self._lay_out()
        self._fan_out(self.stages[scope].seats[0], [])

    def finish_gate(self, job: GateJob, verdict: GateResult) -> None:
        progress = self.stages[job.stage]
        if job.rehearsal:
            progress.rehearsed = True
            return
        progress.gate_runs, progress.verdict = job.round, verdict
        self.locked = sorted({*self.locked, *verdict.locks})
        if verdict.template and not any(seat.round for seat in self.seats() if seat.stage != job.stage):
            self._adopt(verdict.template)
        if verdict.owed is not None:
            self.owed = verdict.owed
        signs = sorted({pointer.sign for pointer in verdict.findings})
        progress.stuck = not verdict.passed and bool(progress.last_signs) and set(progress.last_signs) <= set(signs)
        progress.last_signs = signs
        if verdict.free:
            self.lenient = True
        elif not verdict.passed:
            progress.failures += 1

    def close_wave(self, head: str) -> None:
        """Take the commit in which this wave's changes were merged as the new head."""
        self.head, self.security = head, self.pinned()
        for seat in self.seats():
            seat.wrote, seat.result = seat.files, None
        for progress in self.stages.values():
            progress.rehearsed = progress.deferred = False


def _commits(seats: Iterable[Seat]) -> list[str]:
    return [seat.result.commit for seat in seats if seat.result and seat.result.commit]


def _seats(stage: Stage, tasks: list[Assignment]) -> list[Seat]:
    """A seat per lane. Where a duty was split into tasks, those take the place of its lanes."""
    seats = [Seat(stage=stage.id, name=task.name, spec=stage.lane_for(task.role), task=task) for task in tasks]
    split = {seat.spec.duty for seat in seats}
    for lane in () if stage.for_each else stage.lanes:
        if lane.duty in ON_CALL:
            seats.append(Seat(stage=stage.id, name=ON_CALL[lane.duty], spec=lane, due=False))
        elif lane.duty not in split:
            seats.append(Seat(stage=stage.id, name=lane.role, spec=lane))
    return seats
