"""Where a card works: in a folder of its own, in a copy of the person's, or in place."""

import asyncio
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from agent.backends.base import BackendError, name_paths
from agent.config.budget import RunStopped
from agent.tools import terminal
from agent.tools.context import RunContext
from agent.tools.registry import Failed
from agent.workspace.checkpoints.snapshot import ON_THIS_MACHINE
from agent.workspace.copies import (
    bare_repository,
    cleanup,
    conflicts,
    copying,
    creation,
    dependencies,
    eligibility,
    updating,
)
from agent.workspace.copies.bare_repository import BareRepository
from board import cards
from board.cards import CardSummary, boards, comments, copies, deliveries, plans, run_state
from board.cards.copies import Copy
from board.db.events import Actor
from board.db.store import Store
from board.errors import LeaseLost, Problem
from board.runs import leases
from board.runs.journal import Journal
from board.translatable import Text

PROGRESS_SECONDS = 0.2


async def enter(journal: Journal, is_sandboxed: bool, status: Callable[[str], None]) -> str | None:
    """The card's workspace, made if need be. None if it has gone back to Ready, to wait for its folder."""
    store, card = journal.store, journal.summary()
    if card.folder is None:
        return _own_folder(journal, card)
    if card.parent is not None:
        return card.workspace
    if card.has_copy or not _works_in_place(journal, card):
        status(Text("Preparing its copy"))
        with _progress(status) as progress:
            await asyncio.to_thread(store.run_and_close, lambda _: _prepare(journal, is_sandboxed, progress))
        status("")
    elif card.is_apart:
        with journal.write():
            cards.set_apart(store, card.id, False)
            if cards.neighbour(store, card.id):
                leases.requeue(store, journal.lease, Text("Waits for its folder"))
                return None
    return journal.summary().workspace


def description(store: Store, card: CardSummary) -> str:
    """For the model."""
    if (copy := copies.find(store, card.root)) is None:
        return ""
    what = "the person's folder, at the same path" if copy.is_at_original_path else copy.original
    parts = [f"It is your own copy of {what}. Your changes reach the original when the person accepts them."]
    if not copy.is_at_original_path:
        parts.append("Keep commands to the copy.")
    if copy.branch:
        parts.append(f"Stay on the branch {copy.branch}; you need not commit.")
    if copy.submodules:
        parts.append(
            f"Its last commit has any uncommitted work, and the submodules ({_few(copy.submodules)}) as ordinary files."
        )
    elif copy.base != copy.head:
        parts.append("Its last commit is what the person had left uncommitted.")
    if copy.continues:
        parts.append(
            f"It has the changes of earlier runs that are not accepted yet.{conflicts.described(copy.marked)[1]}"
        )
    if copy.steps:
        parts.append(
            f"It has the changes of the plan's earlier steps, uncommitted.{conflicts.described(copy.marked)[1]}"
        )
    if copy.recent_subjects and not card.parent:
        examples = " | ".join(copy.recent_subjects)
        parts.append(f"If you change files, end your report with `Commit: SUBJECT`, in this style: {examples}\n")
    if copy.dependencies:
        parts.append(f"Ready to use, and not among your changes: {_few(copy.dependencies)}.")
    if copy.overlaid:
        shared = " What you change in them stays with you." if card.parent else ""
        which = "" if set(copy.overlaid) == set(copy.dependencies) else f" ({_few(copy.overlaid)})"
        parts.append(f"You can change or empty such folders{which}, but not remove them.{shared}")
    if missing := [path for path in copy.missing if not Path(copy.root, path).exists()]:
        remedy = f" Install them if you need them: {copy.suggested_set_up}" if copy.suggested_set_up else ""
        parts.append(f"It lacks the person's {_few(missing)}.{remedy}")
    if ignored := [path for path in copy.ignored if not os.path.lexists(Path(copy.root, path))]:
        parts.append(f"Ignored by git, and so not in it: {_few(ignored)}.")
    return " ".join(parts).replace("\n ", "\n")


def _few(paths: list[str]) -> str:
    return name_paths(sorted(paths, key=lambda path: path.count("/")))


async def collect_commits(context: RunContext) -> None:
    """Git runs in the card's own backend, and all that comes out is a bundle."""
    journal, store = context.journal, context.store
    copy = copies.find(store, journal.card_id)
    if not (copy and copy.branch and "terminal" in context.toolsets() and context.settings.backend in ON_THIS_MACHINE):
        return
    path = os.path.relpath(os.path.join(copy.root, ".git", "card.bundle"), copy.workspace).replace("\\", "/")
    tip, command = None, f"git bundle create --quiet {path} {copy.base}..HEAD"
    if not isinstance(await terminal.run_for_the_app(context, command, 120), Failed):
        try:
            tip = await asyncio.to_thread(
                BareRepository(store.home, copy).import_bundle, await context.backend.read(path), copy.base
            )
        except BackendError as error:
            journal.note(Text("Its commits will be delivered as one. {error}", error=error))
    if tip != copy.tip:
        with journal.write():
            copies.save(store, replace(copy, tip=tip))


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


