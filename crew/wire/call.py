"""One request to a model, and the ways in which it can fail."""

from dataclasses import dataclass, field
from threading import Event
from typing import Any

from domain.conversation import Message
from domain.errors import Fault, Interrupted, Outage
from domain.settings import Endpoint

Json = dict[str, Any]


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: Json


@dataclass(frozen=True)
class Call:
    id: str
    """Sent as `X-Factory-Call`."""
    endpoint: Endpoint
    key: str = field(repr=False)
    model: str
    messages: list[Message]
    tools: list[ToolSpec]
    max_output: int
    stop: Event


class ContextFull(Exception):
    """The conversation does not fit the model."""


class Refused(Exception):
    """The request failed before the model worked on it, so it cost nothing."""

    def __init__(self, cause: Fault | Outage | ContextFull | Interrupted) -> None:
        super().__init__(str(cause))
        self.cause = cause
