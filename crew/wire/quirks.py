"""What a model needs beyond the common request, learned from the requests that it refuses."""

import re
from dataclasses import dataclass, replace

from crew.wire import failures
from crew.wire.rejection import Rejection

_SHORTEST_REPLY = 1024
"""With less room than this, a shorter conversation helps more than a shorter reply."""
_OPTIONAL = {"stream_options": "stream_options|include_usage", "include": "encrypted content is not supported"}
_CAP = r"max_(completion_|output_|new_)?tokens|maxoutputtokens"
_TOO_LARGE = r"too (large|high|big)|at most|range|less than|greater than|exceed|maximum|>|<="
_WINDOW = r"(?:context length(?: is| of)?|context limit: \d+ \+ \d+ >)\D{0,8}(\d+)"
_PROMPT = r"(\d+) in the messages|(?:has|contains) (\d+) input tokens|context limit: (\d+)|(\d+) tokens from the input"


@dataclass(frozen=True)
class Quirks:
    cap_field: str = "max_tokens"
    """Of Chat Completions. Only one is sent, since some servers refuse both together."""
    longest_reply: int | None = None
    window: int | None = None
    """Known only where input and output cap must fit it together."""
    without: frozenset[str] = frozenset()
    """Optional fields of the request that it refuses."""
    wants_reasoning: bool = False
    wants_signature: bool = False
    wants_turn_after_tools: bool = False
    """It refuses a user's message straight after a tool's result, as Mistral does."""
    forgets_turns: bool = False
    """It cannot decrypt the reasoning in this conversation, as after a change of account."""

    def cap(self, wanted: int, input_tokens: int) -> int:
        # The input is an estimate. Asking for too much costs one free refusal, and too little a cut reply.
        room = max(self.window - input_tokens, self.window // 4) if self.window else wanted
        return min(wanted, room, self.longest_reply or wanted)


def adapt(quirks: Quirks, cap: int, rejection: Rejection) -> tuple[Quirks, int]:
    """What to try next. It is unchanged where no change would help."""
    if rejection.status not in (400, 422):
        return quirks, cap
    if failures.overflows(rejection):
        return _make_room(quirks, cap, rejection)
    if rejection.says(r"use .?max_completion_tokens.? instead"):
        return replace(quirks, cap_field="max_completion_tokens"), cap
    if rejection.says(_CAP) and rejection.says(_TOO_LARGE):
        named = [number for number in _numbers(rejection) if 256 <= number < cap]
        lower = max(named, default=min(cap, max(cap // 2, _SHORTEST_REPLY)))
        return (replace(quirks, longest_reply=lower), lower) if lower < cap else (quirks, cap)
    if rejection.says("reasoning_content"):
        return replace(quirks, wants_reasoning=True), cap
    if rejection.says("thought.?signature"):
        return replace(quirks, wants_signature=True), cap
    if rejection.says(r"role .user. after role .tool."):
        return replace(quirks, wants_turn_after_tools=True), cap
    if rejection.says("invalid_encrypted_content"):
        return replace(quirks, forgets_turns=True), cap
    refused = {field for field, pattern in _OPTIONAL.items() if rejection.says(pattern)}
    return replace(quirks, without=quirks.without | refused), cap


def _make_room(quirks: Quirks, cap: int, rejection: Rejection) -> tuple[Quirks, int]:
    window, prompt = _find(_WINDOW, rejection), _find(_PROMPT, rejection)
    total = _find(r"requested (?:about |a total of )?(\d+) tokens", rejection) or 0
    prompt = prompt or max(total - cap, 0)
    if window and prompt:
        lower = window - prompt
    elif cap in _numbers(rejection) or rejection.says(_CAP):
        lower = min(cap, window or cap) // 2
    else:
        return quirks, cap
    if not _SHORTEST_REPLY <= lower < cap:
        return quirks, cap
    # One long conversation must not shorten the replies of all later ones.
    return replace(quirks, window=window) if window else replace(quirks, longest_reply=max(lower, 8192)), lower


def _find(pattern: str, rejection: Rejection) -> int | None:
    match = re.search(pattern, _ungrouped(rejection))
    return int(next(filter(None, match.groups()))) if match else None


def _numbers(rejection: Rejection) -> list[int]:
    """Not the error's code, nor the digits in a model's name."""
    numbers = re.findall(r"(?<![\w.-])\d+(?![\w-])", _ungrouped(rejection))
    return [int(number) for number in numbers if int(number) != rejection.status]


def _ungrouped(rejection: Rejection) -> str:
    return re.sub(r"(?<=\d),(?=\d{3}\b)", "", rejection.message.lower())
