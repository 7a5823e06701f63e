"""Putting files back as they were. Whatever this replaces is kept first, so an undo can itself be undone."""

import os
import stat
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Literal

from agent.backends.base import name_paths
from agent.workspace.checkpoints import locking, snapshot
from board import cards, text
from board.cards import CardSummary, comments
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput, Problem
from board.home import Home
from board.runs import changed_files, edits
from board.runs.edits import Entry, Span
from board.statuses import Status
from board.translatable import Text

Choice = Literal["ask", "keep", "overwrite"]  # For a file that someone else has edited too.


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
    if card.branch and (card.accepted or card.is_delivering):
        raise BadInput("The changes of card {id} have been delivered", "take them back with git", id=card.id)
    if card.workspace is None:
        return [], []
    overlaps = "instr(workspace || ?2, ?1 || ?2) = 1 OR instr(?1 || ?2, workspace || ?2) = 1"
    busy = store.value(f"SELECT id FROM cards WHERE status = 'running' AND ({overlaps})", card.workspace, os.sep)
    if busy or card.status is Status.READY:
        raise BadInput("Card {id} is at work in that folder", "stop it first", id=busy or card.id)
    if not os.path.isdir(card.workspace):
        raise BadInput("The folder {folder} does not exist", "restore it first", folder=card.workspace)
    root, spans = Path(card.workspace), edits.spans(store, card.id, card.workspace, first)
    with locking.of(store.home, card.workspace):
        found = {path: _as_it_is(store.home, root, path) for path in spans}
        wanted = {path: span for path, span in spans.items() if found[path] != span.before}
        doubtful = _doubtful(store.home, root, wanted, found)
        if doubtful and contested == "ask":
            raise Contested(sorted(doubtful))
        chosen = {
            path: span.before
            for path, span in wanted.items()
            if (path not in doubtful or contested == "overwrite")
            and all(_is_safe(store.home, side) for side in (span.before, found[path]))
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
        taken = snapshot.take(store.home, card.workspace, snapshot.last(store.home, card.workspace))
        snapshot.save(store.home, card.workspace, taken)
    folders = [path for path, span in spans.items() if _only_folders(span.before, span.after)]
    files = sorted(spans.keys() - folders)
    left = [path for path in files if path not in done]
    # A folder that could not be removed holds something that was not kept, or that is someone else's.
    stuck = [f"{path}/" for path in folders if path not in done]
    left += [folder for folder in stuck if not any(path.startswith(folder) for path in left)]
    return [path for path in files if path in done], left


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
        if all(
            span.is_own and found[path] == span.after and _is_safe(store.home, span.before)
            for path, span in spans.items()
        ):
            _put_back(store.home, root, {path: span.before for path, span in spans.items()}, found)


def _only_folders(*entries: Entry | None) -> bool:
    return {entry.kind for entry in entries if entry} == {"folder"}


def _doubtful(home: Home, root: Path, wanted: dict[str, Span], found: dict[str, Entry | None]) -> set[str]:
    # Where an original is lost for good, or may not be put back, a file that the card made may be all that is left.
    is_lossy = any(found[path] is None and not _is_safe(home, span.before) for path, span in wanted.items())
    doubtful = {path for path, span in wanted.items() if _is_contested(span, found[path], is_lossy)}
    unsure_and_new = (path for path, span in wanted.items() if not (span.is_own or span.before))
    doubtful |= {path for path in unsure_and_new if _is_empty_folder(root / path)}
    # Nor can a file be put back where someone's file has taken the place of its folder.
    taken = {path for path in doubtful if (now := found[path]) and now.kind != "folder"}
    stuck = doubtful | {path for path in wanted if taken and taken.intersection(map(str, PurePosixPath(path).parents))}
    at_risk = {sources for sources in {span.sources for span in wanted.values()} if not sources.isdisjoint(stuck)}
    derived = {path: found[path] for path, span in wanted.items() if span.sources in at_risk}
    return doubtful | {path for path, now in derived.items() if now and now.kind == "file"}


def _is_empty_folder(path: Path) -> bool:
    try:
        return not path.is_symlink() and not os.listdir(path)
    except OSError:
        return False


def _is_contested(span: Span, now: Entry | None, is_lossy: bool) -> bool:
    is_doubtful = now != span.after or not span.is_own or (is_lossy and span.before is None)
    return is_doubtful and not _only_folders(span.before, span.after, now)


def _is_safe(home: Home, entry: Entry | None) -> bool:
    """Only what is kept whole may be removed, or be put back."""
    if entry is None or entry.kind != "file" or not entry.is_kept:
        return entry is None or entry.is_kept
    return snapshot.intact(home, entry.content) is not None


def _is_reachable(root: Path, path: str) -> bool:
    """Not through a link, which a command may have put in a folder's place."""
    return os.path.realpath((root / path).parent) == os.path.normpath(Path(os.path.realpath(root), path).parent)


def _as_it_is(home: Home, root: Path, path: str) -> Entry | None:
    try:
        return snapshot.entry(home, root / path, (root / path).lstat()) if _is_reachable(root, path) else None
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
            if old and _is_reachable(root, path) and not target.is_symlink():
                target.parent.mkdir(parents=True, exist_ok=True)
                if old.kind == "file":
                    text.replace_file(target, snapshot.content(home, old), old.mode)
                elif old.kind == "link":
                    target.symlink_to(old.content)
                else:
                    target.mkdir(exist_ok=True)
    for path, old in sorted(wanted.items(), reverse=True):  # Last, as a folder's mode may forbid writing in it.
        target = root / path
        with suppress(OSError):
            if old and old.kind == "folder" and _is_reachable(root, path) and stat.S_ISDIR(target.lstat().st_mode):
                target.chmod(old.mode)


def _record(store: Store, actor: Actor, card: CardSummary, done: edits.Changes) -> None:
    assert card.workspace is not None
    named = [path for path, sides in done.items() if any(side and side.kind != "folder" for side in sides)]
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
