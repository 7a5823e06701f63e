"""Asking a model again after a failure that may pass, with the wait shown on the card."""

import asyncio
import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from agent.providers import http
from agent.providers.base import ModelError, Provider, Reply, Request, TransientError, Unreachable, UsageLimit
from agent.run import usage_limits
from agent.run.live_output import LiveOutput
from agent.tools.context import RunContext
from board.cards import holds
from board.errors import cause_of
from board.runs import spending
from board.translatable import Text

FIRST_DELAY = 1.0
LONGEST_DELAY = 60.0
LONGEST_ASKED = 600.0
RETRIES = 5  # Half a minute.
RETRIES_IN_MID_RUN = 10  # Five minutes: there is more to lose, and the server is known to work.
RETRIES_BEFORE_A_FALLBACK = 2


class Paused(Exception):
    """Pause all came during a wait."""


@dataclass
class RetryingProvider:
    provider: Provider
    context: RunContext
    feed: LiveOutput
    has_fallback: bool
    offline_for: Callable[[float], None]  # Time that should not count against the run.

    async def complete(self, request: Request, doing: str, shown: bool = True) -> Reply:
        attempt = 0
        while True:
            self.feed.status(doing)
            try:
                with self.feed.reply(shown):
                    return await self.provider.complete(request, self.feed)
            except (TransientError, Unreachable, UsageLimit) as error:
                if isinstance(error, UsageLimit) and not usage_limits.has_passed(error):
                    raise
                if attempt >= self._retries(error):
                    raise
                await self._wait(error, attempt)
                attempt += 1

    def _retries(self, error: ModelError) -> float:
        journal, model = self.context.journal, self.context.settings.model
        assert model is not None
        if isinstance(error, Unreachable) and not self.has_fallback:
            if not http.is_local(model.base_url) and spending.has_answered(journal.store, model.base_url):
                return math.inf  # The address is right, so this machine is offline.
            if not journal.summary().steps_this_run:
                return 0
        if (chosen := self.context.configured.agent_api_max_retries) is not None:
            return int(chosen)
        if self.has_fallback:
            return RETRIES_BEFORE_A_FALLBACK
        is_promised = isinstance(error, TransientError) and error.retry_after is not None
        return RETRIES_IN_MID_RUN if is_promised or journal.summary().steps_this_run else RETRIES

    async def _wait(self, error: ModelError, attempt: int) -> None:
        delay = min(FIRST_DELAY * 2 ** min(attempt, 20) * random.uniform(1, 1.25), LONGEST_DELAY)
        if isinstance(error, TransientError) and error.retry_after is not None:
            delay = min(max(error.retry_after, FIRST_DELAY / 10), LONGEST_ASKED)
        cause = self.context.mask(cause_of(error))
        if attempt == 0 or isinstance(error, TransientError):  # Which may have left half a reply on the card.
            self.context.journal.note(
                Text("{cause}; trying again", cause=cause), reason=Text("{cause}; trying again", cause=cause)
            )
        if isinstance(error, Unreachable):
            self.offline_for(delay)
        until = time.monotonic() + delay
        while (left := until - time.monotonic()) > 0:
            if holds.is_paused(self.context.journal.store):
                raise Paused
            self.feed.status(Text("Trying again in {ceil} s. {cause}", ceil=math.ceil(left), cause=cause))
            await asyncio.sleep(min(left, 1))
