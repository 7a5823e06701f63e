"""Carrying out what accepting a card means for its copy: the intent is stored, performed, and only then closed."""

import logging
from contextlib import suppress
from dataclasses import replace

from filelock import Timeout

from agent.backends.base import name_paths
from agent.system import processes
from agent.workspace.copies import (
    apply,
    bare_repository,
    conflicts,
    earlier_cards,
    left_behind,
    pull_requests,
    updating,
)
from board import cards
from board.cards import Card, copies, running_commands, workflow
from board.cards.copies import Copy
from board.db import events
from board.db.events import Actor
from board.db.store import StateError, Store
from board.errors import BadInput, Problem, cause_of
from board.statuses import Status
from board.translatable import Text

log = logging.getLogger(__name__)


def finish(store: Store, waits: bool = True) -> None:
    """Every stored delivery, whoever stored it. One that fails leaves its card where it is, with a warning.

    Unless it `waits`, it passes over one that another process is busy with.
    """
    if running_commands.marked_for_kill(store):
        processes.kill_stopped(store.home)  # Nothing of a card that was stopped may still be writing.
    for card_id in copies.undelivered(store):
        if copy := copies.find(store, card_id):
            with suppress(Timeout), bare_repository.locked(store.home, copy.original, waits):
                for _, actor, mode in store.rows("SELECT * FROM deliveries WHERE id = ?", card_id):
                    _finish_one(store, cards.get(store, card_id), Actor(actor), mode)


def update(store: Store, actor: Actor, card_id: int) -> Copy:
    """Bring the newer work of the person's folder into a card's copy."""
    if actor is not Actor.PERSON:
        raise BadInput("Only a person can update a card's copy", "ask them to")
    if (copy := copies.find(store, cards.get(store, card_id).id)) is None or copy.final:
        raise BadInput("Card {id} has no copy of a folder of yours", "it gets one when it runs", id=card_id)
    with bare_repository.locked(store.home, copy.original):
        card = cards.summary(store, card_id)
        if card.status not in (Status.BACKLOG, Status.BLOCKED, Status.REVIEW) or card.is_delivering:
            column = card.status.column
            raise BadInput("Card {id} is in {column}", "move it to Backlog first", id=card_id, column=column)
        return updating.update(store, copies.find(store, card_id) or copy, actor)


def _finish_one(store: Store, card: Card, actor: Actor, mode: str) -> None:
    copy = copies.find(store, card.id)
    assert copy is not None
    try:
        copy = _deliver(store, card, copy, mode)
    except StateError:
        raise
    except Exception as error:
        warning = str(error)
        if not isinstance(error, Problem):
            log.exception("Card %s could not be delivered", card.id)
            warning = Text("It could not be delivered ({why}); accept it again.", why=error)
        note = Text("Not accepted. {cause}.", cause=cause_of(error))
        with store.write():
            copies.end_delivery(store, card.id)
            cards.set_warning(store, card.id, warning)
            paths = error.paths if isinstance(error, apply.Conflict) else []
            copies.save(store, replace(copies.find(store, card.id) or copy, conflicts=paths))
            event = events.Note(text=note, notify="needs_you" if actor is Actor.RULE else None)
            events.append(store, card.id, actor, event)
        return
    with store.write():
        copies.end_delivery(store, card.id)
        copies.save(store, copy)
        workflow.move(store, cards.summary(store, card.id), Status.DONE, actor, delivered=True)


def _deliver(store: Store, card: Card, copy: Copy, mode: str) -> Copy:
    if copy.final and mode != "merge":
        raise Problem("Its copy has been removed, as it was delivered", "start the card again for a new one")
    if copy.final:
        return copy
    if copy.updating:
        copy = updating.update(store, copy, Actor.RULE)
    if marked := name_paths(conflicts.unresolved(copy)):
        raise Problem("A conflict is still marked in {paths}", "resolve it, or send the card back", paths=marked)
    changes = apply.Delivery(store.home, copy := earlier_cards.counting_deliveries(store, copy), card.title)
    changes.refuse_placeholders()
    left = name_paths(left_behind.of(store, copy, changes.result))
    copy = replace(_carry_out(store, card, copy, changes, mode), delivered=changes.result)
    assert copy.outcome is not None
    return (
        replace(
            copy,
            outcome=copy.outcome + Text(". Its changes to {paths} are not delivered, and stay in its copy", paths=left),
        )
        if left
        else copy
    )


def _carry_out(store: Store, card: Card, copy: Copy, changes: apply.Delivery, mode: str) -> Copy:
    if changes.is_empty:
        return replace(copy, conflicts=[], outcome=Text("There was nothing to deliver"))
    if copy.branch is None:
        return changes.into_plain_folder()
    if mode in ("merge", "uncommitted"):
        return changes.merge(commits=mode == "merge")
    if mode == "branch":
        return changes.branch(is_public=False)
    remote = pull_requests.remote_of(copy)
    copy = copies.save(store, changes.branch(is_public=True))
    return replace(copy, outcome=Text("Pull request: {url}", url=pull_requests.pull_request(card, copy, remote)))
