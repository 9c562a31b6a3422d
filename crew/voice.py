"""Rendering prompts, and the ones that every conversation shares."""

from abc import ABC, abstractmethod
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from domain.base import DATA, clean


@cache
def _environment() -> Environment:
    loader = FileSystemLoader([Path(__file__).with_name("prompts"), DATA])
    return Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )


def render(name: str, **facts: Any) -> str:
    return clean(_environment().get_template(f"{name}.md").render(**facts).strip())


def notice(name: str, **facts: Any) -> str:
    return render("notices", notice=name, **facts)


class Voice(ABC):
    """What the engine says in one conversation."""

    @abstractmethod
    def system(self) -> str: ...

    @abstractmethod
    def opening(self) -> str: ...

    def rework(self) -> str:
        return self.opening()

    def continuation(self, snapshot: str, note: str = "", actions: list[str] | None = None) -> str:
        """The order again, for a fresh conversation that takes up work under way."""
        return self.opening()
