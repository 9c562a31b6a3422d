"""An endpoint whose every byte a test decides, and the pieces of providers' answers."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from crew import wire
from crew.wire import ContextFull, Refused
from domain.conversation import Reply, Say, ToolCall, ToolResult
from domain.errors import Fault, Outage
from domain.settings import Endpoint

KEY = "sk-test-0123456789/abcdefghijklmnop"
OPENING = [Say(role="system", text="Use the tools."), Say(text="Read a.py.")]
TOOLS = [wire.ToolSpec("read", "Read a file.", {"type": "object", "properties": {"path": {"type": "string"}}})]
USAGE = {"prompt_tokens": 50, "completion_tokens": 5}


@dataclass
class Request:
    path: str
    headers: Message
    body: dict
    port: int
    """The caller's, which tells one connection from another."""

    @property
    def turns(self):
        return [message for message in self.body["messages"] if message["role"] == "assistant"]


class Provider:
    """`rule` maps a request to the pieces of a 200, or to (status, headers, pieces)."""

    def __init__(self):
        self.rule, self.requests = lambda request: chat(), []
        self.closing, self.hung_up = threading.Event(), threading.Event()
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                provider.requests.append(request := Request(self.path, self.headers, body, self.client_address[1]))
                answer = provider.rule(request)
                if answer is None:
                    return
                status, headers, pieces = answer if isinstance(answer, tuple) else (200, {}, answer)
                try:
                    self.send_response(status)
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    for piece in pieces:
                        self.wfile.write(piece if isinstance(piece, bytes) else piece.encode())
                except OSError:
                    provider.hung_up.set()

            def log_message(self, *arguments):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 256

        self.server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/v1"
        threading.Thread(target=self.server.serve_forever, args=(0.005,), daemon=True).start()

    def ask(self, messages=OPENING, *, model="m", key=KEY, cap=32_000, stop=None, **settings):
        endpoint = Endpoint(base_url=self.url, **settings)
        call_id = f"stage/role/lane/1/{len(messages)}"
        return wire.ask(wire.Call(call_id, endpoint, key, model, messages, TOOLS, cap, stop or threading.Event()))

    def answers(self, answer):
        self.rule = lambda request: answer
        return self

    def hang(self, *first, beat=""):
        """Send `first`, and then only `beat`."""
        yield from first
        while not self.closing.wait(0.02):
            yield beat

    def close(self):
        self.closing.set()
        self.server.shutdown()
        with suppress(OSError):
            self.server.server_close()


def event(data):
    return f"data: {json.dumps(data)}\n\n"


def delta(finish=None, **fields):
    return event({"choices": [{"index": 0, "delta": fields, "finish_reason": finish}]})


def chat(*deltas, finish="stop", usage=USAGE, **last):
    pieces = [delta(**each) for each in deltas or [{"content": "Done."}]]
    return [*pieces, delta(finish), event({"choices": [], "usage": usage, **last}), "data: [DONE]\n\n"]


def piece(arguments='{"path": "a.py"}', name="read", **fields):
    return {"tool_calls": [{"function": {"name": name, "arguments": arguments}, **fields}]}


def responses(*items, status="completed", usage=None):
    """The copy of an item that is announced first lacks its content, and the last event does not repeat it."""
    usage = usage or {"input_tokens": 50, "output_tokens": 5}
    events = [{"type": "response.created", "response": {"status": "in_progress", "error": None}}]
    for item in items:
        events.append({"type": "response.output_item.added", "item": {"type": item["type"], "encrypted_content": "h"}})
        events.append({"type": "response.output_item.done", "item": item})
    events.append({"type": f"response.{status}", "response": {"status": status, "output": [], "usage": usage}})
    return [f"event: {each['type']}\n{event(each)}" for each in events]


def error(status, message, headers=None, **fields):
    return status, headers or {}, [json.dumps({"error": {"message": message, **fields}})]


ARGUMENTS = '{"path": "a.py"}'
THOUGHT = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "whole"}
REMARK = {
    "type": "message",
    "id": "msg_1",
    "role": "assistant",
    "phase": "commentary",
    "content": [{"type": "output_text", "text": "Reading."}],
}
READ = {"type": "function_call", "id": "fc_1", "call_id": "c1", "name": "read", "arguments": ARGUMENTS}
FOREIGN = Reply(calls=[ToolCall(id="c1", name="read", arguments=ARGUMENTS)])


def after(reply):
    """The conversation with this reply, stored and read again as a transcript does."""
    results = [ToolResult(call=call.id, text="x = 1") for call in reply.calls] or [Say(text="Go on.")]
    return [*OPENING, Reply.model_validate_json(reply.model_dump_json()), *results]


def failure(provider, *arguments, **settings):
    """The cause, and whether the call was free."""
    with pytest.raises((Refused, Fault, Outage, ContextFull)) as caught:
        provider.ask(*arguments, **settings)
    free = isinstance(caught.value, Refused)
    cause = caught.value.cause if free else caught.value
    assert "\n" not in str(cause) and str(cause).endswith(".")
    return cause, free


def sort(cause):
    return getattr(cause, "kind", type(cause))
