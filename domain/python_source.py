"""Parsing Python that a project holds."""

import ast
import threading

_LOCK = threading.Lock()


def parse(source: str) -> ast.Module | None:
    """None where it is not valid Python."""
    # Some releases of CPython 3.11 and 3.12 fail with SystemError when two threads parse at once.
    with _LOCK:
        try:
            return ast.parse(source.removeprefix("\ufeff"))
        except (SyntaxError, ValueError, RecursionError):
            return None


def functions(tree: ast.Module | None) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)] if tree else []
