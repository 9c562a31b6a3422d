"""Sending a call, and sorting its failures by who can act."""

from functools import lru_cache

import openai

from crew.wire import chat
from crew.wire.call import Call, ContextFull, Refused
from domain.base import headline
from domain.conversation import Reply
from domain.errors import Fault, Outage


@lru_cache(maxsize=32)
def _client(base_url: str, key: str) -> openai.OpenAI:
    return openai.OpenAI(base_url=base_url, api_key=key or "none", max_retries=0)


def ask(call: Call) -> Reply:
    """Raises Refused where nothing was billed, and Outage, Fault or ContextFull where something may have been."""
    client = _client(call.endpoint.base_url, call.key)
    try:
        stream = client.chat.completions.create(
            **chat.request(call), extra_headers={"X-Factory-Call": call.id}, timeout=call.endpoint.stall_seconds
        )
    except openai.APIStatusError as error:
        message = f"The endpoint answered {error.status_code}: {headline(error.message, 300)}"
        if "context" in message:
            raise Refused(ContextFull(message)) from None
        transient = error.status_code == 429 or error.status_code >= 500
        raise Refused(Outage(message) if transient else Fault(message, "endpoint")) from None
    except openai.APIConnectionError:
        raise Refused(Outage(f"{call.endpoint.base_url} cannot be reached.")) from None
    with stream:
        return chat.reply(chunk.to_dict() for chunk in stream)
