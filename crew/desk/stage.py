"""The review stage at the desk. It is mandatory, so finance is never asked. A large change is read in parts."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from crew.desk.desk import Desk
from crew.orders import Orders
from domain.base import digest
from domain.desk import Opinion
from domain.findings import HandIn
from ledger.transcripts import Ending

Sitting = Callable[[str, Orders], Ending]
"""Holds the conversation of the lane with this name."""


class Halted(Exception):
    pass


def review(desk: Desk, orders: Orders, content: str, sit: Sitting) -> tuple[Ending, list[int]]:
    """The verdict, and the parts whose reviewers object."""
    job, previous = orders.job, orders.previous
    again = previous is not None and previous.hand_in is not None
    pieces, unread = orders.pieces(since_last_turn=again)
    objectors = (previous.objectors if previous else []) or [0]
    # Whoever objected judges the mending. Where it fits one part, all of them see it.
    shares = (
        dict.fromkeys(objectors, pieces[0])
        if len(pieces) == 1
        else dict.fromkeys(objectors, "") | dict(enumerate(pieces))
    )
    verdicts: dict[int, HandIn] = {}

    def read(part: int) -> Ending:
        lane = f"{job.lane}.{part + 1}" if part else job.lane
        return sit(lane, replace(orders, share=shares[part], parts=len(pieces)))

    def answer() -> Opinion:
        with ThreadPoolExecutor(desk.shift.options.parallel) as pool:
            endings = dict(zip(sorted(shares), pool.map(read, sorted(shares)), strict=True))
        if halts := [ending.halt for ending in endings.values() if ending.halt]:
            raise Halted(halts[0])
        verdicts.update({part: ending.hand_in for part, ending in endings.items() if ending.hand_in})
        return Opinion(
            kind="stage", subject=f"{job.run}, round {job.round}", review=_joined(list(verdicts.values()), unread)
        )

    # A later round rests on its conversation, so only a first one can be the same request as another run's.
    request = digest(content, orders.opening(), *job.notes, "" if job.round == 1 else f"{job.run}/{job.round}")
    try:
        opinion = desk.hear(request, answer)
    except Halted as halted:
        return Ending(halt=str(halted)), objectors
    rejecting = [part for part, verdict in verdicts.items() if verdict.verdict == "reject"]
    return Ending(hand_in=opinion.review), sorted(shares) if opinion.from_history else rejecting


def _joined(verdicts: list[HandIn], unread: list[str]) -> HandIn:
    findings = [remark for verdict in verdicts for remark in verdict.findings]
    summaries = [verdict.summary for verdict in verdicts]
    if unread:
        summaries.append(f"Not read, being binary or generated: {', '.join(unread)}.")
    return HandIn(
        summary="\n\n".join(summaries),
        findings=list(dict.fromkeys(sorted(findings, key=lambda remark: not remark.blocking)))[:40],
        verdict="reject" if any(remark.blocking for remark in findings) else "approve",
    )
