"""Streamed Responses, with nothing stored by the provider."""

from crew.wire import turns, usage
from crew.wire.call import Call, Json
from crew.wire.quirks import Quirks
from crew.wire.rejection import Rejection
from domain.conversation import Message, Reply, Say, ToolCall, ToolResult

_API = "responses"
_ENDINGS = ("completed", "incomplete", "failed", "cancelled")


class Responses:
    """One request, and the reply as it arrives."""

    path = "/responses"

    def __init__(self, call: Call, quirks: Quirks) -> None:
        self._call, self._quirks = call, quirks
        self._items: list[Json] = []
        self._response: Json = {}
        self._cap = call.max_output
        self.begun = self.complete = False

    def request(self, cap: int) -> Json:
        self._cap = cap
        # Strict is the default here, and would make every optional argument required.
        tools = [{"type": "function", **vars(tool), "strict": False} for tool in self._call.tools]
        return {
            "model": self._call.model,
            "input": [item for message in self._call.messages for item in self._input(message)],
            **({"tools": tools} if tools else {}),
            "max_output_tokens": cap,
            "store": False,
            "include": ["reasoning.encrypted_content"],
            "stream": True,
        }

    def _input(self, message: Message) -> list[Json]:
        match message:
            case Say():
                return [{"role": message.role, "content": message.text or turns.NOTHING}]
            case ToolResult():
                output = message.text or turns.NOTHING
                return [{"type": "function_call_output", "call_id": message.call, "output": output}]
            case Reply():
                return self._turn(message)

    def _turn(self, reply: Reply) -> list[Json]:
        calls = [{"type": "function_call", "call_id": call.id, **turns.sendable(call)} for call in reply.calls]
        said = reply.text.strip()
        items = None if self._quirks.forgets_turns else turns.unpack(_API, self._call, reply)
        if items and (said or calls) and all(map(_stands_alone, items)):
            mended = iter(calls)
            turn = [item | next(mended) if item.get("type") == "function_call" else item for item in items]
            while turn[-1].get("type") == "reasoning":  # Refused without the item that it led to.
                turn.pop()
            return turn
        if said or not calls:
            # llama.cpp does not take an assistant's message without its type.
            text = reply.text if said else turns.NOTHING
            return [{"type": "message", "role": "assistant", "content": text}, *calls]
        return calls

    def take(self, event: Json) -> bool:
        """Whether that was the last event."""
        kind = event.get("type") or ""
        self.begun |= kind.startswith("response.output") or kind.endswith(".delta")
        if kind == "response.output_item.done":  # The copy in `added` lacks part of the encrypted reasoning.
            self._items.append(event["item"])
        # A server that ignores `stream` sends the response by itself.
        response = event if event.get("object") == "response" else event.get("response") or {}
        status = kind.removeprefix("response.") if kind else response.get("status")
        if status in ("failed", "cancelled"):
            raise Rejection(response.get("error") or f"the response was {status}")
        if status in _ENDINGS:
            self._response, self.complete = response | {"status": status}, True
        return self.complete

    def reply(self) -> Reply:
        listed = self._response.get("output") or []
        # An item that was cut off may have had no `done` event.
        items = turns.cleaned(self._items + listed[len(self._items) :])
        calls: list[ToolCall] = []
        texts = []
        for item in items:
            if item.get("type") == "function_call":
                calls.append(turns.tool_call(self._call, calls, item.get("call_id"), item))
                item.pop("arguments", None)  # They are in `calls`, and whole files need not be stored twice.
            elif item.get("type") == "message":
                texts.append("".join(p.get("text") or p.get("refusal") or "" for p in item.get("content") or ()))
        used = usage.read(self._response.get("usage"))
        return Reply(
            text="\n".join(texts),
            calls=calls,
            # llama.cpp calls a reply completed even where it ended at the cap.
            cut=self._response["status"] == "incomplete" or bool(used and used.output == self._cap),
            usage=used,
            raw=turns.pack(_API, self._call, items),
        )


def _stands_alone(item: Json) -> bool:
    """Reasoning that is only an id refers to something that was never stored."""
    return item.get("type") != "reasoning" or bool(item.get("encrypted_content") or item.get("content"))
