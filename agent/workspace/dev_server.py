"""Starting a card's dev server again once the card has finished, so that the person can try its work."""

from board import cards
from board.cards import CardSummary, copies, run_state, running_commands
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem

SECONDS = 8 * 3600


def can_start(store: Store, card: CardSummary) -> bool:
    is_idle = card.awaits_review and not running_commands.any_of(store, card.id)
    return is_idle and card.has_copy and bool(run_state.get(store, card.id, "dev_server"))


def serve(store: Store, card: CardSummary) -> None:
    """In its sandbox, until it is stopped, the card goes on or this process ends. It blocks, and raises if it fails."""
    from agent.workspace.accepting.command_runner import Command, Job, run  # Opening a card needs no backends.

    copy, (text, directory) = copies.find(store, card.id), run_state.get(store, card.id, "dev_server")
    assert copy is not None
    job = Job(store.home, None, copy, "sandbox", [Command(text, SECONDS, "", directory=directory)], [])
    ending = run(job, lambda: None)
    was_stopped = not running_commands.any_of(store, card.id) or running_commands.marked_for_kill(store)
    if stop(store, card.id) and ending.code and not (was_stopped and ending.command):
        raise Problem("Its dev server has ended: {output}", output=ending.output[-300:])


def stop(store: Store, card_id: int) -> bool:
    """False if the card has gone on: that ended its server, and what runs now is its next run or check. It blocks."""
    from agent.system.processes import kill_stopped

    with store.write(durable=False):
        if not cards.summary(store, card_id).awaits_review:
            return False
        running_commands.mark_for_kill(store, card_id=card_id)
    kill_stopped(store.home)
    with store.write(durable=False):
        events.append(store, card_id, Actor.PERSON, events.SandboxChanged())
    return True
