"""What every request must pass, and the headers that every answer carries.

There is no cookie, since a browser would send it to every port of this host, a model-written service's included.
The page has the token in its query, its files have it in their path, and the API takes it as the bearer.
"""

from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cockpit.address import HOST, Address

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app, self._token = app, address.token.encode()
        self._hosts = [f"{name}:{address.port}".removesuffix(":80") for name in (HOST, "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(HTTPConnection(scope)) or self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> JSONResponse | None:
        host = request.headers.get("host")
        if host not in self._hosts or request.headers.get("origin") not in (None, f"http://{host}"):
            return JSONResponse({"error": "Other host names and origins are refused; use the printed link."}, 403)
        if not compare_digest(_offered(request).encode(errors="replace"), self._token):
            problem = "The token is missing or wrong; `code-factory cockpit` prints the link."
            return JSONResponse({"error": problem}, 401, {"WWW-Authenticate": "Bearer"})
        return None


def _offered(request: HTTPConnection) -> str:
    path: str = request.scope["path"]
    if path.startswith("/static/"):
        return path.split("/")[2]
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token
    return request.query_params.get("token", "") if path == "/" else ""
