"""Reading runs. It needs the ledger alone: no server and no worker."""

from functools import cached_property

from domain.dynamic import Report
from domain.errors import BadInput
from domain.evidence import Verdict
from domain.jobs import Delivery, Wait
from domain.lessons import proposal
from domain.plan import Plan
from domain.views import Json, interrupted, run_json
from ledger import spend, transcripts
from ledger.runs import Book, Ledger
from ledger.shelf import shelves_with_lessons
from runtime import settings
from runtime.embedded import Embedded, uses_own_server, whereabouts
from workspace.home import Home
from workspace.merge import assemble
from workspace.store import Store


class Archive:
    def __init__(self, home: Home) -> None:
        self.home, self.settings = home, settings.load(home)

    @cached_property
    def ledger(self) -> Ledger:
        self.home.create()
        return Ledger(settings.ledger_url(self.home, self.settings))

    def store(self, run: str) -> Store:
        return Store(self.home.store(run), self.settings.git_remote, run)

    def runs(self, archived: bool = False) -> list[Json]:
        """Newest first."""
        temporal = whereabouts(self.home)
        return [
            run_json(row.outline, row.status) | {"temporal": temporal, "created": row.created, "archived": row.archived}
            for row in self.ledger.listing(archived=archived)
        ]

    def describe(self, book: Book) -> Json:
        row = self.ledger.listing(book.run)[0]
        view: Json = run_json(row.outline, row.status) | {"temporal": whereabouts(self.home), "created": row.created}
        view |= {
            "archived": row.archived,
            "spend": spend.total(book).model_dump(),
            "budget": book.plan().options.budget.model_dump(),
        }
        if wait := row.status["waiting"]:
            view["waiting"]["findings"] = [str(finding) for finding in book.findings(wait["findings"])]
        if view["state"] == "delivered" and (
            delivery := book.recall("handed-over", Delivery) or book.recall("delivery", Delivery)
        ):
            view["summary"] = delivery.summary
        if (verdict := book.recall(f"verdict/{view['stages'][-1]['id']}", Verdict)) and verdict.items:
            view["definition_of_done"] = [item.model_dump() for item in verdict.items]
        if view["template"] == "dynamic" and (report := book.recall("report", Report)):
            view["report"] = report.markdown()
        return view | ({"stages": interrupted(view["stages"])} if self.lacks_worker() else {})

    def lacks_worker(self) -> bool:
        return not uses_own_server() and not Embedded(self.home).is_up("worker")

    def lanes(self, book: Book) -> list[Json]:
        """Every conversation of a run, those at the review desk too, with what it has cost."""
        spent = {
            (row["stage"], row["lane"]): row
            for row in spend.usage(self.ledger, book.run, "stage", "lane", "role", "model")
        }
        totals = {(row["stage"], row["lane"]): row for row in spend.usage(self.ledger, book.run, "stage", "lane")}
        spans, found = spend.spans(book), dict[tuple[str, str], Json]()
        stages = [stage.model_dump() for stage in book.status().stages]
        for stage in interrupted(stages) if self.lacks_worker() else stages:
            found |= {(stage["id"], lane.pop("id")): lane for lane in stage["lanes"]}
        for key, row in spent.items():
            facts = {name: totals[key][name] for name in ("calls", "input", "cached", "output", "cost")}
            found[key] = {"role": row["role"], "state": "done"} | found.get(key, {}) | facts | {"model": row["model"]}
        return [{"id": "/".join(key), "stage": key[0], **facts, **spans.get(key, {})} for key, facts in found.items()]

    def transcript(self, book: Book, lane: str) -> list[Json]:
        """A lane's messages. `lane` is `stage/name`."""
        if not (entries := transcripts.read(book, lane)):
            raise BadInput(f"The lane '{lane}' has no transcript; `status {book.run} --lanes` lists the lanes.")
        return [{"round": entry.round, **entry.message.model_dump(exclude={"raw"})} for entry in entries]

    def lessons(self, repo: str | None = None) -> Json:
        shelves = [shelf for shelf in shelves_with_lessons(self.ledger.database) if repo in (None, shelf.repository)]
        known = [(shelf.repository, lesson) for shelf in shelves for lesson in shelf.lessons()]
        return {
            "lessons": [{"repo": path, "count": len(each.seen), **each.model_dump()} for path, each in known],
            "proposals": [{"repo": path, **made.model_dump()} for path, each in known if (made := proposal(each))],
        }

    def work_so_far(self, book: Book) -> str:
        return assemble(self.store(book.run), book.status().content)

    def documents(self, book: Book, plan: Plan, wait: Wait) -> dict[str, str]:
        """What an approval is about."""
        if wait.kind != "approval":
            return {}
        store, commit = self.store(book.run), self.work_so_far(book)
        names = [lane.document for lane in plan.template.stage(wait.stage).lanes if lane.document]
        return {name: store.text(commit, plan.project.document(name)) for name in names}
