"""What the engine found out: verdicts, the Definition of Done, and what it was all measured against."""

from typing import Literal

from domain.base import Frozen
from domain.documents import Criterion
from domain.findings import Finding, HandIn
from domain.jobs import LaneResult
from domain.template import Lane, Template


class Turn(Frozen):
    """A lane's finished turn."""

    result: LaneResult
    hand_in: HandIn | None
    halt: str = ""
    start: str
    """The commit that it worked on."""
    code: str
    """A hash of everything in that commit but prose. A judge's approval is bound to it."""
    everything: str
    objectors: list[int] = []
    """The parts of a split review that were rejected."""

    def account(self) -> str:
        """What came of the turn, for a later lane to read."""
        claims = [f"Claim {n}: {each.claim}" for n, each in enumerate(self.hand_in.claims if self.hand_in else (), 1)]
        tag = f"{self.result.verification}: " if self.result.verification else ""
        return "\n".join([tag + (self.hand_in.summary if self.hand_in else self.halt), *claims])


class Judgement(Frozen):
    document: str
    role: str
    approved: bool
    code: str
    objections: list[Finding] = []


class Terms(Frozen):
    """What the work is held to. With these and a clone, every machine check can be run again."""

    base: str
    service: bool
    security: bool
    criteria: list[Criterion]
    acceptance: list[str]
    """The files that the tester wrote."""
    amendments: list[Finding]
    lanes: dict[str, Lane]
    """By `stage/role`, for their write scopes."""


class Item(Frozen):
    number: int
    title: str
    state: Literal["passed", "failed", "not applicable", "not checked"]
    evidence: str


class Proof(Frozen):
    criterion: int
    tests: list[str]
    """Those that ran and passed."""


class Verdict(Frozen):
    summary: str
    findings: list[Finding] = []
    """A gate passes when there are none."""
    locks: list[str] = []
    owed: list[int] | None = None
    free: bool = False
    items: list[Item] = []
    proofs: list[Proof] = []
    template: Template | None = None

    @property
    def passed(self) -> bool:
        return not self.findings
