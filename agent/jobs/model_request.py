"""The one request that a background job makes."""

import asyncio
from dataclasses import replace

from agent import providers
from agent.config import budget, config_file, keys
from agent.providers import extra_headers, prices
from agent.providers.base import NoProgress, Reply, Request
from agent.run import usage_limits
from board import cards
from board.cards.run_settings import ModelChoice
from board.db.store import Store
from board.runs import spending
from board.runs.jobs import Job


async def ask(store: Store, job: Job, model: ModelChoice, request: Request) -> tuple[Reply, keys.Mask]:
    """It is charged to the job's card, and counts as none of its steps."""
    configured, card = config_file.load(store.home), cards.summary(store, job.card)
    if card.is_proposal:
        budget.check_day(store, configured)
    else:
        budget.check_money(store, card, configured)
    usage_limits.check(store, model)
    key = await asyncio.to_thread(keys.for_server, store.home, configured, model.base_url)
    reply = await providers.connect(model, store.home, key).complete(request, NoProgress())
    usage = replace(reply.usage, steps=0, cost=await prices.cost(model, reply.usage))
    with store.write():
        spending.charge(store, job.card, model, usage, job.kind)
    return reply, keys.Mask.of(store.home, configured, key, extra_headers.secrets(store.home))
