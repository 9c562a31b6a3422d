"""Streamed Chat Completions."""

from collections.abc import Iterable
from typing import Any

from crew.wire.call import Call
from domain.base import clean
from domain.conversation import Message, Reply, Say, ToolCall, ToolResult, Usage
from domain.errors import Outage


def request(call: Call) -> dict[str, Any]:
    return {
        "model": call.model,
        "messages": [_message(message) for message in call.messages],
        "tools": [{"type": "function", "function": vars(tool)} for tool in call.tools],
        "max_tokens": call.max_output,
        "stream": True,
        "stream_options": {"include_usage": True},
    }


def _message(message: Message) -> dict[str, Any]:
    match message:
        case Say():
            return {"role": message.role, "content": message.text}
        case ToolResult():
            return {"role": "tool", "tool_call_id": message.call, "content": message.text}
        case Reply():
            calls = [
                {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
                for call in message.calls
            ]
            return {"role": "assistant", "content": message.text} | ({"tool_calls": calls} if calls else {})


def reply(chunks: Iterable[dict[str, Any]]) -> Reply:
    text, finish, usage = [], None, None
    calls: dict[int, dict[str, str]] = {}
    for chunk in chunks:
        usage = chunk.get("usage") or usage
        for choice in chunk.get("choices") or ():
            delta, finish = choice.get("delta") or {}, choice.get("finish_reason") or finish
            text.append(delta.get("content") or "")
            for piece in delta.get("tool_calls") or ():
                call = calls.setdefault(piece.get("index", len(calls)), {"id": "", "name": "", "arguments": ""})
                for key, value in {"id": piece.get("id"), **(piece.get("function") or {})}.items():
                    call[key] += value or ""
    if not finish:
        raise Outage("The endpoint's stream ended before the reply did.")
    return Reply(
        text=clean("".join(text)),
        calls=[ToolCall(**call) for call in calls.values()],
        cut=finish == "length",
        usage=Usage(input=usage["prompt_tokens"], output=usage["completion_tokens"]) if usage else None,
    )
