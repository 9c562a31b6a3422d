"""Recorded replies, keyed by `X-Factory-Call`, and an endpoint that serves them."""

import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from domain.base import Frozen
from domain.conversation import Reply
from domain.errors import BadInput, explain

DEMOS = Path(__file__).with_name("demos")
BRIEF, REPLIES = "brief.md", "replies.jsonl"
MODEL = "replay"


class Recorded(Frozen):
    call: str
    reply: Reply


def locate(name: str) -> Path:
    """A shipped recording by its name, or any by its folder."""
    for folder in (DEMOS / name, Path(name)):
        if (folder / REPLIES).is_file():
            return folder
    shipped = ", ".join(sorted(path.parent.name for path in DEMOS.glob(f"*/{REPLIES}")))
    raise BadInput(f"There is no recording '{name}'; give a folder made by --record, or one of: {shipped}.")


def save(folder: Path, brief: str, replies: list[Recorded]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / BRIEF).write_text(f"{brief}\n", "utf-8")
    lines = [each.model_dump_json(exclude={"reply": {"raw"}}, exclude_defaults=True) + "\n" for each in replies]
    draft = folder / f"{REPLIES}.part"
    draft.write_text("".join(lines), "utf-8")
    draft.replace(folder / REPLIES)


def load(folder: Path) -> dict[str, Reply]:
    replies = {}
    for number, row in enumerate((folder / REPLIES).read_bytes().splitlines(), 1):
        try:
            if text := row.decode("utf-8-sig", "replace").strip():
                recorded = Recorded.model_validate_json(text)
                replies[recorded.call] = recorded.reply
        except ValidationError as error:
            raise BadInput(f"{folder / REPLIES}, line {number}: {explain(error)}.") from None
    return replies


def chunks(reply: Reply) -> bytes:
    """The reply as a Chat Completions stream."""
    calls = [
        {"index": n, "id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
        for n, call in enumerate(reply.calls)
    ]
    delta = {"role": "assistant", "content": reply.text} | ({"tool_calls": calls} if calls else {})
    finish = "length" if reply.cut else "tool_calls" if calls else "stop"
    parts: list[dict[str, Any]] = [{"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}]
    if usage := reply.usage:
        counts = {"prompt_tokens": usage.input, "completion_tokens": usage.output}
        parts.append({"choices": [], "usage": counts | {"total_tokens": usage.input + usage.output}})
    head = {"id": MODEL, "object": "chat.completion.chunk", "created": 0, "model": MODEL}
    return "".join([*(f"data: {json.dumps(head | part)}\n\n" for part in parts), "data: [DONE]\n\n"]).encode()


def server(
    look_up: Callable[[str], Reply | None],
    port: int = 0,
    tokens_per_second: float | None = None,
    overhear: Callable[[bytes], object] = len,
) -> ThreadingHTTPServer:
    """`overhear` is given each request's body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.answer(200, {"object": "list", "data": [{"id": MODEL, "object": "model"}]})

        def do_POST(self) -> None:
            overhear(self.rfile.read(int(self.headers.get("Content-Length", 0))))
            call = self.headers.get("X-Factory-Call", "")
            if not (reply := look_up(call)):
                message = f"The recording has no reply for the call '{call}'; record it again."
                return self.answer(404, {"error": {"message": message}})
            if tokens_per_second and reply.usage:
                time.sleep(reply.usage.output / tokens_per_second)
            return self.answer(200, chunks(reply))

        def answer(self, status: int, body: bytes | dict[str, Any]) -> None:
            with suppress(ConnectionError):  # The caller has gone.
                self.send_response(status)
                self.send_header("Content-Type", "text/event-stream" if isinstance(body, bytes) else "application/json")
                self.end_headers()
                self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        def log_message(self, format: str, *arguments: Any) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 256

    return Server(("127.0.0.1", port), Handler)


@cache
def serve_in_background(name: str) -> str:
    """The base URL at which this process serves the recording."""
    endpoint = server(load(locate(name)).get)
    threading.Thread(target=endpoint.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{endpoint.server_port}/v1"
