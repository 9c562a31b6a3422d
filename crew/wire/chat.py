"""Streamed Chat Completions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from crew.wire import turns, usage
from crew.wire.call import Call, Json
from crew.wire.quirks import Quirks
from crew.wire.rejection import Rejection
from domain.conversation import Message, Reply, Say, ToolCall, ToolResult

_API = "chat"
_TEXTS = ("content", "refusal", "reasoning_content", "reasoning")
_FAILED = ("error", "abort", "network_error", "insufficient_system_resource")
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


@dataclass
class _Draft:
    """A tool call while its pieces arrive."""

    index: int | None
    id: str = ""
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    extra: Json = field(default_factory=dict)


class Chat:
    """One request, and the reply as it arrives."""

    path = "/chat/completions"

    def __init__(self, call: Call, quirks: Quirks) -> None:
        self._call, self._quirks = call, quirks
        self._texts: dict[str, list[str]] = {}
        self._details: list[Json] = []
        self._extra: Json = {}
        self._drafts: list[_Draft] = []
        self._finish = ""
        self._usage = self._timings = None

    def request(self, cap: int) -> Json:
        tools = [{"type": "function", "function": vars(tool)} for tool in self._call.tools]
        return {
            "model": self._call.model,
            "messages": list(self._messages()),
            **({"tools": tools} if tools else {}),
            self._quirks.cap_field: cap,
            "stream": True,
            "stream_options": {"include_usage": True},
        }

    def _messages(self) -> Iterator[Json]:
        for before, message in pairwise([None, *self._call.messages]):
            if self._quirks.wants_turn_after_tools and isinstance(before, ToolResult) and isinstance(message, Say):
                yield {"role": "assistant", "content": turns.NOTHING}
            assert message
            yield self._message(message)

    def _message(self, message: Message) -> Json:
        match message:
            case Say():
                return {"role": message.role, "content": message.text or turns.NOTHING}
            case ToolResult():
                return {"role": "tool", "tool_call_id": message.call, "content": message.text or turns.NOTHING}
            case Reply():
                return self._turn(message)

    def _turn(self, reply: Reply) -> Json:
        turn: Json = {"role": "assistant", "content": reply.text or None}
        turn |= turns.unpack(_API, self._call, reply) or {}
        received = turn.pop("tool_calls", None) or [{}] * len(reply.calls)
        calls = [
            extra | {"id": call.id, "type": "function", "function": turns.sendable(call)}
            for extra, call in zip(received, reply.calls, strict=True)
        ]
        if self._quirks.wants_reasoning:
            turn.setdefault("reasoning_content", "")
        if self._quirks.wants_signature and calls:
            calls[0].setdefault("extra_content", _UNSIGNED)
        if calls:
            return turn | {"tool_calls": calls}
        return turn | {"content": reply.text if reply.text.strip() else turns.NOTHING}

    @property
    def begun(self) -> bool:
        return bool(self._drafts or self._details or self._usage or any(map(any, self._texts.values())))

    @property
    def complete(self) -> bool:
        return bool(self._finish)

    def take(self, event: Json) -> bool:
        """Never the last event, since the usage may follow."""
        self._usage = event.get("usage") or (event.get("x_groq") or {}).get("usage") or self._usage
        self._timings = event.get("timings") or self._timings
        for choice in event.get("choices") or ():
            self._usage = choice.get("usage") or self._usage
            # A server that ignores `stream` sends the whole message.
            self._add(choice.get("delta") or choice.get("message") or {})
            finish = choice.get("finish_reason")
            if choice.get("error") or finish in _FAILED:
                raise Rejection(choice.get("error") or f"the reply ended with {finish}")
            self._finish = finish or self._finish
        return False

    def _add(self, delta: Json) -> None:
        for name in _TEXTS:
            if (piece := delta.get(name)) is not None:
                self._texts.setdefault(name, []).append(_text(piece))
        for detail in delta.get("reasoning_details") or ():
            self._add_detail(detail)
        if extra := delta.get("extra_content"):
            self._extra["extra_content"] = extra
        for piece in delta.get("tool_calls") or ():
            function = piece.get("function") or {}
            name, arguments = function.get("name") or "", turns.as_text(function.get("arguments"))
            draft = self._draft(piece.get("index"), piece.get("id") or "", name, arguments)
            draft.id = draft.id or piece.get("id") or ""
            draft.name += name if name != draft.name else ""
            draft.arguments.append(arguments)
            if extra := piece.get("extra_content"):
                draft.extra["extra_content"] = extra

    def _add_detail(self, detail: Json) -> None:
        """A signature covers a whole block of reasoning, so the block's pieces are joined again."""
        last = self._details[-1] if self._details else {}
        name = {"reasoning.text": "text", "reasoning.summary": "summary"}.get(detail.get("type", ""))
        if name and all(last.get(key) == detail.get(key) for key in ("type", "index")) and not last.get("signature"):
            joined = (last.get(name) or "") + (detail.get(name) or "")
            last |= {key: value for key, value in detail.items() if value} | {name: joined}
        else:
            self._details.append(detail)

    def _draft(self, index: int | None, given_id: str, name: str, arguments: str) -> _Draft:
        """The call that a piece belongs to. Some servers give no index, or the same one to every call."""
        drafts = [draft for draft in self._drafts if index is None or draft.index == index]
        drafts = [draft for draft in drafts if given_id and draft.id == given_id] or drafts
        if drafts:
            last = drafts[-1]
            if not (name and last.name):
                return last
            if not (given_id and last.id and given_id != last.id):
                closed = turns.as_object("".join(last.arguments)) is not None
                another = name != last.name and (closed or index is None)
                if not another and not (closed and (arguments.strip() or index is None)):
                    return last
        self._drafts.append(_Draft(index))
        return self._drafts[-1]

    def reply(self) -> Reply:
        turn = {name: "".join(pieces) for name, pieces in self._texts.items()} | self._extra
        if refusal := turn.pop("refusal", ""):
            turn["content"] = turn.get("content") or refusal
        if self._details:
            turn["reasoning_details"] = self._details
        calls: list[ToolCall] = []
        for draft in self._drafts:
            function = turns.cleaned({"name": draft.name, "arguments": "".join(draft.arguments)})
            calls.append(turns.tool_call(self._call, calls, turns.cleaned(draft.id), function))
        # The rest of each call is in `calls`, and whole files need not be stored twice.
        turn = turns.cleaned(turn | {"tool_calls": [draft.extra for draft in self._drafts]})
        return Reply(
            text=turn.get("content", ""),
            calls=calls,
            cut=self._finish in ("length", "max_tokens", "model_length"),
            usage=usage.read(self._usage, self._timings),
            raw=turns.pack(_API, self._call, turn),
        )


def _text(content: Any) -> str:
    """Mistral's reasoning models send a list of parts."""
    return content if isinstance(content, str) else "".join(part.get("text") or "" for part in content)
