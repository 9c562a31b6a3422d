"""A run as it happens: a live table on a terminal, plain lines in a pipe."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol

from cli.output import Output, inert
from domain.base import headline
from domain.receipt import Spend
from domain.status import Status
from ledger.runs import Event

if TYPE_CHECKING:
    from rich.live import Live

_MARKS = {"pending": ("·", "dim"), "passed": ("✓", "green"), "failed": ("✗", "red"), "waiting": ("?", "yellow")}
_NAMED_LANES = 8
_LANE_STYLES = {"running": "bold cyan", "done": "", "failed": "red"}


class View(Protocol):
    def update(self, status: Status, events: list[Event], spend: Spend) -> None: ...


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


class Lines:
    def __init__(self, output: Output, started: float) -> None:
        self._output, self._started = output, started

    def update(self, status: Status, events: list[Event], spend: Spend) -> None:
        for event in events:
            if event.kind != "tool":
                self._output.say(f"{_clock(event.at - self._started)} {event.source} {headline(event.text, 300)}")


class Screen:
    def __init__(self, live: "Live", started: float, link: str) -> None:
        self._live, self._started, self._link = live, started, link
        self._doing: dict[str, str] = {}

    def update(self, status: Status, events: list[Event], spend: Spend) -> None:
        from rich.console import Group
        from rich.table import Table
        from rich.text import Text

        for event in events:
            self._doing[event.source.partition("/")[0]] = inert(headline(event.text)) if event.kind == "tool" else ""
            if event.kind != "tool":
                style = "red" if event.kind == "trouble" or event.text.startswith(("fails", "stops")) else ""
                row = Text.assemble(
                    (f"{_clock(event.at - self._started)} ", "dim"),
                    (f"{event.source} ", "bold"),
                    (inert(headline(event.text, 300)), style),
                )
                self._live.console.print(row)
        grid = Table.grid(padding=(0, 2))
        for stage in status.stages:
            mark, style = _MARKS.get(stage.state, ("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"[int(time.time() * 10) % 10], "cyan"))
            lanes = Text(" ").join(Text(lane.id, _LANE_STYLES.get(lane.state, "dim")) for lane in stage.lanes)
            if len(stage.lanes) > _NAMED_LANES:
                lanes = Text(f"{sum(lane.state == 'done' for lane in stage.lanes)} of {len(stage.lanes)} lanes done")
            doing = {"running": self._doing.get(stage.id, ""), "checking": "gate"}.get(stage.state, "")
            rounds = f"round {stage.round}/{stage.max_rounds}" if stage.state != "pending" or stage.round > 1 else ""
            grid.add_row(Text(f"{mark} {stage.id}", style), rounds, lanes, Text(headline(doing, 36), "dim"))
        footer = Text(f"{_clock(time.time() - self._started)} · {spend}\n{self._link}".strip(), "dim")
        self._live.update(Group("", grid, footer), refresh=True)


@contextmanager
def showing(output: Output, started: float, link: str) -> Iterator[View]:
    if not output.interactive:
        yield Lines(output, started)
        return
    from rich.live import Live

    with Live(auto_refresh=False, transient=True) as live:
        yield Screen(live, started, link)


def show_document(output: Output, name: str, text: str) -> None:
    if not output.interactive:
        return output.say(f"\n----- {name}\n{text.strip()}\n-----")
    from rich.console import Console
    from rich.panel import Panel
    from rich.syntax import Syntax

    # As source and not rendered, since rendering hides comments that the lanes would still read.
    return Console().print(
        Panel(Syntax(inert(text.strip()), "markdown", theme="ansi_dark", word_wrap=True), title=name)
    )
