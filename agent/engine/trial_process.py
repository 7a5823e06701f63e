"""A trial's own process, as an engine that ends closes all the backends of its process. It ends with its input."""

import asyncio
import logging
import os
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

from agent.actions import trial_eligibility
from agent.backends.sandbox import platforms
from agent.engine.trial_run import TrialRun
from agent.jobs.trials import home_setup, temporary_homes
from agent.providers.base import UsageLimit
from agent.run import usage_limits
from board import cards
from board.db.events import Actor
from board.db.store import Store
from board.errors import LeaseLost, Problem
from board.home import Home
from board.runs import jobs
from board.runs.jobs import Job
from board.statuses import Status
from board.translatable import Text
from skills.proposals import proposals, trials
from skills.proposals.trials import Trial


async def work(real: Store, job: Job) -> None:
    if why := platforms.probe():
        raise Problem("It needs the sandbox, which cannot be used, as {why}", "fix that, then try again", why=why)
    stopping = _when_input_ends()
    while len((trial := _wanted(real, job)).runs) < 2 * trial.wanted:
        if stopping.is_set():
            return
        await _run_once(real, job, trial, stopping)
    with jobs.finishing(real, job):
        trials.end(real, job.card, Actor.AGENT)


async def _run_once(real: Store, job: Job, trial: Trial, stopping: asyncio.Event) -> None:
    source = trial_eligibility.source(real, cards.summary(real, job.card))
    change = proposals.current(real, proposals.get(real, job.card))
    with temporary_homes.temporary(real.home) as home, closing(Store(home)) as store:
        applied = change if len(trial.runs) % 2 else None
        card, differences = home_setup.set_up(real, store, source, applied, trial.network)
        rerun = TrialRun(real, job.card, store, card, lambda: _wanted(real, job))
        if await rerun.work(stopping):
            run = rerun.outcome(change)
            with real.write():
                trials.add_run(real, _wanted(real, job), run, differences)


def _wanted(real: Store, job: Job) -> Trial:
    """The trial, if it is still this process's and still of use."""
    if job.id not in jobs.held(real, job.engine) or (trial := trials.find(real, job.card)) is None:
        raise LeaseLost
    if cards.summary(real, job.card).status is not Status.REVIEW:
        raise Problem("The proposal left Review")
    if trial.is_stale:
        raise Problem("The proposal or its skill changed meanwhile", "run it again")
    return trial


def _when_input_ends() -> asyncio.Event:
    loop, ended = asyncio.get_running_loop(), asyncio.Event()

    def read() -> None:
        os.read(0, 1)
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(ended.set)

    threading.Thread(target=read, daemon=True).start()
    return ended


def main(root: str, job_id: str, engine_id: str) -> None:
    logging.basicConfig(format="%(asctime)s %(process)d %(name)s %(message)s")
    with closing(Store(Home(Path(root)))) as real, suppress(LeaseLost):
        job = jobs.leased(real, int(job_id), engine_id)
        try:
            asyncio.run(work(real, job))
        except UsageLimit as limit:
            usage_limits.put_off(real, job, limit)
        except (Problem, OSError) as error:
            with jobs.finishing(real, job):
                trials.end(real, job.card, Actor.AGENT, Text("The trial did not finish. {error}", error=error))


if __name__ == "__main__":
    main(*sys.argv[1:])
