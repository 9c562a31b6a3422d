"""What a call costs. An unknown price is not a price of zero."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING

from domain.conversation import Usage
from domain.settings import Endpoint

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo, ModelPrice

_ROUNDING = 1 + 1e-9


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
    if not (listed := _listed(endpoint.base_url, model)):
        return None
    now = datetime.now(UTC)
    day = (listed.get_prices(now + timedelta(minutes=30 * step)) for step in range(49))
    distinct = {id(prices): prices for prices in day}.values()
    return max(_dearest(prices, input_tokens, output_tokens) for prices in distinct) * _ROUNDING


def _dearest(prices: "ModelPrice", input_tokens: int, output_tokens: int) -> float:
    from genai_prices.types import TieredPrices

    def rate(*names: str) -> float:
        rates = []
        for price in (getattr(prices, name) for name in names):
            if isinstance(price, TieredPrices):
                rates += [price.base, *(tier.price for tier in price.tiers if tier.start < input_tokens)]
            elif price is not None:
                rates.append(price)
        return float(max(rates, default=0))

    reading = input_tokens * rate("input_mtok", "cache_read_mtok", "cache_write_mtok")
    writing = output_tokens * rate("output_mtok", "output_reasoning_mtok")
    return (reading + writing) / 1e6 + rate("requests_kcount") / 1e3


@lru_cache(maxsize=256)
def _listed(base_url: str, model: str) -> "ModelInfo | None":
    import genai_prices  # Slow to import.

    # By the provider's address first. Behind a gateway, the model's list price is the best that is known.
    with suppress(LookupError):
        return genai_prices.calc_price(genai_prices.Usage(), model, provider_api_url=base_url).model
    with suppress(LookupError):
        return genai_prices.calc_price(genai_prices.Usage(), model).model
    return None
