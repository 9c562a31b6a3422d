"""One HTTP exchange, with a limit on its silence, its length and its size.

It runs on an event loop because only there can a request be dropped at any point, from connecting to reading.
"""

import asyncio
import ssl
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import wait
from contextlib import suppress
from functools import lru_cache
from string import punctuation
from urllib.parse import quote

import httpx2
import openai

from crew.wire import events, hosts
from crew.wire.call import Call, Json, Refused
from crew.wire.failures import quoted
from crew.wire.rejection import Rejection
from domain.errors import Fault, Interrupted, Outage

_CONNECT_SECONDS = 15
_KEEP_SECONDS = 2
"""A kept connection that has gone stale fails like a call that was billed. Servers keep theirs for 5 s or more."""
_TAIL_SECONDS = 0.05
_ERROR_BYTES = 2**18
_BASE_BYTES, _BYTES_PER_TOKEN = 2**22, 2**10
"""A stream wraps each token in a few hundred bytes."""

_starting = threading.Lock()


def exchange(call: Call, path: str, body: bytes, take: Callable[[Json], bool]) -> None:
    """Give each event of the answer to `take`, until that returns True or the answer ends."""
    if call.stop.is_set():
        raise Refused(Interrupted())
    if not all("!" <= character <= "~" for character in call.key):
        raise Refused(Fault("The key holds a space or a stray character; mend OPENAI_API_KEY, then resume.", "key"))
    with _starting:
        loop = _running_loop()
    future = asyncio.run_coroutine_threadsafe(_guarded(call, path, body, take), loop)
    while not wait([future], timeout=0.1).done:
        if call.stop.is_set() and future.cancel():
            raise Interrupted
    future.result()


@lru_cache(maxsize=1)
def _running_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="wire", daemon=True).start()
    return loop


async def _guarded(call: Call, path: str, body: bytes, take: Callable[[Json], bool]) -> None:
    url, seconds = call.endpoint.base_url, call.endpoint.call_seconds
    try:
        async with asyncio.timeout(seconds):
            await _read(call, await _post(call, path, body), take)
    except TimeoutError:
        raise Outage(f"{url} had not finished its reply after {seconds:g} s (endpoint.call_seconds).") from None
    except openai.APIConnectionError as error:
        raise _broken(call, error.__cause__ or error) from None
    except (httpx2.RequestError, OSError) as error:
        raise _broken(call, error) from None


async def _post(call: Call, path: str, body: bytes) -> httpx2.Response:
    stall = call.endpoint.stall_seconds
    options: openai.RequestOptions = {
        "headers": {
            "Authorization": f"Bearer {call.key}" if call.key else openai.omit,
            "X-Factory-Call": quote(call.id, safe=f"{punctuation} "),
            "Accept-Encoding": "identity",
        },
        "timeout": httpx2.Timeout(stall, connect=min(stall, _CONNECT_SECONDS)),
    }
    # `create` would walk the whole conversation against its type hints on every call.
    client = _client(call.endpoint.base_url)
    return await client.post(path, cast_to=httpx2.Response, content=body, options=options, stream=True)


async def _read(call: Call, response: httpx2.Response, take: Callable[[Json], bool]) -> None:
    decoder, ceiling, size = events.Decoder(), _BASE_BYTES + _BYTES_PER_TOKEN * call.max_output, 0
    try:
        async for chunk in (chunks := response.aiter_bytes()):
            if (size := size + len(chunk)) > ceiling:
                raise Fault(
                    f"{call.endpoint.base_url} ignores the output cap and sent over {ceiling >> 20} MiB in one reply; "
                    "limit replies on the server or choose another --model, then resume.",
                    "endpoint",
                )
            if any(map(take, decoder.feed(chunk))) or decoder.done:
                return await _drain(chunks)
        any(map(take, decoder.finish()))
    finally:
        await response.aclose()


async def _drain(chunks: AsyncIterator[bytes]) -> None:
    """A connection can be kept only once its answer has been read to the end, which some servers never send."""
    with suppress(httpx2.RequestError, OSError):  # TimeoutError is an OSError.
        async with asyncio.timeout(_TAIL_SECONDS):
            async for _ in chunks:
                pass


def _broken(call: Call, error: BaseException) -> Exception:
    url, words = call.endpoint.base_url, quoted(str(error), call.key)
    if isinstance(error, httpx2.ConnectError) and any(sign in words for sign in ("CERTIFICATE", "WRONG_VERSION")):
        remedy = "check --base-url, or name its certificate authority in SSL_CERT_FILE"
        return Refused(Fault(f"There is no trusted connection to {url}{words}; {remedy}, then resume.", "endpoint"))
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError | httpx2.WriteTimeout):
        return Refused(
            Outage(f"{url} cannot be reached{words}; check that it is running and that --base-url is right.")
        )
    if isinstance(error, httpx2.TimeoutException):
        return Outage(f"{url} was silent for {call.endpoint.stall_seconds:g} s (endpoint.stall_seconds).")
    return Outage(f"The connection to {url} broke before the reply ended{words}.")


class _Elsewhere(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """The SDK's include OpenAI's organization, project and custom headers from the environment."""
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": self.user_agent}


@lru_cache(maxsize=32)
def _client(base_url: str) -> openai.AsyncOpenAI:
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=16, keepalive_expiry=_KEEP_SECONDS)
    try:
        http = httpx2.AsyncClient(
            limits=limits,
            follow_redirects=False,
            transport=_direct(base_url, limits) if hosts.is_loopback(base_url) else None,
            event_hooks={"response": [_reject]},
        )
    except (ImportError, ValueError, OSError, httpx2.InvalidURL):
        message = "The proxy or certificate settings cannot be used; check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE."
        raise Refused(Fault(message)) from None
    kind = openai.AsyncOpenAI if hosts.is_openai(base_url) else _Elsewhere
    # Each call names its own key. Without one here, the SDK would take the environment's.
    return kind(base_url=base_url, api_key="unused", max_retries=0, http_client=http)


def _direct(base_url: str, limits: httpx2.Limits) -> httpx2.AsyncHTTPTransport:
    """With a transport of its own, a client ignores the proxies in the environment."""
    # Loading the authorities is slow, and plain HTTP has no use for them. This context trusts none.
    plain = base_url.startswith("http://")
    return httpx2.AsyncHTTPTransport(limits=limits, verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if plain else True)


async def _reject(response: httpx2.Response) -> None:
    """Ahead of the SDK, which would read an error's body however long it is."""
    if response.is_success:
        return
    body = b""
    with suppress(httpx2.RequestError):
        async for chunk in response.aiter_bytes():
            if len(body := body + chunk) > _ERROR_BYTES:
                break
    raise Rejection(events.parse(body.decode(errors="replace")), response.status_code, response.headers)
