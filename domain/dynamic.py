"""A workflow that a lead wrote, checked as any template is, and completed with what the engine always adds."""

from itertools import dropwhile

from pydantic import Field

from domain import documents
from domain.base import Frozen
from domain.catalog import load, validated
from domain.errors import BadInput
from domain.findings import Assignment
from domain.plan import Plan
from domain.roster import cast
from domain.scope import overlap
from domain.template import ON_CALL, Lane, Script, Stage, Template, leaves

SCOPE, REPORT = "scope", "report"
CLAIMS_PER_LANE = 8
TYPICAL_LANE = (30_000, 3000)
"""Tokens in and out, for an estimate."""
_SEAT_BYTES, _BOARD_BYTES = 400, 1_200_000
"""Each lane has a copy of its instructions on the board, which must fit Temporal's payload of 2 MiB."""
_ORIGIN = "the workflow"
_LEADS_DUTIES = ("list", "investigate", "develop", "draft")


class Draft(Frozen):
    trivial: bool = False
    stages: list[Stage] = Field(min_length=1, max_length=12)


class Claim(Frozen):
    name: str
    text: str
    outcome: str = "unverified"
    evidence: str = "No verifier finished."


class Report(Frozen):
    conclusion: str
    claims: list[Claim]
    documents: dict[str, str] = {}
    """What the phases drafted, by name."""

    @property
    def unverified(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.outcome == "unverified"]

    def markdown(self) -> str:
        warning = (
            f"**Incomplete: {len(self.unverified)} of {len(self.claims)} claims are unverified.**"
            if self.unverified
            else ""
        )
        claims = [f"## {c.outcome.capitalize()}: {c.name}\n\n{c.text}\n\nEvidence: {c.evidence}" for c in self.claims]
        return "\n\n".join(filter(None, ["# Report", warning, self.conclusion, *claims, *self.documents.values()]))


def compose(plan: Plan, document: str, listed: list[Assignment]) -> Template:
    """Raises BadInput with what the lead must mend. `listed` are the items that the lead handed in."""
    if missing := [name for name in ("goals", "approach", "workflow") if not documents.named(document, name)]:
        raise BadInput(f"These Markdown headings are missing, or have nothing under them: {', '.join(missing)}.")
    blocks = [
        code
        for section in documents.named(document, "workflow")
        for kind, code in section.fences
        if kind in ("yaml", "yml")
    ]
    if not blocks:
        raise BadInput("The Workflow section needs a `yaml` block.")
    draft = load(Draft, _ORIGIN, blocks[-1].encode())
    if draft.trivial and (len(draft.stages) > 1 or len(draft.stages[0].lanes) != 1 or draft.stages[0].for_each):
        raise BadInput("A trivial job is one stage of one lane, with no for_each.")
    phases = [_phase(stage, plan, len(listed)) for stage in draft.stages]
    if any(stage.builds and stage.for_each for stage in phases) and (problem := overlap(listed)):
        raise BadInput(f"In your `tasks`, {problem}")
    verifiers = [_verifiers(stage, plan) for stage in phases if stage.has("investigate") and not draft.trivial]
    work = [*phases, *verifiers]
    size = sum((stage.at_most or 1) * (_SEAT_BYTES + len(stage.model_dump_json().encode())) for stage in phases)
    if size > _BOARD_BYTES:
        raise BadInput("The workflow is too large; use fewer lanes, or move long instructions into the document.")
    mandatory = _mandatory(plan, phases, document)
    gates, done = mandatory[:-1], mandatory[-1:]
    report = Stage(
        id=REPORT,
        needs=[stage.id for stage in (*work, *gates)],
        lanes=[] if draft.trivial else [Lane(role="lead", duty="conclude", order="conclude")],
        gate=Script(kind="script", command="claims"),
        max_rounds=1,
    )
    last = [stage.model_copy(update={"gate_needs": [REPORT]}) for stage in done]
    stages = [plan.template.stages[0], *work, *gates, report, *last]
    roster = list(
        dict.fromkeys(lane.role for stage in stages for lane in stage.lanes if lane.when == "always" or plan.security)
    )
    facts = plan.template.model_dump() | {"roster": roster, "stages": [stage.model_dump() for stage in stages]}
    return cast(validated(Template, _ORIGIN, facts), roster, plan.roles)


