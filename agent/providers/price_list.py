"""A program that reads `[base URL, model]` and prints the model's window and rates, from genai-prices' bundled data."""

import json
import sys
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from genai_prices.data_snapshot import get_snapshot
from genai_prices.types import ModelInfo, ModelPrice, TieredPrices


def _find(base_url: str, name: str) -> ModelInfo | None:
    """A service that the library knows has its own prices or none. Any other is taken to charge the vendor's."""
    snapshot, name = get_snapshot(), name.removeprefix("models/")
    try:
        provider, names = snapshot.find_provider(None, None, base_url), [name]
    except LookupError:
        provider, names = None, [name, name.rpartition("/")[2]]
    for candidate in names:
        with suppress(LookupError):
            return snapshot.find_provider_model(candidate, provider, None, None)[1]
    return None


def _rates(prices: ModelPrice) -> dict[str, list[tuple[int, float]]]:
    rates = {}
    for kind in ("input", "cache_read", "cache_write", "output"):
        price = getattr(prices, f"{kind}_mtok")
        if isinstance(price, TieredPrices):
            rates[kind] = [(0, float(price.base)), *((tier.start, float(tier.price)) for tier in price.tiers)]
        elif price is not None:
            rates[kind] = [(0, float(price))]
    return rates


def _listing(model: ModelInfo) -> dict[str, Any]:
    today = datetime.now(UTC)
    moments = [today.replace(hour=hour, minute=minute) for hour in range(24) for minute in (15, 45)]
    return {"window": model.context_window, "rates": [_rates(model.get_prices(moment)) for moment in moments]}


if __name__ == "__main__":
    found = _find(*json.load(sys.stdin))
    json.dump(_listing(found) if found else {}, sys.stdout)
