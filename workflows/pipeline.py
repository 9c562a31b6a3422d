"""The one interpreter. A run's workflow type is the name of its template, and the template is in its input."""

import asyncio
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Literal, NamedTuple, TypeVar

from temporalio import workflow
from temporalio.common import RawValue, RetryPolicy
from temporalio.exceptions import ActivityError, ApplicationError, is_cancelled_exception

with workflow.unsafe.imports_passed_through():
    from domain import rework
    from domain.base import build_schemas
    from domain.board import Board
    from domain.jobs import (
        AUTO_APPROVAL,
        Answered,
        Content,
        Decision,
        Delivery,
        DeliveryJob,
        GateJob,
        GateResult,
        LaneJob,
        LaneResult,
        MergeJob,
        Resumption,
        Wait,
    )
    from domain.status import RunState, Status
    from workflows.display import details, stages

build_schemas()

Result = TypeVar("Result")


class Stopped(Exception):
    def __init__(self, state: Literal["failed", "cancelled"], reason: str) -> None:
        self.state, self.reason = state, reason


class Held(Exception):
    """An activity ended without a result: a human must act, or the run was paused."""

    def __init__(self, kind: str, reason: str) -> None:
        self.kind, self.reason = kind, reason


class Outlook(NamedTuple):
    """Changes whenever the status does, and is far cheaper to make."""

    paused: bool
    wait: Wait | None
    ended: bool
    progress: object


