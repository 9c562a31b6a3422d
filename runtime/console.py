"""What a console shows beyond a run's JSON: the graph, the timeline, verdicts, files and the feed in pages."""

import json
import re
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Select, func, or_, select

from domain.base import digest, shorten
from domain.errors import BadInput
from domain.evidence import Verdict
from domain.jobs import Content
from domain.plan import Plan
from domain.template import ON_CALL
from domain.views import Json, outline, run_json
from ledger import spend
from ledger.runs import Book, Event
from ledger.schema import calls, entries, events, runs
from runtime.archive import Archive
from workspace.git import records
from workspace.home import Home
from workspace.merge import assemble

_PAGE = 100
_MAX_FILE_CHARACTERS = 512 * 1024
_MAX_MILESTONES = 5000
_MAX_FINDINGS = 60
_NOT_BEGUN = {"state": "pending", "round": 1, "lanes": []}
"""For a stage that the workflow has not yet reported on."""


class Work(NamedTuple):
    commit: str
    files: dict[str, Json]


class Console(Archive):
    def __init__(self, home: Home) -> None:
        super().__init__(home)
        self._work = lru_cache(maxsize=16)(self._read_work)

    def overview(self) -> list[Json]:
        """A line for each run, newest first."""
        query = select(*runs.c["outline", "status", "created"]).where(~runs.c.archived).order_by(runs.c.created.desc())
        return [_line(*row) for row in self.ledger.database.read(query)]

    def overview_pulse(self) -> tuple[object, ...]:
        query = select(func.count(), func.sum(runs.c.updated)).where(~runs.c.archived)
        return tuple(self.ledger.database.read(query)[0])

    def pulse(self, book: Book) -> tuple[object, ...]:
        """It differs whenever the run's status or its last event does, and is cheap enough to take very often."""
        last_event = select(func.max(events.c.id)).where(events.c.run == book.run).scalar_subquery()
        return tuple(book.database.read(select(runs.c.updated, last_event).where(runs.c.run == book.run)))

    def slow_pulse(self, book: Book) -> tuple[object, ...]:
        """The same for what changes with no event: model calls, and whether a worker is up."""
        query = select(func.count(), func.count(calls.c.seconds)).where(calls.c.run == book.run)
        return (*book.database.read(query), self.lacks_worker())

    def board(self, book: Book) -> Json:
        """The run's JSON, with all else that its page draws. The plan is read each time, since it can grow."""
        view, plan, status = self.describe(book), book.plan(), book.status()
        shown, live = plan_view(plan), {stage["id"]: stage for stage in view["stages"]}
        count = select(entries.c.lane, func.count()).where(entries.c.run == book.run).group_by(entries.c.lane)
        messages, milestones = dict(book.database.read(count)), self._milestones(book)
        lanes = [lane | {"messages": messages.get(lane["id"], 0)} for lane in self.lanes(book)]
        last = book.recall(f"verdict/{plan.template.stages[-1].id}", Verdict)
        return (
            shown
            | view
            | {
                "stages": [stage | _NOT_BEGUN | live.get(stage["id"], {}) for stage in shown["stages"]],
                "lanes": _with_turns(lanes, milestones),
                "gates": [
                    {"stage": each.source, "at": each.at, "passed": each.text.startswith("passes")}
                    for each in milestones
                    if each.kind == "gate"
                ],
                "by_role": spend.usage(self.ledger, book.run, "role"),
                "proofs": [proof.model_dump() for proof in last.proofs] if last else [],
                "decisions": [each.model_dump() for each in status.decisions],
                "content": digest(status.content.model_dump_json()),
                "updated": self.ledger.listing(book.run)[0].updated,
                "stalled": status.state == "running" and self.lacks_worker(),
            }
        )

    def _milestones(self, book: Book) -> list[Event]:
        query = _events_of(book).where(events.c.kind.in_(("lane", "gate"))).limit(_MAX_MILESTONES)
        return [Event(*row) for row in reversed(book.database.read(query))]

    def verdicts(self, book: Book, stage: str) -> list[Json]:
        """One for each time that the stage's gate ran, newest first."""
        found = book.recall_all(f"verdict/{stage}/", Verdict)
        return [
            {
                "number": number,
                "passed": verdict.passed,
                "summary": verdict.summary,
                "findings": [str(finding) for finding in verdict.findings[:_MAX_FINDINGS]],
                "more": max(0, len(verdict.findings) - _MAX_FINDINGS),
            }
            for number in sorted(map(int, found), reverse=True)
            for verdict in [found[str(number)]]
        ]

    def feed(self, book: Book, *, before: int = 0, after: int = 0, kind: str = "", words: str = "") -> Json:
        """The newest page of events between two ids, newest first, and whether there are older ones."""
        query = _events_of(book).where(events.c.id > after)
        query = query.where(events.c.id < before) if before else query
        query = query.where(events.c.kind == kind) if kind else query
        for word in words.split()[:20]:
            query = query.where(or_(*(events.c[name].icontains(word, autoescape=True) for name in ("source", "text"))))
        rows = book.database.read(query.limit(_PAGE + 1))
        return {"events": [row._asdict() for row in rows[:_PAGE]], "more": len(rows) > _PAGE}

    def artifacts(self, book: Book) -> list[Json]:
        """The files that the run has changed so far."""
        return list(self._work_of(book).files.values())

    def artifact(self, book: Book, path: str) -> Json:
        """It comes from the run's commits and never from a disk, so no path or link can lead elsewhere."""
        work, store, base = self._work_of(book), self.store(book.run), book.plan().base
        if not (facts := work.files.get(path)):
            raise BadInput(f"This run has changed no file '{path}'.")
        if facts["binary"]:
            return facts | {"text": "", "diff": ""}
        text, diff = store.text(work.commit, path), store.diff(base, work.commit, [path])
        return facts | {"text": shorten(text, _MAX_FILE_CHARACTERS), "diff": shorten(diff, _MAX_FILE_CHARACTERS)}

    def _work_of(self, book: Book) -> Work:
        content = book.status().content
        return self._work(book.run, book.plan().base, content.head, *content.changes)

    def _read_work(self, run: str, base: str, head: str, *changes: str) -> Work:
        if head == base and not changes:
            return Work(head, {})
        store = self.store(run)
        commit, files = assemble(store, Content(head=head, changes=list(changes))), dict[str, Json]()
        gone = {change.path for change in store.changes(base, commit) if change.new is None}
        for row in records(store.git("diff-tree", "-r", "-z", "--no-renames", "--numstat", base, commit)):
            added, removed, path = row.split("\t", 2)
            lines = {"added": int(added.replace("-", "0")), "removed": int(removed.replace("-", "0"))}
            files[path] = {"path": path, "binary": added == "-", "deleted": path in gone, "stages": [], "at": 0} | lines
        for each in store.log(f"{base}..{commit}"):
            stages = re.findall(r"^Factory-Lane: ([\w-]+)", each.message, re.M)[-1:]
            for file in (files[c.path] for c in store.changes(each.parent, each.id) if c.path in files):
                file |= {"at": int(each.date.split()[0]), "stages": list(dict.fromkeys([*file["stages"], *stages]))}
        return Work(commit, files)


