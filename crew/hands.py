"""What the role loop acts through. These hands can touch nothing: they only take a hand-in."""

from collections.abc import Callable

from crew.tools import Action, Audit
from domain.desk import Allowance
from domain.errors import Mistake
from domain.findings import HandIn


class Hands:
    def __init__(self, tools: tuple[str, ...], start: str, check: Callable[[HandIn | Allowance], None]) -> None:
        self.tools, self.start, self.check = tools, start, check

    @property
    def snapshot(self) -> str:
        return self.start

    def use(self, tool: Action | Audit, where: str) -> str:
        """`where` names the call within the lane, and is the same on a retry."""
        raise Mistake("You can run nothing and change nothing.")

    def checkpoint(self) -> str:
        return ""

    def has_unreviewed_edits(self) -> bool:
        return False
