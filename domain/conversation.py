"""A lane's conversation, in a form that belongs to no provider."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from domain.base import Frozen


class Usage(Frozen):
    """Tokens as the provider reported them. `input` includes the cached ones."""

    input: int
    output: int
    cached: int | None = None


class ToolCall(Frozen):
    id: str
    name: str
    arguments: str


class Say(Frozen):
    kind: Literal["say"] = "say"
    text: str
    role: Literal["system", "user"] = "user"


class Reply(Frozen):
    kind: Literal["reply"] = "reply"
    text: str = ""
    calls: list[ToolCall] = []
    cut: bool = False
    """It ended at the output cap."""
    usage: Usage | None = None
    raw: JsonValue = None
    """The turn as received, reasoning included, to be sent back unchanged."""


class ToolResult(Frozen):
    kind: Literal["result"] = "result"
    call: str
    text: str


Message = Annotated[Say | Reply | ToolResult, Field(discriminator="kind")]
