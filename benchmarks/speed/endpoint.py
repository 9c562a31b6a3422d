"""A Chat Completions endpoint that answers at once, in a fixed order, and notes when each request came."""

import json
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from crew.recordings import chunks
from domain.conversation import Reply, ToolCall, Usage

_USAGE = Usage(input=4000, output=50)
_STREAMED = re.compile(rb'"stream": ?true')


@dataclass
class Endpoint:
    url: str
    arrivals: list[float] = field(default_factory=list)


@contextmanager
def answering(script: list[ToolCall | str]) -> Iterator[Endpoint]:
    """It keeps connections open and parses no request, so that what is timed is the client."""
    replies = [
        Reply(text=step, usage=_USAGE)
        if isinstance(step, str)
        else Reply(calls=[step.model_copy(update={"id": f"call_{number}"})], usage=_USAGE)
        for number, step in enumerate(script)
    ]
    answers = iter([(_http("text/event-stream", chunks(r)), _http("application/json", _whole(r))) for r in replies])

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"]))
            endpoint.arrivals.append(time.monotonic())
            stream, whole = next(answers)
            self.wfile.write(stream if _STREAMED.search(body) else whole)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        endpoint = Endpoint(f"http://127.0.0.1:{server.server_port}/v1")
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield endpoint
        finally:
            server.shutdown()
    if len(endpoint.arrivals) != len(script):
        raise RuntimeError(f"{len(endpoint.arrivals)} requests came, and the script has {len(script)}.")


def _http(kind: str, body: bytes) -> bytes:
    return f"HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body


def _whole(reply: Reply) -> bytes:
    calls = [
        {"id": c.id, "type": "function", "function": {"name": c.name, "arguments": c.arguments}} for c in reply.calls
    ]
    message = {"role": "assistant", "content": reply.text or None} | ({"tool_calls": calls} if calls else {})
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    usage = {"prompt_tokens": _USAGE.input, "completion_tokens": _USAGE.output}
    usage["total_tokens"] = sum(usage.values())
    head = {"id": "reply", "object": "chat.completion", "created": 1, "model": "gpt-4.1"}
    return json.dumps(head | {"choices": [choice], "usage": usage}).encode()
