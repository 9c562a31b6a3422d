"""The page and its files. Each has a route of its own, so that no path can lead to another file."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_STATIC = Path(__file__).with_name("static")
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def routes(token: str) -> list[Route]:
    folder = f"/static/{token}"
    files = {f"{folder}/{file.relative_to(_STATIC)}": file for file in _STATIC.rglob("*") if file.suffix in _TYPES}
    # Left to itself, a browser learns of each script only when it has the one that imports it.
    preloads = "".join(f'<link rel="modulepreload" href="{path}" />' for path in files if path.endswith(".js"))
    page = (_STATIC / "index.html").read_text("utf-8").replace("STATIC", folder).replace("PRELOADS", preloads)
    served = [_route(path, file.read_text("utf-8"), _TYPES[file.suffix]) for path, file in files.items()]
    return [_route("/", page, "text/html"), *served]


def _route(path: str, content: str, media_type: str) -> Route:
    async def answer(request: Request) -> Response:
        return Response(content, media_type=media_type)

    return Route(path, answer)
