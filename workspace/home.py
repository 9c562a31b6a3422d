"""Where one installation keeps its state."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

from domain.errors import Fault

DISK_FULL = "The disk is full; free some space, then resume."
_RESERVE_BYTES = 32 * 2**20


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        return cls(Path(os.environ.get("CODE_FACTORY_HOME") or user_data_path("code-factory")).expanduser().resolve())

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    def require_space(self) -> None:
        """Stop while there is still room to record that the run waits."""
        if self.is_full():
            raise Fault(DISK_FULL)

    def is_full(self) -> bool:
        return any(shutil.disk_usage(path).free < _RESERVE_BYTES for path in (self.path, self.benches) if path.exists())

    def store(self, run: str) -> Path:
        return self.path / "runs" / f"{run}.git"

    @property
    def benches(self) -> Path:
        return self.path / "benches"

    @property
    def log(self) -> Path:
        return self.path / "factory.log"

    @property
    def dependencies(self) -> Path:
        """Fetched packages are no state, so homes share them."""
        return user_cache_path("code-factory").resolve() / "dependencies"