def _works_in_place(journal: Journal, card: CardSummary) -> bool:
    """As it began; else as the person chose. A folder in the app's home is not theirs, and needs no copy."""
    assert card.folder is not None
    if not card.is_apart and journal.session is not None and journal.session.workspace == card.folder:
        return True
    if Path(card.folder).is_relative_to(journal.store.home.root.resolve()):
        return True
    return plans.works_in_place(journal.store, card)


@contextmanager
def _progress(status: Callable[[str], None]) -> Iterator[Callable[[int, int], None]]:
    """For a thread that copies. Once the run has left this, as when it is stopped, it ends the copying."""
    loop, is_over, next_at = asyncio.get_running_loop(), False, time.monotonic() + PROGRESS_SECONDS

    def progress(done: int, total: int) -> None:
        nonlocal next_at
        if is_over:
            raise asyncio.CancelledError
        if time.monotonic() > next_at:
            next_at = time.monotonic() + PROGRESS_SECONDS
            loop.call_soon_threadsafe(
                status, Text("Copying its folder: {done:,} of {total:,} files", done=done, total=total)
            )

    try:
        yield progress
    finally:
        is_over = True


def _prepare(journal: Journal, is_sandboxed: bool, progress: Callable[[int, int], None]) -> None:
    store, card = journal.store, journal.summary()
    assert card.folder is not None
    known = copies.find(store, card.id)
    if known and not known.final:
        with bare_repository.locked(store.home, known.original):
            leases.check(store, journal.lease)
            if (known := copies.find(store, card.id)) and not known.final:  # It may have been removed meanwhile.
                return _go_on(store, known, is_sandboxed)
    if not os.path.isdir(card.folder):
        raise Problem(
            "The folder {folder} does not exist", "restore it or give the card another, then retry", folder=card.folder
        )
    repository = eligibility.repository_of(store, card.folder)
    takes_its_time = run_state.get(store, card.run_of or card.id, "copies_anyway") == card.folder
    maker = creation.Maker(store, card, repository, is_sandboxed, progress, takes_its_time)
    with bare_repository.locked(store.home, repository or card.folder):
        leases.check(store, journal.lease)
        try:
            copy = maker.make(_name(card))
        except copying.NeedsAChoice as choice:
            is_slow = isinstance(choice, copying.TooSlow)
            raise RunStopped(choice.cause, choice.remedy, kind="slow_copy" if is_slow else "no_copy") from choice
        try:
            _store(journal, copy, maker.notes)
        except LeaseLost:
            cleanup.discard(store, copy)
            raise
    if known:
        cleanup.discard(store, known)
    return None


def _go_on(store: Store, copy: Copy, is_sandboxed: bool) -> None:
    if copy.is_at_original_path and not is_sandboxed:
        copy = dependencies.withdraw(copy)
        with store.write():
            copies.save(store, copy)
            run_state.remove(store, copy.card, "shell")  # It is in what is now the person's own folder.
            comments.notify(store, copy.card, f"Your copy is now at {copy.workspace}. Keep commands to that.")
    if updating.is_due(store, copy):
        updating.update(store, copy, Actor.RULE)


def _store(journal: Journal, copy: Copy, notes: list[str]) -> None:
    store = journal.store
    with journal.write():
        copies.save(store, copy)
        cards.set_workspace(store, copy.card, copy.workspace)
        cards.set_apart(store, copy.card, True)
        for name in ("pruned", "shell"):  # Those of an earlier copy.
            run_state.remove(store, copy.card, name)
        deliveries.save(store, copy.card, [earlier for earlier in deliveries.of(store, copy.card) if earlier.commit])
        for note in (_introduction(copy), *notes):
            journal.note(note)
        if copy.continues:
            note = Text("It goes on from #{id}, whose changes are not accepted yet", id=copy.continues[-1])
            journal.note(note + conflicts.described(copy.marked)[0])
        if copy.steps:
            note = Text("It starts from the results of {cards}", cards=", ".join(f"#{step}" for step in copy.steps))
            journal.note(note + conflicts.described(copy.marked)[0])
        if copy.missing and not boards.settings(store, journal.board_id).set_up:
            note = Text("Its copy lacks your {paths}", paths=name_paths(copy.missing))
            if command := copy.suggested_set_up:
                note += Text("; as the board's set-up command, `{command}` would install them", command=command)
            journal.note(note)


def _introduction(copy: Copy) -> str:
    if copy.branch is None:
        return Text("Works on a copy of your folder")
    target = copy.target or copy.head[:8]
    if copy.base != copy.head and not copy.submodules:
        return Text("Works on a copy, from {target} and your uncommitted work", target=target)
    return Text("Works on a copy, from {target}", target=target)
