"""The engine: it takes Ready cards as soon as a change is signalled, and cancels runs that were taken from it."""

import asyncio
import logging
import time
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from agent.backends.local import environment
from agent.config import budget, config_file
from agent.engine.background import THREAD_SECONDS, JobRunner
from agent.engine.keep_awake import KeepAwake
from agent.run import card_run
from agent.run.live_output import LiveOutputWriter
from agent.system import plugins, processes
from agent.tools import registry
from agent.tools.context import Job
from agent.workspace import backend_setup
from agent.workspace.accepting.queue import Worker
from board import cards
from board.cards import holds, merge_queue, running_commands
from board.db import errors as db_errors
from board.db.change_listener import listening
from board.db.errors import Damaged, DiskFull
from board.db.events import Actor
from board.db.store import StateError, Store
from board.errors import Problem
from board.runs import heartbeats, leases, queue
from board.runs.leases import Lease
from board.schedules import schedules
from board.translatable import Text

if TYPE_CHECKING:
    from agent.engine.scheduler import Scheduler

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0  # For what sends no change signal: another engine's death, or an edit of config.yaml.
LONGEST_PAUSE = 600.0  # Seconds, after a full disk.


class Engine:
    def __init__(self, store: Store, only: int | None = None, keeps_time: bool = False) -> None:
        """With `only`, it works that card and its subagents, and no other.

        One that `keeps_time` fires schedules, and learns while the board is idle.
        """
        self._store, self._only, self.keeps_time = store, only, keeps_time
        self._scheduler: Scheduler | None = None
        self._next_poll = 0.0
        self._pause, self._paused_until = 0.0, 0.0
        self._live, self._awake = LiveOutputWriter(store), KeepAwake()
        self._background = JobRunner(store, only, learns=keeps_time)
        self._runs: dict[Lease, asyncio.Task[None]] = {}
        self._jobs: dict[int, dict[str, Job]] = {}
        self._merge_queue = Worker(store, waits=False)
        self._delivery: asyncio.Task[None] | None = None

    async def serve(self) -> None:
        """Work until cancelled. Cards that are running then go back to Ready, and resume under the next engine."""
        registry.every()
        processes.raise_file_limit()
        warming = asyncio.create_task(asyncio.to_thread(_warm_up))
        try:
            with leases.engine(self._store) as engine_id, listening(self._store, with_steps=False) as changed:
                try:
                    while True:
                        changed.clear()
                        await self._tick(engine_id)
                        with suppress(TimeoutError):
                            async with asyncio.timeout(POLL_SECONDS):
                                await changed.wait()
                finally:
                    self._merge_queue.stop.set()
                    for task in self._runs.values():
                        task.cancel()
                    await asyncio.gather(*self._runs.values(), return_exceptions=True)
                    if self._delivery:  # One that is cut off is made again.
                        await asyncio.wait([self._delivery], timeout=THREAD_SECONDS)
                    await self._background.stop()
                    if self._scheduler:
                        self._scheduler.stop()
        finally:
            self._awake.close()
            await self._reap()
            await asyncio.gather(backend_setup.shut_down(), registry.shut_down())
            await asyncio.wait([warming], timeout=THREAD_SECONDS)

    async def _tick(self, engine_id: str) -> None:
        is_poll_due = time.monotonic() >= self._next_poll
        if is_poll_due and db_errors.is_noted(self._store.home):
            raise Damaged(self._store.home, Text("as was found earlier"))  # It has to be closed, to be repaired.
        try:
            if is_poll_due:
                self._poll(engine_id)
            self._drop_ended_runs(leases.held(self._store, engine_id))
            await self._reap()  # Before a card runs again, nothing of its last run may be left.
            if time.monotonic() < self._paused_until or db_errors.is_full(self._store.home):
                return
            if (self._delivery is None or self._delivery.done()) and merge_queue.card_ids(self._store):
                deliver = asyncio.to_thread(self._store.run_and_close, lambda _: self._merge_queue.finish())
                self._delivery = asyncio.create_task(deliver)
            # A reflection goes before the next card, while a local server still has its prefix in the cache.
            self._background.tick(engine_id, is_idle=not self._runs)
            while lease := self._claim(engine_id):
                jobs = self._jobs.setdefault(lease.card, {})
                self._runs[lease] = asyncio.create_task(card_run.work(self._store, lease, self._live, jobs))
            self._awake.set(bool(self._runs and (configured := self._configured()) and configured.engine_keep_awake))
        except StateError as error:
            log.warning("Trying again: %s", error)

    def _poll(self, engine_id: str) -> None:
        stamp = budget.settings_version(self._store.home)
        # An engine that has just started may have been given another key, so it tries the held queue once.
        outdated = holds.outdated(self._store, stamp if self._next_poll else "")
        self._next_poll = time.monotonic() + POLL_SECONDS / 2
        heartbeats.send(self._store, engine_id)
        leases.recover_dead_engines(self._store, engine_id)
        if outdated or holds.ended(self._store, stamp):
            with self._store.write():
                for kind in outdated:
                    holds.release(self._store, kind, Actor.RULE)
                holds.release_timed(self._store, holds.ended(self._store, stamp), Actor.RULE)
        due_times = schedules.due_times(self._store) if self.keeps_time else {}
        if due_times and not self._scheduler:
            from agent.engine.scheduler import Scheduler  # A board without schedules does not pay for APScheduler.

            self._scheduler = Scheduler(self._store)
        if self._scheduler:
            self._scheduler.sync(due_times)

    def _drop_ended_runs(self, held: set[int]) -> None:
        for lease, task in list(self._runs.items()):
            if task.done():
                del self._runs[lease]
                if not task.cancelled() and (error := task.exception()):
                    log.error("Card %s could not be stored", lease.card, exc_info=error)
                    self._slow_down(error)
                    self._runs[lease] = asyncio.create_task(self._requeue(lease))
            elif lease.token not in held and not task.cancelling():
                task.cancel()
        running = {lease.card for lease in self._runs}
        for card, jobs in list(self._jobs.items()):
            if card not in running and not (jobs and running_commands.any_of(self._store, card)):
                del self._jobs[card]

    def _slow_down(self, error: BaseException) -> None:
        """There may be room for a lease but not for a reply, and each try costs a request."""
        if isinstance(error, DiskFull) and not db_errors.is_full(self._store.home):
            is_again = time.monotonic() < self._paused_until + LONGEST_PAUSE
            self._pause = min(2 * self._pause, LONGEST_PAUSE) if is_again and self._pause else 2
            self._paused_until = time.monotonic() + self._pause

    async def _requeue(self, lease: Lease) -> None:
        """A run that could not even store its failure, as on a full disk, is tried again once writing works."""
        await asyncio.sleep(POLL_SECONDS)
        leases.requeue(self._store, lease)

    async def _reap(self) -> None:
        if running_commands.marked_for_kill(self._store):
            await asyncio.to_thread(processes.kill_stopped, self._store.home)

    def _claim(self, engine_id: str) -> Lease | None:
        if self._next() is None:  # Most signals are about something else, and need no write lock.
            return None
        with self._store.write():
            card_id = self._next()
            return None if card_id is None else leases.take(self._store, cards.summary(self._store, card_id), engine_id)

    def _next(self) -> int | None:
        slots = configured.max_running if (configured := self._configured()) else 1
        return queue.next_card(self._store, self._only, leases.slots_taken(self._store) < slots)

    def _configured(self) -> config_file.Config | None:
        """None if the settings cannot be read. The run then puts the error on its card."""
        with suppress(Problem):
            return config_file.load(self._store.home)
        return None


def _warm_up() -> None:
    """What the first card would otherwise wait for."""
    environment.path()
    for module in ("httpcore", "anyio._backends._asyncio"):
        with suppress(ImportError):
            import_module(module)
    plugins.find("backends", "sandbox").probe()
