"""The activities. Each takes one named input, and gives ids and hashes back."""

import socket

from activities import dynamic, notify
from activities.cases import gather
from activities.delivery import save_recording
from activities.learning import learn
from activities.site import Site, Visit
from crew import recordings
from crew.shift import Shift
from crew.turn import Lane
from domain.evidence import Verdict
from domain.jobs import GateJob, GateResult, LaneJob, LaneResult, MergeJob
from domain.status import Status
from domain.template import Script
from gates import scans, suite
from gates.judge import judge, rehearse
from workspace import sandbox
from workspace.merge import assemble
from workspace.survey import survey

MAX_POINTERS = 60


def survey_project(visit: Visit, job: MergeJob) -> str:
    """Before any model is called: the map of an existing repository, and its tests as they stand."""
    plan = visit.plan
    visit.book.remember("survey", survey(visit.store, plan.base, plan.project, plan.request.brief))
    if plan.template.builds:
        _prove_sandbox(visit)
        before = suite.baseline(gather(visit, GateJob(run=job.run, stage="", round=0, content=job.content)))
        visit.book.announce(
            "run", "survey", f"{len(before.results)} tests before the work, {len(before.failing)} failing."
        )
    return plan.base


def work_lane(site: Site, visit: Visit, job: LaneJob) -> LaneResult:
    plan, endpoint, evidence = visit.plan, visit.plan.options.endpoint, ""
    _prove_sandbox(visit)
    if plan.recording:
        endpoint = endpoint.model_copy(
            update={"base_url": recordings.serve_in_background(plan.recording), "api": "chat"}
        )
    if job.spec.duty == "judge" and job.spec.role == "security_eng":
        evidence = scans.report(gather(visit, GateJob(run=job.run, stage=job.stage, round=0, content=job.content)))
    options = plan.options.model_copy(update={"endpoint": endpoint})
    if job.spec.duty == "lead":
        options = options.for_the_lead()
    shift = Shift(visit.book, options, site.key_for(plan), plan.roles, visit.shop.stop)
    return Lane(job, plan, shift, visit.shop, assemble(visit.store, job.content)).take_turn(evidence)


def check_gate(visit: Visit, job: GateJob) -> GateResult:
    book, name = visit.book, f"verdict/{job.stage}/{job.round}"
    _prove_sandbox(visit)
    if job.rehearsal:
        rehearse(visit.plan.template.stage(job.stage).gate, gather(visit, job))
        return GateResult(passed=True)
    # A human's edits can come between a verdict that was stored and the retry that reports it.
    if not (verdict := book.recall(name, Verdict)) or book.recall(f"judged/{job.stage}", GateJob) != job:
        verdict = _judge(visit, job)
        learn(visit.plan, book, job, verdict)
        book.remember(name, verdict)
        book.remember(f"judged/{job.stage}", job)
        book.announce("gate", job.stage, f"{'passes' if verdict.passed else 'fails'}: {verdict.summary}")
    book.remember(f"verdict/{job.stage}", verdict)
    # The tester's few findings must not be crowded out by a hundred failing tests.
    findings = sorted(verdict.findings, key=lambda finding: finding.party == "developers")[:MAX_POINTERS]
    return GateResult(
        passed=verdict.passed,
        findings=book.file(findings),
        locks=verdict.locks,
        owed=verdict.owed,
        free=verdict.free,
        template=verdict.template,
    )


def _judge(visit: Visit, job: GateJob) -> Verdict:
    case = gather(visit, job)
    match gate := visit.plan.template.stage(job.stage).gate:
        case Script(command="workflow"):
            return dynamic.check_workflow(visit, case)
        case Script(command="claims"):
            return dynamic.check_claims(visit, case)
        case _:
            return judge(gate, case)


def merge_changes(visit: Visit, job: MergeJob) -> str:
    return visit.store.share(assemble(visit.store, job.content))


def publish_status(site: Site, status: Status) -> None:
    book = site.ledger.book(status.run)
    if status.state == "running":
        book.publish(status)
        return
    before, plan = book.status(), book.plan()
    if plan.host == socket.gethostname():
        save_recording(plan, book)
    book.publish(status)
    if (before.state, before.waiting) != (status.state, status.waiting) and status.state not in ("staged", "paused"):
        notify.tell(site, book)


def _prove_sandbox(visit: Visit) -> None:
    if visit.plan.options.sandbox:
        sandbox.probe()
