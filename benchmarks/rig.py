"""What the measurements share: a home of their own, the starter as a process, and a watched replay endpoint."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from crew import recordings
from domain.conversation import Reply, ToolCall
from runtime.control import Control
from workspace.git import git
from workspace.home import Home

STARTER = Path(__file__).resolve().parent.parent / "starter.py"


class Rig:
    def __init__(self, folder: Path) -> None:
        self.folder, self.control = folder, Control(Home(folder / "home"))

    def spawn(self, *arguments: str | Path, env: Mapping[str, str] = {}) -> subprocess.Popen[str]:
        clean = {k: v for k, v in os.environ.items() if not k.startswith(("OPENAI_", "TEMPORAL_", "CODE_FACTORY_"))}
        env = {**clean, **env, "CODE_FACTORY_HOME": str(self.control.home.path)}
        with (self.folder / "starter.log").open("a") as log:
            command: list[str | Path] = [sys.executable, STARTER, *arguments, "--json"]
            return subprocess.Popen(
                command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, text=True
            )

    def worker_peak_mib(self) -> int:
        status = Path(f"/proc/{self.control.embedded.process_id('worker')}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) // 1024

    def stop(self) -> None:
        self.control.embedded.stop("worker")
        self.control.embedded.stop("server")


@contextmanager
def rig() -> Iterator[Rig]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        made = Rig(Path(folder).resolve())
        try:
            yield made
        finally:
            made.stop()


def repository(folder: Path, files: Iterable[tuple[str, str]]) -> Path:
    for name, text in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for command in (["init"], ["add", "-A"], ["-c", "user.name=n", "-c", "user.email=n@localhost", "commit", "-m."]):
        git("-C", folder, *command)
    return folder


def call(tool: str, **arguments: object) -> ToolCall:
    return ToolCall(id=tool, name=tool, arguments=json.dumps(arguments))


def endpoint(
    demo: str, on_request: Callable[[str], None], tokens_per_second: float | None = None
) -> AbstractContextManager[str]:
    """The base URL of a demo's recording. `on_request` is given each `X-Factory-Call` before it is answered."""
    replies = recordings.load(recordings.locate(demo))

    def look_up(name: str) -> Reply | None:
        on_request(name)
        return replies.get(name)

    return serving(look_up, tokens_per_second)


@contextmanager
def serving(
    look_up: Callable[[str], Reply | None],
    tokens_per_second: float | None = None,
    overhear: Callable[[bytes], object] = len,
) -> Iterator[str]:
    with recordings.server(look_up, 0, tokens_per_second, overhear) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


def until(condition: Callable[[], object], seconds: float = 300, pause: float = 0.01) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("The run is stuck.")
        time.sleep(pause)
