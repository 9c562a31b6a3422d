"""All that is decided before the first model call. Approval freezes it."""

from typing import Literal

from domain.base import Frozen
from domain.project import Project
from domain.roles import Role, Skill
from domain.settings import Options
from domain.template import Template

MAX_BRIEF_BYTES = 64 * 1024
Approval = Literal["none", "plan", "all"]
"""What the user has approved when a run starts."""


class Request(Frozen):
    """What the user asked for. Editing a plan edits this and plans again."""

    brief: str
    template: str = ""
    ultra: bool = False
    """The repository's stance when the run began."""
    stack: str = ""
    max_members: int | None = None
    add: list[str] = []
    drop: list[str] = []


class Plan(Frozen):
    run: str
    request: Request
    template: Template
    gates_from: Template | None = None
    """For a dynamic run, the line whose gates are added if code changes."""
    roster: list[str]
    roles: dict[str, Role]
    skills: list[Skill] = []
    security: bool
    reasons: list[str]
    blockers: list[str] = []
    """Why this plan cannot be approved."""
    project: Project
    options: Options
    dollar_cap_given: bool = False
    """With an explicit --budget, a model with no known price is refused."""
    key_seal: str = ""
    recording: str = ""
    """The name of the shipped recording that answers in place of a model."""
    record_to: str = ""
    push: bool = False
    host: str = ""
    """The machine that holds the target."""
    base: str = ""
    """The first commit of the run: the target's head, with the skeleton where the project is new."""

    @property
    def branch(self) -> str:
        return f"factory/{self.run}"
