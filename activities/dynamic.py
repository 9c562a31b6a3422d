"""The two checks of a dynamic run: the workflow that its lead wrote, and its claims."""

from activities.site import Visit
from crew import prices
from domain import dynamic
from domain.conversation import Usage
from domain.errors import BadInput
from domain.evidence import Turn, Verdict
from domain.findings import Finding, Task
from domain.plan import Plan
from domain.project import REQUIREMENTS
from domain.template import HIGH_FAN_OUT
from domain.views import outline
from gates.case import Case


def check_workflow(visit: Visit, case: Case) -> Verdict:
    plan, lead = visit.plan, visit.book.recall(f"turn/{dynamic.SCOPE}/lead", Turn)
    try:
        template = dynamic.compose(plan, case.document(REQUIREMENTS), lead.result.tasks if lead else [])
    except BadInput as refusal:
        return Verdict(
            summary=str(refusal), findings=[Finding(problem=str(refusal), path=plan.project.document(REQUIREMENTS))]
        )
    plan = plan.model_copy(update={"template": template, "roster": template.roster})
    estimate = _estimate(plan)
    visit.book.revise(plan, outline(plan) | {"estimate": estimate})
    return Verdict(summary=f"{len(template.stages) - 1} phases. {estimate}", template=template)


def _estimate(plan: Plan) -> str:
    lanes, endpoint = dynamic.lane_count(plan.template), plan.options.endpoint
    usage = Usage(input=lanes * dynamic.TYPICAL_LANE[0], output=lanes * dynamic.TYPICAL_LANE[1])
    each = prices.cost(
        endpoint,
        endpoint.model_for("analyst", "deep"),
        Usage(input=dynamic.TYPICAL_LANE[0], output=dynamic.TYPICAL_LANE[1]),
    )
    cost = "at an unknown price" if each is None else f"or ${each * lanes:.2f}"
    high = [stage.id for stage in plan.template.stages if stage.at_most > HIGH_FAN_OUT]
    warning = f" High fan-out in: {', '.join(high)}." if high else ""
    if usage.input + usage.output > plan.options.budget.tokens or (each or 0) * lanes > plan.options.budget.usd:
        warning += " That is over the budget, so the run may stop and wait for more."
    return f"At most {lanes} lanes: roughly {usage.input + usage.output:,} tokens, {cost}.{warning}"


def check_claims(visit: Visit, case: Case) -> Verdict:
    book, claims, said = visit.book, [], list[str]()
    for stage in visit.plan.template.stages[1:]:
        for lane, turn in book.recall_all(f"turn/{stage.id}/", Turn).items():
            if stage.has("verify") and (task := book.recall(f"task/{stage.for_each}/{lane}", Task)):
                evidence = turn.hand_in.summary if turn.hand_in else f"The verifier did not finish. {turn.halt}"
                claims.append(
                    dynamic.Claim(
                        name=lane, text=task.goal, outcome=turn.result.verification or "unverified", evidence=evidence
                    )
                )
            elif turn.hand_in and (stage.id == dynamic.REPORT or not said):
                said = [turn.hand_in.summary]
    order = ("unverified", "confirmed", "refuted")
    drafts = [lane.document for stage in visit.plan.template.stages for lane in stage.lanes if lane.duty == "draft"]
    report = dynamic.Report(
        conclusion="".join(said),
        claims=sorted(claims, key=lambda claim: order.index(claim.outcome)),
        documents={name: case.document(name) for name in drafts if name},
    )
    book.remember("report", report)
    counts = ", ".join(f"{sum(claim.outcome == outcome for claim in claims)} {outcome}" for outcome in order)
    findings = [
        Finding(problem=f"Unverified: {c.text}\n{c.evidence}", party="verifier", routine=True)
        for c in report.unverified
    ]
    return Verdict(summary=f"Claims: {counts}." if claims else "No claims were made.", findings=findings)
