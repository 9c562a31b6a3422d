"""Talking to a model. Everything above this package sees one neutral call: `ask`."""

from crew.wire.call import Call, ContextFull, Refused, ToolSpec
from crew.wire.client import ask

__all__ = ["Call", "ContextFull", "Refused", "ToolSpec", "ask"]
