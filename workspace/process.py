"""Running one command to its end, whatever it does."""

import os
import selectors
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from domain.errors import Interrupted

MAX_OUTPUT_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Outcome:
    code: int
    output: str
    ended: str = ""
    """Why the engine ended the command, if it did."""

    @property
    def ok(self) -> bool:
        return self.code == 0 and not self.ended

    @property
    def status(self) -> str:
        return f"ended, with its children: {self.ended}" if self.ended else f"exit status {self.code}"


def run(
    argv: Sequence[str | Path], cwd: Path, env: Mapping[str, str], seconds: float, stop: Event | None = None
) -> Outcome:
    # A session of its own has no terminal to prompt on, and one signal reaches all of its children.
    process = subprocess.Popen(
        argv,
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    output, ended, deadline = bytearray(), "", time.monotonic() + seconds
    assert process.stdout
    with process, selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ)
        try:
            while not ended:
                exited = process.poll() is not None
                if selector.select(0 if exited else 0.05):
                    chunk = os.read(process.stdout.fileno(), 65536)
                    output += chunk
                    if not chunk:
                        with suppress(subprocess.TimeoutExpired):
                            process.wait(0.05)
                            break
                elif exited:
                    break
                if stop and stop.is_set():
                    raise Interrupted
                if time.monotonic() > deadline:
                    ended = f"it was still running after {seconds:g} s"
                elif len(output) > MAX_OUTPUT_BYTES:
                    ended = f"it printed over {MAX_OUTPUT_BYTES // 2**20} MiB"
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
    return Outcome(process.returncode, output.decode(errors="replace").replace("\0", ""), ended)
