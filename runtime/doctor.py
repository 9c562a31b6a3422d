"""Checking that this machine can run the factory."""

import asyncio
import shutil
from collections.abc import Callable
from typing import NamedTuple

from domain.errors import BadInput, Fault, Outage
from domain.settings import OPENAI_URL
from runtime import settings
from runtime.archive import Archive
from runtime.embedded import uses_own_server
from workspace import sandbox
from workspace.git import git, line
from workspace.home import Home
from workspace.programs import TEMPORAL, program


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str
    needed: bool
    """False for what only some runs need."""


def examine(home: Home, overrides: settings.Overrides) -> list[Check]:
    def ledger() -> str:
        return f"{len(Archive(home).runs(archived=True))} runs; the home is {home.path}"

    def confinement() -> str:
        if not overrides.apply(settings.load(home)).sandbox:
            return "switched off"
        sandbox.probe()
        return "a command can reach neither your files nor the network"

    def temporal() -> str:
        if not uses_own_server():
            return f"embedded, from {program('temporal', TEMPORAL)}"
        from runtime.connection import connect

        return f"connected to {asyncio.run(connect(home)).service_client.config.target_host}"

    def model() -> str:
        endpoint = overrides.apply(settings.load(home)).endpoint
        if not (endpoint.model or endpoint.models):
            raise BadInput("None is set, so only --demo works; pass --model NAME or set CODE_FACTORY_MODEL.")
        key = settings.key_for(endpoint.base_url)
        if not key and endpoint.base_url == OPENAI_URL:
            raise BadInput("OpenAI's endpoint needs a key; set OPENAI_API_KEY.")
        return f"{endpoint.model} at {endpoint.base_url}, {'with' if key else 'without'} a key (not called)"

    def optional(name: str, purpose: str) -> Check:
        return Check(name, bool(path := shutil.which(name)), path or f"not installed; needed for {purpose}", False)

    return [
        _check("git", lambda: line(git("--version"))),
        _check("ledger", ledger),
        _check("sandbox", confinement),
        _check("temporal", temporal),
        _check("model", model, needed=False),
        *(optional(*pair) for pair in (("npm", "Node"), ("go", "Go"), ("cargo", "Rust"), ("gh", "pull requests"))),
    ]


def _check(name: str, look: Callable[[], str], needed: bool = True) -> Check:
    try:
        return Check(name, True, look(), needed)
    except (BadInput, Fault, Outage, OSError) as error:
        return Check(name, False, str(error), needed)
