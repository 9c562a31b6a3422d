"""A lane's prompts. What all lanes share comes first, and what a role needs is there before it asks."""

from dataclasses import dataclass
from typing import Any

from crew.diffs import GENERATED, Diffs
from crew.voice import Voice, render
from domain import lessons
from domain.base import shorten
from domain.dynamic import room_for_items
from domain.evidence import Turn
from domain.findings import Task
from domain.jobs import LaneJob
from domain.plan import Plan
from domain.scope import Scope
from domain.template import DRAFTS, READ_ONLY, READS_THE_DIFF
from ledger.runs import Book
from ledger.shelf import RepositoryShelf
from workspace.store import Store
from workspace.survey import Survey, layout

DOCUMENT_CHARACTERS = 40_000
DIFF_CHARACTERS = 160_000
COMPACT_CHARACTERS = 6000
EARLIER_CHARACTERS = 100_000
MAX_FINDINGS = 25


@dataclass(frozen=True)
class Orders(Voice):
    plan: Plan
    job: LaneJob
    book: Book
    store: Store
    scope: Scope
    start: str
    previous: Turn | None
    evidence: str
    """What the engine has found out for this lane already."""
    share: str | None = None
    """The part of the diff that is this conversation's, where a review is split."""
    parts: int = 1

    def system(self) -> str:
        return render("system", language=self.plan.options.language)

    def opening(self) -> str:
        return render("opening", **self._facts(self.start, DIFF_CHARACTERS))

    def continuation(self, snapshot: str, note: str = "", actions: list[str] | None = None) -> str:
        """The order again, for a fresh conversation that takes up work under way."""
        facts = self._facts(snapshot, DIFF_CHARACTERS if note else COMPACT_CHARACTERS)
        if not note:
            facts |= {
                "survey": None,
                "documents": {p: shorten(t, COMPACT_CHARACTERS) for p, t in facts["documents"].items()},
            }
        changed = [change.path for change in self.store.changes(self.start, snapshot)]
        guidance = [event.text for event in self.book.feed(kind="tell")]
        return render("continuation", **facts, note=note, actions=actions, changed=changed, guidance=guidance)

    def rework(self) -> str:
        changed = [change.path for change in self.store.changes(self._last_seen(), self.start)][:60]
        diff = self._diff(self._last_seen(), self.start, DIFF_CHARACTERS if self._reads_work else 0)
        return render(
            "rework",
            job=self.job,
            evidence=self.evidence,
            changed=changed,
            earlier=self._earlier(),
            **diff,
            **self._feedback(),
        )

    def pieces(self, since_last_turn: bool) -> tuple[list[str], list[str]]:
        """The whole diff in parts that one reviewer can read, and the files that nobody can."""
        return self._diffs(self._last_seen() if since_last_turn else self.plan.base, self.start).split(DIFF_CHARACTERS)

    @property
    def _reads_work(self) -> bool:
        return self.job.spec.duty in (*READS_THE_DIFF, "write")

    def _last_seen(self) -> str:
        commit = self.previous.result.commit or self.previous.start if self.previous else self.start
        self.store.need(commit)
        return commit

    def _facts(self, commit: str, diff_limit: int) -> dict[str, Any]:
        plan, job, project = self.plan, self.job, self.plan.project
        drafts = [lane for stage in plan.template.stages for lane in stage.lanes if lane.duty in DRAFTS]
        paths = [project.document(lane.document) for lane in drafts if lane.document]
        if not project.existing and job.spec.duty == "develop":
            paths += [path for path in self.store.files(commit) if path.startswith("migrations/")][:5]
        documents = {p: shorten(text, DOCUMENT_CHARACTERS) for p in paths if (text := self.store.text(commit, p))}
        return {
            "plan": plan,
            "project": project,
            "job": job,
            "role": plan.roles[job.spec.role],
            "document": project.document(job.spec.document) if job.spec.document else "",
            "scope": self.scope.describe(),
            "documents": documents,
            "survey": self.book.recall("survey", Survey),
            "reads_work": self._reads_work,
            "layout": layout([path for path in self.store.files(commit) if path not in documents]),
            "manifests": {
                p: self.store.text(plan.base, p) for p in self.store.files(plan.base) if self._is_skeleton(p)
            },
            "developers": [member for member in plan.roster if plan.roles[member].developer],
            "task": self.book.recall(job.task.record, Task) if job.task else None,
            "room": room_for_items(plan.template, plan.template.stage(job.stage), job.spec.duty),
            "own_files": self._own_files(commit, min(diff_limit, DOCUMENT_CHARACTERS)),
            "earlier": self._earlier(),
            "has_contract": any(stage.id == "contract" for stage in plan.template.stages),
            "evidence": self.evidence,
            "read_only": job.spec.duty in READ_ONLY,
            "lessons": self._lessons(),
            **self._diff(plan.base, commit, diff_limit if self._reads_work else 0),
            **self._feedback(),
        }

    def _is_skeleton(self, path: str) -> bool:
        return not self.plan.project.existing and self.plan.project.is_manifest(path) and not path.endswith(GENERATED)

    def _feedback(self) -> dict[str, Any]:
        # A verifier is sent back by a finding about every unverified claim, and needs none of them.
        findings = [] if self.job.spec.duty in ("verify", "conclude") else self.book.findings(self.job.findings)
        return {"findings": findings[:MAX_FINDINGS], "more": len(findings[MAX_FINDINGS:])}

    def _own_files(self, commit: str, room: int) -> dict[str, str]:
        """The files of this lane's task that exist already, as far as they fit."""
        shown = {}
        for path in self.job.task.files if self.job.task else ():
            if (text := self.store.text(commit, path)) and len(text) <= room and "\0" not in text:
                shown[path], room = text, room - len(text)
        return shown

    def _earlier(self) -> dict[str, str]:
        """In a dynamic run, what the lanes before this one found. A verifier is told nothing, so that it is fresh."""
        template, job = self.plan.template, self.job
        stage, turns = template.stage(job.stage), dict[str, Turn]()
        if not template.is_dynamic or job.spec.duty not in ("list", "investigate", "develop", "draft", "conclude"):
            return {}
        for before in (each for each in template.stages[1:] if each.id in template.upstream(stage.needs)):
            if not (stage.for_each and before.for_each):
                turns |= {
                    f"{before.id}/{lane}": turn
                    for lane, turn in self.book.recall_all(f"turn/{before.id}/", Turn).items()
                }
            elif turn := self.book.recall(f"turn/{before.id}/{job.lane}", Turn):
                turns[f"{before.id}/{job.lane}"] = turn
        share = max(EARLIER_CHARACTERS // max(len(turns), 1), 200)
        return {name: shorten(turn.account(), share) for name, turn in turns.items()}

    def _lessons(self) -> list[str]:
        job = self.job
        known = (
            [] if job.spec.duty in READ_ONLY else RepositoryShelf(self.book.database, self.plan.project.path).lessons()
        )
        role = lessons.DEVELOPERS if job.spec.duty == "develop" else job.spec.role
        subject = " ".join([self.plan.request.brief, *(job.task.files if job.task else ())])
        return [lesson.text for lesson in lessons.relevant(known, job.run, role, subject)]

    def _diffs(self, before: str, after: str) -> Diffs:
        spec, project = self.job.spec, self.plan.project
        skipped = [f"/{project.documents}/"] if self.plan.template.builds else []
        skipped += project.patterns("tests") if spec.duty == "write" or spec.role == "security_eng" else []
        return Diffs(self.store, before, after, skipped, project.patterns("tests"))

    def _diff(self, before: str, after: str, limit: int) -> dict[str, Any]:
        if self.share is not None and len(self.share) <= limit:
            return {"diff": self.share, "unshown": [], "parts": self.parts}
        diff, unshown = self._diffs(before, after).within(limit) if limit else ("", [])
        return {"diff": diff, "unshown": unshown, "parts": 1}
