"""The steps as Temporal activities, with their failures sorted by who can act."""

import asyncio
import errno
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any, TypeVar

import structlog
from temporalio import activity
from temporalio.exceptions import ApplicationError

from activities import delivery, steps
from activities.attempts import Attempts
from activities.site import Site, Visit
from domain.base import clean, headline, shorten
from domain.errors import BadInput, Fault, Interrupted, Mistake, Outage
from domain.jobs import Delivery, DeliveryJob, GateJob, GateResult, LaneJob, LaneResult, MergeJob
from domain.status import ENDED, Status
from workspace.home import DISK_FULL

Job = TypeVar("Job", LaneJob, GateJob, MergeJob, DeliveryJob)
Result = TypeVar("Result")

SLOTS = 200
MAX_OUTAGES = 8
"""Failed attempts in a row, with no reply in between, before a human is asked."""
log = structlog.get_logger()


@contextmanager
def _timed(run: str, source: str, event: str, text: str) -> Iterator[None]:
    """The log shows where a run's time went."""
    started = time.time()
    try:
        yield
    finally:
        log.info(event, run=run, source=source, text=headline(text, 60), started=started, ended=time.time())


class Activities:
    def __init__(self, site: Site) -> None:
        self._site = site
        self.attempts = Attempts(2 * SLOTS)

    def all(self) -> list[Callable[..., Any]]:
        return [
            self.survey_project,
            self.work_lane,
            self.check_gate,
            self.merge_changes,
            self.deliver,
            self.publish_status,
        ]

    @activity.defn
    async def survey_project(self, job: MergeJob) -> str:
        return await self._do(steps.survey_project, job)

    @activity.defn
    async def work_lane(self, job: LaneJob) -> LaneResult:
        return await self._do(partial(steps.work_lane, self._site), job)

    @activity.defn
    async def check_gate(self, job: GateJob) -> GateResult:
        return await self._do(steps.check_gate, job)

    @activity.defn
    async def merge_changes(self, job: MergeJob) -> str:
        return await self._do(steps.merge_changes, job)

    @activity.defn
    async def deliver(self, job: DeliveryJob) -> Delivery:
        return await self._do(delivery.deliver, job)

    @activity.defn
    async def publish_status(self, status: Status) -> None:
        await asyncio.to_thread(steps.publish_status, self._site, status)

    async def _do(self, step: Callable[[Visit, Job], Result], job: Job) -> Result:
        info = activity.info()
        source = getattr(job, "key", info.activity_type)
        timed = partial(_timed, job.run, source)

        def work(stop: threading.Event) -> Result:
            try:
                with timed("step", ""):
                    visit = self._site.visit(job.run, stop)
                    return step(replace(visit, shop=replace(visit.shop, timed=partial(timed, "command"))), job)
            except Exception as error:
                raise self._sorted(error, job.run, source) from None

        def run_has_ended() -> bool:
            return self._site.ledger.book(job.run).status().state in ENDED

        return await self.attempts.run(f"{info.workflow_run_id}/{info.activity_id}", work, run_has_ended)

    def _sorted(self, error: Exception, run: str, source: str) -> ApplicationError:
        message = shorten(clean(str(error)), 1500)
        log.warning("step_failed", run=run, source=source, exc_info=error)
        match error:
            case Interrupted():
                return ApplicationError("Paused.", type="interrupted", non_retryable=True)
            case _ if self._site.home.is_full():
                message = DISK_FULL  # Whatever it looked like.
            case Fault():
                return ApplicationError(message, type=error.kind, non_retryable=True)
            case Outage():
                return self._outage(error, run, source)
            case OSError(errno=errno.ENOSPC | errno.EDQUOT):
                message = DISK_FULL
            case BadInput() | Mistake():
                pass
            case _:
                message = f"The factory failed ({type(error).__name__}: {message}); the log is {self._site.home.log}."
        return ApplicationError(message, type="environment", non_retryable=True)

    def _outage(self, outage: Outage, run: str, source: str) -> ApplicationError:
        try:
            count = self._site.ledger.book(run).count_trouble(source, str(outage))
        except (Outage, Fault):
            count = 1  # The ledger is what is out, and nobody could be asked without it.
        if count % MAX_OUTAGES == 0:
            return ApplicationError(
                f"{outage} That was {MAX_OUTAGES} tries in a row.", type="endpoint", non_retryable=True
            )
        delay = outage.retry_after if outage.retry_after is not None else 0.5 * 2 ** (count % MAX_OUTAGES - 1)
        return ApplicationError(str(outage), type="outage", next_retry_delay=timedelta(seconds=max(delay, 0.01)))
