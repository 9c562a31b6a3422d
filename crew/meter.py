"""Every model call goes through here: reserve its worst case, send it, settle what it cost."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from threading import Event

from sqlalchemy import Connection

from crew import prices, wire
from domain.conversation import Message, Reply
from domain.errors import Fault, Interrupted
from domain.settings import Budget, Endpoint
from ledger import spend
from ledger.runs import Book

_SHORTEST_USEFUL_REPLY = 1024


@dataclass(frozen=True)
class Meter:
    book: Book
    endpoint: Endpoint
    key: str
    budget: Budget
    spender: spend.Spender
    stop: Event
    check_lease: Callable[[Connection], None]

    def ask(
        self, step: str, messages: list[Message], tools: list[wire.ToolSpec], keep: Callable[[str, Reply], None]
    ) -> None:
        """`keep` records the reply. It comes first, so that no later failure loses what was paid for."""
        call_id = f"{self.spender.stage}/{self.spender.role}/{self.spender.lane}/{step}"
        cap = self.endpoint.max_output_tokens
        call = wire.Call(call_id, self.endpoint, self.key, self.spender.model, messages, tools, cap, self.stop)
        ticket, room = self._reserve(_input_bound(messages, tools), cap)
        usage, billable = None, True
        try:
            reply = wire.ask(replace(call, max_output=room))
            usage = reply.usage
            keep(call_id, reply)
        except wire.Refused as refused:
            billable = False
            raise refused.cause from None
        finally:
            if billable:
                cost = prices.cost(self.endpoint, self.spender.model, usage) if usage else None
                spend.settle(self.book, ticket, usage, cost)
            else:
                spend.release(self.book, ticket)

    def _reserve(self, input_tokens: int, cap: int) -> tuple[int, int]:
        """A ticket, and how long the reply may be."""
        floor = min(cap, _SHORTEST_USEFUL_REPLY)
        lengths = [max(cap >> halvings, floor) for halvings in range((cap // floor).bit_length() + 1)]
        worst_cost = partial(prices.worst_cost, self.endpoint, self.spender.model, input_tokens)
        full_cost = worst_cost(cap)  # The first look at a price is slow, so it is not done under the ledger's lock.
        while True:
            with spend.account(self.book) as account:
                self.check_lease(account.connection)
                # Calls in flight will give most of their reservations back, so wait for that before shortening.
                for length in lengths[: 1 if account.in_flight else None]:
                    tokens, cost = input_tokens + length, full_cost if length == cap else worst_cost(length)
                    if account.tokens + tokens <= self.budget.tokens and account.cost + (cost or 0) <= self.budget.usd:
                        return account.reserve(self.spender, tokens, cost), length
                if not account.in_flight:
                    raise Fault(self._spent(account, input_tokens + floor), "budget")
            if self.stop.wait(0.1):
                raise Interrupted

    def _spent(self, account: spend.Account, needed: int) -> str:
        if account.tokens + needed > self.budget.tokens:
            used, flag = f"{account.tokens:,} of {self.budget.tokens:,} tokens", "--budget-tokens N"
            flag += " and setting dynamic.scoping_tokens" if self.spender.stage == "scope" else ""
        else:
            used, flag = f"${account.cost:.2f} of ${self.budget.usd:.2f}", "--budget USD"
        return f"The next call does not fit the budget ({used} used); go on with a higher {flag}."


def _input_bound(messages: list[Message], tools: list[wire.ToolSpec]) -> int:
    """What the provider has counted already, and a token for every byte since: no tokenizer makes more."""
    tokens = 0
    for message in reversed(messages):
        if isinstance(message, Reply) and message.usage:
            return tokens + message.usage.input + message.usage.output + 64
        tokens += len(message.model_dump_json().encode())
    return tokens + len(json.dumps([vars(tool) for tool in tools]))
