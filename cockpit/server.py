"""Serving one home, on the loopback address only."""

import socket
from collections.abc import Callable

import uvicorn

from cockpit import address
from cockpit.address import HOST, Address
from cockpit.app import build
from domain.base import build_schemas
from domain.errors import BadInput
from runtime.console import Console
from workspace.home import Home


def serve(home: Home, port: int | None, announce: Callable[[Address], None]) -> None:
    """Returns when the process is told to end. The caller holds the home's cockpit lock."""
    console = Console(home)
    console.overview()  # A ledger that cannot be used is reported now, in the terminal.
    build_schemas()
    listener, where = _listen(home, port)
    app = build(console, where, lambda: server.should_exit)
    # No access log: addresses hold the token.
    quiet = uvicorn.Config(
        app, log_level="warning", access_log=False, lifespan="off", ws="none", timeout_graceful_shutdown=2
    )
    server: uvicorn.Server = uvicorn.Server(quiet)
    with listener:
        announce(where)
        server.run([listener])


def _listen(home: Home, port: int | None) -> tuple[socket.socket, Address]:
    known = address.of(home)
    try:
        listener = socket.create_server((HOST, known.port if port is None else port))
    except OSError as error:
        if port is not None:
            raise BadInput(f"Port {port} cannot be used ({error.strerror}); choose another.") from None
        # Open pages may have sent the token to whatever has the port now, so that changes too.
        known = address.fresh()
        listener = socket.create_server((HOST, known.port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Or each small answer waits 40 ms for an ACK.
    return listener, address.remember(home, known._replace(port=listener.getsockname()[1]))
