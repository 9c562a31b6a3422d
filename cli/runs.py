"""The commands that show or move existing runs."""

import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import wraps
from typing import Any

from cli import live
from cli.follow import Follower, conclude
from cli.output import Output, table
from cli.start import edited, overrides, read_brief
from cli.text import outcome_text, plan_text, program, status_text, transcript_text
from ledger import spend
from ledger.runs import Book
from runtime.control import Control
from workspace import target
from workspace.home import Home


def _on_run(act: Callable[[Control, Book, Namespace, Output], int | None]) -> Callable[[Namespace, Output], int]:
    """Find the run and act on it. An action that returns no exit status ends by showing where the run stands."""

    @wraps(act)
    def command(arguments: Namespace, output: Output) -> int:
        with closing(Control(Home.from_environment())) as control:
            book = control.ledger.find(arguments.run)
            if (status := act(control, book, arguments, output)) is not None:
                return status
            view = control.describe(book)
            output.result(view, outcome_text(view))
            return 0

    return command


def list_command(arguments: Namespace, output: Output) -> int:
    runs = Control(Home.from_environment()).runs(arguments.all)
    rows = [
        (
            r["run"],
            r["state"],
            r["template"],
            time.strftime("%Y-%m-%d %H:%M", time.localtime(r["created"])),
            r["title"][:50],
        )
        for r in runs
    ]
    output.result(
        {"runs": runs}, table([("run", "state", "template", "started", "brief"), *rows]) if runs else "No runs yet."
    )
    return 0


@_on_run
def status_command(control: Control, book: Book, arguments: Namespace, output: Output) -> int:
    if arguments.transcript:
        messages = control.transcript(book, arguments.transcript)
        output.result({"run": book.run, "lane": arguments.transcript, "messages": messages}, transcript_text(messages))
        return 0
    control.collect(book)
    view, wait = control.describe(book), book.status().waiting
    for name, text in control.documents(book, book.plan(), wait).items() if wait and not output.as_json else ():
        live.show_document(output, name, text)
    if arguments.lanes or view["template"] == "dynamic":
        view["lanes"] = control.lanes(book)
    stalled = view["state"] == "running" and control.lacks_worker()
    output.result(
        view, status_text(view) + (f"\nNo worker is up; go on with: {program()} resume {book.run}" if stalled else "")
    )
    return 0


@_on_run
def watch_command(control: Control, book: Book, arguments: Namespace, output: Output) -> int:
    return Follower(control, book, output).follow(pause_on_interrupt=False)


@_on_run
def approve_command(control: Control, book: Book, arguments: Namespace, output: Output) -> None:
    control.decide(book, "approve", arguments.note, arguments.rounds)


@_on_run
def reject_command(control: Control, book: Book, arguments: Namespace, output: Output) -> None:
    control.decide(book, "reject", arguments.note, arguments.rounds)


@_on_run
def stop_command(control: Control, book: Book, arguments: Namespace, output: Output) -> None:
    control.decide(book, "stop")


@_on_run
def edit_command(control: Control, book: Book, arguments: Namespace, output: Output) -> None:
    request, brief = edited(book.plan().request, arguments), read_brief(arguments)
    control.replan(book, request if brief is None else request.model_copy(update={"brief": brief}))
    output.say(f"{plan_text(book.plan())}\n")


@_on_run
def tell_command(control: Control, book: Book, arguments: Namespace, output: Output) -> None:
    control.tell(book, arguments.text)
    output.say("Each lane gets this before its next step.")


@_on_run
def checkout_command(control: Control, book: Book, arguments: Namespace, output: Output) -> int:
    commit, folder = control.work_so_far(book), arguments.folder.resolve()
    target.export(control.store(book.run), commit, folder, book.run)
    output.result({"run": book.run, "folder": str(folder), "commit": commit}, f"The work so far is in {folder}.")
    return 0


@_on_run
def pause_command(control: Control, book: Book, arguments: Namespace, output: Output) -> None:
    control.pause(book)


@_on_run
def resume_command(control: Control, book: Book, arguments: Namespace, output: Output) -> int:
    try:
        control.resume(book, overrides(arguments), arguments.edits, arguments.yes)
    except KeyboardInterrupt:
        control.pause(book)
    return conclude(control, book, output, arguments.detach)


@_on_run
def cancel_command(control: Control, book: Book, arguments: Namespace, output: Output) -> None:
    control.cancel(book)


@_on_run
def delete_command(control: Control, book: Book, arguments: Namespace, output: Output) -> int:
    control.delete(book, arguments.destroy)
    said = "Destroyed." if arguments.destroy else "Archived; `list --all` shows it, and --destroy erases it."
    output.result({"run": book.run, "archived": not arguments.destroy, "destroyed": arguments.destroy}, said)
    return 0


def usage_command(arguments: Namespace, output: Output) -> int:
    ledger = Control(Home.from_environment()).ledger
    run = ledger.find(arguments.run).run if arguments.run else None
    total = spend.usage(ledger, run)[0]
    groups = {by: spend.usage(ledger, run, by) for by in ("purpose", "role", "stage", "model")}
    rows: list[list[str]] = [["", "", "calls", "input", "cached", "output", "cost", "time"]]
    rows += [[by, row[by], *_figures(row)] for by, group in groups.items() for row in group]
    note = (
        f"\nThe provider reported no usage for {total['unreported']} calls, which the token sums leave out."
        if total["unreported"]
        else ""
    )
    text = table([*rows, ["total", "", *_figures(total)]]) + note if total["calls"] else "No model calls yet."
    output.result({"total": total, **{f"by_{by}": group for by, group in groups.items()}}, text)
    return 0


def _figures(row: dict[str, Any]) -> list[str]:
    formats = {
        "calls": "{:,}",
        "input": "{:,}",
        "cached": "{:,}",
        "output": "{:,}",
        "cost": "${:.4f}",
        "seconds": "{:.1f} s",
    }
    return ["unknown" if row[name] is None else form.format(row[name]) for name, form in formats.items()]


def shutdown_command(arguments: Namespace, output: Output) -> int:
    with closing(Control(Home.from_environment())) as control:
        paused = control.shutdown()
    lines = [f"Paused; go on with: {program()} resume {run}" for run in paused]
    output.result({"paused": paused}, "\n".join(["The embedded server and its worker are not running now.", *lines]))
    return 0
