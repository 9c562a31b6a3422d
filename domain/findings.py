"""What lanes hand in, and what goes back to them."""

from typing import Literal

from pydantic import Field

from domain.base import Frozen, digest, headline

MAX_TASKS = 12
"""In an architect's split."""
Party = Literal["owner", "developers", "tester", "arbiter", "planner", "verifier"]
Verification = Literal["confirmed", "refuted", "unverified"]


class Pointer(Frozen):
    """Enough of a finding to route it. The text stays in the ledger, out of Temporal's history."""

    id: str
    sign: str
    """Equal for two findings that are the same failure."""
    path: str = ""
    criteria: list[int] = []
    party: Party = "owner"
    amends: bool = False


class Finding(Frozen):
    problem: str
    """The first line names the failure; the rest is evidence."""
    path: str = ""
    quote: str = ""
    criteria: list[int] = []
    party: Party = "owner"
    amends: bool = False
    """It comes from a role that wrote neither test nor code, so it unlocks a locked test file for one turn."""
    test: str = ""
    routine: bool = False
    """A request that is nobody's fault, and so no lesson."""

    def pointer(self) -> Pointer:
        return Pointer(
            id=digest(self.model_dump_json()),
            sign=digest(self.path, self.quote or headline(self.problem)),
            **self.model_dump(include={"path", "criteria", "party", "amends"}),
        )

    def __str__(self) -> str:
        place = f"{self.path}: " if self.path else ""
        return place + self.problem + (f"\nAbout:\n{self.quote}" if self.quote else "")


class Remark(Frozen):
    path: str
    quote: str = Field("", description="Lines copied exactly from that file. Needed when blocking.")
    problem: str = Field(min_length=1, description="What goes wrong, for which input, and the fix.")
    blocking: bool


class Task(Frozen):
    name: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,79}$")
    goal: str
    role: str = ""
    files: list[str] = Field([], max_length=60, description="Paths; a folder ends in /")
    criteria: list[int] = []

    def assignment(self, stage: str) -> "Assignment":
        return Assignment(record=f"task/{stage}/{self.name}", **self.model_dump(exclude={"goal"}))


class Assignment(Frozen):
    """A task without its text, which the ledger keeps under `record`."""

    record: str
    name: str
    role: str = ""
    files: list[str] = []
    criteria: list[int] = []


class Assertion(Frozen):
    claim: str = Field(min_length=1)
    path: str = ""
    quote: str = ""


class Need(Frozen):
    path: str
    change: str


class Dispute(Frozen):
    path: str
    test: str = Field(min_length=1)
    reason: str


class Ruling(Dispute):
    test_is_wrong: bool


class HandIn(Frozen):
    """Finish your order. Give `summary`, and only those other fields that the order names."""

    summary: str = Field(min_length=1)
    security: bool | None = None
    tasks: list[Task] = []
    requests: list[Need] = Field([], max_length=20)
    disputes: list[Dispute] = Field([], max_length=20)
    rulings: list[Ruling] = Field([], max_length=40)
    findings: list[Remark] = Field([], max_length=40)
    verdict: Literal["approve", "reject"] | None = None
    claims: list[Assertion] = []
    outcome: Verification | None = None
