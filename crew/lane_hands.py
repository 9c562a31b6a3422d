"""The hands of a lane: its working copy, and for a developer the review desk."""

from functools import partial

from crew import hand_in
from crew.desk import material
from crew.desk.desk import Desk
from crew.hands import Hands
from crew.station import Station
from crew.tools import LANE_TOOLS, Action, Audit, Read, Search
from domain.base import Frozen
from domain.desk import Submission
from domain.errors import Mistake
from domain.findings import Finding
from domain.jobs import LaneJob
from domain.plan import Plan
from domain.scope import matches


class Consulted(Frozen):
    """A lane's dealings with the desk in one turn."""

    requests: list[str] = []
    reviewed: list[str] = []
    """Blobs."""
    referrals: list[Finding] = []


class LaneHands(Hands):
    def __init__(self, job: LaneJob, plan: Plan, station: Station, desk: Desk) -> None:
        super().__init__(LANE_TOOLS, station.start, partial(hand_in.check, job=job, plan=plan, station=station))
        self._job, self._station, self._desk = job, station, desk
        self._record = f"consulted/{job.key}/{job.round}"

    @property
    def snapshot(self) -> str:
        return self._station.snapshot

    @property
    def consulted(self) -> Consulted:
        return self._desk.shift.book.recall(self._record, Consulted) or Consulted()

    def use(self, tool: Action | Audit, where: str) -> str:
        if self._job.spec.at_the_desk and not isinstance(tool, Read | Search):
            return super().use(tool, where)
        return self._audit(tool, where) if isinstance(tool, Audit) else tool.use(self._station)

    def checkpoint(self) -> str:
        return self._station.checkpoint()

    def has_unreviewed_edits(self) -> bool:
        shop, reviewed = self._station.shop, self.consulted.reviewed
        return self._job.spec.duty == "develop" and any(
            new
            and new.blob not in reviewed
            and shop.project.part_of(path)
            and not matches(path, shop.project.patterns("tests"))
            for path, _, new in shop.store.changes(self.start, self.snapshot)
        )

    def _audit(self, audit: Audit, where: str) -> str:
        if self._job.spec.duty != "develop":
            raise Mistake("Only developers ask for audits.")
        station, before, remarks = self._station, self.consulted, self.checkpoint()
        store, files = station.shop.store, material.read(station.bench.root, audit.files)
        submission = Submission(
            kind="audit" if audit.function else "supervision",
            material=material.focused(files, audit.function),
            callers=material.callers(store, self.snapshot, audit.function, files),
            **audit.model_dump(exclude={"files"}),
        )
        earlier = [request for request in before.requests if request != where]
        opinion = self._desk.consult(submission, f"{self._job.lane}.{where}", len(earlier))
        referrals = []
        for remark in (remark for remark in (opinion.review.findings if opinion.review else ()) if remark.blocking):
            finding = Finding(problem=f"{remark.problem} (says the desk)", path=remark.path, quote=remark.quote)
            if submission.kind == "supervision":
                referrals.append(finding.model_copy(update={"party": "planner"}))
            elif station.scope.refusal(remark.path):
                referrals.append(finding)
        blobs = [entry.blob for path, entry in store.files(self.snapshot).items() if opinion.review and path in files]
        after = Consulted(
            requests=[*earlier, where],
            reviewed=[*before.reviewed, *blobs],
            referrals=[*before.referrals, *(each for each in referrals if each not in before.referrals)],
        )
        self._desk.shift.book.remember(self._record, after)
        whom = "the planner" if submission.kind == "supervision" else "the owners of those files"
        return f"{opinion}" + (f"\n{len(referrals)} of these go to {whom}." if referrals else "") + remarks
