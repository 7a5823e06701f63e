"""What a request cost: the service's own figure, else the model's list price."""

import asyncio
import hashlib
import json
import logging
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path

from agent.config import services
from board.cards.messages import Usage
from board.cards.run_settings import ModelChoice
from board.errors import Problem
from board.home import Home

log = logging.getLogger(__name__)

# For each kind of token: dollars a million, each with the number of input tokens above which it applies.
Rates = dict[str, list[tuple[int, float]]]


@dataclass(frozen=True)
class Listing:
    window: int | None = None
    rates: list[Rates] | None = None  # For each half hour of the day in UTC, as some services are cheaper at night.


_listings: dict[tuple[str, str, date], Listing] = {}
_lock = threading.Lock()


async def cost(choice: ModelChoice, usage: Usage) -> float | None:
    """In US dollars; None if it is not known."""
    if usage.cost is not None:
        return usage.cost
    service = services.at(choice.base_url)
    if choice.built_in or (service and not service.key_variable):
        return 0.0
    if not (usage.input_tokens or usage.output_tokens):
        return None
    day = (await listing(choice.base_url, choice.name)).rates
    now = datetime.now(UTC)
    return _total(day[now.hour * 2 + now.minute // 30], usage) if day else None


async def listing(base_url: str, model: str) -> Listing:
    """What the price library has on this model today."""
    wanted = (base_url, model, datetime.now(UTC).date())
    return _listings.get(wanted) or await asyncio.to_thread(_look_up, wanted)


def _total(rates: Rates, usage: Usage) -> float | None:
    if "input" not in rates:
        return None
    counts = {
        "input": max(0, usage.input_tokens - usage.cached_tokens - usage.cache_write_tokens),
        "cache_read": usage.cached_tokens,
        "cache_write": usage.cache_write_tokens,
        "output": usage.output_tokens,
    }
    total = 0.0
    for kind, count in counts.items():
        tiers = rates.get(kind, rates["input"])
        total += count * max(tier for tier in tiers if tier[0] < usage.input_tokens or not tier[0])[1]
    return total / 1e6


def kept_at(base_url: str, model: str) -> Path:
    name = hashlib.sha256(json.dumps([base_url, model]).encode()).hexdigest()[:16]
    return Home.find().folder("cache", "prices") / f"{name}.json"


def _look_up(wanted: tuple[str, str, date]) -> Listing:
    with _lock:
        if wanted not in _listings:
            try:
                _listings[wanted] = _kept(*wanted) or _from_the_library(*wanted[:2])
            except (OSError, ValueError, Problem, subprocess.SubprocessError):
                log.exception("The price of %s could not be looked up", wanted[1])
                return Listing()
        return _listings[wanted]


def _kept(base_url: str, model: str, day: date) -> Listing | None:
    """What another process found that day, so that a card's first step does not wait for the library each time."""
    with suppress(OSError, ValueError, TypeError):
        if datetime.fromtimestamp((file := kept_at(base_url, model)).stat().st_mtime, UTC).date() == day:
            return Listing(**json.loads(file.read_bytes()))
    return None


def _from_the_library(base_url: str, model: str) -> Listing:
    """In a child process: the library would stay in the engine as 30 MB, for a few numbers."""
    printed = subprocess.run(
        [sys.executable, "-P", "-m", "agent.providers.price_list"],
        input=json.dumps([base_url, model]).encode(),
        capture_output=True,
        check=True,
        timeout=60,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ).stdout
    with suppress(OSError):
        kept_at(base_url, model).write_bytes(printed)
    return Listing(**json.loads(printed))
