"""Putting files back as they were. Whatever this replaces is kept first, so an undo can itself be undone."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from agent.backends.base import name_paths
from agent.system import files
from agent.workspace import listing
from agent.workspace.checkpoints import contents, histories, locking
from board import cards
from board.cards import CardSummary, comments, workflow
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput, Problem
from board.home import Home
from board.runs import changed_files, edits
from board.runs.edits import Entry, Span
from board.statuses import Status
from board.translatable import Text

Choice = Literal["ask", "keep", "overwrite"]  # For a file that someone else may have edited too.


class Contested(Problem):
    def __init__(self, paths: list[str]) -> None:
        cause = Text("{paths} may not be the card's own work alone, so nothing was undone", paths=name_paths(paths))
        super().__init__(cause, "keep those, or overwrite them")
        self.paths = paths


def change(span: Span) -> changed_files.Change:
    return "deleted" if span.after is None else "made" if span.before is None else "changed"


def undo(
    store: Store, actor: Actor, card_id: int, first: int = 0, contested: Choice = "ask"
) -> tuple[list[str], list[str]]:
    """Take back a card's edits, from one on. Returns the paths that were put back, and those that were left."""
    card = cards.summary(store, cards.get(store, card_id).root)
    if actor is not Actor.PERSON:
        raise BadInput("Only a person can undo a card's edits", "ask them to")
    if card.has_copy and (card.accepted or card.is_delivering):
        raise workflow.was_delivered(card.id)
    if card.workspace is None:
        return [], []
    overlaps = "instr(workspace || ?2, ?1 || ?2) = 1 OR instr(?1 || ?2, workspace || ?2) = 1"
    busy = store.value(f"SELECT id FROM cards WHERE status = 'running' AND ({overlaps})", card.workspace, os.sep)
    if busy or card.status is Status.READY:
        raise BadInput("Card {id} is at work in that folder", "stop it first", id=busy or card.id)
    if not os.path.isdir(card.workspace):
        raise BadInput("The folder {folder} does not exist", "restore it first", folder=card.workspace)
    root = Path(card.workspace)
    spans = histories.to_take_back(store, card, edits.spans(store, card.id, card.workspace, first))
    with locking.of(store.home, card.workspace):
        found = {path: _as_it_is(store.home, root, path, span.after) for path, span in spans.items()}
        wanted = {path: span for path, span in spans.items() if found[path] != span.before}
        doubtful = _doubtful(wanted, found)
        if doubtful and contested == "ask":
            raise Contested(_named(doubtful))
        spared = _with_folders(doubtful, wanted) if contested == "keep" else set()
        chosen = {
            path: span.before
            for path, span in wanted.items()
            if path not in spared and all(_is_safe(store.home, side) for side in (span.before, found[path]))
        }
        _put_back(store.home, root, chosen, found)
        # After a crash in mid-undo, some are as they should be already, and are recorded now.
        done = {
            path: (found[path] if path in chosen else span.after, span.before)
            for path, span in spans.items()
            if _as_it_is(store.home, root, path) == span.before
            and (span.before or path in chosen or not os.path.lexists(root / path))
        }
        if done:
            _record(store, actor, card, done)
    folders = [path for path, span in spans.items() if _only_folders(span.before, span.after)]
    others = spans.keys() - folders
    left = _named(others - done.keys())
    # A folder that could not be removed holds something that was not kept, or that is someone else's.
    stuck = [f"{path}/" for path in folders if path not in done]
    left += [folder for folder in stuck if not any(path.startswith(folder) for path in left)]
    return _named(others & done.keys()), left


def take_back(store: Store, card: CardSummary, folders: set[str]) -> None:
    """For the run itself: put these folders back as the card found them, unless someone else has edited in one.

    The next checkpoint records that.
    """
    assert card.workspace is not None
    root, inside = Path(card.workspace), tuple(f"{folder}/" for folder in folders)
    spans = {
        path: span
        for path, span in edits.spans(store, card.root, card.workspace).items()
        if f"{path}/".startswith(inside)
    }
    with locking.of(store.home, card.workspace):
        found = {path: _as_it_is(store.home, root, path) for path in spans}
        if all(found[path] == span.after and _is_safe(store.home, span.before) for path, span in spans.items()):
            _put_back(store.home, root, {path: span.before for path, span in spans.items()}, found)


