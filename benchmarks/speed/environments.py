"""Peers, each installed in an environment of its own."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path
from uv import find_uv_bin

from domain.base import digest

OFFLINE = {
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_DISABLE_TRACKING": "true",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "DO_NOT_TRACK": "1",
    "LANGSMITH_TRACING": "false",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "OTEL_SDK_DISABLED": "true",
}
"""Turns off telemetry, update checks and price downloads."""


@dataclass(frozen=True)
class Peer:
    name: str
    packages: tuple[str, ...]
    """Pinned, as `name==version`."""

    def python(self) -> Path:
        """The environment's interpreter. The first call installs the packages."""
        folder = user_cache_path("code-factory") / "peers" / digest(sys.version, *self.packages)
        python, complete = folder / "bin" / "python", folder / "complete"
        if not complete.exists():
            print(f"Installing {self.name} in {folder}, once…", file=sys.stderr, flush=True)
            uv = [find_uv_bin(), "--quiet"]
            subprocess.run([*uv, "venv", "--clear", "--python", sys.executable, folder], check=True)
            install = ["pip", "install", "--compile-bytecode", "--python", str(python)]
            subprocess.run([*uv, *install, *self.packages], check=True)
            complete.touch()
        return python


def variables(home: Path) -> dict[str, str]:
    """For a peer's process: a home of its own, and none of the user's keys or settings."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", "OPENAI_API_KEY": "unused", **OFFLINE}
