"""The embedded Temporal server and its worker. Each holds a file lock for as long as it lives."""

import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

from domain.errors import Fault
from runtime import keyring
from workspace.home import Home
from workspace.locks import acquire, is_held, locked
from workspace.programs import TEMPORAL, program

Process = Literal["server", "worker"]
HOST = "127.0.0.1"
_PORTS = range(17_233, 32_000)
"""Below the range from which the kernel picks, so that a remembered port is still free after a restart."""
_WORKER = Path(__file__).resolve().parent.parent / "worker.py"
# As shipped, the server polls its own queues slowly enough to add 100 ms to every activity.
_TUNING = ["history.transferProcessorMaxPollRPS=2000", "history.timerProcessorMaxPollRPS=2000"]
# It also lets timers fire a second late, which would add two seconds to every recovery from a crash.
_TUNING += ['history.timerProcessorMaxTimeShift="20ms"']
# The worker that schedules an activity may take it at once, without a trip through the server's queues.
_TUNING += ["system.enableActivityEagerExecution=true"]
# One worker needs no partitions, and a task in one that it is not polling would wait to be forwarded.
_TUNING += ["matching.numTaskqueueReadPartitions=1", "matching.numTaskqueueWritePartitions=1"]


@dataclass(frozen=True)
class Embedded:
    home: Home

    @property
    def folder(self) -> Path:
        return self.home.path / "temporal"

    def lock(self, name: Process | Literal["launch", "clients"]) -> Path:
        return self.folder / f"{name}.lock"

    def ports(self) -> list[int]:
        """For gRPC and the Web UI. Empty before the first start."""
        with suppress(OSError, ValueError):
            return list(json.loads((self.folder / "ports.json").read_text()))
        return []

    def is_up(self, name: Process) -> bool:
        return self.lock(name).exists() and is_held(self.lock(name))

    def process_id(self, name: Process) -> int | None:
        text = self.lock(name).read_text().strip() if self.is_up(name) else ""
        return int(text) if text else None

    def lease(self) -> IO[str]:
        """While this file is open, the worker does not end for being idle."""
        file = acquire(self.lock("clients"), shared=True)
        assert file
        return file

    def launch(self, worker: bool = True, server: bool = True) -> None:
        """Start what is not running, without waiting for it."""
        self.home.create()
        with locked(self.lock("launch")):
            if server and not self.is_up("server"):
                self._launch_server()
            if worker and not self.is_up("worker"):
                pipe = keyring.open_pipe(self.home)
                self._spawn(
                    "worker",
                    [sys.executable, _WORKER, "--background"],
                    {"CODE_FACTORY_HOME": str(self.home.path)},
                    pipe,
                )
                os.close(pipe)

    def address(self) -> str:
        """Waits until the server accepts connections."""
        deadline, launches = time.monotonic() + 60, 0
        while time.monotonic() < deadline and launches < 4:
            if not self.is_up("server"):
                self.launch(worker=False)
                launches += 1
            with suppress(OSError, IndexError), socket.create_connection((HOST, port := self.ports()[0]), 1):
                (self.folder / "initialised").touch()
                return f"{HOST}:{port}"
            time.sleep(0.02)
        raise Fault(f"The embedded Temporal server does not start; its log is {self.folder / 'server.log'}.")

    def stop(self, name: Process) -> None:
        for sign, patience in ((signal.SIGTERM, 5), (signal.SIGKILL, 10)):
            deadline = time.monotonic() + patience
            if process_id := self.process_id(name):
                with suppress(ProcessLookupError):
                    os.kill(process_id, sign)
            while self.is_up(name) and time.monotonic() < deadline:
                time.sleep(0.02)

    def _launch_server(self) -> None:
        if not (self.folder / "initialised").exists():
            # The server makes its tables only where there is no file, so one that a kill left half made must go.
            for file in self.folder.glob("temporal.db*"):
                file.unlink()
        ports, deadline = self.ports(), time.monotonic() + 2
        # A killed server may give up its lock before its ports, and on other ports it would lose its worker.
        while not all(map(_is_free, ports)) and time.monotonic() < deadline:
            time.sleep(0.02)
        while len(set(ports)) != 2 or not all(map(_is_free, ports)):
            ports = random.SystemRandom().sample(_PORTS, 2)
        (self.folder / "ports.json").write_text(json.dumps(ports))
        argv: list[str | Path] = [program("temporal", TEMPORAL), "server", "start-dev", "--ip", HOST]
        argv += ["--port", str(ports[0]), "--ui-port", str(ports[1]), "--db-filename", self.folder / "temporal.db"]
        argv += ["--sqlite-pragma", "journal_mode=WAL", "--sqlite-pragma", "synchronous=NORMAL", "--log-level", "error"]
        self._spawn("server", [*argv, *(word for value in _TUNING for word in ("--dynamic-config-value", value))], {})

    def _spawn(self, name: Process, argv: Sequence[str | Path], env: Mapping[str, str], *files: int) -> None:
        # These processes serve every run of the home, so they inherit no run's key or model.
        personal = ("OPENAI_", "TEMPORAL_", "CODE_FACTORY_MODEL")
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(personal)}
        lock = acquire(self.lock(name))
        assert lock
        with lock, (self.folder / f"{name}.log").open("w") as log:
            lock.truncate(0)
            # The shell writes the process id, so that it is there even if this process is killed right now.
            subprocess.Popen(
                ["/bin/sh", "-c", 'echo $$ >"$0"; exec "$@"', self.lock(name), *argv],
                cwd=self.folder,
                env={**inherited, **env},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[lock.fileno(), *files],
                start_new_session=True,
            )


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server((HOST, port)):
        return True
    return False


def uses_own_server() -> bool:
    return any(os.environ.get(f"TEMPORAL_{name}") for name in ("ADDRESS", "PROFILE", "CONFIG_FILE"))


def heartbeat_seconds() -> float:
    """Over a network, a hiccup must not move a lane to another worker, and Temporal Cloud bills each heartbeat."""
    near = os.environ.get("TEMPORAL_ADDRESS", "").startswith(("127.", "localhost", "[::1]"))
    return 2.5 if near or not uses_own_server() else 30


def whereabouts(home: Home) -> dict[str, str | None]:
    """Where the server is, for a run's JSON."""
    if uses_own_server():
        address, namespace = os.environ.get("TEMPORAL_ADDRESS"), os.environ.get("TEMPORAL_NAMESPACE") or "default"
        return {"address": address, "namespace": namespace, "ui": os.environ.get("TEMPORAL_UI_URL")}
    ports = Embedded(home).ports()
    address, ui = (f"{HOST}:{ports[0]}", f"http://{HOST}:{ports[1]}") if ports else (None, None)
    return {"address": address, "namespace": "default", "ui": ui}
