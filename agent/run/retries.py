"""Asking a model again after a failure that may pass, with the wait shown on the card."""

import asyncio
import math
import random
import time
from dataclasses import dataclass

from agent.providers import http
from agent.providers.base import ModelError, Provider, Reply, Request, TransientError, Unreachable, UsageLimit
from agent.run import usage_limits
from agent.run.live_output import LiveOutput
from agent.tools import pictures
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
    live: LiveOutput
    has_fallback: bool
    deadline: asyncio.Timeout  # The run's. Time offline does not count against it.

    async def complete(self, request: Request, doing: str, shown: bool = True) -> Reply:
        attempt = 0
        while True:
            self.live.status(doing)
            try:
                with self.live.reply(shown):
                    return await self.provider.complete(request, self.live)
            except (TransientError, Unreachable, UsageLimit) as error:
                is_limited = isinstance(error, UsageLimit) and not usage_limits.has_passed(error)
                if is_limited or pictures.is_refusal(request, error) or attempt >= self._retries(error):
                    raise
                await self._wait(error, attempt)
                attempt += 1

    def _retries(self, error: ModelError) -> float:
        context, url = self.context, self.context.model.base_url
        if isinstance(error, Unreachable) and not self.has_fallback:
            if not http.is_local(url) and spending.has_answered(context.store, url):
                return math.inf  # The address is right, so this machine is offline.
            if not context.card.steps_this_run:
                return 0
        if (chosen := context.configured.agent_api_max_retries) is not None:
            return int(chosen)
        if self.has_fallback:
            return RETRIES_BEFORE_A_FALLBACK
        is_promised = isinstance(error, TransientError) and error.retry_after is not None
        return RETRIES_IN_MID_RUN if is_promised or context.card.steps_this_run else RETRIES

    async def _wait(self, error: ModelError, attempt: int) -> None:
        delay = min(FIRST_DELAY * 2 ** min(attempt, 20) * random.uniform(1, 1.25), LONGEST_DELAY)
        if isinstance(error, TransientError) and error.retry_after is not None:
            delay = min(max(error.retry_after, FIRST_DELAY / 10), LONGEST_ASKED)
        cause = self.context.mask(cause_of(error))
        if attempt == 0 or isinstance(error, TransientError):  # Which may have left half a reply on the card.
            reason = Text("{cause}; trying again", cause=cause)
            self.context.journal.note(reason, reason=reason)
        if isinstance(error, Unreachable) and (when := self.deadline.when()) and not self.deadline.expired():
            self.deadline.reschedule(when + delay)
        until = time.monotonic() + delay
        while (left := until - time.monotonic()) > 0:
            if holds.is_paused(self.context.store):
                raise Paused
            self.live.status(Text("Trying again in {seconds} s. {cause}", seconds=math.ceil(left), cause=cause))
            await asyncio.sleep(min(left, 1))
