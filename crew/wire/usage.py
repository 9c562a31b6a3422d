"""Token counts, from each provider's shape."""

from typing import Any

from domain.conversation import Usage

_CACHED = (
    "prompt_tokens_details.cached_tokens",
    "input_tokens_details.cached_tokens",
    "prompt_cache_hit_tokens",
    "cache_read_input_tokens",
    "cached_tokens",
)
_REASONING = ("completion_tokens_details.reasoning_tokens", "output_tokens_details.reasoning_tokens")


def read(report: Any, timings: Any = None) -> Usage | None:
    """`timings` is where llama.cpp reports its cache."""
    sent, output = _count(report, "prompt_tokens", "input_tokens"), _count(report, "completion_tokens", "output_tokens")
    if not sent or output is None:  # No prompt is empty: zeros are a server's way of not counting.
        return None
    cached = _count(report, *_CACHED)
    cached = _count(timings, "cache_n") if cached is None else cached
    aside = (cached or 0) + (_count(report, "cache_creation_input_tokens") or 0)
    if aside > sent or ("cache_read_input_tokens" in report and "prompt_tokens" not in report):
        sent += aside  # Anthropic's way: the input leaves out what went through the cache.
    reasoning = _count(report, *_REASONING) or 0
    if reasoning > output:
        output += reasoning
    # Gemini and xAI bill reasoning that shows only in the total.
    return Usage(input=sent, output=max(output, (_count(report, "total_tokens") or 0) - sent), cached=cached)


def _count(report: Any, *paths: str) -> int | None:
    for path in paths:
        value = report
        for name in path.split("."):
            value = value.get(name) if isinstance(value, dict) else None
        if isinstance(value, int | float) and 0 <= value < 2**30:
            return int(value)
    return None
