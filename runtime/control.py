"""The control API: everything that starts or moves a run, for every interface."""

import asyncio
import socket
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import IO, TYPE_CHECKING

from pydantic import ValidationError

from domain import stacks
from domain.base import clean, headline
from domain.board import Board
from domain.documents import pins_security
from domain.errors import BadInput, Fault, explain
from domain.jobs import AUTO_APPROVAL, Answered, Content, Decision, Resumption
from domain.plan import Approval, Plan, Request
from domain.settings import seal
from domain.status import ENDED, Status
from domain.views import outline
from ledger.runs import Book
from runtime import keyring, planning, settings
from runtime.archive import Archive
from runtime.embedded import Embedded, heartbeat_seconds, uses_own_server
from runtime.settings import Overrides
from workspace import sandbox, target
from workspace.home import Home
from workspace.working_copy import WorkingCopy

if TYPE_CHECKING:
    from temporalio.client import Client

_PATIENCE_SECONDS = 30


class Control(Archive):
    def __init__(self, home: Home) -> None:
        super().__init__(home)
        self.embedded = Embedded(home)
        self._lease: IO[str] | None = None
        self._client: Client | None = None

    def keep_up(self) -> None:
        """See that the embedded server and a worker are running, and that the worker has this process's key."""
        if not uses_own_server():
            self.home.create()
            self._lease = self._lease or self.embedded.lease()
            self.embedded.launch()
        keyring.offer(self.home)

    def close(self) -> None:
        if self._lease:
            self._lease.close()
        self._lease = None

    def start(self, plan: Plan, approved: Approval) -> Book:
        if plan.blockers:
            raise BadInput(plan.blockers[0])
        if plan.options.sandbox and not uses_own_server():
            sandbox.probe()
        self.keep_up()
        if uses_own_server():
            self._temporal(lambda client: asyncio.sleep(0))  # An unreachable server must leave no run behind.
        book, board = self._enter(plan, approved)
        try:
            self._begin(book, board)
            if approved == "none":
                self._await(book, lambda now: now.state != "running")
        except KeyboardInterrupt:
            self._begin(book, board)  # It may or may not have begun, and must not go on unwatched.
            self.pause(book)
        return book

    def _enter(self, plan: Plan, approved: Approval) -> tuple[Book, Board]:
        """Make the run's first commit, and its page in the ledger."""
        project, store = plan.project, self.store(plan.run)
        if project.fresh_folder and not plan.template.is_dynamic:
            Path(project.path).mkdir(parents=True, exist_ok=True)
        if base := project.head:
            if self.settings.git_remote and target.Target(Path(project.path)).is_shallow():
                raise BadInput("A shared git remote needs the target's whole history; run `git fetch --unshallow`.")
            store.take(Path(project.path), base, trusted=True)
        skeleton = {} if project.existing else stacks.skeleton(project)
        files = {
            path: store.write(text.encode())
            for path, text in skeleton.items()
            if not (base and path in store.files(base))
        }
        if files or not base:
            base = store.commit(store.edit(base, files), base, f"Start {project.name}")
        plan = plan.model_copy(update={"base": store.share(base)})
        board = Board(
            run=plan.run,
            template=plan.template,
            head=base,
            security=plan.security,
            survey=project.existing,
            heartbeat_seconds=heartbeat_seconds(),
            parallel=plan.options.parallel,
            plan_approved=approved != "none",
            auto_approve=approved == "all",
            decisions={
                "none": [],
                "plan": [Answered(wait="plan", kind="plan", decision="approve")],
                "all": [AUTO_APPROVAL],
            }[approved],
        )
        book = self.ledger.book(plan.run)
        book.remember("board", board)
        book.open(
            plan,
            outline(plan),
            Status(run=plan.run, state="running", security=plan.security, content=Content(head=base)),
        )
        return book, board

    def _begin(self, book: Book, board: Board) -> None:
        from temporalio.common import WorkflowIDReusePolicy
        from temporalio.exceptions import WorkflowAlreadyStartedError

        with suppress(WorkflowAlreadyStartedError):
            self._temporal(
                lambda client: client.start_workflow(
                    board.template.name,
                    board,
                    id=book.run,
                    task_queue=self.ledger.task_queue,
                    id_reuse_policy=WorkflowIDReusePolicy.REJECT_DUPLICATE,
                    static_summary=book.run,
                    task_timeout=timedelta(seconds=4),  # How long a worker killed in mid-decision holds the run up.
                )
            )

    def decide(
        self, book: Book, decision: str, note: str | None = None, rounds: int | None = None, wait: str = ""
    ) -> None:
        """Answer the wait named, or else the one that the run is at."""
        if decision == "reject" and not (note or "").strip():
            raise BadInput("The note is empty; say what should change.")
        status = self._open(book)
        if not status.waiting:
            raise BadInput(f"The run is {status.state} and waits for no decision; `watch {book.run}` follows it.")
        try:
            answer = Decision.model_validate(
                {
                    "wait": wait or status.waiting.id,
                    "decision": decision,
                    "note": note and clean(note),
                    "rounds": rounds,
                }
            )
        except ValidationError as error:
            raise BadInput(f"The decision cannot be sent: {explain(error)}.") from None
        self._signal(book, "decide", answer)
        self._await(book, lambda now: not now.waiting or now.waiting.id != answer.wait)

    def replan(self, book: Book, request: Request) -> None:
        old, status = book.plan(), self._open(book)
        if status.state != "staged":
            raise BadInput("The plan is approved and frozen; `tell` gives the lanes guidance.")
        order = planning.Order(
            Path(old.project.path), old.options, old.dollar_cap_given, old.recording, old.record_to, old.push, old.run
        )
        plan = planning.make_plan(self.home, request, order).model_copy(update={"key_seal": old.key_seal})
        if blockers := [blocker for blocker in plan.blockers if "OPENAI_API_KEY" not in blocker]:
            raise BadInput(blockers[0])
        self.keep_up()
        self._signal(book, "replan", self._enter(plan.model_copy(update={"blockers": []}), "none")[1])
        self._await(book, lambda now: bool(now.waiting))

    def tell(self, book: Book, text: str) -> None:
        self._open(book)
        if not text.strip() or len(text) > 20_000:
            raise BadInput("Guidance must be between 1 and 20,000 characters.")
        book.announce("tell", "you", text.strip())

    def pause(self, book: Book) -> None:
        if self._open(book).state == "running":
            self._signal(book, "pause")
            self._await(book, lambda now: now.state != "running")

    def resume(self, book: Book, overrides: Overrides, edits: Path | None = None, yes: bool = False) -> None:
        if book.status().state == "delivered":
            return
        status, plan = self._open(book), book.plan()
        wait = status.waiting
        plan = self._revised(plan, overrides, bad_key=bool(wait and wait.kind == "key"))
        commit = self._take_edits(book, status, edits) if edits else ""
        if commit:
            plan = self._reconfigured(plan, commit)
        book.revise(plan, self.ledger.listing(book.run)[0].outline | {"commands": plan.project.all_commands()})
        self.keep_up()
        if not book.has_begun() and (board := book.recall("board", Board)):
            self._begin(book, board)
        if edits:
            self._signal(book, "take_edits", commit, self._edits_pin(plan, commit))
            target.mark_exported(edits, book.run, commit)
        self._signal(book, "resume", Resumption(parallel=plan.options.parallel, auto_approve=yes))
        # Resuming retries what a fault held up. It answers no escalation.
        retry = wait and (
            wait.kind in ("environment", "endpoint", "key", "budget") or (yes and wait.kind in ("plan", "approval"))
        )
        if wait and retry and not commit:
            self._signal(book, "decide", Decision(wait=wait.id, decision="approve"))
        if commit or retry or status.state == "paused":
            self._await(book, lambda now: now.state != "paused" and (not wait or now.waiting != wait))

    def _revised(self, plan: Plan, overrides: Overrides, bad_key: bool) -> Plan:
        # What has a flag stays as the run had it. What has none can only be changed in the settings.
        kept = plan.options.endpoint.model_dump(include={"base_url", "model", "models"})
        current = {name: getattr(self.settings, name) for name in ("steps", "limits", "language", "dynamic")}
        current["endpoint"] = self.settings.endpoint.model_copy(update=kept)
        options = overrides.apply(plan.options.model_copy(update=current))
        base_url, update = options.endpoint.base_url, dict[str, object](options=options)
        update["dollar_cap_given"] = plan.dollar_cap_given or overrides.budget is not None
        # A key is bound anew only where the user names it with this endpoint, or was asked for a better one.
        named = overrides.base_url or (self.settings.endpoint.base_url == base_url and not plan.recording)
        if (key := settings.key_for(base_url)) and (named or bad_key):
            update["key_seal"] = seal(key, base_url)
        elif base_url != plan.options.endpoint.base_url:
            update["key_seal"] = ""
        plan = plan.model_copy(update=update | ({"recording": ""} if overrides.base_url else {}))
        if blockers := planning.model_blockers(plan):
            raise BadInput(blockers[0])
        return plan

    def _take_edits(self, book: Book, status: Status, folder: Path) -> str:
        states = {stage.state for stage in status.stages}
        if status.state not in ("waiting", "paused"):
            raise BadInput("Edits are taken while the run waits or is paused; `pause` it first.")
        if states <= {"pending"} and not any(lane.state != "pending" for s in status.stages for lane in s.lanes):
            raise BadInput("No work has begun; commit your edits in the target, and start a new run.")
        if states == {"passed"}:
            raise BadInput("Every gate has passed; resume without --from, and edit the delivered branch.")
        store, base = self.store(book.run), target.exported_from(folder, book.run)
        with tempfile.TemporaryDirectory() as scratch:
            copy = WorkingCopy(store, folder.resolve(), Path(scratch, "index"), book.plan().project.patterns("litter"))
            copy.git("read-tree", base)
            copy.keep([path for path in copy.touched() if not path.endswith("/")])
            tree = copy.tree()
        if not store.changes(base, tree):
            raise BadInput(f"Nothing has changed in {folder}; edit it first, or resume without --from.")
        return store.share(store.commit(tree, base, "Edits by hand\n\nFactory-Lane: human\n", "human"))

    def _edits_pin(self, plan: Plan, commit: str) -> bool:
        """A document is checked for the security pin whoever wrote it."""
        store, lanes = self.store(plan.run), [lane for stage in plan.template.stages for lane in stage.lanes]
        paths = [plan.project.document(lane.document) for lane in lanes if lane.document and lane.may_pin]
        return plan.template.may_build and any(pins_security(store.text(commit, path)) for path in paths)

    def _reconfigured(self, plan: Plan, commit: str) -> Plan:
        """Only a human changes the frozen commands, by editing the project's settings."""
        store = self.store(plan.run)
        content = store.read_many(commit, [stacks.SETTINGS_FILE]).get(stacks.SETTINGS_FILE)
        return plan.model_copy(update={"project": stacks.configure(plan.project, content)}) if content else plan

    def cancel(self, book: Book) -> None:
        self._open(book)
        self.keep_up()
        if not book.has_begun() and (board := book.recall("board", Board)):
            self._begin(book, board)
        self._temporal(lambda client: client.get_workflow_handle(book.run).cancel())
        self._await(book, lambda now: now.state in ENDED)

    def delete(self, book: Book, destroy: bool) -> None:
        if book.status().state not in ENDED:
            raise BadInput(f"The run has not ended; `cancel {book.run}` first.")
        if not destroy:
            return book.archive()
        from temporalio.api.common.v1 import WorkflowExecution
        from temporalio.api.workflowservice.v1 import DeleteWorkflowExecutionRequest

        self.keep_up()
        which = WorkflowExecution(workflow_id=book.run)
        with suppress(BadInput):
            self._temporal(
                lambda client: client.workflow_service.delete_workflow_execution(
                    DeleteWorkflowExecutionRequest(namespace=client.namespace, workflow_execution=which), retry=True
                )
            )
        self.store(book.run).destroy()
        return book.destroy()

    def collect(self, book: Book) -> None:
        """Where the workers are on other machines, write the branch and the recording from here."""
        if self.settings.git_remote and (plan := book.plan()).host == socket.gethostname():
            from activities.delivery import hand_over, save_recording

            save_recording(plan, book)
            if book.status().state == "delivered":
                hand_over(plan, book, self.store(book.run))

    def shutdown(self) -> list[str]:
        """Stop the embedded server and its worker. Returns the runs that were paused for it."""
        if uses_own_server() or not (self.embedded.is_up("server") or self.embedded.is_up("worker")):
            return []
        running = self.ledger.in_state(["running"])
        for run in running:
            with suppress(BadInput, Fault):
                self.pause(self.ledger.book(run))
        self.embedded.stop("worker")
        self.embedded.stop("server")
        return running

    def _open(self, book: Book) -> Status:
        if (status := book.status()).state in ENDED:
            raise BadInput(f"The run has ended ({status.state}); start a new one.")
        return status

    def _signal(self, book: Book, name: str, *arguments: object) -> None:
        self.keep_up()
        self._temporal(lambda client: client.get_workflow_handle(book.run).signal(name, args=arguments))

    def _await(self, book: Book, happened: Callable[[Status], bool]) -> None:
        """Wait until a worker has acted on a signal. With none up, the signal keeps, and so this gives up quietly."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not happened(book.status()) and time.monotonic() < deadline:
            time.sleep(0.03)

    def _temporal(self, act: Callable[["Client"], Awaitable[object]]) -> None:
        from temporalio.service import RPCError, RPCStatusCode  # Slow to import, and many commands never need it.

        from runtime.connection import connect

        async def call() -> None:
            for tries_left in (2, 1, 0):
                self._client = self._client or await connect(self.home)
                try:
                    await act(self._client)
                    return
                except RPCError as error:
                    if error.status == RPCStatusCode.NOT_FOUND:
                        raise BadInput(
                            f"Temporal has no such open run ({headline(error.message)}); check TEMPORAL_*."
                        ) from None
                    if not tries_left:
                        raise Fault(
                            f"Temporal did not take the request ({headline(error.message)}); try again."
                        ) from None
                    self._client = None

        asyncio.run(call())
