"""The engine reads what is to be reviewed itself, within limits."""

import re
from collections.abc import Iterable
from pathlib import Path

from domain.desk import MAX_FILE_BYTES, MAX_REQUEST_BYTES
from domain.errors import Mistake
from workspace.git import records
from workspace.repository import Repository
from workspace.syntax import definitions
from workspace.working_copy import contained

_SMALL_FILE = 16_000
_HEAD_LINES = 40
_LINES_ABOVE = 12
"""For a function's comments and attributes."""
_CALLER_FILES = 5
_CALLER_CHARACTERS = 1500


def read(root: Path, names: Iterable[str | Path]) -> dict[str, str]:
    """The files' texts, by their paths from `root`."""
    material: dict[str, str] = {}
    room = MAX_REQUEST_BYTES
    for name in names:
        file = contained(root, name)
        path = file.relative_to(root).as_posix()
        if not file.is_file() or ".git" in path.lower().split("/"):
            raise Mistake(f"{name} is not a file of the project.")
        if path not in material:
            with file.open("rb") as stream:
                material[path] = as_text(path, content := stream.read(MAX_FILE_BYTES + 1))
            room -= len(content)
            check_room(room)
    return material


def as_text(path: str, content: bytes) -> str:
    if len(content) > MAX_FILE_BYTES:
        raise Mistake(f"{path} is over {MAX_FILE_BYTES // 1024} KiB; submit less.")
    if b"\0" in content:
        raise Mistake(f"{path} is binary, or not UTF-8 text.")
    return content.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def check_room(room: int) -> None:
    if room < 0:
        raise Mistake(f"The request is over {MAX_REQUEST_BYTES // 1024} KiB; submit fewer files at a time.")


def callers(repository: Repository, commit: str, function: str, known: Iterable[str]) -> dict[str, str]:
    """The lines around calls of the function, in committed files that were not submitted."""
    name = function.rpartition(".")[2]
    if not commit or not re.fullmatch(r"\w+", name):
        return {}
    pattern = f"-e(^|[^[:alnum:]_]){name}\\("
    found = records(repository.git("grep", "-zlIE", pattern, commit, allow=(0, 1)))
    paths = [path for hit in found if (path := hit.partition(":")[2]) not in known][:_CALLER_FILES]
    lines = {path: repository.git("grep", "-hIE", "-C3", pattern, commit, "--", path) for path in paths}
    return {path: text.decode(errors="replace")[:_CALLER_CHARACTERS] for path, text in lines.items()}


def focused(material: dict[str, str], function: str) -> dict[str, str]:
    """For an audit of one function, a large file is cut down to that function, what it calls, and its callers."""
    name = function.rpartition(".")[2]
    return {
        path: _around(path, text, name) if name and len(text) > _SMALL_FILE else text for path, text in material.items()
    }


def _around(path: str, text: str, name: str) -> str:
    lines, defined = text.split("\n"), list(definitions(path, text))
    kept = {n for each, span in defined if each == name for n in range(span.start - _LINES_ABOVE, span.stop)}
    if not kept:
        return text
    called = set(
        re.findall(r"(?<![.\w])(\w+)\(", "\n".join(lines[n] for n in kept if n >= 0 and ">>>" not in lines[n]))
    )
    kept |= {n for each, span in defined if each in called for n in span[:80]}
    calls = [n for n, row in enumerate(lines) if f"{name}(" in row][:10]
    kept |= {*range(_HEAD_LINES), *(n for call in calls for n in range(call - 3, call + 4))}
    shown = sorted(kept.intersection(range(len(lines))))
    return "\n".join(("" if not n or n - 1 in kept else f"[… from line {n + 1}]\n") + lines[n] for n in shown)
