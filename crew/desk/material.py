"""The engine reads what is to be reviewed itself, within limits."""

import re
from collections.abc import Iterable
from pathlib import Path

from domain.desk import MAX_FILE_BYTES, MAX_REQUEST_BYTES
from domain.errors import Mistake
from workspace.excerpts import cut, reach
from workspace.git import records
from workspace.repository import Repository
from workspace.working_copy import contained

_SMALL_FILE = 16_000
_HEAD_LINES = 40
_CALLEE_LINES = 90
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
    kept = {n for each in reach({path: text}, [name], 1) for n in each.lines[: _CALLEE_LINES if each.hops else None]}
    if not kept:
        return text
    calls = [n for n, row in enumerate(text.split("\n")) if f"{name}(" in row][:10]
    return cut(text, {*kept, *range(_HEAD_LINES), *(n for call in calls for n in range(call - 3, call + 4))})
