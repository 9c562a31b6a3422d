"""Server-sent events. Workers may be on other machines, so the ledger is the one place where news can be had."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from itertools import count

from domain.errors import Fault, Outage
from domain.views import Json
from ledger.runs import Book
from runtime.console import Console, Pulse

_TICK_SECONDS = 0.05
_SLOW_TICKS = 8
"""The list of runs and the worker are looked at once in this many ticks."""


class Watch:
    """What one page has been told. Its first news is that everything changed, which covers any time away."""

    def __init__(self, console: Console, book: Book | None, after: int) -> None:
        self._console, self._book, self._after = console, book, after
        self._pulse: Pulse | None = None
        self._overview: object = None

    def news(self, thorough: bool) -> Json:
        console, news = self._console, dict[str, object]()
        if thorough and (overview := (console.overview_pulse(), console.lacks_worker())) != self._overview:
            self._overview, news["runs"] = overview, True
        if self._book and (pulse := console.pulse(self._book)) != self._pulse:
            page = console.feed(self._book, after=self._after)
            if page["events"]:
                self._after, news["feed"] = page["events"][0]["id"], page
            self._pulse, news["run"] = pulse, True
        return news


async def messages(watch: Watch, is_closing: Callable[[], bool]) -> AsyncIterator[str]:
    for tick in count():
        if is_closing():
            return
        with suppress(Outage, Fault):
            if news := await asyncio.to_thread(watch.news, tick % _SLOW_TICKS == 0):
                yield f"data: {json.dumps(news)}\n\n"
        await asyncio.sleep(_TICK_SECONDS)
