"""A home's port and token. Every starting run reads this, so it imports nothing slow."""

import json
import os
import secrets
import socket
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from workspace.home import Home
from workspace.locks import is_held, locked

HOST = "127.0.0.1"
_PORTS = range(11_000, 17_000)
"""Apart from the embedded server's ports and the kernel's, so that a remembered port stays free."""


class Address(NamedTuple):
    port: int
    token: str

    def link(self, run: str = "") -> str:
        return f"http://{HOST}:{self.port}/?token={self.token}" + (f"#{run}" if run else "")


def lock(home: Home) -> Path:
    """Held for as long as a cockpit serves this home."""
    return home.path / "cockpit" / "serving.lock"


def is_serving(home: Home) -> bool:
    return lock(home).exists() and is_held(lock(home))


def of(home: Home) -> Address:
    """The remembered address, made on first use, so that a link works once the cockpit is started."""
    home.create()
    with locked(_file(home).with_suffix(".lock")):
        with suppress(OSError, ValueError, TypeError):
            port, token = known = Address(**json.loads(_file(home).read_text()))
            if 0 < port < 2**16 and len(token) >= 32:
                return known
        return remember(home, fresh())


def fresh() -> Address:
    while True:
        port = secrets.choice(_PORTS)
        with suppress(OSError), socket.create_server((HOST, port)):
            return Address(port, secrets.token_urlsafe(24))


def remember(home: Home, address: Address) -> Address:
    descriptor, scratch = tempfile.mkstemp(dir=_file(home).parent)  # Only its owner can read such a file.
    with os.fdopen(descriptor, "w") as file:
        json.dump(address._asdict(), file)
    Path(scratch).replace(_file(home))
    return address


def _file(home: Home) -> Path:
    return home.path / "cockpit" / "address.json"
