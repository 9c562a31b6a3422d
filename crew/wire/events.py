"""From the bytes of a 200 to JSON events, whether they are server-sent events or one plain body."""

import json
from collections.abc import Iterator
from typing import Any

from crew.wire.call import Json
from crew.wire.rejection import Rejection


class Decoder:
    """The SDK's own drops a plain body, and builds a model for every token."""

    def __init__(self) -> None:
        self.done = False
        self._unfinished = bytearray()
        self._data: list[str] = []
        self._plain: list[str] = []
        self._is_error = self._is_stream = False

    def feed(self, chunk: bytes) -> Iterator[Json]:
        lines, newline, rest = chunk.rpartition(b"\n")
        if newline:
            text = (self._unfinished + lines).decode("utf-8-sig", "replace")
            self._unfinished.clear()
            for line in text.split("\n"):
                yield from self._line(line.rstrip("\r"))
        self._unfinished += rest

    def finish(self) -> Iterator[Json]:
        yield from self.feed(b"\n")
        if plain := "\n".join(self._plain).strip():
            if isinstance(body := parse(plain), dict | list):
                yield from self._event(body)
            elif not self._is_stream and not plain.startswith(("{", "[")):
                raise Rejection(plain, 200)

    def _line(self, line: str) -> Iterator[Json]:
        field, _, value = line.partition(":")
        if field == "data":
            self._is_stream = True
            if value.strip() == "[DONE]":
                self.done = True
            elif not self._data and (event := parse(value)) is not value:
                yield from self._event(event)
            elif value.strip():
                self._data.append(value)
        elif not line:
            if self._data:
                yield from self._event("\n".join(self._data) if self._is_error else json.loads("\n".join(self._data)))
            self._data, self._is_error = [], False
        elif field == "error":  # Older llama.cpp.
            raise Rejection(parse(value))
        elif field == "event":
            self._is_error = value.strip() == "error"
        elif field not in ("", "id", "retry"):
            self._plain.append(line)

    def _event(self, body: Any) -> Iterator[Json]:
        for event in body if isinstance(body, list) else [body]:
            if self._is_error or event.get("error") or "error" in (event.get("type"), event.get("object")):
                raise Rejection(event)
            yield event


def parse(text: str) -> Any:
    """The text itself where it is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
