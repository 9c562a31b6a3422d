"""An error that a server sent, read from whichever shape it came in."""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Any

from crew.wire.call import Json

_LONGEST = 4000
_STATUSES = {
    401: "invalid_api_key|authentication_error",
    429: "rate_limit|slow_down|resource_exhausted",
    503: "overloaded|unavailable",
    400: "invalid_|context_length|exceed_context",
}


class Rejection(Exception):
    """It may hold an echo of the key, so it never leaves this package."""

    def __init__(self, body: Any, status: int | None = None, headers: Mapping[str, str] | None = None) -> None:
        """`status` is None for an error inside a 200."""
        super().__init__()
        error = _innermost(body)
        self.message = _message(error)[:_LONGEST]
        labels = " ".join(str(error.get(name) or "") for name in ("code", "type", "status", "param")).lower()
        self.text = f"{self.message} {labels} {str(error.get('details') or '')[:_LONGEST]}".lower()
        self.status = status or _implied_status(error, labels)
        self.is_page = self.message.lstrip().startswith("<")
        self.location = (headers or {}).get("location", "")
        self.retry_after = _retry_after(headers or {}, self.text)

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text))


def _innermost(body: Any) -> Json:
    if isinstance(body, list) and body:  # Gemini
        body = body[0]
    if not isinstance(body, dict):
        return {"message": body}
    return _innermost(body["error"]) if body.get("error") else body


def _message(error: Json) -> str:
    message = error.get("message") or error.get("detail") or ""
    if isinstance(message, list):  # A validator's list also echoes the request, whose words would mislead.
        message = "; ".join(f"{e.get('loc')}: {e.get('msg')}" if isinstance(e, dict) else str(e) for e in message)
    metadata = error.get("metadata")
    upstream = metadata.get("raw") if isinstance(metadata, dict) else None  # OpenRouter
    return " ".join(part if isinstance(part, str) else json.dumps(part) for part in (message, upstream) if part)


def _implied_status(error: Json, labels: str) -> int:
    for name in ("code", "status"):
        if re.fullmatch(r"[45]\d\d", str(error.get(name))):
            return int(error[name])
    return next((status for status, pattern in _STATUSES.items() if re.search(pattern, labels)), 500)


def _retry_after(headers: Mapping[str, str], text: str) -> float | None:
    hint = re.search(r"(?:retry|try again) (?:in|after) ([\d.]+) ?s(?:econds?)?\b", text)
    after = headers.get("retry-after", "")
    for value, unit in (headers.get("retry-after-ms", ""), 0.001), (after, 1), (hint[1] if hint else "", 1):
        with suppress(ValueError, OverflowError):
            if date := parsedate_tz(value):
                return max(mktime_tz(date) - time.time(), 0)
            if 0 <= float(value) < math.inf:
                return float(value) * unit
    return None
