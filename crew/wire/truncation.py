"""Noticing a server that drops part of a conversation without saying so, as Ollama does."""

import re
from collections.abc import Iterator

from crew.wire import turns
from crew.wire.call import Call
from domain.conversation import Reply, Say, Usage
from domain.errors import Fault

_PIECE = re.compile(r"[A-Za-z\u00c0-\u024f]+|[0-9]+|[\u3040-\u9fff\uac00-\ud7af]{1,3}|[^\W\x00-\u024f]+")
"""Hardly ever less than a token: a word, a number, or three Chinese, Japanese or Korean characters."""
_SHARE, _MARGIN = 0.75, 1000


def check(call: Call, usage: Usage | None) -> None:
    if not usage:
        return
    seen = usage.input + (usage.cached or 0)  # Twice over for most, in case the input leaves the cache out.
    text = "\n".join(_texts(call))
    if len(text.encode(errors="replace")) < 5 * seen:  # The usual rate, which spares counting.
        return
    least = _least_tokens(text)
    if seen >= min(least * _SHARE, least - _MARGIN):
        return
    # A server that truncates keeps these. One that reports less is leaving out a cache that it does not mention.
    kept = [message.text for message in call.messages if isinstance(message, Say) and message.role == "system"]
    if seen >= _least_tokens("\n".join([*kept, *(f"{tool.description} {tool.parameters}" for tool in call.tools)])):
        raise Fault(
            f"{call.endpoint.base_url} read only {usage.input:,} of at least {least:,} tokens and dropped the rest; "
            "give the model a context of 64,000 or more (for Ollama, OLLAMA_CONTEXT_LENGTH), then resume.",
            "endpoint",
        )


def estimate(call: Call) -> int:
    """A little over the input's tokens, as a rule."""
    return sum(len(text.encode(errors="replace")) + 16 for text in _texts(call)) // 3


def _least_tokens(text: str) -> int:
    return _PIECE.subn("", text)[1]


def _texts(call: Call) -> Iterator[str]:
    """What every chat template shows to the model. A reply's text may hold reasoning, which many leave out."""
    yield from (f"{tool.description} {tool.parameters}" for tool in call.tools)
    for message in call.messages:
        if isinstance(message, Reply):
            arguments = (turns.as_object(each.arguments) or {} for each in message.calls)
            yield from (value for each in arguments for value in each.values() if isinstance(value, str))
        else:
            yield message.text
