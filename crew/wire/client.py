"""Asking a model, in the form that its endpoint takes."""

import json
from dataclasses import replace

from crew.wire import failures, hosts, transport, truncation
from crew.wire.call import Call
from crew.wire.chat import Chat
from crew.wire.quirks import Quirks, adapt
from crew.wire.rejection import Rejection
from crew.wire.responses import Responses
from domain.base import clean
from domain.conversation import Reply
from domain.errors import Outage

_MAX_CHANGES = 10
_learned: dict[tuple[str, str], Quirks] = {}


def ask(call: Call) -> Reply:
    """Raises Refused where nothing was billed. Outage, Fault, ContextFull and Interrupted may have cost something.

    Nothing is retried here. A request is sent again only after a free refusal, and with what was refused changed.
    """
    model = call.endpoint.base_url, call.model
    quirks = known = _learned.get(model) or first_guess(call.endpoint.base_url)
    cap = quirks.cap(call.max_output, truncation.estimate(call) if quirks.window else 0)
    changes = 0
    while True:
        dialect = (Responses if hosts.speaks_responses(call.endpoint) else Chat)(call, quirks)
        request = {name: value for name, value in dialect.request(cap).items() if name not in quirks.without}
        try:
            reply = _send(call, dialect, clean(json.dumps(request, ensure_ascii=False)).encode())
            break
        except Rejection as rejection:
            if failures.is_unparsed_call(rejection):
                return Reply()
            changed = adapt(quirks, cap, rejection)
            if dialect.begun or changed == (quirks, cap) or changes == _MAX_CHANGES:
                raise failures.sort(call, rejection, dialect.begun) from None
            (quirks, cap), changes = changed, changes + 1
    if quirks != known:
        _learned[model] = replace(quirks, forgets_turns=False)  # That is true of one conversation only.
    truncation.check(call, reply.usage)
    return reply


def first_guess(base_url: str) -> Quirks:
    """OpenAI refuses `max_tokens` and says so, while DeepSeek and Ollama ignore the other field in silence."""
    return Quirks(cap_field="max_completion_tokens") if hosts.is_openai(base_url) else Quirks()


def _send(call: Call, dialect: Chat | Responses, body: bytes) -> Reply:
    url = call.endpoint.base_url
    try:
        try:
            transport.exchange(call, dialect.path, body, dialect.take)
        except Outage:
            if not dialect.complete:  # Otherwise only the usage is lost, and the reply is paid for.
                raise
        if not dialect.complete:
            raise Outage(f"The answer from {url} ended before the reply did.")
        return dialect.reply()
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
        # Nothing checks the shape of a server's JSON before it is used.
        raise Outage(f"The answer from {url} is garbled; if that goes on, check endpoint.api.") from None
