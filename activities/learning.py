"""Turning a gate's refusal into lessons."""

from domain import lessons
from domain.base import digest
from domain.evidence import Verdict
from domain.findings import Finding
from domain.jobs import GateJob
from domain.plan import Plan
from domain.scope import Scope
from ledger.runs import Book
from ledger.shelf import RepositoryShelf


def learn(plan: Plan, book: Book, job: GateJob, verdict: Verdict) -> None:
    shelf = RepositoryShelf(book.database, plan.project.path)
    faults = [] if verdict.free else [finding for finding in verdict.findings if not finding.routine]
    for finding in faults[: lessons.PER_VERDICT]:
        text, seen = lessons.wording(finding), f"{job.run}/{job.stage}/{job.round}"
        shelf.learn(
            lessons.Lesson(
                id=digest(job.stage, text)[:8], stage=job.stage, roles=_at_fault(plan, finding), text=text, seen=[seen]
            )
        )


def _at_fault(plan: Plan, finding: Finding) -> list[str]:
    lanes = [lane for stage in plan.template.stages for lane in stage.lanes]
    if finding.party == "tester":
        lanes = [lane for lane in lanes if lane.duty == "test"]
    elif finding.party == "owner" and finding.path:
        lanes = [lane for lane in lanes if not Scope(plan.project, lane).refusal(finding.path)]
    else:
        lanes = []
    # Every developer is given the lessons of the developers' lane, whichever role a task names.
    return [lanes[0].role if lanes and lanes[0].duty != "develop" else lessons.DEVELOPERS]
