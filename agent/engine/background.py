"""What an engine does beside running cards: stored jobs, and maintenance that needs no model."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial
from importlib import import_module

from agent.actions import skills as skill_actions
from agent.config import config_file
from agent.engine import maintenance
from agent.jobs.trials import temporary_homes
from agent.providers.base import AccountError, TransientError, Unreachable, UsageLimit
from agent.run import usage_limits
from agent.workspace.checkpoints import pruning
from agent.workspace.copies import cleanup
from board import cards
from board.cards import holds, workflow
from board.db import events
from board.db.events import Actor
from board.db.store import StateError, Store
from board.errors import LeaseLost, Problem, cause_of
from board.runs import jobs
from board.runs.jobs import Job
from board.search import search_index
from board.statuses import Status
from board.translatable import Text
from skills import curator
from skills.proposals import pending_writes, proposals, queue, trials

log = logging.getLogger(__name__)

AT_ONCE = 2
DELAYS = (2, 60, 600, 3600, 6 * 3600)  # Seconds before each further try of a reflection.
MAINTENANCE_SECONDS = 60.0
THREAD_SECONDS = 2.0  # How long an engine that is ending waits for work that cannot be cancelled.
INDEX_WHILE_BUSY = 30.0  # Seconds between updates of the search index while cards run.
_MODULES = {"reflect": "reflection", "revise": "proposal_revision", "trial": "trials.job"}  # Loaded on first use.


class JobRunner:
    def __init__(self, store: Store, only: int | None, learns: bool) -> None:
        """One that `learns` does automatic jobs while the board is idle."""
        self._store, self._only = store, only
        self._idle = None
        if learns:
            from agent.engine.idle_learning import IdleLearning  # `run` starts sooner without it.

            self._idle = IdleLearning(store)
        self._jobs: dict[int, asyncio.Task[None]] = {}
        self._maintenance: asyncio.Task[None] | None = None
        self._next_maintenance = self._next_index = time.monotonic() + 1

    def tick(self, engine_id: str, is_idle: bool) -> None:
        store = self._store
        pending_writes.finish(store)
        self._jobs = {job_id: task for job_id, task in self._jobs.items() if not task.done()}
        if self._idle:
            self._idle.give_way()
        for job_id in self._jobs.keys() - (jobs.held(store, engine_id) if self._jobs else set()):
            if not self._jobs[job_id].cancelling():
                self._jobs[job_id].cancel()
        while len(self._jobs) < AT_ONCE and jobs.next_due(store, self._only):
            with store.write():
                job = jobs.take(store, due, engine_id) if (due := jobs.next_due(store, self._only)) else None
            if job:
                self._jobs[job.id] = asyncio.create_task(self._work(job))
        if self._idle and (job := self._idle.tick(engine_id, is_idle, has_room=not self._jobs)):
            self._jobs[job.id] = asyncio.create_task(self._work(job))
        if self._only is None and (self._maintenance is None or self._maintenance.done()):
            self._start_maintenance(is_idle)

    async def stop(self) -> None:
        for task in self._jobs.values():
            task.cancel()
        await asyncio.gather(*self._jobs.values(), return_exceptions=True)
        if self._idle:
            await self._idle.stop(THREAD_SECONDS)
        if self._maintenance:
            await asyncio.wait([self._maintenance], timeout=THREAD_SECONDS)

    async def _work(self, job: Job) -> None:
        while True:
            try:
                with suppress(LeaseLost):
                    await self._attempt(job)
                return
            except StateError:
                log.exception("A job could not be stored; trying again")
                await asyncio.sleep(DELAYS[1])

    async def _attempt(self, job: Job) -> None:
        try:
            await import_module(f"agent.jobs.{_MODULES[job.kind]}").work(self._store, job)
        except (LeaseLost, StateError):
            raise
        except Exception as error:
            if not isinstance(error, Problem):
                log.exception("A job of card %s failed", job.card)
            delays = DELAYS if job.kind == "reflect" or job.is_automatic else DELAYS[:1]  # Else a person is waiting.
            if isinstance(error, UsageLimit) and usage_limits.is_worth_waiting_for(error):
                self._wait(job, error)
            elif isinstance(error, TransientError | Unreachable | AccountError) and job.failures < len(delays):
                jobs.postpone(self._store, job, delays[job.failures])
            else:
                self._give_up(job, cause_of(error))

    def _wait(self, job: Job, limit: UsageLimit) -> None:
        store = self._store
        with store.write():
            usage_limits.put_off(store, job, limit)
            if job.kind == "revise" and not job.is_automatic:
                reason = holds.waits_until(limit.resets_at, Text("The model's usage limit is reached"))
                cards.set_reason(store, job.card, reason)
                events.append(store, job.card, Actor.RULE, events.JobUpdated(job=job.kind))

    def _give_up(self, job: Job, cause: str) -> None:
        store = self._store
        with jobs.finishing(store, job):
            if job.kind == "revise" and job.is_automatic:
                events.note(store, job.card, Text("Not revised: {cause}.", cause=cause), Actor.AGENT)
            elif job.kind == "revise":
                reason = Text("Not revised: {cause}; ask again, or edit it.", cause=cause)
                workflow.move(store, cards.summary(store, job.card), Status.REVIEW, Actor.AGENT, reason=reason)
            elif job.kind == "trial":
                reason = Text("The trial did not finish. {cause}; run it again.", cause=cause)
                trials.end(store, job.card, Actor.AGENT, reason)
            else:
                note = Text("Not reflected on: {cause}; “Look for lessons” tries again.", cause=cause)
                events.append(store, job.card, Actor.AGENT, events.Note(text=note))

    def _start_maintenance(self, is_idle: bool) -> None:
        now = time.monotonic()
        if is_due := now >= self._next_maintenance:
            self._next_maintenance = now + MAINTENANCE_SECONDS
        may_index = now >= self._next_index + (0 if is_idle else INDEX_WHILE_BUSY)
        if is_due or (may_index and search_index.is_behind(self._store)):
            self._next_index = now + 0.5
            self._maintenance = asyncio.create_task(asyncio.to_thread(_maintain, self._store, not is_due))


def _maintain(store: Store, only_index: bool) -> None:
    try:
        search_index.catch_up(store, 0.4)
        if not only_index:
            maintenance.back_up(store)
            temporary_homes.sweep(store.home)
            skill_actions.refresh(store)
            is_daily = pruning.prune(store)
            maintenance.remove_closed_sandboxes(store)
            cleanup.remove_unneeded(store, partial(pruning.needed_cards, store) if is_daily else None)
            if proposals.open_ones(store):
                with store.write(durable=False):
                    queue.tidy(store)
            configured = config_file.load(store.home)
            hours = (configured.curator_interval_hours, configured.curator_min_idle_hours)
            if configured.curator_enabled and curator.is_due(store, *hours):
                with store.write():
                    if curator.is_due(store, *hours):
                        curator.curate(store, skill_actions.curator_policy(configured))
    except Problem as problem:
        log.warning("Maintenance was put off: %s", problem)
    finally:
        store.close()
