"""What passes between the workflow and its activities: ids, hashes and paths."""

from typing import Literal

from pydantic import Field

from domain.base import Frozen
from domain.findings import Assignment, Pointer, Verification
from domain.template import Lane, Template


class Content(Frozen):
    """A commit, and changes to apply to it in this order."""

    head: str
    changes: list[str] = []


class LaneJob(Frozen):
    run: str
    stage: str
    lane: str
    spec: Lane
    round: int
    content: Content
    task: Assignment | None = None
    findings: list[str] = []
    notes: list[str] = []
    taken: list[str] = []
    """Paths that are another lane's, or locked. A folder ends in a slash."""
    unlocked: list[str] = []
    security: bool = False

    @property
    def key(self) -> str:
        return f"{self.stage}/{self.lane}"

    @property
    def role(self) -> str:
        return self.spec.player or self.spec.role


class LaneResult(Frozen):
    commit: str = ""
    """Empty when nothing changed."""
    files: list[str] = []
    halt: Pointer | None = None
    """Why the lane could not finish."""
    referrals: list[Pointer] = []
    """Requests, disputes and rulings, for other lanes to act on before the gate runs."""
    tasks: list[Assignment] = []
    claims: list[Assignment] = []
    verification: Verification | None = None
    security: bool = False


class GateJob(Frozen):
    run: str
    stage: str
    round: int
    content: Content
    security: bool = False
    acceptance: list[str] = []
    """The files that the tester wrote."""
    locked: list[str] = []
    owed: list[int] = []
    """Criteria whose failing test a developer has seen, so that fresh cases are due."""
    amendments: list[str] = []
    lenient: bool = False
    """The tester has had its one chance to sharpen the tests."""
    rehearsal: bool = False
    """Only gather the slow evidence, while the judges think. They change no code, so it will still hold."""

    @property
    def key(self) -> str:
        return f"{self.stage}:rehearsal" if self.rehearsal else self.stage


class GateResult(Frozen):
    passed: bool
    findings: list[Pointer] = []
    locks: list[str] = []
    owed: list[int] | None = None
    """Replaces what is owed, where the gate ran the acceptance tests."""
    free: bool = False
    """A request to the tester that costs the stage no round."""
    template: Template | None = None
    """The whole pipeline, where the gate accepted a lead's workflow."""


class MergeJob(Frozen):
    run: str
    content: Content


class DeliveryJob(Frozen):
    run: str
    proof: GateJob
    """The facts of the run, on the content that passed the last gate."""


class Delivery(Frozen):
    branch: str = ""
    """Empty for a job that changed nothing."""
    commit: str = ""
    summary: str = ""


class Decision(Frozen):
    """The `decide` signal."""

    wait: str
    decision: Literal["approve", "reject", "stop"]
    note: str | None = Field(None, max_length=20_000)
    rounds: int | None = Field(None, ge=1, le=100)


class Wait(Frozen):
    id: str
    kind: Literal["plan", "approval", "rounds", "blocked", "environment", "endpoint", "key", "budget"]
    reason: str
    stage: str = ""
    findings: list[str] = []


class Answered(Frozen):
    """A human's decision, kept for the receipt."""

    wait: str
    kind: str
    decision: str
    note: str = ""


AUTO_APPROVAL = Answered(wait="plan and stages", kind="approval", decision="approved in advance with --yes")


class Resumption(Frozen):
    """The `resume` signal."""

    parallel: int
    auto_approve: bool = False
