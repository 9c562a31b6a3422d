"""What happens when nothing more can run: who is asked, and which lanes get which findings."""

from domain.board import Board, Seat
from domain.findings import MAX_TASKS, Pointer
from domain.jobs import Decision, Wait
from domain.scope import within
from domain.template import DRAFTS, ON_CALL, Stage

MAX_REFERRAL_WAVES = 6
"""Lanes may pass requests and disputes to each other this often before a human is asked."""


def question(board: Board) -> Wait | None:
    """What a human must decide before the next wave, if anything."""
    for stage in board.template.stages:
        progress, wait_id = board.stages[stage.id], f"{stage.id}-{board.waits + 1}"
        if halts := [seat.halt.id for seat in board.seats(stage.id) if seat.halt]:
            reason = f"A lane of '{stage.id}' cannot go on."
            return Wait(id=wait_id, kind="blocked", reason=reason, stage=stage.id, findings=halts)
        if board.passed(stage) and not board.done(stage):
            reason = f"'{stage.id}' passed its gate and needs your approval."
            return Wait(id=wait_id, kind="approval", reason=reason, stage=stage.id)
        if progress.referrals and progress.referral_waves >= MAX_REFERRAL_WAVES:
            reason, pointers = f"The lanes of '{stage.id}' keep passing work to each other.", progress.referrals
        elif not progress.verdict or progress.verdict.passed or progress.verdict.free:
            continue
        elif progress.failures >= progress.allowed:
            reason = f"'{stage.id}' has used its rounds ({progress.failures} of {progress.allowed}) and still fails."
            pointers = progress.verdict.findings
        elif progress.stuck:
            reason, pointers = f"'{stage.id}' failed the same way twice, with no progress.", progress.verdict.findings
        else:
            continue
        return Wait(id=wait_id, kind="rounds", reason=reason, stage=stage.id, findings=[p.id for p in pointers])
    return None


def answer(board: Board, wait: Wait, decision: Decision) -> None:
    """Apply an approval or a rejection. Neither passes a failed gate."""
    stage, progress = board.template.stage(wait.stage), board.stages[wait.stage]
    authors = [seat for seat in board.seats(stage.id) if seat.spec.duty not in ON_CALL]
    if wait.kind == "approval" and decision.decision == "approve":
        progress.approved = True
        listeners = [seat for seat in board.seats() if seat.due]
    elif wait.kind == "approval":
        listeners = _wake(board, authors or _developers(board))
    elif wait.kind == "blocked":
        listeners = _wake(board, [seat for seat in board.seats(stage.id) if seat.halt])
    else:
        pointers = progress.verdict.findings if progress.verdict else progress.referrals
        progress.allowed = max(progress.allowed, progress.failures + (decision.rounds or 1))
        progress.stuck, progress.last_signs, progress.referral_waves = False, [], 0
        listeners = [seat for pointer in pointers for seat in recipients(board, stage, pointer)]
        listeners += [seat for seat in authors if seat.spec.duty == "judge"]
    for seat in listeners:
        if decision.note and decision.note not in seat.notes:
            seat.notes = [*seat.notes, decision.note]


def send_back(board: Board) -> None:
    """Give every open finding to the lanes that own it, as one order each, and reopen what depends on them."""
    woken: list[Seat] = []
    reopened = []
    for stage in board.template.stages:
        progress = board.stages[stage.id]
        pointers = progress.referrals
        if progress.verdict and not progress.verdict.passed:
            pointers = [*pointers, *progress.verdict.findings]
            reopened.append(stage.id)
        progress.referral_waves += bool(progress.referrals)
        progress.referrals = []
        for pointer in pointers:
            if pointer.amends and pointer.id not in board.amendments:
                board.amendments = [*board.amendments, pointer.id]
            for seat in recipients(board, stage, pointer):
                if pointer not in seat.findings:
                    seat.findings = [*seat.findings, pointer]
                woken.append(seat)
                progress.deferred |= stage.id in reopened and seat.stage not in board.template.upstream([stage.id])
    _wake(board, woken)
    _reopen(board, reopened)


def gate_again(board: Board, merged: list[str]) -> None:
    """After a human's edits nothing that was judged stands, but what they approved stays approved."""
    _wake(board, [seat for seat in board.seats() if seat.halt])
    for progress in board.stages.values():
        progress.referrals, progress.last_signs = [], []
        for seat in progress.seats:
            seat.due |= seat.spec.duty == "judge"
    board.edits, board.owed = [edit for edit in board.edits if edit not in merged], []
    _reopen(board, [stage.id for stage in board.template.stages])


def recipients(board: Board, stage: Stage, pointer: Pointer) -> list[Seat]:
    if pointer.party == "verifier":
        return [seat for seat in board.seats() if seat.verification == "unverified" or seat.spec.duty == "conclude"]
    parties = {**ON_CALL, "test": "tester"}
    if called := [seat for seat in board.seats() if parties.get(seat.spec.duty) == pointer.party]:
        # Among several testers: the file's owner, or else the criterion's.
        return [min(called, key=lambda seat: (not _made(seat, pointer.path), not _serves(seat, pointer)))]
    # Approved designs are not reopened by a finding from further down the line.
    makers = [
        seat
        for seat in board.seats()
        if seat.spec.duty in ("develop", "test", "write")
        or (seat.stage in (stage.id, stage.fail_goto) and seat.spec.duty in DRAFTS)
    ]
    developers = _developers(board)
    candidates = developers if pointer.party == "developers" else makers
    if pointer.path:
        assigned = [seat for seat in candidates if seat.task and within(pointer.path, seat.task.files)]
        if owners := assigned or [seat for seat in candidates if _made(seat, pointer.path)]:
            return owners[:1]
    if pointer.party == "owner":
        here = [seat for seat in makers if seat.stage == (stage.fail_goto or stage.id)]
        if here and not any(seat.spec.duty == "develop" for seat in here):
            return here
    # Waking a whole fan-out for one finding would cost a call for every item. Its first lane can ask the others.
    if (pointer.path and not pointer.criteria) or len(developers) > MAX_TASKS:
        return developers[:1]
    concerned = [seat for seat in developers if _serves(seat, pointer)]
    return concerned or developers or list(board.seats(stage.id))


def _made(seat: Seat, path: str) -> bool:
    return path in seat.files or path.rpartition("/")[2] == seat.spec.document


def _serves(seat: Seat, pointer: Pointer) -> bool:
    return bool(seat.task and set(seat.task.criteria) & set(pointer.criteria))


def _developers(board: Board) -> list[Seat]:
    return [seat for seat in board.seats() if seat.spec.duty == "develop"]


def _wake(board: Board, seats: list[Seat]) -> list[Seat]:
    for seat in seats:
        seat.due, seat.halt = True, None
        board.stages[seat.stage].approved = False
    rebuilt = {seat.stage for seat in seats if seat.spec.duty == "develop"}
    for stage in (stage for stage in board.template.stages if rebuilt & board.template.upstream(stage.needs)):
        for seat in board.stages[stage.id].seats:
            seat.due |= seat.spec.duty == "write"  # What it says of the code may no longer be true.
    _reopen(board, [seat.stage for seat in seats])
    return seats


def _reopen(board: Board, stage_ids: list[str]) -> None:
    for stage in board.template.stages:
        progress = board.stages[stage.id]
        if progress.verdict and board.template.upstream([stage.id]).intersection(stage_ids):
            progress.verdict = None
            for seat in progress.seats:
                seat.due |= seat.spec.duty == "judge"
