"""A trial's own process, as an engine that ends closes all the backends of its process. It ends with its input."""

import asyncio
import logging
import os
import sys
import threading
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from agent.actions import trial_budget, trial_cards
from agent.backends.sandbox import platforms
from agent.config import config_file
from agent.engine.trial_run import CannotReplay, ModelFailed, TrialRun, must_wait
from agent.jobs import card_story
from agent.jobs.trials import home_setup, judge, temporary_homes
from agent.jobs.trials.home_setup import Setup
from agent.providers.base import UsageLimit
from agent.run import usage_limits
from board import cards
from board.db.events import Actor
from board.db.store import StateError, Store
from board.errors import BadInput, LeaseLost, Problem, cause_of
from board.home import Home
from board.runs import jobs, spending
from board.runs.jobs import Job
from board.translatable import Text
from skills.proposals import follow_ups, proposals, trials
from skills.proposals.replays import Replay, Run
from skills.proposals.trials import Trial

DIFF_KEPT = 8_000  # Characters.


class BudgetSpent(Exception):
    """An automatic trial goes on when there is more."""


class ModelChanged(Exception):
    """The replay starts again, on the model that the person has chosen since."""


async def work(real: Store, job: Job) -> None:
    failures: dict[int, ModelFailed] = {}
    while pair := next((pair for pair in _wanted(real, job).pairs if any(side.is_due for side in pair)), None):
        try:
            with suppress(ModelChanged):
                await _replay_both(real, job, pair)
        except (CannotReplay, judge.CannotJudge) as problem:
            failures |= {pair[0].card: problem} if isinstance(problem, ModelFailed) else {}
            with real.write():
                trials.skip(real, _wanted(real, job), pair[0].card, cause_of(problem))
    if failures and not _wanted(real, job).cards:  # So it is the model's fault, and they are tried again later.
        with real.write():
            trials.take_back_in(real, job.card, failures)
        raise failures.popitem()[1]
    with jobs.finishing(real, job):
        trials.end(real, job.card, Actor.AGENT)
        follow_ups.answer_the_curator(real, job.card)


async def _replay_both(real: Store, job: Job, pair: tuple[Replay, Replay]) -> None:
    """A side that was run with other skills or settings than there are now is run again."""
    change, network = proposals.current(real, proposals.get(real, job.card)), _wanted(real, job).network
    card = cards.get(real, pair[0].card)
    try:
        setups = [Setup.of(real, card, change if replay.has_change else None, network) for replay in pair]
    except BadInput as error:
        raise CannotReplay(error.cause) from error
    for replay, setup in zip(pair, setups, strict=True):
        if replay.run is None or replay.setup != setup.digest:
            run = trials.known_run(real, replay, setup.digest) or await _replay(real, job, setup)
            with real.write():
                about = {change.name, *change.archives, *change.restores}
                trials.add_run(real, _wanted(real, job), replay, setup.digest, run, about)


async def _replay(real: Store, job: Job, setup: Setup) -> Run:
    if not trial_cards.has_its_start(real, setup.card):
        raise CannotReplay("The files that it started from are no longer kept")
    is_todays_first = spending.on_jobs_today(real, "trial", "revise") == (0, 0)

    def still_wanted() -> None:
        _wanted(real, job)
        if not cards.exists(real, setup.card.id):
            raise CannotReplay("It has been deleted")
        if not setup.has_todays_model(real):
            raise ModelChanged

    async def until_its_turn() -> None:
        while must_wait(real, job):
            await asyncio.sleep(1)
            still_wanted()

    def may_spend() -> None:
        if job.is_automatic and not trial_budget.allows(
            real, configured := config_file.load(real.home), [setup.card.id]
        ):
            is_too_costly = is_todays_first and configured.learning_daily_budget and configured.learning_trials
            raise CannotReplay(trial_budget.too_costly(configured)) if is_too_costly else BudgetSpent

    with temporary_homes.temporary(real.home) as home, closing(Store(home)) as store:
        try:
            card_id, left_out = home_setup.set_up(real, store, setup)
        except StateError:
            raise
        except (Problem, OSError) as error:
            raise CannotReplay(cause_of(error)) from error
        rerun = TrialRun(real, job, setup.model, store, card_id, still_wanted, may_spend)
        if cards.summary(store, card_id).settings.first:
            await rerun.install(home_setup.for_installing(real, setup), setup.settings)
        await rerun.work()
        run = replace(rerun.outcome(), left_out=left_out)
    run = await judge.judged(real, job, setup, run, until_its_turn)
    return replace(run, result=card_story.cut(run.result, DIFF_KEPT // 2), diff=card_story.cut(run.diff, DIFF_KEPT))


def _wanted(real: Store, job: Job) -> Trial:
    """The trial, if it is still this process's and still of use."""
    if job.id not in jobs.held(real, job.engine) or (trial := trials.find(real, job.card)) is None:
        raise LeaseLost
    if trial.is_stale:
        raise Problem("The proposal or its skill changed meanwhile", "run it again")
    if trial_cards.obstacle(real, cards.summary(real, job.card)):
        raise Problem("The proposal left Review")
    return trial


async def _until_input_ends(real: Store, job: Job) -> None:
    if why := platforms.probe():
        raise Problem("It needs the sandbox, which cannot be used, as {why}", "fix that, then try again", why=why)
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None

    def read() -> None:
        os.read(0, 1)
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(task.cancel)

    threading.Thread(target=read, daemon=True).start()
    await work(real, job)


def main(root: str, job_id: str, engine_id: str) -> None:
    logging.basicConfig(format="%(asctime)s %(process)d %(name)s %(message)s")
    with closing(Store(Home(Path(root)))) as real, suppress(LeaseLost, asyncio.CancelledError):
        job = jobs.leased(real, int(job_id), engine_id)
        try:
            asyncio.run(_until_input_ends(real, job))
        except BudgetSpent:
            jobs.postpone(real, job, trial_budget.RETRY_SECONDS, failed=False)
        except UsageLimit as limit:
            usage_limits.put_off(real, job, limit)
        except (Problem, OSError) as error:
            with jobs.finishing(real, job):
                trials.end(real, job.card, Actor.AGENT, Text("The trial did not finish. {error}", error=error))


if __name__ == "__main__":
    main(*sys.argv[1:])
