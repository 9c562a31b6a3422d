"""Small things that every package shares."""

import hashlib
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

DATA = Path(__file__).with_name("data")


class Mutable(BaseModel):
    # Schemas are built on first use, which keeps short commands quick.
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Frozen(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, frozen=True)


@cache
def build_schemas() -> None:
    """Build now what was put off. It cannot be done in Temporal's sandbox, nor safely from several threads."""
    for model in (*Mutable.__subclasses__(), *Frozen.__subclasses__()):
        for each in (model, *model.__subclasses__()):
            each.model_rebuild()


def digest(*parts: str | bytes) -> str:
    encoded = (part.encode(errors="replace") if isinstance(part, str) else part for part in parts)
    return hashlib.sha256(b"\0".join(encoded)).hexdigest()[:20]


def shorten(text: str, limit: int) -> str:
    """Cut from the middle, since output starts with the command and ends with the cause."""
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}\n[… {len(text) - 2 * half:,} characters left out …]\n{text[-half:]}"


def clean(text: str) -> str:
    """Without what JSON or a database cannot hold. Halves of a character that a stream split are joined."""
    whole = text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return whole.replace("\0", "")


def headline(text: str, limit: int = 160) -> str:
    line = text.strip().partition("\n")[0]
    return line if len(line) <= limit else line[: limit - 1] + "…"
