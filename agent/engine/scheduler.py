"""APScheduler, as the alarm clock for the schedules in the state file. It keeps nothing that matters."""

import logging
import time
from datetime import UTC, datetime

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.base import BaseTrigger

from board.db.store import Store
from board.errors import Problem
from board.runs import scheduled_runs
from board.schedules import schedules
from board.schedules.schedules import Schedule

log = logging.getLogger(__name__)


class _Trigger(BaseTrigger):  # type: ignore[misc]
    """APScheduler's own cron trigger reads weekdays, and clock changes, otherwise than cron does."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule

    def get_next_fire_time(self, previous: datetime | None, now: datetime) -> datetime | None:
        due = self._schedule.after(now.timestamp())  # `scheduled_runs.fire` accounts for the times that were missed.
        return None if due is None else datetime.fromtimestamp(due, UTC)


class Scheduler:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._set: dict[int, float] = {}
        self._clock = AsyncIOScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
        self._clock.start()

    def sync(self, due_times: dict[int, float]) -> None:
        """Follow the state file. Call this regularly: a timer does not count the time that the machine sleeps."""
        for card_id in self._set.keys() - due_times.keys():
            if self._clock.get_job(str(card_id)):
                self._clock.remove_job(str(card_id))
        for card_id, due in due_times.items():
            if due != self._set.get(card_id) or due <= time.time():
                trigger, at = _Trigger(schedules.get(self._store, card_id)), datetime.fromtimestamp(due, UTC)
                self._clock.add_job(
                    self._fire, trigger, [card_id], id=str(card_id), next_run_time=at, replace_existing=True
                )
        self._set = due_times

    def stop(self) -> None:
        self._clock.shutdown(wait=False)

    async def _fire(self, card_id: int) -> None:
        try:
            with self._store.write():
                scheduled_runs.fire(self._store, card_id, time.time())
        except Problem:
            log.exception("The schedule of card %s could not fire; trying again", card_id)
