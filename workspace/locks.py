"""File locks. The kernel frees them when a process dies, however it dies."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


def acquire(path: Path, *, shared: bool = False, wait: bool = True) -> IO[str] | None:
    """The open file that holds the lock, or None if it is taken and `wait` is off."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("a+")
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | (0 if wait else fcntl.LOCK_NB))
    except BlockingIOError:
        file.close()
        return None
    return file


@contextmanager
def locked(path: Path) -> Iterator[None]:
    file = acquire(path)
    assert file
    with file:
        yield


def is_held(path: Path) -> bool:
    if file := acquire(path, shared=True, wait=False):
        file.close()
    return file is None
