"""A pipeline as data: stages, their lanes and their gates."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from domain.base import Frozen

HIGH_FAN_OUT = 16
Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_-]{0,39}$")]
DocumentName = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]{0,60}\.md$")]


class Checklist(Frozen):
    kind: Literal["checklist"]
    document: DocumentName
    sections: list[str] = Field(min_length=1)
    criteria: bool = False
    """Also require numbered acceptance criteria."""


class Keyword(Frozen):
    kind: Literal["keyword"]
    document: DocumentName
    word: str = Field("APPROVED", min_length=1)
    scans: bool = False
    """Scan the diff first. While no judge is on duty in the stage, the scans decide alone."""


class Script(Frozen):
    kind: Literal["script"]
    command: Name
    """Which frozen command: `test`, `bite`, `lint`, `start`, or one named in the project's settings."""


class Composite(Frozen):
    kind: Literal["composite"]
    children: list["Gate"] = Field(min_length=1)


class DefinitionOfDone(Frozen):
    kind: Literal["dod"]


Gate = Annotated[Checklist | Keyword | Script | Composite | DefinitionOfDone, Field(discriminator="kind")]

Duty = Literal[
    "draft",  # Writes its document.
    "split",  # The same, and splits the building into tasks.
    "develop",
    "test",  # Writes the acceptance tests.
    "write",  # Writes other files, such as the README.
    "judge",
    "arbitrate",  # Rules on disputed tests.
    "steer",  # Answers the review desk's supervision.
    "lead",  # Writes a dynamic run's workflow.
    "list",  # Finds the items of a fan-out.
    "investigate",  # Makes claims.
    "verify",  # Tries to refute one claim.
    "conclude",
]

ON_CALL = {"arbitrate": "arbiter", "steer": "planner"}
"""Duties whose lanes work only when something is referred to them, with the names of those lanes."""
READS_THE_DIFF = ("judge", *ON_CALL)
READ_ONLY = (*READS_THE_DIFF, "list", "investigate", "verify", "conclude")
DRAFTS = ("draft", "split", "lead")


class Lane(Frozen):
    role: Name
    duty: Duty
    order: Name | None = None
    """A bundled prompt that describes the work."""
    instructions: str = ""
    document: DocumentName | None = None
    writes: list[str] | None = None
    """Replaces the role's write scope."""
    when: Literal["always", "security"] = "always"
    player: Name | None = None
    """The stand-in, set by the plan when `role` is not on the roster."""

    @property
    def may_pin(self) -> bool:
        """Whether its document's text can pin security. A threat model names attacks whatever the product is."""
        return self.duty in DRAFTS and self.role != "security_eng"

    @property
    def at_the_desk(self) -> bool:
        return self.duty == "judge" and self.role == "reviewer"


class Stage(Frozen):
    id: Name
    needs: list[Name] = []
    gate_needs: list[Name] = []
    """Stages that the gate waits for, though the lanes do not."""
    lanes: list[Lane] = []
    for_each: Name | None = None
    """Fan out: the stage's one lane runs once for each item of that earlier stage."""
    at_most: int = Field(0, ge=0)
    """The most lanes that the fan-out may have."""
    pipelined: bool = False
    """Each item starts as soon as its own lane in that stage has finished."""
    gate: Gate | None = None
    max_rounds: int = Field(2, ge=1, le=20)
    fail_goto: Name | None = None
    approval: bool = False

    @property
    def builds(self) -> bool:
        return self.has("develop")

    def has(self, duty: Duty) -> bool:
        return any(lane.duty == duty for lane in self.lanes)

    @property
    def rehearses(self) -> bool:
        """Whether the gate has a slow check, and waits for judges who cannot alter its result."""
        gates = list(leaves(self.gate))
        if DefinitionOfDone(kind="dod") in gates:
            return bool(self.lanes and self.gate_needs)
        return Script(kind="script", command="bite") in gates and self.has("judge")

    def lane_for(self, role: str) -> Lane:
        """The lane of a task that was given to this role: the tester's own, or else a developer's."""
        if testers := [lane for lane in self.lanes if (lane.duty, lane.role) == ("test", role)]:
            return testers[0]
        developer = next(lane for lane in self.lanes if lane.duty == "develop")
        return developer.model_copy(update={"role": role, "player": None})


