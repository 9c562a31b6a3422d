"""Serving the cockpit, and telling where it is."""

import time
from argparse import Namespace
from contextlib import suppress
from typing import IO

from cli.output import Output
from cli.text import program
from cockpit import address
from domain.errors import BadInput
from workspace.home import Home
from workspace.locks import acquire


def cockpit_command(arguments: Namespace, output: Output) -> int:
    home, port = Home.from_environment(), arguments.port
    if port is not None and not 0 <= port < 2**16:
        raise BadInput("--port must be from 0 to 65535.")
    known = address.of(home)

    def announce(where: address.Address, remark: str = "Ctrl-C ends it; runs go on.") -> None:
        output.result({"url": where.link(), **where._asdict()}, f"Cockpit: {where.link()}\n{remark}")

    if not (lock := _take_lock(home)):
        if port not in (None, 0, known.port):
            raise BadInput(f"This home's cockpit is serving on port {known.port}; end it first, or leave out --port.")
        announce(known, "It is serving already.")
        return 0
    from cockpit.server import serve  # Slow to import, and a starting run needs only `link_line`.

    with lock, suppress(KeyboardInterrupt):
        serve(home, port, announce)
    return 0


def _take_lock(home: Home) -> IO[str] | None:
    if lock := acquire(address.lock(home), wait=False):
        return lock
    time.sleep(0.1)  # A starting run holds it for an instant, to see whether a cockpit does.
    return acquire(address.lock(home), wait=False)


def link_line(home: Home, run: str) -> str:
    hint = "" if address.is_serving(home) else f" (start `{program()} cockpit` first)"
    return f"Cockpit: {address.of(home).link(run)}{hint}"