@workflow.defn(dynamic=True)
class Pipeline:
    @workflow.init
    def __init__(self, arguments: Sequence[RawValue]) -> None:
        self.board: Board = workflow.payload_converter().from_payload(arguments[0].payload, Board)
        self.running: dict[str, asyncio.Task[None]] = {}
        self.waiting: Wait | None = None
        self.decision: Decision | None = None
        self.replacement: Board | None = None
        self.ending: dict[str, Any] = {}
        self.moves = 0
        self.published: Outlook | None = None
        self.publishing = asyncio.Lock()

    @workflow.run
    async def run(self, arguments: Sequence[RawValue]) -> Status:
        reporter = asyncio.create_task(self._report_changes())
        try:
            await self._begin()
            while await self._wave():
                if workflow.info().get_current_history_length() > self.board.max_events and not self.board.paused:
                    workflow.continue_as_new(self.board)
            await self._publish()  # The receipt lists the decisions.
            delivery = await self._insist("deliver", self._delivery_job(), Delivery, "Deliver the branch")
            self.ending = {"state": "delivered", "branch": delivery.branch, "commit": delivery.commit}
        except Stopped as stopped:
            self.ending = {"state": stopped.state, "reason": stopped.reason}
        except (asyncio.CancelledError, ActivityError) as error:
            if not is_cancelled_exception(error):
                raise
            self.ending = {"state": "cancelled", "reason": "It was cancelled."}
            for task in (*self.running.values(), reporter):
                task.cancel()
            await self._publish()
            raise
        await self._publish()
        if self.ending["state"] == "failed":
            raise ApplicationError(self.ending["reason"], non_retryable=True)
        return self.status()

    async def _begin(self) -> None:
        board = self.board
        if board.started:
            return
        if not board.plan_approved:
            wait = Wait(id=f"plan-{board.waits + 1}", kind="plan", reason="The plan needs your approval.")
            decision = await self._ask(wait)
            if self.replacement:
                workflow.continue_as_new(self.replacement, workflow=self.replacement.template.name)  # type: ignore[arg-type]
            if decision and decision.decision == "reject":
                raise Stopped("cancelled", "The plan was rejected.")
            if decision and decision.note:
                for seat in board.seats():
                    seat.notes = [decision.note]
        if board.survey:
            await self._insist("survey_project", self._merge_job(), str, "Survey the repository")
        board.started = True

    async def _wave(self) -> bool:
        """Run all that can run, then act on what came of it. Returns whether there is more to do."""
        board = self.board
        while (held := await self._run_ready_jobs()) and not board.edits:
            await self._ask_for_help(held)
        await self._merge()
        while not board.edits and (wait := rework.question(board)):
            if decision := await self._ask(wait):
                rework.answer(board, wait, decision)
        if board.edits:
            edits = list(board.edits)
            await self._merge(edits)
            rework.gate_again(board, edits)
        rework.send_back(board)
        return not board.finished

    async def _run_ready_jobs(self) -> Held | None:
        board, held = self.board, dict[str, Held]()
        while True:
            room = board.parallel - sum("/" in key for key in self.running)
            for job in [] if board.paused or board.edits else board.ready(self.running | held, room):
                self.running[job.key] = asyncio.create_task(self._do(job, held))
            self.moves += 1
            if not self.running and not board.paused:
                return next(iter(held.values()), None)
            was = (board.paused, len(self.running))
            await workflow.wait_condition(lambda was=was: (board.paused, len(self.running)) != was)  # type: ignore[misc]

    async def _do(self, job: LaneJob | GateJob, held: dict[str, Held]) -> None:
        try:
            if isinstance(job, LaneJob):
                summary = f"{job.stage}: {job.lane}, round {job.round}"
                self.board.finish_lane(job, await self._call("work_lane", job, LaneResult, summary))
            else:
                summary = f"{job.stage}: {'rehearsal' if job.rehearsal else 'gate'}, round {job.round}"
                self.board.finish_gate(job, await self._call("check_gate", job, GateResult, summary))
        except Held as hold:
            if hold.kind != "interrupted":
                held[job.key] = hold
        finally:
            del self.running[job.key]

    async def _merge(self, edits: Sequence[str] = ()) -> None:
        job = self._merge_job(edits)
        if job.content.changes:
            self.board.close_wave(await self._insist("merge_changes", job, str, "Merge the lanes' work"))
        else:
            self.board.close_wave(self.board.head)

    def _merge_job(self, edits: Sequence[str] = ()) -> MergeJob:
        content = self.board.content()
        return MergeJob(run=self.board.run, content=Content(head=content.head, changes=[*content.changes, *edits]))

    def _delivery_job(self) -> DeliveryJob:
        return DeliveryJob(run=self.board.run, proof=self.board.gate_job(self.board.template.stages[-1]))

    async def _call(self, name: str, job: object, result: type[Result], summary: str) -> Result:
        if not self.published or self.published.paused or self.published.wait:
            await self._publish()  # Lanes read the ledger to learn whether the run may go on.
        try:
            done: Result = await workflow.execute_activity(
                name,
                job,
                result_type=result,
                summary=summary,
                start_to_close_timeout=timedelta(hours=24),
                heartbeat_timeout=timedelta(seconds=self.board.heartbeat_seconds),
                # Attempts are not capped here, since each crash uses one. An activity counts its own outages.
                retry_policy=RetryPolicy(timedelta(seconds=0.1), maximum_interval=timedelta(seconds=0.5)),
            )
        except ActivityError as error:
            if isinstance(error.cause, ApplicationError):
                raise Held(error.cause.type or "environment", error.cause.message) from None
            raise
        return done

    async def _insist(self, name: str, job: object, result: type[Result], summary: str) -> Result:
        while True:
            await workflow.wait_condition(lambda: not self.board.paused)
            try:
                return await self._call(name, job, result, summary)
            except Held as held:
                await self._ask_for_help(held)

    async def _ask_for_help(self, held: Held) -> None:
        wait = {"id": f"{held.kind}-{self.board.waits + 1}", "kind": held.kind, "reason": held.reason}
        await self._ask(Wait.model_validate(wait))

    async def _ask(self, wait: Wait) -> Decision | None:
        """None where the human sent edits or a new plan instead of a decision."""
        board, edits = self.board, len(self.board.edits)
        board.waits += 1
        board.paused, self.waiting, self.decision = False, wait, None
        await workflow.wait_condition(lambda: bool(self.decision or self.replacement) or len(board.edits) > edits)
        decision, self.waiting = self.decision, None
        if decision:
            board.decisions.append(
                Answered(wait=wait.id, kind=wait.kind, decision=decision.decision, note=decision.note or "")
            )
            if decision.decision == "stop":
                raise Stopped("cancelled" if wait.kind in ("plan", "approval") else "failed", f"Stopped: {wait.reason}")
        return decision

    def _outlook(self) -> Outlook:
        board = self.board
        return Outlook(board.paused, self.waiting, bool(self.ending), (self.moves, board.head, len(board.decisions)))

    async def _report_changes(self) -> None:
        while True:
            await workflow.wait_condition(lambda: self._outlook() != self.published)
            await self._publish()

    async def _publish(self) -> None:
        async with self.publishing:
            if (outlook := self._outlook()) != self.published:
                status = self.status()
                workflow.set_current_details(details(status))
                await workflow.execute_local_activity(
                    "publish_status",
                    status,
                    start_to_close_timeout=timedelta(seconds=90),
                    retry_policy=RetryPolicy(backoff_coefficient=1.3, maximum_interval=timedelta(minutes=2)),
                )
                self.published = outlook

    @workflow.query
    def status(self) -> Status:
        board, wait = self.board, self.waiting
        state: RunState = "paused" if board.paused else "running"
        if wait:
            state = "staged" if wait.kind == "plan" else "waiting"
        facts: dict[str, Any] = self.ending or {"state": state, "waiting": wait}
        return Status(
            run=board.run,
            security=board.pinned(),
            stages=stages(board, self.running, facts["state"], wait),
            content=board.content(),
            decisions=list(board.decisions),
            **facts,
        )

    @workflow.signal
    def decide(self, decision: Decision) -> None:
        if self.waiting and self.waiting.id == decision.wait and not self.decision:
            self.decision = decision

    @workflow.signal
    def pause(self) -> None:
        self.board.paused = not self.waiting

    @workflow.signal
    def resume(self, how: Resumption) -> None:
        self.board.paused, self.board.parallel = False, how.parallel
        if how.auto_approve and not self.board.auto_approve:
            self.board.auto_approve = True
            self.board.decisions.append(AUTO_APPROVAL)

    @workflow.signal
    def take_edits(self, commit: str, security: bool) -> None:
        if self.board.started and commit not in [each.note for each in self.board.decisions]:
            self.board.security |= security
            self.board.edits.append(commit)
            self.board.decisions.append(
                Answered(
                    wait=self.waiting.id if self.waiting else "pause",
                    kind="edit",
                    decision="edited by hand",
                    note=commit,
                )
            )

    @workflow.signal
    def replan(self, board: Board) -> None:
        if self.waiting and self.waiting.kind == "plan" and not self.decision:
            self.replacement = board.model_copy(update={"waits": self.board.waits})
