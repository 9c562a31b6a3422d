"""The routes."""

import json
from collections.abc import Callable

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from cockpit import page, stream
from cockpit.actions import Actions
from cockpit.address import Address
from cockpit.guard import Guard
from cockpit.reads import Reads, Unknown, find, number
from domain.errors import BadInput, Fault, Outage, explain
from domain.views import Json
from runtime.console import Console

_MAX_BODY_BYTES = 2**20
_STATUSES: dict[type[Exception], int] = {
    Unknown: 404,
    BadInput: 400,
    ValidationError: 400,
    Fault: 503,
    Outage: 503,
    OSError: 503,
}


def build(console: Console, address: Address, is_closing: Callable[[], bool]) -> ASGIApp:
    reads, actions = Reads(console), Actions(console)

    def follow(request: Request) -> Response:
        run = request.query_params.get("run")
        watch = stream.Watch(console, find(console, run) if run else None, number(request, "after"))
        return StreamingResponse(stream.messages(watch, is_closing), media_type="text/event-stream")

    on_a_run = (reads.board, reads.documents, reads.verdicts, reads.feed, reads.transcript, reads.artifacts)
    routes = [
        *page.routes(address.token),
        Route("/api/stream", follow),
        *(_get(f"/api/{read.__name__}", read) for read in (reads.runs, reads.overview, reads.lessons, reads.choices)),
        _get("/api/runs/{run}", reads.run),
        *(_get(f"/api/runs/{{run}}/{read.__name__}", read) for read in (*on_a_run, reads.artifact)),
        _post("/api/plans", actions.plan),
        _post("/api/runs", actions.start),
        _post("/api/runs/{run}/{action}", actions.act),
    ]
    return Guard(Starlette(routes=routes, exception_handlers=dict.fromkeys(_STATUSES, _failure)), address)


def _json(data: Json, status: int = 200) -> Response:
    # Escaped to ASCII, since a file's name need not be valid UTF-8.
    return Response(json.dumps(data), status, media_type="application/json")


def _get(path: str, read: Callable[[Request], Json]) -> Route:
    return Route(path, lambda request: _json(read(request)))


def _post(path: str, act: Callable[..., Json]) -> Route:
    async def answer(request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > _MAX_BODY_BYTES:
                raise BadInput("The request is over 1 MiB; shorten it.")
        return _json(await run_in_threadpool(act, body or b"{}", **request.path_params))

    return Route(path, answer, methods=["POST"])


def _failure(request: Request, error: Exception) -> Response:
    said = f"The request cannot be used: {explain(error)}." if isinstance(error, ValidationError) else str(error)
    return _json({"error": said}, next(status for kind, status in _STATUSES.items() if isinstance(error, kind)))
