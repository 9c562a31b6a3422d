"""A worker's life: what it is given, and what it looks after while it runs."""

import asyncio
import os
import signal
import time
from contextlib import suppress
from datetime import timedelta
from typing import IO

import structlog
from google.protobuf.duration_pb2 import Duration
from temporalio.api.namespace.v1 import NamespaceConfig
from temporalio.api.workflowservice.v1 import UpdateNamespaceRequest
from temporalio.client import Client, WorkflowExecutionStatus
from temporalio.service import RPCError, RPCStatusCode

from activities.registry import Activities
from activities.site import Site
from domain.errors import BadInput, Fault, Outage
from domain.status import ACTIVE
from ledger.runs import Ledger
from runtime import keyring, logs, settings
from runtime.embedded import HOST, Embedded, uses_own_server
from workspace.bench import sweep
from workspace.home import Home
from workspace.locks import acquire

_RETENTION = timedelta(days=3650)
_TICK_SECONDS = 0.5
_IDLE_SECONDS = 2
_RECONCILE_SECONDS = 5
_STARTING_SECONDS = 120
"""A run is in the ledger a moment before it is in Temporal."""
log = structlog.get_logger()


class Service:
    def __init__(self, background: bool) -> None:
        """A background worker was started by a command, which took the home's lock for it. It ends when idle."""
        self._background, self._home = background, Home.from_environment()
        self._home.create()
        logs.configure(self._home)
        self._embedded = Embedded(self._home)
        self._lock = None if background else acquire(self._embedded.lock("worker"), wait=False)
        if self._lock:
            self._embedded.lock("worker").write_text(str(os.getpid()))
        elif not background and not uses_own_server():
            raise BadInput("This home has a worker already; run `shutdown` first, or set TEMPORAL_ADDRESS.")
        loaded = settings.load(self._home)
        pipe = keyring.open_pipe(self._home) if background or self._lock else None
        self._keys = keyring.Keyring(pipe, settings.key_for(loaded.endpoint.base_url), loaded.endpoint.base_url)
        self.site = Site(self._home, Ledger(settings.ledger_url(self._home, loaded)), loaded, self._keys.key_for)
        self.activities = Activities(self.site)
        self._closing: IO[str] | None = None
        self._server: int | None = None

    async def attend(self, client: Client) -> None:
        """Returns when the worker should end."""
        log.info("worker_started", task_queue=self.site.ledger.task_queue)
        stop = asyncio.Event()
        for sign in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(sign, stop.set)
        chores = asyncio.create_task(self._chores(client))
        wanted = time.monotonic()
        while not stop.is_set() and self._home.path.exists():
            self._keys.collect()
            with suppress(Outage, Fault, OSError):
                if not uses_own_server() and not await asyncio.to_thread(self._keep_server, client):
                    break
                if not self._background or await asyncio.to_thread(self._is_wanted):
                    wanted = time.monotonic()
                elif time.monotonic() - wanted > _IDLE_SECONDS and self._close_down():
                    break
            await asyncio.sleep(_TICK_SECONDS)
        chores.cancel()

    def leave(self) -> None:
        """A background worker takes the embedded server with it, unless a run still needs that."""
        if self._closing:
            self._embedded.stop("server")
        elif not self._home.path.exists() and self._server:
            with suppress(ProcessLookupError):  # The home was deleted, and its locks with it.
                os.kill(self._server, signal.SIGTERM)

    def _keep_server(self, client: Client) -> bool:
        """False where the server came back on another port, so that this worker is of no more use."""
        if not self._embedded.is_up("server"):
            log.warning("server_restarted")
            self._embedded.launch(worker=False)
        self._server = self._embedded.process_id("server")
        return client.service_client.config.target_host == f"{HOST}:{self._embedded.ports()[0]}"

    def _is_wanted(self) -> bool:
        return bool(self.activities.attempts.busy or self.site.ledger.in_state(ACTIVE))

    def _close_down(self) -> bool:
        # Held until this process ends, so that a new command waits and then starts afresh.
        self._closing = acquire(self._embedded.lock("clients"), wait=False)
        if self._closing and self._is_wanted():
            self._closing.close()
            self._closing = None
        return bool(self._closing)

    async def _chores(self, client: Client) -> None:
        await asyncio.to_thread(sweep, self._home)
        retention_lifted = uses_own_server()
        while True:
            with suppress(RPCError, Outage, Fault, BadInput):
                if not retention_lifted:
                    config = NamespaceConfig(
                        workflow_execution_retention_ttl=Duration(seconds=int(_RETENTION.total_seconds()))
                    )
                    await client.workflow_service.update_namespace(
                        UpdateNamespaceRequest(namespace=client.namespace, config=config)
                    )
                    retention_lifted = True
                for run in await asyncio.to_thread(self.site.ledger.in_state, (*ACTIVE, "paused")):
                    await self._reconcile(client, run)
            await asyncio.sleep(_RECONCILE_SECONDS)

    async def _reconcile(self, client: Client, run: str) -> None:
        """A workflow that is terminated from outside cannot tell the ledger so."""
        book = self.site.ledger.book(run)
        try:
            state = (await client.get_workflow_handle(run).describe()).status
            if state in (WorkflowExecutionStatus.RUNNING, WorkflowExecutionStatus.CONTINUED_AS_NEW):
                return
            reason = "Its workflow was ended in Temporal."
        except RPCError as error:
            young = time.time() - self.site.ledger.listing(run)[0].created < _STARTING_SECONDS
            if error.status != RPCStatusCode.NOT_FOUND or young or book.has_begun():
                return
            reason = "Its starter was killed before it began."
        await asyncio.to_thread(lambda: book.publish(book.status().cancelled(reason)))
