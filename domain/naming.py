"""Folder, run and branch names from a brief in any script."""

import re

from anyascii import anyascii

_FILLER = re.compile(
    r"^(?:(?:please|can|could|would|you|i|we|d|want|need|like|to|me|us|help|a|an|the|build|write|make|create"
    r"|small|simple|that|which|for|of|and|in|with|it|is|my|our))$"
)
_OPENING = re.compile(r"^(?:请|請|帮我|幫我|给我|我想要?|我需要|我要|做|写|寫|开发|实现|一个|一個|个)+")


def slug(brief: str) -> str:
    """Up to four telling words, in lower-case ASCII."""
    words = re.findall(r"[a-z0-9]+", anyascii(_OPENING.sub("", brief.strip()[:400])).lower())
    telling = [word for word in words if not _FILLER.match(word)]
    return "-".join(telling[:4])[:32].strip("-") or "project"