def _only_folders(*entries: Entry | None) -> bool:
    return {entry.kind for entry in entries if entry} == {"folder"}


def _named(paths: Iterable[str]) -> list[str]:
    """With one name for all that is in a `.git` folder."""
    return sorted({f"{history}/" if (history := listing.history_of(path)) else path for path in paths})


def _doubtful(wanted: dict[str, Span], found: dict[str, Entry | None]) -> set[str]:
    """A folder is not asked about if what it holds is."""
    parents = {path.rpartition("/")[0] for path in wanted}
    return {
        path
        for path, span in wanted.items()
        if (found[path] != span.after or not span.is_own)
        and not (path in parents and _only_folders(span.before, span.after, found[path]))
    }


def _with_folders(paths: set[str], among: Iterable[str]) -> set[str]:
    """With the folders that they are in, and what cannot be put back as one of them is in its folder's place."""
    folders = {folder for path in paths for folder in listing.above(path)}
    return paths | folders | {path for path in among if not paths.isdisjoint(listing.above(path))}


def _is_safe(home: Home, entry: Entry | None) -> bool:
    """Only what is kept whole may be removed, or be put back."""
    if entry is None or entry.kind != "file" or not entry.is_kept:
        return entry is None or entry.is_kept
    return contents.is_intact(home, entry.content)


def _as_it_is(home: Home, root: Path, path: str, expected: Entry | None = None) -> Entry | None:
    """Its content is kept, unless the `expected` one was too large for that."""
    keeps = expected is None or expected.is_kept
    try:
        return (
            contents.entry(home, root / path, (root / path).lstat(), keeps)
            if listing.is_reachable(root, path)
            else None
        )
    except OSError:
        return None


def _put_back(home: Home, root: Path, wanted: dict[str, Entry | None], found: dict[str, Entry | None]) -> None:
    """What fails is left as it is; a folder that still holds something does."""
    for path in sorted(wanted, reverse=True):
        old, now = wanted[path], found[path]
        if now and (old is None or old.kind != now.kind or now.kind == "link"):
            with suppress(OSError):
                (root / path).rmdir() if now.kind == "folder" else (root / path).unlink()
    for path, old in sorted(wanted.items()):
        target = root / path
        with suppress(OSError):
            if old and listing.is_reachable(root, path) and not target.is_symlink():
                target.parent.mkdir(parents=True, exist_ok=True)
                if old.kind == "file":
                    files.replace(target, contents.place(home, old.content), old.mode)
                elif old.kind == "link":
                    target.symlink_to(old.content)
                else:
                    target.mkdir(exist_ok=True)
    for path, old in sorted(wanted.items(), reverse=True):  # Last, as a folder's mode may forbid writing in it.
        target = root / path
        with suppress(OSError):
            if (
                old
                and old.kind == "folder"
                and listing.is_reachable(root, path)
                and stat.S_ISDIR(target.lstat().st_mode)
            ):
                target.chmod(old.mode)


def _record(store: Store, actor: Actor, card: CardSummary, done: edits.Changes) -> None:
    assert card.workspace is not None
    named = _named(path for path, sides in done.items() if not _only_folders(*sides))
    with store.write():
        edits.begin_undo(store, card.id)
        edits.add(store, card.id, None, card.workspace, done)
        left = edits.spans(store, card.id, card.workspace)
        changed_files.forget(store, card.id, done)
        changed_files.note(store, card.id, {path: change(left[path]) for path in named if path in left})
        cards.clear_verdict(store, card.id)
        listed = ", ".join(named[:50])
        comments.notify(store, card.id, f"The person has put these files back to an earlier state: {listed}")
        note = Text(
            "You put back {count:,} file" if len(named) == 1 else "You put back {count:,} files", count=len(named)
        )
        events.append(store, card.id, actor, events.Note(text=note))
        events.append(store, card.id, actor, events.DiffChanged())
