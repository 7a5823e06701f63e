"""Starting a card's dev server again once the card has finished, so that the person can try its work."""

from board.cards import CardSummary, copies, run_state, running_commands
from board.db.store import Store
from board.errors import Problem
from board.statuses import Status

SECONDS = 8 * 3600


def can_start(store: Store, card: CardSummary) -> bool:
    is_idle = card.status is Status.REVIEW and not (card.is_delivering or running_commands.any_of(store, card.id))
    return is_idle and card.has_copy and bool(run_state.get(store, card.id, "dev_server"))


def serve(store: Store, card: CardSummary) -> None:
    """In its sandbox, until the card goes on or this process ends. It blocks, and raises if the server fails."""
    from agent.workspace.accepting.command_runner import Command, Job, run  # Opening a card needs no backends.

    copy, (text, directory) = copies.find(store, card.id), run_state.get(store, card.id, "dev_server")
    assert copy is not None
    job = Job(store.home, None, copy, "sandbox", [Command(text, SECONDS, "", directory=directory)], [])
    ending = run(job, lambda: None)
    was_stopped = not running_commands.any_of(store, card.id) or running_commands.marked_for_kill(store)
    with store.write(durable=False):
        running_commands.mark_for_kill(store, card_id=card.id)
    if ending.code and not (was_stopped and ending.command):
        raise Problem("Its dev server has ended: {output}", output=ending.output[-300:])
