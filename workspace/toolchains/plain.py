"""A stack that the factory does not know: the programs on the PATH, and no fetching."""

import os
from pathlib import Path

from domain.errors import Mistake
from workspace.toolchains.base import Place, Provision


def provide(place: Place) -> Provision:
    folders = [Path(name).resolve() for name in os.get_exec_path() if Path(name).is_absolute() and Path(name).is_dir()]
    # An SDK keeps its libraries beside its `bin`. A dot-folder such as ~/.local or ~/.cargo keeps credentials there.
    kits = [f.parent for f in folders if f.name == "bin" and len(f.parts) > 3 and not f.parent.name.startswith(".")]
    return Provision(path=folders, readable=[*kits, *folders])


def add(place: Place, package: str, dev: bool) -> None:
    raise Mistake("The engine cannot fetch packages for this stack. Do without it, or report that you are blocked.")
