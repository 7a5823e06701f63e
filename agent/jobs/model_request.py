"""A request that a background job makes."""

import asyncio
from dataclasses import dataclass, replace

from agent import providers
from agent.config import budget, config_file, keys
from agent.providers import extra_headers, prices
from agent.providers.base import Limits, NoProgress, Provider, Reply, Request
from agent.run import usage_limits
from board import cards
from board.cards.run_settings import ModelChoice
from board.db.store import Store
from board.runs import spending
from board.runs.jobs import Job


@dataclass(frozen=True)
class Asker:
    store: Store
    job: Job
    model: ModelChoice
    provider: Provider
    mask: keys.Mask

    async def limits(self) -> Limits:
        return await self.provider.limits(NoProgress())

    async def ask(self, request: Request) -> Reply:
        """It is charged to the job's card, and counts as none of its steps."""
        reply = await self.provider.complete(request, NoProgress())
        usage = replace(reply.usage, steps=0, cost=await prices.cost(self.model, reply.usage))
        with self.store.write():
            spending.charge(self.store, self.job.card, self.model, usage, self.job.kind)
        return reply


async def connect(store: Store, job: Job, model: ModelChoice) -> Asker:
    """If the budgets allow another request. They are not checked again for each one that it makes."""
    configured, card = config_file.load(store.home), cards.summary(store, job.card)
    if card.is_proposal:
        budget.check_day(store, configured)
    else:
        budget.check_money(store, card, configured)
    usage_limits.check(store, model)
    key = await asyncio.to_thread(keys.for_server, store.home, configured, model.base_url)
    mask = keys.Mask.of(store.home, configured, key, extra_headers.secrets(store.home))
    return Asker(store, job, model, providers.connect(model, store.home, key), mask)
