"""Programs that the factory fetches once from conda-forge. Run as a script, this is the child that fetches."""

import os
import subprocess
import sys
from pathlib import Path

TEMPORAL = "temporalio-cli ==1.7.0"  # Pinned, since the server never migrates its database file.
BUBBLEWRAP = "bubblewrap >=0.11"


def program(name: str, package: str) -> Path:
    from platformdirs import user_cache_path

    from domain.base import digest, headline
    from domain.errors import Fault
    from workspace.locks import locked

    prefix = user_cache_path("code-factory") / f"{name}-{digest(package)[:8]}"
    complete = prefix / "complete"
    with locked(prefix.with_suffix(".lock")):
        if not complete.exists():
            print(f"Fetching {package} from conda-forge, once…", file=sys.stderr, flush=True)
            done = subprocess.run([sys.executable, "-P", __file__, package, prefix], stdout=subprocess.PIPE, text=True)
            if done.returncode:
                raise Fault(f"Could not fetch {package} ({headline(done.stdout)}); check the network and try again.")
            complete.touch()
    return prefix / "bin" / name


async def _fetch(package: str, prefix: str) -> None:
    from rattler import VirtualPackage, install, solve

    found = await solve(["conda-forge"], [package], virtual_packages=VirtualPackage.detect())
    await install(found, prefix, show_progress=True)


if __name__ == "__main__":
    import asyncio

    status = 0
    try:
        asyncio.run(_fetch(*sys.argv[1:]))
    except Exception as error:
        print(error, flush=True)
        status = 1
    os._exit(status)  # rattler can abort during a normal shutdown.
