"""Running a step in a thread, with heartbeats, so that it outlives an attempt that Temporal gives up on.

A server outage or a missed heartbeat ends the attempt while the work is healthy. The retry then joins that work,
and a model call in flight is not paid for twice. If the retry goes to another worker, the ledger fences this one out.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from temporalio import activity

from domain.errors import BadInput, Fault, Outage

Result = TypeVar("Result")
_TICK_SECONDS = 0.5
_ORPHAN_TICKS = 600


@dataclass
class Work:
    future: asyncio.Future[Any]
    stop: threading.Event
    attempts: int = 0


class Attempts:
    def __init__(self, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads)
        self._work: dict[str, Work] = {}
        self._minders: set[asyncio.Task[None]] = set()

    @property
    def busy(self) -> bool:
        return bool(self._work)

    async def run(self, key: str, step: Callable[[threading.Event], Result], is_futile: Callable[[], bool]) -> Result:
        if key not in self._work:
            stop = threading.Event()
            self._work[key] = Work(asyncio.get_running_loop().run_in_executor(self._threads, step, stop), stop)
            minder = asyncio.create_task(self._mind(key, is_futile))
            self._minders.add(minder)
            minder.add_done_callback(self._minders.discard)
        work = self._work[key]
        work.attempts += 1
        try:
            while not await _finishes(work):
                activity.heartbeat()
            result: Result = work.future.result()
            return result
        finally:
            work.attempts -= 1

    async def _mind(self, key: str, is_futile: Callable[[], bool]) -> None:
        """Stop work that no attempt comes back for."""
        work, alone = self._work[key], 0
        try:
            while not await _finishes(work):
                alone = 0 if work.attempts else alone + 1
                with suppress(Outage, Fault):
                    if alone > _ORPHAN_TICKS or (alone and await asyncio.to_thread(is_futile)):
                        return
            work.future.exception()  # Marks it as seen.
        except BadInput:
            pass  # The run was destroyed.
        finally:
            work.stop.set()
            del self._work[key]


async def _finishes(work: Work) -> bool:
    return bool((await asyncio.wait([work.future], timeout=_TICK_SECONDS))[0])
