"""Where one installation keeps its state."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        return cls(Path(os.environ.get("CODE_FACTORY_HOME") or user_data_path("code-factory")).expanduser().resolve())

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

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
