"""Finding secrets with detect-secrets' patterns for known formats. It verifies none against any service."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from domain.project import Project
from domain.scope import is_prose, matches

_NOT_SECRETS = ("Public IP (ipv4)",)
_EXAMPLES_ALLOWED = ("Basic Auth Credentials", "JSON Web Token")
"""Tests and documents show made-up ones of these."""
_PIECE = 2000
"""Some patterns take quadratic time, so text is searched in overlapping pieces of this length."""


@cache
def _detectors() -> list[Any]:
    from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class
    from detect_secrets.plugins.base import RegexBasedDetector

    kinds: dict[str, Any] = get_mapping_from_secret_type_to_class()
    # Guesses from entropy or from a variable's name would block honest work.
    return [kind() for name, kind in kinds.items() if issubclass(kind, RegexBasedDetector) and name not in _NOT_SECRETS]


def first_in(lines: Mapping[int, str], path: str, project: Project) -> str | None:
    """What is wrong with the first of these lines that holds a secret, without repeating the secret."""
    example = is_prose(path) or matches(path, project.patterns("tests"))
    ignored = [*project.waived, *(_EXAMPLES_ALLOWED if example else ())]
    whole = "\n".join(lines.values())
    for detector in (each for each in _detectors() if each.secret_type not in ignored and _hits(each, whole)):
        for number, row in lines.items():
            if _hits(detector, row):
                remedy = "read it from the environment, or make one up at run time"
                return f"line {number} holds a secret ({detector.secret_type}); {remedy}"
    return None


def new_lines(text: str, known: Collection[str] = ()) -> dict[int, str]:
    return {number: row for number, row in enumerate(text.split("\n"), 1) if row not in known}


def _hits(detector: Any, text: str) -> bool:
    return any(
        any(detector.analyze_string(text[start : start + _PIECE])) for start in range(0, len(text), _PIECE - 400)
    )
