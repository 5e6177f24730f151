"""List prices, from genai-prices."""

from functools import cache

from judgekit.results.verdict import Usage


def cost_of(provider: str, model: str, usage: Usage) -> float | None:
    """In dollars, or None where the price is unknown. Rates depend on size: pass one request."""
    if not _is_priced(provider, model):
        return None
    return _price(provider, model, usage) if usage.input_tokens or usage.output_tokens else 0.0


@cache
def _is_priced(provider: str, model: str) -> bool:
    return bool(_price(provider, model, Usage(input_tokens=1000, output_tokens=1000)))


def _price(provider: str, model: str, usage: Usage) -> float | None:
    import genai_prices

    names = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
    counts = {name: count for name in names if (count := getattr(usage, name))}
    try:
        found = genai_prices.calc_price(genai_prices.Usage(**counts), model, provider_id=provider)
    except (LookupError, ValueError):
        return None
    return float(found.total_price)
