"""Syntax trees of the languages that the engine can look inside."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from ast_grep_py import SgNode, SgRoot

_LANGUAGES = {".py": "python", ".ts": "typescript", ".tsx": "tsx", ".go": "go", ".rs": "rust"}
_LANGUAGES |= dict.fromkeys((".js", ".mjs", ".cjs", ".jsx"), "javascript")
_DEFINITIONS = ("function_", "method_", "class_", "generator_function_", "variable_declarator")


def language_of(path: str) -> str | None:
    return _LANGUAGES.get(PurePosixPath(path).suffix)


def definitions(path: str, text: str) -> Iterator[tuple[str, range]]:
    """The name of each function and class, and its lines, counted from 0."""
    language = language_of(path)
    pending: list[SgNode] = [SgRoot(text, language).root()] if language else []
    while pending:
        node = pending.pop()
        pending += node.children()
        if node.kind().startswith(_DEFINITIONS) and (name := node.field("name")):
            yield name.text(), range(node.range().start.line, node.range().end.line + 1)
