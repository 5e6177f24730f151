"""List prices and windows from genai-prices, cached because asking for each request is slow."""

import time
from functools import lru_cache
from typing import Any

from judgekit.results.verdict import Usage

_MILLION = 10**6


def cost_of(provider: str, model: str, usage: Usage) -> float | None:
    """Return one request's cost in dollars, or None if the model's price is unknown."""
    tiers = _tiers(provider, model, int(time.time() // 3600))  # prices have dates
    if not tiers:
        return None
    plain, read, write, output = next(
        rates for start, rates in tiers if usage.input_tokens > start or not start
    )
    fresh = max(0, usage.input_tokens - usage.cache_read_tokens - usage.cache_write_tokens)
    cached = usage.cache_read_tokens * read + usage.cache_write_tokens * write
    return round(fresh * plain + cached + usage.output_tokens * output, 12)


@lru_cache(maxsize=256)
def _tiers(provider: str, model: str, hour: int) -> list[tuple[int, list[float]]]:
    """From the highest tier down: the input size above which it holds, and its rates a token."""
    from genai_prices import Usage, calc_price

    def quote(**tokens: int) -> Any:
        return calc_price(Usage(**tokens), model, provider_id=provider)

    def rates(size: int) -> list[float]:
        kinds: tuple[dict[str, int], ...] = (
            {},
            {"cache_read_tokens": size},
            {"cache_write_tokens": size},
        )
        inputs = [quote(input_tokens=size, **kind).total_price / size for kind in kinds]
        output = quote(input_tokens=size, output_tokens=_MILLION).output_price / _MILLION
        return [float(rate) for rate in (*inputs, output)]

    try:
        listed = vars(quote(input_tokens=1).model_price).values()
    except LookupError:
        return []
    starts = {0, *(tier.start for price in listed for tier in getattr(price, "tiers", ()))}
    tiers = [(start, rates(start + 1)) for start in sorted(starts, reverse=True)]
    return tiers if any(tiers[0][1]) else []


@lru_cache(maxsize=256)
def window_of(provider: str, model: str) -> int | None:
    """Return the longest input in tokens, or None if it is not listed."""
    from genai_prices import Usage, calc_price

    try:
        return calc_price(Usage(), model, provider_id=provider).model.context_window
    except LookupError:
        return None
