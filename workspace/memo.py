"""Answers that cannot change, kept in memory up to a size."""

import threading
from collections import OrderedDict
from collections.abc import Hashable

_ENTRY_BYTES = 1024
"""Allowed for a key and its bookkeeping, so that empty answers count too."""


class Memo:
    def __init__(self, max_bytes: int) -> None:
        self._room, self._largest = max_bytes, max_bytes // 8
        self._answers, self._lock = OrderedDict[Hashable, bytes](), threading.Lock()

    def recall(self, key: Hashable) -> bytes | None:
        return self._answers.get(key)

    def keep(self, key: Hashable, answer: bytes) -> bytes:
        """The oldest answers make room. One that would push out many is not kept."""
        with self._lock:
            if len(answer) <= self._largest and key not in self._answers:
                self._answers[key] = answer
                self._room -= len(answer) + _ENTRY_BYTES
                while self._room < 0:
                    self._room += len(self._answers.popitem(last=False)[1]) + _ENTRY_BYTES
        return answer
