"""`skills try` and `skills replays`."""

from argparse import Namespace

from agent.engine.engine import Engine
from board import cards
from board.cards import holds
from board.db.store import Store
from board.errors import BadInput
from board.runs import jobs
from hermes_desktop.cli import console, follow, work
from hermes_desktop.cli.common import actions
from hermes_desktop.wording import trial_view, trial_wording
from skills.proposals import trials


def try_(store: Store, arguments: Namespace) -> int:
    acting, status = actions(store).skills, 0
    if arguments.stop:
        acting.stop_trial(arguments.id)
    else:
        acting.start_trial(arguments.id, arguments.runs, arguments.network)
    if not (arguments.stop or arguments.no_wait or _work(store, arguments.id)):
        if jobs.is_open(store, "trial", arguments.id):
            acting.stop_trial(arguments.id)
        status = 130
    trial = trials.find(store, arguments.id)
    assert trial is not None
    if trial.failure and not (arguments.stop or status):
        console.note(trial.failure)
        return 1
    console.answer(arguments, *trial_view.of(store, trial))
    return status


def replays(store: Store, arguments: Namespace) -> None:
    if (trial := trials.find(store, cards.get(store, arguments.id).id)) is None:
        raise BadInput("Card {id} has had no trial", "name a skill proposal that has", id=arguments.id)
    console.answer(arguments, *trial_view.of_replays(trial, arguments.card))


def _work(store: Store, card_id: int) -> bool:
    """Until it ends, or is held before it has begun. False if a signal came first."""
    shown = ""

    def settled() -> bool:
        nonlocal shown
        trial = trials.find(store, card_id)
        if not (trial and trial.is_open):
            return True
        if not jobs.is_taken(store, "trial", card_id):
            return bool(holds.every(store))
        if (now := trial_wording.progress(store, trial)) != shown:
            console.note(shown := now)
        return False

    return work.host(Engine(store, card_id), follow.until(store, settled))
