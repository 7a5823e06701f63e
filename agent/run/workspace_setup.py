"""Where a card works: in a folder of its own, in a clone of its own, or in place."""

import asyncio
import os
import re
from collections.abc import Callable
from dataclasses import replace

from agent.backends.base import BackendError, ShellState
from agent.config.budget import RunStopped
from agent.tools import addresses, terminal
from agent.tools.context import RunContext
from agent.tools.registry import Failed
from agent.workspace.checkpoints.snapshot import ON_THIS_MACHINE
from agent.workspace.clones import bare_repository, creation, eligibility
from agent.workspace.clones.bare_repository import BareRepository
from board import cards
from board.cards import CardSummary, boards, clones
from board.cards.clones import Clone
from board.db.events import Actor
from board.db.store import Store
from board.runs import leases
from board.runs.journal import Journal
from board.translatable import Text

SET_UP_SECONDS = 1800


async def enter(journal: Journal, status: Callable[[str], None]) -> str | None:
    """The card's workspace, made if need be. None if it has gone back to Ready, to wait for its folder."""
    store, card = journal.store, journal.summary()
    if card.folder is None:
        return _own_folder(journal, card)
    if card.parent is None and (card.branch or not _has_worked_in_place(journal, card)):
        if card.branch or (clones.looks_like_a_repository(card.folder) and not _is_to_work_in_place(store, card)):
            status(Text("Preparing its clone"))
            await asyncio.to_thread(store.run_and_close, lambda _: _prepare(journal))
            status("")
        if not (card := journal.summary()).branch and card.is_apart:
            with journal.write():
                cards.set_apart(store, card.id, False)
                if cards.neighbour(store, card.id):
                    leases.requeue(store, journal.lease, Text("Waits for its folder"))
                    return None
    return card.workspace


def description(store: Store, card: CardSummary) -> str:
    """For the model."""
    if (clone := clones.find(store, card.root)) is None:
        return ""
    uncommitted = " Its last commit is what the person had left uncommitted." if clone.base != clone.head else ""
    return (
        f"It is your own git clone of {card.folder if card.parent is None else clone.repository}, on the branch"
        f" {clone.branch}.{uncommitted} Your changes reach the original when the person accepts them, committed or not;"
        " stay on the branch."
    )


async def set_up(context: RunContext) -> bool:
    """Run the board's set-up command in a new clone. What it makes is not the card's work. False if the card waits."""
    journal, store = context.journal, context.store
    if (clone := clones.find(store, journal.card_id)) is None or clone.is_set_up:
        return True
    if (command := boards.settings(store, journal.board_id).set_up) and "terminal" in context.toolsets():
        own, shown = BareRepository(store.home, clone), terminal.abbreviated(command)
        journal.note(Text("Sets up: {command}", command=shown), step=Text("Running {command}", command=shown))
        if (before := journal.recall("before_set_up")) is None:
            journal.keep("before_set_up", before := await asyncio.to_thread(own.result))
        if isinstance(outcome := await _run(context, command, SET_UP_SECONDS), Failed):
            journal.note(Text("The set-up command failed:\n{output}", output=context.mask(outcome.text)), step="")
            context.require_room()
            if addresses.ask_about_failure(context, command):
                return False
            raise RunStopped("The board's set-up command failed", "fix it in the board's settings, then retry")
        changes = await asyncio.to_thread(lambda: own.git.changes(before, own.result()))
        earlier = {change.path for change in await asyncio.to_thread(own.git.changes, clone.base, before)}
        made = {change.path: change.new for change in changes if change.path not in earlier}
        clone = replace(clone, set_up=clone.set_up | made)
    with journal.write():
        journal.keep("before_set_up", None)
        clones.save(store, replace(clone, is_set_up=True))
    return True


async def collect_commits(context: RunContext) -> None:
    """Git runs in the card's own backend, and all that comes out is a bundle."""
    journal, store = context.journal, context.store
    clone = clones.find(store, journal.card_id)
    if clone is None or "terminal" not in context.toolsets() or context.settings.backend not in ON_THIS_MACHINE:
        return
    path = os.path.relpath(os.path.join(clone.root, ".git", "card.bundle"), clone.workspace).replace("\\", "/")
    tip = None
    if not isinstance(await _run(context, f"git bundle create --quiet {path} {clone.base}..HEAD", 120), Failed):
        try:
            tip = await asyncio.to_thread(
                BareRepository(store.home, clone).import_bundle, await context.backend.read(path)
            )
        except BackendError as error:
            journal.note(Text("Its commits will be delivered as one. {error}", error=error))
    if tip != clone.tip:
        with journal.write():
            clones.save(store, replace(clone, tip=tip))


async def _run(context: RunContext, command: str, seconds: int) -> str | Failed:
    call = context.for_call(context.state.last_call, 4_000)
    return (await terminal.run(call, command, ShellState(), seconds, is_its_own=False)).outcome


def _name(card: CardSummary) -> str:
    words = re.sub(r"\W+", "-", card.title.lower())[:24].strip("-")
    return f"{card.id}-{words}".rstrip("-")


def _own_folder(journal: Journal, card: CardSummary) -> str:
    if card.workspace:
        return card.workspace
    owner = cards.summary(journal.store, card.run_of) if card.run_of else card  # A schedule's runs share one folder.
    shared = None if owner.folder else owner.workspace
    workspace = shared or str(journal.store.home.folder("workspaces", _name(owner)))
    with journal.write(durable=False):
        for card_id in {card.id} if owner.folder else {card.id, owner.id}:
            cards.set_workspace(journal.store, card_id, workspace)
    return workspace


def _has_worked_in_place(journal: Journal, card: CardSummary) -> bool:
    return not card.is_apart and journal.session is not None and journal.session.workspace == card.folder


def _is_to_work_in_place(store: Store, card: CardSummary) -> bool:
    chosen = card.settings.in_place
    return boards.settings(store, card.board_id).in_place if chosen is None else chosen


def _prepare(journal: Journal) -> None:
    store, card = journal.store, journal.summary()
    assert card.folder is not None
    try:
        known = clones.find(store, card.id)
        repository = known.repository if known else eligibility.repository_of(store, card.folder)
    except eligibility.NotClonable as cause:
        journal.note(Text("It works in place, with no clone, as {cause}.", cause=cause))
        return
    if repository is None:
        return
    with bare_repository.locked(store.home, repository):
        leases.check(store, journal.lease)
        if clone := clones.find(store, card.id):
            if clone.conflicts or clone.merged or clone.updating:
                creation.update(store, clone, Actor.RULE)
            return
        clone = creation.create(store, card, repository, _name(card))
        with journal.write():
            clones.save(store, clone)
            cards.set_workspace(store, card.id, clone.workspace)
            cards.set_apart(store, card.id, True)
            journal.note(_introduction(clone))


def _introduction(clone: Clone) -> str:
    target = clone.target or clone.head[:8]
    if clone.base != clone.head:
        return Text("Works in a clone, from {target} and your uncommitted work", target=target)
    return Text("Works in a clone, from {target}", target=target)
