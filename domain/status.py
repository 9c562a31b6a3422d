"""A run as people see it. The workflow writes this to the ledger, so that it reads with no server or worker."""

from typing import Literal

from domain.base import Frozen
from domain.findings import Verification
from domain.jobs import Answered, Content, Wait

RunState = Literal["staged", "running", "waiting", "paused", "delivered", "failed", "cancelled"]
ENDED = ("delivered", "failed", "cancelled")
ACTIVE: tuple[RunState, ...] = ("staged", "running", "waiting")

WorkState = Literal["pending", "running", "checking", "waiting", "done", "passed", "failed", "cancelled"]


class LaneStatus(Frozen):
    id: str
    role: str
    state: WorkState
    round: int
    verification: Verification | None = None


class StageStatus(Frozen):
    id: str
    state: WorkState = "pending"
    round: int = 0
    max_rounds: int
    lanes: list[LaneStatus] = []


class Status(Frozen):
    run: str
    state: RunState
    security: bool = False
    stages: list[StageStatus] = []
    content: Content
    waiting: Wait | None = None
    decisions: list[Answered] = []
    branch: str = ""
    commit: str = ""
    reason: str = ""
    """Why the run failed or was cancelled."""

    def cancelled(self, reason: str) -> "Status":
        """The same run, ended from outside, with nothing left shown as under way."""
        stages = [
            stage.model_copy(
                update={
                    "state": after_the_end(stage.state),
                    "lanes": [lane.model_copy(update={"state": after_the_end(lane.state)}) for lane in stage.lanes],
                }
            )
            for stage in self.stages
        ]
        return self.model_copy(update={"state": "cancelled", "waiting": None, "reason": reason, "stages": stages})


def after_the_end(state: WorkState) -> WorkState:
    return "cancelled" if state in ("running", "checking", "waiting") else state
