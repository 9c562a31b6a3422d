"""A client for the user's Temporal server, or else for the embedded one."""

import asyncio

from temporalio.client import Client
from temporalio.contrib.pydantic import pydantic_data_converter
from temporalio.envconfig import ClientConfig

from domain.base import headline
from domain.errors import Fault
from runtime.embedded import Embedded, uses_own_server
from workspace.home import Home

_TRIES = 40


async def connect(home: Home) -> Client:
    if uses_own_server():
        try:
            return await Client.connect(
                **ClientConfig.load_client_connect_config(), data_converter=pydantic_data_converter
            )
        except (RuntimeError, ValueError, TypeError) as error:
            raise Fault(f"Temporal cannot be reached ({headline(str(error), 120)}); check TEMPORAL_ADDRESS.") from None
    embedded = Embedded(home)
    for _ in range(_TRIES):
        try:
            return await Client.connect(
                await asyncio.to_thread(embedded.address), data_converter=pydantic_data_converter
            )
        except RuntimeError:
            await asyncio.sleep(0.1)  # It has its port, and is not serving yet.
    raise Fault(f"The embedded Temporal server does not answer; its log is {embedded.folder / 'server.log'}.")
