"""Seconds from a SIGKILL, with a model call in flight, to the next model request."""

import os
import queue
import signal
import statistics
import threading
import time

from benchmarks.rig import endpoint, rig
from runtime.embedded import Process

_REPEATS = 5


def measure(victims: list[Process], starter_too: bool) -> list[float]:
    arrivals, never, times = queue.Queue[float](), threading.Event(), []

    def hold(call: str) -> None:
        arrivals.put(time.monotonic())
        never.wait()

    with rig() as made, endpoint("cli", hold) as url:
        starter = made.spawn("--demo", "--base-url", url, "--repo", made.folder / "project", "--yes")
        arrivals.get(timeout=60)
        for repeat in range(_REPEATS):
            time.sleep(1 + repeat / _REPEATS)  # Kills fall at different points between two heartbeats.
            process_ids = [made.control.embedded.process_id(name) for name in victims]
            killed = time.monotonic()
            for process_id in filter(None, [starter.pid if starter_too else None, *process_ids]):
                os.kill(process_id, signal.SIGKILL)
            if starter_too:
                starter.communicate()
                starter = made.spawn("resume", made.control.runs()[0]["run"])
            times.append(arrivals.get(timeout=60) - killed)
        starter.kill()
    return times


def main() -> None:
    cases: dict[str, tuple[list[Process], bool]] = {
        "worker": (["worker"], False),
        "worker and server": (["worker", "server"], False),
        "all three, then `resume`": (["worker", "server"], True),
    }
    for name, case in cases.items():
        times = measure(*case)
        print(f"{name}: median {statistics.median(times):.1f} s, worst {max(times):.1f} s", flush=True)


if __name__ == "__main__":
    main()
