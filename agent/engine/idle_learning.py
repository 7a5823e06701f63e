"""When an engine does automatic jobs: once the board has been idle for a moment, and only until it has other work."""

import asyncio
import logging
import time

from agent.jobs import idle_plan
from board.db import events
from board.db.store import Store
from board.errors import Problem
from board.runs import jobs, queue
from board.runs.jobs import Job

log = logging.getLogger(__name__)

IDLE_SECONDS = 3.0  # So that it does not start between two cards, or two clicks.
PLAN_SECONDS = 60.0  # For what no event announces, such as an edit of a delivered file.


class IdleLearning:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._job: Job | None = None
        self._planning: asyncio.Task[None] | None = None
        self._busy_at, self._planned_at, self._planned_for = time.monotonic(), 0.0, -1

    def give_way(self) -> None:
        """Its job goes back in the queue. A trial pauses by itself instead, unless another needs its place."""
        store, job = self._store, self._job
        if job and (jobs.any_asked_for(store, "trial") if job.kind == "trial" else not queue.is_idle(store)):
            jobs.postpone(store, job, 0, failed=False)
            self._job = None

    def tick(self, engine_id: str, has_no_runs: bool, has_room: bool) -> Job | None:
        """A job to start, if one is due."""
        store, now = self._store, time.monotonic()
        if not (has_no_runs and queue.is_idle(store)):
            self._busy_at = now
        if now < self._busy_at + IDLE_SECONDS or not has_room or (self._planning and not self._planning.done()):
            return None
        if self._job:  # It has ended, and something may follow from that.
            self._job, self._planned_for = None, -1
        has_news = events.last_id(store) != self._planned_for and now >= self._planned_at + IDLE_SECONDS
        if has_news or now >= self._planned_at + PLAN_SECONDS:
            self._planned_at, self._planned_for = now, events.last_id(store)
            self._planning = asyncio.create_task(asyncio.to_thread(store.run_and_close, _plan))
            return None
        if jobs.next_automatic(store):
            with store.write():
                self._job = jobs.take(store, due, engine_id) if (due := jobs.next_automatic(store)) else None
        return self._job

    async def stop(self, seconds: float) -> None:
        if self._planning:
            await asyncio.wait([self._planning], timeout=seconds)


def _plan(store: Store) -> None:
    try:
        idle_plan.plan(store)
    except Problem as problem:
        log.warning("Learning was put off: %s", problem)
