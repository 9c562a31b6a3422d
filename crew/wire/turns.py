"""What both wire formats do to an assistant's turn, on its way in and on its way back."""

import json
import re
from typing import Any

from pydantic_core import from_json

from crew.wire.call import Call, Json
from domain.base import clean, digest
from domain.conversation import Reply, ToolCall

NOTHING = "(nothing)"
"""Stands in for empty content, which several servers refuse."""


def cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {clean(key): cleaned(part) for key, part in value.items()}
    if isinstance(value, list):
        return [cleaned(part) for part in value]
    return clean(value) if isinstance(value, str) else value


def pack(api: str, call: Call, turn: Any) -> Json:
    return {"api": api, "model": call.model, "turn": turn}


def unpack(api: str, call: Call, reply: Reply) -> Any:
    """The turn as received, or None where it would mean nothing to this model."""
    raw = reply.raw
    return (
        raw.get("turn") if isinstance(raw, dict) and (raw.get("api"), raw.get("model")) == (api, call.model) else None
    )


def tool_call(call: Call, earlier: list[ToolCall], given_id: Any, function: Json) -> ToolCall:
    """A result finds its call by id, so a call gets one of its own where the server gave it none."""
    name = str(given_id or "")
    if not name or any(other.id == name for other in earlier):
        name = digest(call.id, str(len(earlier)))[:9]  # The one length that Mistral takes.
    return ToolCall(id=name, name=function.get("name") or "", arguments=as_text(function.get("arguments")))


def as_text(arguments: Any) -> str:
    return arguments if isinstance(arguments, str) else "" if arguments is None else json.dumps(arguments)


def as_object(arguments: str) -> Json | None:
    try:
        value = from_json(arguments, allow_inf_nan=False)
    except (ValueError, TypeError):
        return None
    return value if isinstance(value, dict) else None


def sendable(call: ToolCall) -> Json:
    """Servers parse the calls in a conversation, and one broken call would fail every later request."""
    return {
        "name": re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64] or "unnamed",
        "arguments": "{}" if as_object(call.arguments) is None else call.arguments,
    }
