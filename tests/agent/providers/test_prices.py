import asyncio
import os
import subprocess
import sys
import time

import genai_prices
import pytest

from agent.config.services import SERVICES
from agent.providers import prices
from board.cards.messages import Usage
from board.cards.run_settings import BUILT_IN, ModelChoice

USED = Usage(input_tokens=10_000, cached_tokens=6_000, cache_write_tokens=1_000, output_tokens=500)


def cost(service, name, usage=USED):
    url = SERVICES[service].base_url if service in SERVICES else service
    return asyncio.run(prices.cost(ModelChoice(name, url), usage))


@pytest.mark.parametrize(
    ("service", "listed_as", "name"),
    [
        ("anthropic", "anthropic", "claude-sonnet-4-5"),
        ("openai", "openai", "gpt-4o"),
        ("gemini", "google", "gemini-2.5-pro"),
        ("deepseek", "deepseek", "deepseek-chat"),
        ("http://127.0.0.1:4000/v1", "anthropic", "anthropic/claude-sonnet-4-5"),
    ],
)
def test_cached_tokens_and_tiers_are_priced_as_the_library_does(service, listed_as, name):
    for size in (10_000, 200_000, 200_001):
        theirs = genai_prices.Usage(input_tokens=size, cache_read_tokens=6000, cache_write_tokens=900, output_tokens=50)
        expected = genai_prices.calc_price(theirs, name.rpartition("/")[2], provider_id=listed_as).total_price
        assert cost(service, name, Usage(size, 6000, 50, cache_write_tokens=900)) == pytest.approx(float(expected))


@pytest.mark.parametrize("name", ["claude-opus-5-6", "claude-sonnet-5-6", "claude-fable-5-2", "claude-haiku-5-5"])
def test_the_newest_claude_models_have_a_price(name):
    assert cost("anthropic", name) > 0


def test_the_services_own_figure_wins():
    assert cost("openai", "gpt-4o", Usage(1000, 0, 10, cost=0.0)) == 0.0


def test_a_local_model_with_a_hosted_name_is_free():
    assert cost("ollama", "deepseek-r1") == cost("http://localhost:1234/v1", "deepseek-r1") == 0.0
    assert asyncio.run(prices.cost(ModelChoice("any", api_mode=BUILT_IN), Usage())) == 0.0


def test_unknown_is_not_free():
    assert cost("openai", "no-such-model") is None
    assert cost("openai", "gpt-4o", Usage()) is None


def test_the_first_look_up_does_not_block_and_is_the_only_one(monkeypatch):
    async def ticks():
        looking, count = asyncio.create_task(prices.cost(ModelChoice("gpt-4o-mini", "http://a.test"), USED)), 0
        while not looking.done():
            await asyncio.sleep(0.005)
            count += 1
        return count

    assert asyncio.run(ticks()) > 3
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    began = time.monotonic()
    assert cost("http://a.test", "gpt-4o-mini") > 0 and time.monotonic() - began < 1
    assert cost("http://a.test", "gpt-4.1") is None


def test_the_library_stays_out_of_the_engine():
    code = (
        "import asyncio, sys; from agent.providers import prices;"
        "assert asyncio.run(prices.listing('', 'gpt-4o')).window; assert 'genai_prices' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-P", "-c", code]).returncode == 0


def test_a_later_process_uses_that_days_look_up_unless_it_is_old_or_torn(monkeypatch):
    def in_a_new_process():
        monkeypatch.setattr(prices, "_listings", {})
        return cost("http://b.test", "gpt-4o-mini")

    found, kept = in_a_new_process(), prices.kept_at("http://b.test", "gpt-4o-mini")
    with monkeypatch.context() as without_the_library:
        without_the_library.setattr(sys, "executable", "/no/such/python")
        assert in_a_new_process() == found > 0
        os.utime(kept, (time.time() - 86_400,) * 2)
        assert in_a_new_process() is None
    kept.write_bytes(kept.read_bytes()[:40])
    assert in_a_new_process() == found
