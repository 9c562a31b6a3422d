"""What a call costs. An unknown price is not a price of zero."""

from contextlib import suppress

from domain.conversation import Usage
from domain.settings import Endpoint

_CACHE_WRITE_MARKUP = 1.25


def cost(endpoint: Endpoint, model: str, usage: Usage) -> float | None:
    cached = min(usage.cached or 0, usage.input)
    if price := endpoint.prices.get(model):
        cached_price = price.input if price.cached is None else price.cached
        return ((usage.input - cached) * price.input + cached * cached_price + usage.output * price.output) / 1e6
    import genai_prices  # Slow to import.

    tokens = genai_prices.Usage(input_tokens=usage.input, cache_read_tokens=cached, output_tokens=usage.output)
    # By the provider's address first. Behind a gateway, the model's list price is the best that is known.
    with suppress(LookupError):
        return float(genai_prices.calc_price(tokens, model, provider_api_url=endpoint.base_url).total_price)
    with suppress(LookupError):
        return float(genai_prices.calc_price(tokens, model).total_price)
    return None


def worst_cost(endpoint: Endpoint, model: str, input_tokens: int, output_tokens: int) -> float | None:
    return cost(endpoint, model, Usage(input=round(input_tokens * _CACHE_WRITE_MARKUP), output=output_tokens))
