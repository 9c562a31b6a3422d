"""Gathering, from git and the ledger, all that a gate may look at."""

from activities.site import Visit
from domain import documents
from domain.evidence import Judgement, Terms, Turn
from domain.findings import Finding
from domain.jobs import GateJob
from domain.project import REQUIREMENTS
from domain.scope import matches
from gates.case import Case
from workspace.merge import assemble


def gather(visit: Visit, job: GateJob) -> Case:
    plan, commit = visit.plan, assemble(visit.store, job.content)
    lanes = {f"{stage.id}/{lane.role}": lane for stage in plan.template.stages for lane in stage.lanes}
    for stage in (stage for stage in plan.template.stages if stage.builds):
        # A task may go to any developer on the roster.
        lanes = {f"{stage.id}/{m}": stage.lane_for(m) for m in plan.roster if plan.roles[m].developer} | lanes
    terms = Terms(
        base=plan.base,
        service=plan.template.service or plan.project.service,
        security=job.security,
        criteria=documents.criteria(visit.store.text(commit, plan.project.document(REQUIREMENTS))),
        acceptance=job.acceptance,
        amendments=visit.book.findings(job.amendments),
        lanes={key: lane.model_copy(update={"instructions": "", "order": None}) for key, lane in lanes.items()},
    )
    return Case(visit.shop, visit.book, terms, commit, _judgements(visit), job.locked, job.owed, job.lenient)


def _judgements(visit: Visit) -> list[Judgement]:
    judgements, tests = [], visit.plan.project.patterns("acceptance")
    for stage in visit.plan.template.stages:
        for lane in (lane for lane in stage.lanes if lane.duty == "judge"):
            turn = visit.book.recall(f"turn/{stage.id}/{lane.role}", Turn)
            if not turn or not turn.hand_in:
                continue
            objections = []
            for remark in (remark for remark in turn.hand_in.findings if remark.blocking):
                about_test = matches(remark.path, tests)
                objections.append(
                    Finding(
                        problem=f"{remark.problem} (says the {visit.plan.roles[lane.role].title.lower()})",
                        path=remark.path,
                        quote=remark.quote,
                        party="tester" if about_test else "owner",
                        amends=about_test and lane.role != "qa",
                    )
                )
            facts = {"document": lane.document or "", "role": lane.role, "code": turn.code}
            judgements.append(Judgement(**facts, approved=not objections, objections=objections))
    return judgements
