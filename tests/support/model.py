"""An endpoint that answers from a script. It is the one thing that the tests fake."""

import json
import threading
from dataclasses import dataclass
from fnmatch import fnmatchcase
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from crew.recordings import chunks
from domain.conversation import Reply, ToolCall, Usage


def call(tool, **arguments):
    return ToolCall(id=f"call-{tool}", name=tool, arguments=json.dumps(arguments))


def write(path, content):
    return call("write", path=path, content=content)


def run(command):
    return call("run", command=command)


def submit(summary="Done.", **fields):
    return call("submit", summary=summary, **fields)


def block(path, quote, problem):
    finding = {"path": path, "quote": quote, "problem": problem, "blocking": True}
    return [submit("It must change.", verdict="reject", findings=[finding])]


APPROVE = [submit("It is sound.", verdict="approve")]


@dataclass
class Request:
    call: str
    """As `stage/lane/round/step`."""
    header: str
    body: dict
    authorization: str | None

    @property
    def text(self):
        return "\n".join(message.get("content") or "" for message in self.body["messages"])

    @property
    def news(self):
        """What follows the model's last reply."""
        messages = self.body["messages"]
        start = max((n + 1 for n, message in enumerate(messages) if message["role"] == "assistant"), default=0)
        return "\n".join(message["content"] for message in messages[start:])


class ScriptedModel:
    """A script maps patterns of `stage/lane/round/step` to answers, and the last pattern that fits wins.

    An answer is a list of tool calls, plain text, a Reply, an HTTP error as (status, headers, body), or a function
    from the request to one of those. What the script does not cover is answered by submitting.
    """

    def __init__(self, script=None):
        self.script, self.requests = dict(script or {}), []
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                header = self.headers["X-Factory-Call"]
                stage, _, *rest = header.split("/")
                request = Request("/".join([stage, *rest]), header, body, self.headers.get("Authorization"))
                model.requests.append(request)
                status, headers, content = model.answer(request)
                try:
                    self.send_response(status)
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(content)
                except OSError:
                    pass  # The caller was killed.

            def log_message(self, *arguments):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 256

        self.server = Server(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/v1"
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def answer(self, request):
        fitting = [answer for pattern, answer in self.script.items() if fnmatchcase(request.call, pattern)]
        answer = fitting[-1] if fitting else [submit(verdict="approve", security=False)]
        if callable(answer):
            answer = answer(request)
        if isinstance(answer, tuple):
            return answer[0], {"Content-Type": "application/json", **answer[1]}, json.dumps(answer[2]).encode()
        if not isinstance(answer, Reply):
            calls = [] if isinstance(answer, str) else answer
            numbered = [each.model_copy(update={"id": f"{request.call}#{n}"}) for n, each in enumerate(calls)]
            usage = Usage(
                input=len(json.dumps(request.body)) // 4, output=10 + sum(len(c.arguments) for c in calls) // 4
            )
            answer = Reply(text=answer if isinstance(answer, str) else "", calls=numbered, usage=usage)
        return 200, {"Content-Type": "text/event-stream"}, chunks(answer)

    @property
    def calls(self):
        return [request.call for request in self.requests]

    def request(self, call):
        return next(request for request in self.requests if request.call == call)

    def close(self):
        self.server.shutdown()
        self.server.server_close()
