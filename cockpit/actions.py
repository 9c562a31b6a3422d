"""The answers to POST. Each goes through the control API, as a command does."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import Field

from cockpit.reads import find
from crew import recordings
from domain.base import Frozen
from domain.errors import BadInput
from domain.jobs import Decision
from domain.plan import Plan, Request
from domain.views import Json
from ledger.runs import Book
from runtime import planning, settings
from runtime.console import Console, plan_view
from runtime.control import Control
from runtime.settings import Overrides

_PLANS_KEPT = 32


class Caps(Frozen):
    budget: float | None = None
    budget_tokens: int | None = None


class Wish(Caps):
    """It names no endpoint: a page must not be able to send the key elsewhere, nor switch the sandbox off."""

    brief: str = ""
    repo: str = Field("", pattern=r"^[^\x00]*$")
    template: str = ""
    model: str = ""
    demo: Literal["", "cli", "fullstack"] = ""


class Start(Frozen):
    plan: str
    yes: bool = False


class Guidance(Frozen):
    text: str


class Actions:
    def __init__(self, console: Console) -> None:
        self._console, self._plans = console, dict[str, Plan]()

    @contextmanager
    def _control(self) -> Iterator[Control]:
        """One for each action, so that an idle cockpit holds no lease and keeps no worker up."""
        with closing(Control(self._console.home)) as control:
            control.ledger = self._console.ledger
            yield control

    def plan(self, body: bytes) -> Json:
        wish, home = Wish.model_validate_json(body), self._console.home
        brief, given = wish.brief, Overrides(model=wish.model, budget=wish.budget, budget_tokens=wish.budget_tokens)
        if wish.demo:
            brief = (recordings.DEMOS / wish.demo / recordings.BRIEF).read_text("utf-8")
            given = replace(given, model=recordings.MODEL)
        try:
            repo = Path(wish.repo).expanduser().resolve() if wish.repo else planning.new_folder(brief)
        except RuntimeError as error:
            raise BadInput(f"The folder {wish.repo} cannot be used ({error}); give its full path.") from None
        order = planning.Order(repo, given.apply(settings.load(home)), wish.budget is not None, wish.demo)
        plan = planning.make_plan(home, Request(brief=brief, template=wish.template), order)
        # Kept, so that what starts is the very plan that was shown.
        self._plans[plan.run] = plan
        for old in list(self._plans)[:-_PLANS_KEPT]:
            self._plans.pop(old, None)
        return plan_view(plan)

    def start(self, body: bytes) -> Json:
        start = Start.model_validate_json(body)
        if not (plan := self._plans.pop(start.plan, None)):
            raise BadInput("This plan has been used or has expired; go back and plan again.")
        with self._control() as control:
            return control.describe(control.start(plan, "all" if start.yes else "plan"))

    def act(self, body: bytes, run: str, action: str) -> Json:
        book = find(self._console, run)
        with self._control() as control:
            match action:
                case "decide":
                    _decide(control, book, Decision.model_validate_json(body))
                case "resume":
                    caps = Caps.model_validate_json(body)
                    control.resume(book, Overrides(budget=caps.budget, budget_tokens=caps.budget_tokens))
                case "tell":
                    control.tell(book, Guidance.model_validate_json(body).text)
                case "pause":
                    control.pause(book)
                case "cancel":
                    control.cancel(book)
                case _:
                    raise BadInput(f"There is no action '{action}'; choose decide, resume, tell, pause or cancel.")
            return control.describe(book)


def _decide(control: Control, book: Book, answer: Decision) -> None:
    if not (wait := book.status().waiting) or wait.id != answer.wait:
        raise BadInput("That wait has been answered already, so nothing was sent.")
    control.decide(book, answer.decision, answer.note, answer.rounds, wait=answer.wait)
