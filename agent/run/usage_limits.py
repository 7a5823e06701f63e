"""What a plan's or a service's usage limit means for cards and jobs, when the server says when it resets."""

import time

from agent.config import budget
from agent.providers.base import UsageLimit
from board.cards import holds
from board.cards.holds import TimedHold
from board.cards.run_settings import ModelChoice
from board.db.store import Store
from board.runs import jobs
from board.runs.jobs import Job

SHORTEST = 1.0  # Seconds. A reset that is nearer, or past, is retried like any rate limit.
LONGEST = 32 * 86_400  # No allowance runs for more than a month, so a later reset is a mistake.
LONGEST_FOR_A_JOB = 3_600  # The person may have chosen another model or key by then.


def has_passed(limit: UsageLimit) -> bool:
    return limit.resets_at - time.time() < SHORTEST


def is_worth_waiting_for(limit: UsageLimit) -> bool:
    return SHORTEST <= limit.resets_at - time.time() <= LONGEST


def hold(store: Store, model: ModelChoice, limit: UsageLimit, cause: str) -> TimedHold:
    return TimedHold(limit.resets_at, cause, model.base_url, model.name, budget.settings_version(store.home))


def check(store: Store, model: ModelChoice) -> None:
    """Raise the limit that another card already waits for. Some are a model's own, so each model is asked once."""
    for known in holds.timed_for(store, model.base_url, model.name).values():
        limit = UsageLimit(known.cause, resets_at=known.until)
        if is_worth_waiting_for(limit) and known.stamp == budget.settings_version(store.home):
            raise limit


def put_off(store: Store, job: Job, limit: UsageLimit) -> None:
    """It counts as none of the job's tries."""
    seconds = max(limit.resets_at - time.time(), SHORTEST)
    jobs.postpone(store, job, min(seconds, LONGEST_FOR_A_JOB), failed=False)
