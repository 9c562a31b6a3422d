"""Connect to Temporal, register the pipeline and its activities, and work."""

import argparse
import asyncio
import os
import sys

from runtime.loading import loaded, tune_loading


async def serve(background: bool) -> None:
    from datetime import timedelta

    from temporalio.worker import Worker

    from activities.registry import SLOTS
    from runtime.connection import connect
    from runtime.embedded import heartbeat_seconds
    from runtime.service import Service
    from workflows.pipeline import Pipeline

    service = Service(background)
    client = await connect(service.site.home)
    worker = Worker(
        client,
        task_queue=service.site.ledger.task_queue,
        workflows=[Pipeline],
        activities=service.activities.all(),
        build_id="code-factory",  # Unused, and the default is a hash of every loaded module.
        max_concurrent_activities=SLOTS,
        max_heartbeat_throttle_interval=timedelta(seconds=heartbeat_seconds() / 3),
        sticky_queue_schedule_to_start_timeout=timedelta(seconds=1),  # How long a dead worker holds a run up.
    )
    loaded()
    print(f"Working on task queue {worker.task_queue} at {client.service_client.config.target_host}.", flush=True)
    tasks = [asyncio.create_task(worker.run()), asyncio.create_task(service.attend(client))]
    for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
        task.result()
    service.leave()
    os._exit(0)  # Every step survives a kill, so there is nothing to wait for.


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--background", action="store_true", help=argparse.SUPPRESS)
    background = parser.parse_args().background
    tune_loading()
    sys.modules["rich"] = None  # type: ignore[assignment]  # structlog would load it, for a terminal that is not here.
    from domain.errors import BadInput, Fault, Outage

    try:
        asyncio.run(serve(background))
    except (BadInput, Fault, Outage) as error:
        print(error, file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main())
