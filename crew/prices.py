"""What a call costs. An unknown price is not a price of zero."""

import time
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from domain.conversation import Usage
from domain.settings import Endpoint

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo, ModelPrice

_ROUNDING = 1 + 1e-9
_SLOT_SECONDS = 1800


def cost(endpoint: Endpoint, model: str, usage: Usage, at: datetime | None = None) -> float | None:
    cached = min(usage.cached or 0, usage.input)
    fresh = usage.input - cached
    if price := endpoint.prices.get(model):
        cached_price = price.input if price.cached is None else price.cached
        return (fresh * price.input + cached * cached_price + usage.output * price.output) / 1e6
    if not (listed := _listed(endpoint.base_url, model)):
        return None
    import genai_prices

    tokens = genai_prices.Usage(
        input_tokens=usage.input,
        cache_read_tokens=cached,
        # OpenAI's models write to the cache unasked, and the newer ones charge more for that.
        cache_write_tokens=fresh if "gpt" in listed.id else 0,
        output_tokens=usage.output,
    )
    return float(listed.get_prices(at or datetime.now(UTC)).calc_price(tokens)["total_price"])


def worst_cost(endpoint: Endpoint, model: str, input_tokens: int, output_tokens: int) -> float | None:
    """No call of at most this size that ends within a day costs more, whatever the cache does."""
    if price := endpoint.prices.get(model):
        return (input_tokens * max(price.input, price.cached or 0) + output_tokens * price.output) / 1e6 * _ROUNDING
    if not _listed(endpoint.base_url, model):
        return None
    ahead = _prices_ahead(endpoint.base_url, model, int(time.time()) // _SLOT_SECONDS)
    return max(_dearest(rates, input_tokens, output_tokens) for rates in ahead) * _ROUNDING


class _Rates(NamedTuple):
    """Each is a list of prices, with the size of input above which the price may apply."""

    reading: list[tuple[int, float]]
    writing: list[tuple[int, float]]
    request: list[tuple[int, float]]


def _dearest(rates: _Rates, input_tokens: int, output_tokens: int) -> float:
    reading, writing, request = (
        max((price for above, price in tiers if above < input_tokens), default=0) for tiers in rates
    )
    return (input_tokens * reading + output_tokens * writing) / 1e6 + request / 1e3


@lru_cache(maxsize=256)
def _prices_ahead(base_url: str, model: str, slot: int) -> list[_Rates]:
    """All that are in force at some time from this slot's start until a day after its end."""
    from genai_prices.types import TieredPrices

    def tiers(prices: "ModelPrice", *names: str) -> list[tuple[int, float]]:
        found = []
        for price in (getattr(prices, name) for name in names):
            if isinstance(price, TieredPrices):
                found += [(-1, float(price.base)), *((tier.start, float(tier.price)) for tier in price.tiers)]
            elif price is not None:
                found.append((-1, float(price)))
        return found

    listed = _listed(base_url, model)
    assert listed
    day = (listed.get_prices(datetime.fromtimestamp((slot + step) * _SLOT_SECONDS, UTC)) for step in range(50))
    return [
        _Rates(
            tiers(prices, "input_mtok", "cache_read_mtok", "cache_write_mtok"),
            tiers(prices, "output_mtok", "output_reasoning_mtok"),
            tiers(prices, "requests_kcount"),
        )
        for prices in {id(prices): prices for prices in day}.values()
    ]


@lru_cache(maxsize=256)
def _listed(base_url: str, model: str) -> "ModelInfo | None":
    import genai_prices  # Slow to import.

    # By the provider's address first. Behind a gateway, the model's list price is the best that is known.
    with suppress(LookupError):
        return genai_prices.calc_price(genai_prices.Usage(), model, provider_api_url=base_url).model
    with suppress(LookupError):
        return genai_prices.calc_price(genai_prices.Usage(), model).model
    return None
