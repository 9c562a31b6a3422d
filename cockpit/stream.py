"""Server-sent events. Workers may be on other machines, so the ledger is the one place where news can be had."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from itertools import count

from domain.errors import Fault, Outage
from domain.views import Json
from ledger.runs import Book
from runtime.console import Console

_TICK_SECONDS = 0.05
_SLOW_TICKS = 8
"""What costs more to read is looked at once in this many ticks."""


class Watch:
    """What one page has been told. Its first news is that everything changed, which covers any time away."""

    def __init__(self, console: Console, book: Book | None, after: int) -> None:
        self._console, self._book, self._after = console, book, after
        self._pulses: dict[str, object] = {}

    def news(self, thorough: bool) -> Json:
        console, book, news = self._console, self._book, dict[str, object]()
        if thorough and self._differs("runs", console.overview_pulse()):
            news["runs"] = True
        if book and thorough and self._differs("slow", console.slow_pulse(book)):
            news["run"] = True
        if book and self._differs("run", console.pulse(book)):
            news["run"], page = True, console.feed(book, after=self._after)
            if page["events"]:
                self._after, news["feed"] = page["events"][0]["id"], page
        return news

    def _differs(self, name: str, pulse: object) -> bool:
        was, self._pulses[name] = self._pulses.get(name), pulse
        return pulse != was


async def messages(watch: Watch, is_closing: Callable[[], bool]) -> AsyncIterator[str]:
    for tick in count():
        if is_closing():
            return
        try:
            news = await asyncio.to_thread(watch.news, tick % _SLOW_TICKS == 0)
        except (Outage, Fault):
            return  # The page then says that it is cut off, and catches up when it connects again.
        if news:
            yield f"data: {json.dumps(news)}\n\n"
        await asyncio.sleep(_TICK_SECONDS)
