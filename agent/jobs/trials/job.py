"""A trial as an engine sees it: a process to start, to wait for and to clear up after."""

import asyncio
import subprocess
import sys

from agent.actions import trial_budget
from agent.config import config_file
from agent.jobs.trials import temporary_homes
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.runs import jobs
from board.runs.jobs import Job
from board.translatable import Text
from skills.proposals import trials

LOG = "trial.log"
GRACE = 15  # Seconds.


async def work(store: Store, job: Job) -> None:
    """The process stores each run as it ends, so the next engine goes on with those that are missing."""
    log, trial = store.home.folder("logs") / LOG, trials.find(store, job.card)
    configured = config_file.load(store.home)
    if job.is_automatic and not configured.learning_trials:
        with jobs.finishing(store, job):
            trials.end(store, job.card, Actor.RULE, Text("Automatic trials were turned off."))
        return
    if job.is_automatic and trial and not trial_budget.allows(store, configured, trial.planned):
        jobs.postpone(store, job, trial_budget.RETRY_SECONDS, failed=False)
        return
    with store.write():
        trials.announce(store, job.card)
    command = [sys.executable, "-P", "-m", "agent.engine.trial_process", str(store.home.root), str(job.id), job.engine]
    with log.open("ab") as errors:
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=errors, stderr=errors, start_new_session=True)
    try:
        await asyncio.to_thread(child.wait)
    finally:
        await asyncio.shield(asyncio.to_thread(_end, child, store.home))
    if job.id in jobs.held(store, job.engine):
        raise Problem("Its process ended unexpectedly (see {log})", log=log)


def _end(child: subprocess.Popen[bytes], home: Home) -> None:
    assert child.stdin is not None
    child.stdin.close()
    try:
        child.wait(GRACE)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
    temporary_homes.sweep(home)
