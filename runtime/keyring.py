"""Keys reach a worker through a named pipe in the home, and so are never on disk."""

import os
import threading
import time
from contextlib import suppress

from domain.errors import Fault
from domain.plan import Plan
from domain.settings import seal
from workspace.home import Home

_PATIENCE_SECONDS = 3
"""A command that follows a run offers its key every second."""


def open_pipe(home: Home) -> int:
    """The pipe holds what is written to it for as long as someone has it open like this."""
    with suppress(FileExistsError):
        os.mkfifo(home.path / "keys.pipe", 0o600)
    return os.open(home.path / "keys.pipe", os.O_RDWR | os.O_NONBLOCK)


def offer(home: Home) -> None:
    """Hand this process's key to the home's worker, if there is one."""
    if key := os.environ.get("OPENAI_API_KEY", "").strip():
        with (
            suppress(OSError),
            os.fdopen(os.open(home.path / "keys.pipe", os.O_WRONLY | os.O_NONBLOCK), "wb", 0) as pipe,
        ):
            pipe.write(f"{key}\n".encode())


class Keyring:
    def __init__(self, pipe: int | None, own_key: str, own_url: str) -> None:
        self._pipe, self._own_key, self._own_url = pipe, own_key, own_url
        self._keys, self._lock = {own_key}, threading.Lock()

    def collect(self) -> list[str]:
        with self._lock:
            if self._pipe is not None:
                with suppress(BlockingIOError):
                    self._keys.update(os.read(self._pipe, 2**20).decode().splitlines())
            return list(self._keys)

    def key_for(self, plan: Plan) -> str:
        """The key that the run's starter named with its endpoint, or the worker's own if that is for the same one."""
        base_url, deadline = plan.options.endpoint.base_url, time.monotonic() + _PATIENCE_SECONDS
        own = self._own_key if base_url == self._own_url and not plan.recording else ""
        while plan.key_seal:
            if key := next((key for key in self.collect() if seal(key, base_url) == plan.key_seal), own):
                return key
            if time.monotonic() > deadline:
                raise Fault(f"The worker has no key for {base_url}; set OPENAI_API_KEY and `resume {plan.run}`.", "key")
            time.sleep(0.1)
        return own
