"""Carrying out what accepting a card means in a repository: the intent is stored, performed, and only then closed."""

import logging
from contextlib import suppress
from dataclasses import replace

from filelock import Timeout

from agent.backends.base import name_paths
from agent.system import processes
from agent.workspace.clones import apply, bare_repository, creation, pull_requests
from board import cards
from board.cards import Card, clones, running_commands, workflow
from board.cards.clones import Clone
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
    for card_id in clones.undelivered(store):
        if clone := clones.find(store, card_id):
            with suppress(Timeout), bare_repository.locked(store.home, clone.repository, waits):
                for _, actor, mode in store.rows("SELECT * FROM deliveries WHERE id = ?", card_id):
                    _finish_one(store, cards.get(store, card_id), Actor(actor), mode)


def update(store: Store, actor: Actor, card_id: int) -> Clone:
    """Bring the newer work of the person's folder into a card's clone."""
    if actor is not Actor.PERSON:
        raise BadInput("Only a person can update a card's clone", "ask them to")
    if (clone := clones.find(store, cards.get(store, card_id).id)) is None:
        remedy = Text("only a card that has run in a repository has one")
        raise BadInput("Card {id} has no clone of its own", remedy, id=card_id)
    with bare_repository.locked(store.home, clone.repository):
        card = cards.summary(store, card_id)
        if card.status not in (Status.BACKLOG, Status.BLOCKED, Status.REVIEW) or card.is_delivering:
            column = card.status.column
            raise BadInput("Card {id} is in {column}", "move it to Backlog first", id=card_id, column=column)
        return creation.update(store, clones.find(store, card_id) or clone, actor)


def _finish_one(store: Store, card: Card, actor: Actor, mode: str) -> None:
    clone = clones.find(store, card.id)
    assert clone is not None
    try:
        clone = _deliver(store, card, clone, mode)
    except StateError:
        raise
    except Exception as error:
        warning = str(error)
        if not isinstance(error, Problem):
            log.exception("Card %s could not be delivered", card.id)
            warning = Text("It could not be delivered ({why}); accept it again.", why=error)
        note = Text("Not accepted. {cause}.", cause=cause_of(error))
        with store.write():
            clones.end_delivery(store, card.id)
            cards.set_warning(store, card.id, warning)
            conflicts = error.paths if isinstance(error, apply.Conflict) else []
            clones.save(store, replace(clones.find(store, card.id) or clone, conflicts=conflicts))
            event = events.Note(text=note, notify="needs_you" if actor is Actor.RULE else None)
            events.append(store, card.id, actor, event)
        return
    with store.write():
        clones.end_delivery(store, card.id)
        clones.save(store, clone)
        workflow.move(store, cards.summary(store, card.id), Status.DONE, actor, delivered=True)


def _deliver(store: Store, card: Card, clone: Clone, mode: str) -> Clone:
    if clone.updating:
        clone = creation.update(store, clone, Actor.RULE)
    if marked := name_paths(creation.unresolved(clone)):
        raise Problem("A conflict is still marked in {paths}", "resolve it, or send the card back", paths=marked)
    changes = apply.Delivery(store.home, clone, card.title)
    if changes.is_empty:
        return replace(clone, conflicts=[], outcome=Text("There was nothing to deliver"))
    if mode in ("merge", "uncommitted"):
        return changes.merge(commits=mode == "merge")
    if mode == "branch":
        return changes.branch(is_public=False)
    remote = pull_requests.remote_of(clone)
    clone = clones.save(store, changes.branch(is_public=True))
    return replace(clone, outcome=Text("Pull request: {url}", url=pull_requests.pull_request(card, clone, remote)))