def _phase(stage: Stage, plan: Plan, listed: int) -> Stage:
    def refuse(problem: str) -> BadInput:
        return BadInput(f"{_ORIGIN}: stage '{stage.id}': {problem}.")

    cap = plan.options.dynamic.max_fan_out
    if stage.id in (SCOPE, REPORT, *(own.id for own in _line(plan))):
        raise refuse("the engine has a stage of that name; choose another")
    if stage.at_most > cap:
        raise refuse(f"a fan-out of {stage.at_most} is over the cap of {cap}; group the items")
    if stage.for_each == SCOPE and not 0 < listed <= stage.at_most:
        raise refuse(f"it takes from 1 to {stage.at_most} items from your `tasks`, and you handed in {listed}")
    if not stage.lanes or any(gate.kind != "checklist" for gate in leaves(stage.gate)):
        raise refuse("it needs a lane, and its only gate may be a checklist")
    for lane in stage.lanes:
        if lane.role not in plan.roles:
            raise refuse(f"unknown role '{lane.role}'")
        if lane.duty not in _LEADS_DUTIES or (lane.duty == "develop" and not plan.roles[lane.role].developer):
            raise refuse(f"a duty is one of {', '.join(_LEADS_DUTIES)}, and only a developer's role develops")
    # The lead chooses no write scope, prompt or stand-in.
    lanes = [
        Lane(
            role=lane.role,
            duty=lane.duty,
            order="item",
            instructions=lane.instructions,
            document=lane.document,
            writes=["source"] * (lane.duty == "develop"),
        )
        for lane in stage.lanes
    ]
    needs = list(dict.fromkeys([SCOPE, *stage.needs, *filter(None, [stage.for_each])]))
    return stage.model_copy(
        update={"lanes": lanes, "needs": needs, "at_most": listed if stage.for_each == SCOPE else stage.at_most}
    )


def _verifiers(stage: Stage, plan: Plan) -> Stage:
    lanes = stage.at_most or len(stage.lanes)
    return Stage(
        id=f"verify-{stage.id}"[:40],
        needs=[stage.id],
        for_each=stage.id,
        pipelined=True,
        at_most=lanes * max(1, min(CLAIMS_PER_LANE, plan.options.dynamic.max_fan_out // lanes)),
        lanes=[Lane(role="analyst", duty="verify", order="verify")],
    )


def _line(plan: Plan) -> list[Stage]:
    """The built-in stages from the one that builds onwards."""
    return list(dropwhile(lambda stage: not stage.builds, plan.gates_from.stages if plan.gates_from else []))


def _mandatory(plan: Plan, phases: list[Stage], document: str) -> list[Stage]:
    """The built-in line from the tests onwards, around the lead's developers in place of its own."""
    building = [stage.id for stage in phases if stage.builds]
    if not building:
        return []
    if not any(part.test for part in plan.project.parts):
        raise BadInput("This project has no test command, so no change to its code could be checked; plan none.")
    if not documents.criteria(document):
        raise BadInput(
            "Code will change, so the document needs Acceptance criteria, each a list item that starts `AC-1:`."
        )
    stages, own = [], {stage.id for stage in _line(plan)}
    for stage in _line(plan):
        update: dict[str, object] = {"needs": [need if need in own else SCOPE for need in stage.needs]}
        if stage.builds:
            update["lanes"] = [lane for lane in stage.lanes if lane.duty != "develop"]
            update["gate_needs"] = [phase.id for phase in phases]
        stages.append(stage.model_copy(update=update | ({"fail_goto": building[-1]} if stage.fail_goto else {})))
    return stages


def lane_count(template: Template) -> int:
    """At most this many lanes after scoping, rework aside."""
    return sum(stage.at_most or sum(lane.duty not in ON_CALL for lane in stage.lanes) for stage in template.stages[1:])


def room_for_items(template: Template, stage: Stage, duty: str) -> int:
    """How many items or claims one lane of this stage may hand in."""
    takers = [
        later
        for later in template.stages
        if later.for_each == stage.id and later.has("verify") == (duty == "investigate")
    ]
    return min((later.at_most for later in takers), default=0) // (stage.at_most or len(stage.lanes))
