"""Sorting a server's errors by who can act on them, and by whether they can have cost anything."""

import json
import re
from urllib.parse import quote

from crew.wire.call import Call, ContextFull, Refused
from crew.wire.rejection import Rejection
from domain.base import clean, headline
from domain.errors import Fault, Outage

_LONGEST_WAIT_SECONDS = 3600
_OVERFLOW = (
    r"context[_ ]length[_ ]exceeded|exceed_context_size|maximum (context|prompt) length|available context size"
    r"|exceeds? (the )?(model's )?context|context (size|window) (has been |is )?exceeded|(prompt|input) is too long"
    r"|input token count.*exceeds|longer than the (model's context|maximum model) length|exceeded model token limit"
    r"|greater than the context length|reduce the length of the messages|request_too_large"
)
_UNPARSED_CALL = (
    r"failed to parse (tool call|input at pos)|error parsing tool call|tool_use_failed|invalid diff:"
    r"|output that does not match the expected"
)
_BAD_KEY = r"invalid_api_key|api_key_invalid|(invalid|incorrect|pass a valid) api[ -]key|api key (not valid|expired)"
_NO_CREDIT = (
    r"insufficient[_ ](quota|balance|credit)|credit[_ ]balance|(spend|usage)_limit|billing_(hard_limit|not_active)"
    r"|exceeded_current_quota|key limit exceeded|specified api usage limits|余额不足"
)


def overflows(rejection: Rejection) -> bool:
    return rejection.status != 429 and rejection.says(_OVERFLOW)


def is_unparsed_call(rejection: Rejection) -> bool:
    """The server could not read what its own model wrote."""
    return rejection.says(_UNPARSED_CALL)


def sort(call: Call, rejection: Rejection, begun: bool) -> Exception:
    """`begun` is whether the model had produced anything."""
    cause = _cause(call, rejection)
    # A timeout, a crash or a gateway's error can come after the model has done the work.
    turned_away = rejection.status in (501, 503, 529) or (rejection.status < 500 and rejection.status != 408)
    return Refused(cause) if not begun and (turned_away or not isinstance(cause, Outage)) else cause


def _cause(call: Call, rejection: Rejection) -> Fault | Outage | ContextFull:
    url, status, wait = call.endpoint.base_url, rejection.status, rejection.retry_after
    words = "" if rejection.is_page else quoted(rejection.message, call.key)

    def fault(cause: str, remedy: str) -> Fault:
        return Fault(f"{cause}; {remedy}, then resume.", "endpoint")

    if 300 <= status < 400:
        return fault(
            f"{url} redirects{quoted(rejection.location, call.key)}, and a key is never sent on",
            "give the final address as --base-url",
        )
    if (
        status == 401
        or (status < 500 and rejection.says(_BAD_KEY))
        or (status == 403 and rejection.says(r"\bkey\b(?! limit)"))
    ):
        # Not quoted, since servers echo parts of the key here.
        trouble = "does not accept the key" if call.key else "needs a key"
        return Fault(f"{url} {trouble}; set OPENAI_API_KEY to a key that is valid there, then resume.", "key")
    if (status == 402 and wait is None) or (status != 402 and rejection.says(_NO_CREDIT)):
        return fault(f"The account at {url} is out of credit{words}", "add credit or raise its spending limit")
    if status in (413, 429) and _never_fits(rejection):
        return fault(
            f"One request is more than the account's rate limit at {url} allows{words}",
            "raise that limit, lower endpoint.max_output_tokens or choose another --model",
        )
    if (wait or 0) > _LONGEST_WAIT_SECONDS or (status == 429 and _daily(rejection)):
        return fault(f"The quota at {url} is used up for now{words}", "raise it or wait until it is renewed")
    if overflows(rejection) or status == 413:
        return ContextFull(f"The conversation does not fit '{call.model}'{words}.")
    if rejection.says(r"--jinja|enable-auto-tool-choice|not support tools|support tool use"):
        return fault(f"{url} does not offer tool calling{words}", "switch it on there or choose another --model")
    if status in (402, 408, 409, 425, 429) or (status >= 500 and status != 501):
        return Outage(f"{url} {'is limiting the rate' if status == 429 else f'failed with {status}'}{words}.", wait)
    if rejection.is_page or status == 200:
        return fault(
            f"{url} answers with {'a web page' if rejection.is_page else 'something else'} in place of an API",
            "check --base-url (it usually ends in /v1) and any proxy on the way",
        )
    if status == 403:
        return fault(f"{url} denies access to '{call.model}'{words}", "check what the account may use")
    return fault(f"{url} refuses the request with {status}{words}", "check --model, --base-url and endpoint.api")


def _never_fits(rejection: Rejection) -> bool:
    sizes = re.search(r"limit:? (\d+),.*?requested:? ~?(\d+)", rejection.text)
    return int(sizes[2]) > int(sizes[1]) if sizes else rejection.says(r"request too large for|limit: 0\b")


def _daily(rejection: Rejection) -> bool:
    # Gemini's `PerDay` quotas come with a delay of seconds, which does not help.
    return rejection.says("perday") or (rejection.retry_after is None and rejection.says(r"per[ -]day|daily"))


def quoted(words: str, key: str) -> str:
    """Someone else's words in brackets, without the key, whole or in part."""
    words = clean(words)
    if key:
        forms = {key, quote(key, safe=""), json.dumps(key)[1:-1].replace("/", "\\/")}
        pieces = {form[start : start + 12] for form in forms for start in range(max(len(form) - 11, 1))}
        words = " ".join("[key]" if any(piece in word for piece in pieces) else word for word in words.split())
    words = headline(" ".join("".join(c if c.isprintable() else " " for c in words).split()), 240).rstrip(".")
    return f' ("{words}")' if words else ""