@lru_cache(maxsize=4096)  # The list is read again whenever one run moves, and the others have not changed.
def _line(outline_text: str, status_text: str, created: float) -> Json:
    view = run_json(json.loads(outline_text), json.loads(status_text))
    return {key: view[key] for key in ("run", "title", "template", "state")} | {
        "wait": view.get("waiting", {}).get("kind"),
        "created": created,
        "stages": [stage.get("state") for stage in view["stages"]],
    }


def _events_of(book: Book) -> Select[*tuple[Any, ...]]:
    return select(*events.c[Event._fields]).where(events.c.run == book.run).order_by(events.c.id.desc())


def plan_view(plan: Plan) -> Json:
    """All that someone who approves a plan is shown."""
    view, options = outline(plan), plan.options
    stages = [
        stage.model_dump(include={"needs", "gate_needs", "max_rounds", "fail_goto"})
        | described
        | {"roles": list(dict.fromkeys(lane.player or lane.role for lane in stage.lanes if lane.duty not in ON_CALL))}
        for stage, described in zip(plan.template.stages, view["stages"], strict=True)
    ]
    return view | {
        "stages": stages,
        "brief": plan.request.brief,
        "existing": plan.project.existing,
        "waived": plan.project.waived,
        "roles": {name: {"title": role.title, "colour": role.colour} for name, role in plan.roles.items()},
        "model": options.endpoint.model,
        "models": options.endpoint.models,
        "base_url": options.endpoint.base_url,
        "budget": options.budget.model_dump(),
        "sandbox": options.sandbox,
        "blockers": plan.blockers,
    }


def _with_turns(lanes: list[Json], milestones: list[Event]) -> list[Json]:
    """Give each lane its turns as `[start, end]`, with no end while one lasts."""
    turns: dict[str, list[list[float | None]]] = {lane["id"]: [] for lane in lanes}
    for event in (event for event in milestones if event.kind == "lane" and event.source in turns):
        mine = turns[event.source]
        if mine and mine[-1][1] is None:
            mine[-1][1] = event.at
        if event.text.startswith("starts"):
            mine.append([event.at, None])
    for lane in lanes:
        mine = lane["turns"] = turns[lane["id"]]
        # Not every conversation is announced, but its model calls are always recorded.
        if not mine and "started" in lane:
            mine.append([lane["started"], None])
        if mine and mine[-1][1] is None and lane["state"] != "running":
            mine[-1][1] = max(mine[-1][0] or 0, lane.get("started", 0) + lane.get("wall_seconds", 0))
    return lanes
