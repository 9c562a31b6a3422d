"""A client for the user's Temporal server, or else for the embedded one."""

import asyncio
import logging
from dataclasses import replace
from functools import cache, partial

from temporalio.client import Client
from temporalio.contrib.pydantic import pydantic_data_converter
from temporalio.envconfig import ClientConfig
from temporalio.runtime import LogForwardingConfig, LoggingConfig, Runtime, TelemetryConfig

from domain.base import headline
from domain.errors import Fault
from runtime.embedded import Embedded, uses_own_server
from workspace.home import Home

_TRIES = 40


@cache
def _runtime() -> Runtime:
    """Left alone, the SDK's core prints its warnings to standard output, and blocks where nobody reads that."""
    logs = replace(LoggingConfig.default, forwarding=LogForwardingConfig(logging.getLogger("temporal")))
    return Runtime(telemetry=TelemetryConfig(logging=logs))


async def connect(home: Home) -> Client:
    reach = partial(Client.connect, data_converter=pydantic_data_converter, runtime=_runtime())
    if uses_own_server():
        try:
            return await reach(**ClientConfig.load_client_connect_config())
        except (RuntimeError, ValueError, TypeError) as error:
            raise Fault(f"Temporal cannot be reached ({headline(str(error), 120)}); check TEMPORAL_ADDRESS.") from None
    embedded = Embedded(home)
    for _ in range(_TRIES):
        try:
            return await reach(await asyncio.to_thread(embedded.address))
        except RuntimeError:
            await asyncio.sleep(0.1)  # It has its port, and is not serving yet.
    raise Fault(f"The embedded Temporal server does not answer; its log is {embedded.folder / 'server.log'}.")
