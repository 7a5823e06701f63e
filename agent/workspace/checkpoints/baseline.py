"""A root card's starting checkpoint: its workspace as the first snapshot found it, before anything was written."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agent.system import files
from agent.workspace import listing
from agent.workspace.checkpoints import contents, locking, snapshot, unchanged_files
from agent.workspace.checkpoints.tracker import Place, Tracker
from board import cards
from board.cards import CardSummary, copies, run_state
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.runs import edits
from board.translatable import Text

_AGAIN = Text("run the card's task again, as a new card")


class Baseline(NamedTuple):
    workspace: str
    digest: str  # Of the snapshot, which is kept like a file, so cards that start alike share it.


def of(store: Store, card: CardSummary) -> Baseline | None:
    """One that was taken in an earlier folder of the card's does not count."""
    stored = run_state.get(store, card.root, "start")
    start = Baseline(*stored) if stored else None
    return start if start and card.workspace in (None, start.workspace) else None


def keep(store: Store, card: CardSummary, taken: snapshot.Snapshot) -> None:
    """Unless it has one, or is past its start. Call it holding the workspace's lock."""
    assert card.workspace is not None
    if of(store, card) or edits.last_id(store, card.root, card.workspace):
        return
    entries = {path: entry for path, entry in sorted(taken.entries.items()) if not listing.history_of(path)}
    bare = snapshot.Snapshot(entries, {}, taken.left_out, taken.is_too_large)
    start = Baseline(card.workspace, contents.keep(store.home, snapshot.dump(bare)))
    with store.write(durable=False):
        run_state.put(store, card.root, "start", start)


def ensure(store: Store, card: CardSummary) -> None:
    """Give a card that has only read its start now, before its folder changes. It blocks, so call it on a thread."""
    with suppress(Problem, OSError):  # `copy` will say why there is none.
        _require(store, cards.summary(store, card.root))


def read(home: Home, start: Baseline) -> snapshot.Snapshot | None:
    """None if it is gone or damaged."""
    if not contents.is_intact(home, start.digest):
        return None
    return snapshot.load(contents.place(home, start.digest).read_bytes())


def copy(store: Store, card: CardSummary, target: Path) -> list[str]:
    """Write the workspace as it was when the card started into a new folder. Returns what was left out. It blocks."""
    card = cards.summary(store, card.root)
    taken = _require(store, card)
    left_out = {*taken.left_out, *(path for path, entry in taken.entries.items() if not entry.is_kept)}
    kept = {path: entry for path, entry in taken.entries.items() if not {path, f"{path}/"} & left_out}
    if own := copies.find(store, card.id):
        left_out |= {f"{path}/" for path in (*own.overlaid, *own.missing)}
        fetched = unchanged_files.keep(store.home, own, kept.values())
        kept = {path: fetched.get(entry, entry) for path, entry in kept.items()}
    try:
        target.mkdir(mode=0o700, parents=True)
    except OSError as error:
        cause = Text("The folder {folder} cannot be made ({why})", folder=target, why=error.strerror)
        raise Problem(cause, "name a new one") from error
    try:
        _write(store.home, card, kept, target)
    except BaseException as error:
        shutil.rmtree(target, ignore_errors=True)
        if isinstance(error, OSError):
            cause = Text("{path} cannot be written ({why})", path=target, why=error.strerror)
            raise Problem(cause, "check its disk and permissions") from error
        raise
    return sorted(left_out)


def _require(store: Store, card: CardSummary) -> snapshot.Snapshot:
    no_baseline = Text("Card {id} has no starting checkpoint", id=card.id)
    if (backend := card.settings.backend) and backend not in snapshot.ON_THIS_MACHINE:
        remedy = Text("run the card's task again, as a new card on this machine")
        raise Problem(
            "{no_baseline}, as the {backend} backend keeps none", remedy, no_baseline=no_baseline, backend=backend
        )
    if edits.is_pruned(store, card.id):
        raise Problem(
            "{no_baseline} any more, as it was pruned after checkpoints.keep_days", _AGAIN, no_baseline=no_baseline
        )
    if (start := of(store, card) or _take_late(store, card, no_baseline)) is None:
        raise Problem("{no_baseline}, as none was taken before its edits", _AGAIN, no_baseline=no_baseline)
    if (taken := read(store.home, start)) is None:
        raise Problem("The starting checkpoint of card {id} is missing or damaged", _AGAIN, id=card.id)
    if taken.is_too_large:
        remedy = Text("run the card's task again, as a new card in a smaller folder")
        raise Problem("{no_baseline}, as its folder was too large to keep", remedy, no_baseline=no_baseline)
    if "" in taken.left_out:
        raise Problem("{no_baseline}, as its folder could not be read", _AGAIN, no_baseline=no_baseline)
    return taken


def _take_late(store: Store, card: CardSummary, no_baseline: str) -> Baseline | None:
    """A card that only read has no snapshot. Its folder will do, if nothing in it has changed since it began."""
    began = store.value("SELECT min(at) FROM sessions WHERE card_id = ? AND workspace = ?", card.id, card.workspace)
    if card.workspace is None or began is None:
        raise Problem("{no_baseline}, as it has not run", "run it first", no_baseline=no_baseline)
    if edits.last_id(store, card.id, card.workspace):
        return None
    tracker = Tracker(store.home, Place(card.workspace, copies.find(store, card.id)))
    with locking.of(store.home, card.workspace), tracker.look():
        taken = tracker.snapshot
        if not taken.is_too_large and _has_changed(card.workspace, taken, began):
            raise Problem(
                "{no_baseline}, as it only read, and its folder has changed since", _AGAIN, no_baseline=no_baseline
            )
        keep(store, card, taken)
    return of(store, card)


def _has_changed(workspace: str, taken: snapshot.Snapshot, since: float) -> bool:
    """A folder's own times tell of what has gone from it."""
    try:
        found = (
            os.lstat(os.path.join(workspace, path)) for path in ("", *taken.entries) if not listing.history_of(path)
        )
        return any(max(info.st_mtime, info.st_ctime) > since for info in found)
    except OSError:
        return True


def _write(home: Home, card: CardSummary, entries: dict[str, edits.Entry], target: Path) -> None:
    """Links come after all files and folders, and nothing is opened that exists, so no write goes through one."""
    for path, entry in sorted(entries.items(), key=lambda pair: (pair[1].kind == "link", pair[0])):
        if entry.kind == "folder":
            (target / path).mkdir()
        elif entry.kind == "link":
            (target / path).symlink_to(entry.content)
        elif not contents.is_intact(home, entry.content):
            cause = Text("In the starting checkpoint of card {id}, {path} is missing or damaged", id=card.id, path=path)
            raise Problem(cause, _AGAIN)
        else:
            files.copy_entry(contents.place(home, entry.content), target / path)
    for path, entry in sorted(entries.items(), reverse=True):  # Last, as a folder's mode may forbid writing in it.
        if entry.kind != "link":
            (target / path).chmod(entry.mode)
