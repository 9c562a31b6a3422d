"""A member of the team. One definition feeds its prompt, its write scope and every view of it."""

from typing import Literal

from domain.base import Frozen
from domain.template import Gate, Lane, Name


class Post(Frozen):
    """Where a role works when it joins a template that has no lane for it."""

    stage: Name
    lane: Lane
    gate: Gate


class Role(Frozen):
    id: Name
    title: str
    tier: Literal["fast", "deep"]
    colour: str
    aliases: list[str] = []
    stand_ins: list[Name] = []
    """Who takes this role's lanes when it is not on the roster, first choice first."""
    developer: bool = False
    writes: list[str] = []
    """Zones (`source`, `acceptance`, `packaging`) and gitignore-style patterns."""
    duties: str
    rules: list[str] = []
    joins: Post | None = None


class Skill(Frozen):
    name: str
    description: str
    text: str
