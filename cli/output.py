"""Printing. Text from models and briefs stays text: it cannot move the cursor or style the terminal."""

import io
import json
import re
import sys
from collections.abc import Iterable, Sequence

YES = ("y", "yes", "ok", "okay", "approve", "approved", "lgtm", "looks good", "是", "好", "好的", "可以", "同意")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def table(rows: Iterable[Sequence[object]], indent: str = "") -> str:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(indent + "  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


class Output:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # A terminal that cannot show a character must not end a run.
        self.interactive = not as_json and sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()

    def say(self, text: str = "") -> None:
        """Progress and prose. With --json it goes to standard error, to leave the object alone."""
        print(inert(text), file=sys.stderr if self.as_json else sys.stdout, flush=True)

    def result(self, data: object, text: str) -> None:
        print(json.dumps(data) if self.as_json else inert(text), flush=True)

    def error(self, message: str) -> None:
        print(inert(message), file=sys.stderr)
        if self.as_json:
            print(json.dumps({"error": message}))

    def ask(self, prompt: str) -> str:
        import readline  # noqa: F401  (gives `input` line editing)

        while not (answer := input(prompt).strip()):
            pass
        return answer
