"""Loading the libraries is most of what a short command, or a worker's start, takes."""

import gc
import os

_USUAL = gc.get_threshold()


def tune_loading() -> None:
    gc.set_threshold(500_000)  # Imports make many objects and little garbage.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # Finding them reads every package's metadata.


def loaded() -> None:
    """From here on garbage is collected as usual, and what has been loaded is not searched for it."""
    gc.freeze()
    gc.set_threshold(*_USUAL)