class Template(Frozen):
    name: Name
    description: str = ""
    roster: list[Name] = Field(min_length=1)
    skills: list[Name] = []
    service: bool = False
    """The product listens on a port, so the engine sends it a request."""
    stages: list[Stage] = Field(min_length=1, max_length=50)

    def stage(self, stage_id: str) -> Stage:
        return next(stage for stage in self.stages if stage.id == stage_id)

    def upstream(self, stage_ids: list[str]) -> set[str]:
        """These stages and all that they wait for."""
        found = set(stage_ids)
        for stage in reversed(self.stages):
            if stage.id in found:
                found.update(stage.needs, stage.gate_needs)
        return found

    @property
    def builds(self) -> bool:
        return any(stage.builds for stage in self.stages)

    @property
    def tester(self) -> str:
        """The role whose acceptance tests can be split into tasks, if any."""
        builders = [stage for stage in self.stages if stage.builds]
        testers = [lane.role for stage in builders for lane in stage.lanes if lane.duty == "test"]
        return testers[0] if len(builders) == len(testers) == 1 else ""

    @property
    def is_dynamic(self) -> bool:
        return self.stages[0].has("lead")

    @property
    def may_build(self) -> bool:
        return self.builds or self.is_dynamic

    def required_sections(self, document: str | None) -> list[str]:
        checklists = [gate for stage in self.stages for gate in leaves(stage.gate) if isinstance(gate, Checklist)]
        return [section for gate in checklists if gate.document == document for section in gate.sections]

    @model_validator(mode="after")
    def _check(self) -> Self:
        ids = [stage.id for stage in self.stages]
        for position, stage in enumerate(self.stages):
            if problem := self._problem(stage, ids[:position], ids):
                raise ValueError(f"stage '{stage.id}': {problem}")
        last = self.stages[-1]
        if self.builds and not any(gate.kind == "dod" for gate in leaves(last.gate)):
            raise ValueError(f"stage '{last.id}': a template that writes code must end in a `dod` gate")
        if self.builds and (missed := set(ids) - self.upstream([last.id])):
            raise ValueError(f"stage '{last.id}': the Definition of Done must wait for '{min(missed)}' too")
        duties = {(lane.duty, lane.role) for stage in self.stages for lane in stage.lanes}
        if self.builds and not (("judge", "reviewer") in duties and any(duty == "test" for duty, _ in duties)):
            raise ValueError("the Definition of Done needs a lane with the duty test, and a reviewer who judges")
        return self

    def _problem(self, stage: Stage, earlier: list[str], ids: list[str]) -> str | None:
        if stage.id in earlier:
            return "the id is used twice"
        for need in (*stage.needs, *stage.gate_needs):
            if need not in ids:
                return f"needs '{need}', which is no stage"
            if need not in earlier:
                return f"needs '{need}', which does not come before it (a cycle, or stages out of order)"
        if stage.fail_goto and stage.fail_goto not in self.upstream([*stage.needs, *stage.gate_needs]):
            return f"fail_goto '{stage.fail_goto}' must point back, to a stage that this one needs"
        seats = [ON_CALL.get(lane.duty, lane.role) for lane in stage.lanes]
        if len(set(seats)) < len(seats):
            return "a role has two lanes"
        for lane in stage.lanes:
            if lane.duty in (*DRAFTS, "judge") and not lane.document:
                return f"the lane of '{lane.role}' must name its document"
        if stage.has("list") and not any(later.for_each == stage.id for later in self.stages):
            return "it lists items that no stage takes with for_each"
        if not stage.for_each:
            return "at_most and pipelined need for_each" if stage.at_most or stage.pipelined else None
        return self._fan_out_problem(stage, stage.for_each)

    def _fan_out_problem(self, stage: Stage, source_id: str) -> str | None:
        if source_id not in stage.needs:
            return f"it must need '{source_id}', whose items it takes"
        if (
            len(stage.lanes) != 1
            or not stage.at_most
            or stage.lanes[0].duty not in ("develop", "investigate", "verify")
        ):
            return "a fan-out has `at_most` and one lane, which develops or investigates"
        source = self.stage(source_id)
        lists = len(source.lanes) == 1 and (source.has("list") or source.has("lead"))
        if not (source.has("investigate") if stage.has("verify") else lists or source.for_each):
            return f"'{source_id}' has no items: it is neither a list nor a fan-out"
        if stage.at_most < source.at_most:
            return f"at_most is below the {source.at_most} of '{source_id}', so items would be lost"
        if stage.pipelined and (source.approval or source.gate):
            return f"it cannot be pipelined past the gate or approval of '{source_id}'"
        return None


def leaves(gate: Gate | None) -> Iterator[Gate]:
    if isinstance(gate, Composite):
        for child in gate.children:
            yield from leaves(child)
    elif gate:
        yield gate


def describe(gate: Gate | None) -> str:
    match gate:
        case None:
            return "none"
        case Composite():
            return " + ".join(describe(child) for child in gate.children)
        case Checklist() | Keyword():
            return f"{gate.kind} {gate.document}"
        case Script():
            return f"script {gate.command}"
        case DefinitionOfDone():
            return "Definition of Done"
