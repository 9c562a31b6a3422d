"""Failures, sorted by who can act on them."""

from typing import Literal

from pydantic import ValidationError

FaultKind = Literal["environment", "endpoint", "key", "budget"]


class BadInput(Exception):
    """The user can act now. The message is one sentence naming cause and remedy."""


class Mistake(Exception):
    """The model can act. The message goes back to it."""


class Outage(Exception):
    """Nobody needs to act: the call is retried."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Fault(Exception):
    """A human must act before the run goes on. It is never a verdict and costs no round."""

    def __init__(self, message: str, kind: FaultKind = "environment") -> None:
        super().__init__(message)
        self.kind = kind


class Interrupted(Exception):
    """This attempt must stop: the run was paused or cancelled, or a newer attempt took over."""


def explain(error: ValidationError) -> str:
    """Each problem as `place: cause`, on one line."""
    problems = []
    for problem in error.errors()[:5]:
        place = ".".join(str(step) for step in problem["loc"])
        cause = "unknown key" if problem["type"] == "extra_forbidden" else problem["msg"].removeprefix("Value error, ")
        problems.append(f"{place}: {cause}" if place else cause)
    return "; ".join(problems)
