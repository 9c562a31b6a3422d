"""The board as people see it."""

import json
from collections.abc import Collection

from domain.board import Board, Seat
from domain.jobs import Wait
from domain.status import ENDED, LaneStatus, StageStatus, Status, WorkState, after_the_end
from domain.template import Stage


def stages(board: Board, running: Collection[str], state: str, wait: Wait | None) -> list[StageStatus]:
    def shown(work: WorkState) -> WorkState:
        return after_the_end(work) if state in ENDED else work

    def lane_state(seat: Seat) -> WorkState:
        if f"{seat.stage}/{seat.name}" in running:
            return "running"
        return "failed" if seat.halt else "pending" if seat.due else "done"

    def stage_state(stage: Stage) -> WorkState:
        verdict = board.stages[stage.id].verdict
        if wait and wait.stage == stage.id:
            return "waiting"
        if verdict:
            return "passed" if verdict.passed else "failed"
        if stage.id in running:
            return "checking"
        return "running" if any(key.startswith(f"{stage.id}/") for key in running) else "pending"

    return [
        StageStatus(
            id=stage.id,
            state=shown(stage_state(stage)),
            round=progress.failures + (progress.verdict is None or progress.verdict.passed),
            max_rounds=progress.allowed,
            lanes=[
                LaneStatus(
                    id=seat.name,
                    role=seat.spec.player or seat.spec.role,
                    state=shown(lane_state(seat)),
                    round=seat.round + seat.due,
                    verification=seat.verification,
                )
                for seat in board.seats(stage.id)
                if seat.round or seat.due
            ],
        )
        for stage in board.template.stages
        for progress in [board.stages[stage.id]]
    ]


def details(status: Status) -> str:
    """Markdown for the Temporal Web UI."""
    rows = [f"- {stage.id}: {stage.state}, round {stage.round} of {stage.max_rounds}" for stage in status.stages]
    if wait := status.waiting:
        answer = json.dumps({"wait": wait.id, "decision": "approve"})
        reason = " ".join(wait.reason.split())
        rows += [
            "",
            "Waiting:",
            "",
            f"    {reason}",
            "",
            "Send the signal `decide` (approve, reject or stop):",
            "",
            f"    {answer}",
        ]
    return "\n".join([f"**{status.state}**", "", *rows])
