"""What every side is given: a model's name, prompts and tools."""

import subprocess
from pathlib import Path

MODEL = "gpt-4.1"  # One with a list price, so that a side which counts cost does that work.
ROLE = "You write one part of a report. Use your tools, then answer."
BRIEF = "Write a report on tide tables."


def read(path: str) -> str:
    """Read a file."""
    return path.ljust(1000, ".")


def run(command: str) -> str:
    """Run a shell command."""
    return subprocess.run(["/bin/bash", "-c", command], capture_output=True, text=True).stdout


def write(path: str, content: str) -> str:
    """Create or replace a file."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(content)
    return "Written."
