"""A lane's prompts. What all lanes share comes first, and what a role needs is there before it asks."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from domain.base import DATA, clean, shorten
from domain.evidence import Turn
from domain.findings import Task
from domain.jobs import LaneJob
from domain.plan import Plan
from domain.scope import Scope, matches
from ledger.runs import Book
from workspace.store import Store
from workspace.survey import Survey, layout

DOCUMENT_CHARACTERS = 40_000
DIFF_CHARACTERS = 160_000
COMPACT_CHARACTERS = 6000
MAX_FINDINGS = 25
_GENERATED = ("package-lock.json", "Cargo.lock", "go.sum", "yarn.lock", "pnpm-lock.yaml", "uv.lock", "poetry.lock")


@cache
def _environment() -> Environment:
    loader = FileSystemLoader([Path(__file__).with_name("prompts"), DATA])
    return Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )


def render(name: str, **facts: Any) -> str:
    return clean(_environment().get_template(f"{name}.md").render(**facts).strip())


@dataclass(frozen=True)
class Orders:
    plan: Plan
    job: LaneJob
    book: Book
    store: Store
    scope: Scope
    start: str
    previous: Turn | None
    evidence: str
    """What the engine has found out for this lane already."""

    def system(self) -> str:
        return render("system")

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
        facts = self._feedback() | {
            "job": self.job,
            "evidence": self.evidence,
            "diff": "",
            "unshown": [],
            "changed": [],
        }
        if self.previous:
            before = self.previous.result.commit or self.previous.start
            self.store.need(before)
            facts["changed"] = [change.path for change in self.store.changes(before, self.start)][:60]
            if self.job.spec.duty in ("judge", "arbitrate"):
                facts |= self._diff(before, self.start, DIFF_CHARACTERS)
        return render("rework", **facts)

    def guidance(self, texts: list[str]) -> str:
        return render("notices", notice="guidance", texts=texts)

    def notice(self, name: str, **facts: Any) -> str:
        return render("notices", notice=name, **facts)

    def _facts(self, commit: str, diff_limit: int) -> dict[str, Any]:
        plan, job, project = self.plan, self.job, self.plan.project
        drafts = [lane for stage in plan.template.stages for lane in stage.lanes if lane.duty in ("draft", "split")]
        paths = [project.document(lane.document) for lane in drafts if lane.document]
        if not project.existing and job.spec.duty == "develop":
            paths += [path for path in self.store.files(commit) if path.startswith("migrations/")][:5]
        documents = {p: shorten(text, DOCUMENT_CHARACTERS) for p in paths if (text := self.store.text(commit, p))}
        reads_work = job.spec.duty in ("judge", "arbitrate", "write")
        return {
            "plan": plan,
            "project": project,
            "job": job,
            "role": plan.roles[job.spec.role],
            "document": project.document(job.spec.document) if job.spec.document else "",
            "scope": self.scope.describe(),
            "documents": documents,
            "survey": self.book.recall("survey", Survey),
            "reads_work": reads_work,
            "layout": layout([path for path in self.store.files(commit) if path not in documents]),
            "manifests": {
                p: self.store.text(plan.base, p) for p in self.store.files(plan.base) if self._is_skeleton(p)
            },
            "developers": [member for member in plan.roster if plan.roles[member].developer],
            "task": self.book.recall(f"task/{job.task.name}", Task) if job.task else None,
            "has_contract": any(stage.id == "contract" for stage in plan.template.stages),
            "evidence": self.evidence,
            **(self._diff(plan.base, commit, diff_limit) if reads_work else {"diff": "", "unshown": []}),
            **self._feedback(),
        }

    def _is_skeleton(self, path: str) -> bool:
        return not self.plan.project.existing and self.plan.project.is_manifest(path) and not path.endswith(_GENERATED)

    def _feedback(self) -> dict[str, Any]:
        findings = self.book.findings(self.job.findings)
        return {"findings": findings[:MAX_FINDINGS], "more": len(findings[MAX_FINDINGS:])}

    def _diff(self, before: str, after: str, limit: int) -> dict[str, Any]:
        """The diff, whole files only. Those that do not fit are named, so that none goes unread in silence."""
        documents = f"{self.plan.project.documents}/"
        tests, shown, unshown = self.plan.project.patterns("tests"), [], []
        for path in sorted((c.path for c in self.store.changes(before, after)), key=lambda path: matches(path, tests)):
            if matches(path, tests) and (self.job.spec.duty == "write" or self.job.spec.role == "security_eng"):
                continue
            if path.startswith(documents) and self.plan.template.builds:
                continue
            diff = "" if path.endswith(_GENERATED) or limit <= 0 else self.store.diff(before, after, [path], context=12)
            if diff and len(diff) <= limit:
                shown.append(diff)
                limit -= len(diff)
            else:
                unshown.append(path)
        return {"diff": "".join(shown), "unshown": unshown}
