"""Recording a card's edits: a snapshot before each call that may write, and after."""

import os
from dataclasses import dataclass

from agent.workspace import listing
from agent.workspace.checkpoints import baseline, locking, snapshot
from agent.workspace.checkpoints.tracker import Tracker
from board.cards import CardSummary, copies, run_state, subagents
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.runs import changed_files, edits
from board.translatable import Text

_AT_WORK = """
SELECT cards.id, calls.id FROM leases JOIN cards ON cards.id = leases.card_id
JOIN calls ON message_id = (SELECT max(id) FROM messages WHERE card_id = cards.id)
WHERE (cards.id = ?1 OR root = ?1) AND state = 'started' AND calls.id != ?2 LIMIT 1
"""


@dataclass(frozen=True)
class Step:
    """What a card has done since the last snapshot."""

    call: int  # 0 before its first.
    is_own: bool  # It has run something. If not, changes are those of a subagent in mid-call, or not the card's.
    only: str | None = None  # The one file that a file tool has written.
    next_file: str | None = None  # The one that a file tool is about to write.
    is_first: bool = False  # Of its run.


def take_snapshot(store: Store, card: CardSummary, tracker: Tracker, step: Step) -> list[str]:
    """Returns the paths that have changed. It blocks, so call it on a thread, whose connection stays open."""
    assert card.workspace is not None
    with locking.of(store.home, card.workspace), tracker.look(step.next_file) as changes:
        if step.is_first and ((copy := copies.find(store, card.root)) is None or copy.is_set_up):
            baseline.keep(store, card, tracker.snapshot)
        if changes:
            _record(store, card, step, changes, tracker.is_the_persons)
        if step.is_own and step.only is None and tracker.snapshot.is_too_large and not _has_gaps(store, card):
            with store.write():
                run_state.put(store, card.root, "unkept", True)
    return list(_listed(changes))


def limits(store: Store, card: CardSummary) -> str:
    """What cannot be undone, for a person."""
    if (backend := card.settings.backend) and backend not in snapshot.ON_THIS_MACHINE:
        return Text("There is no undo on the {backend} backend.", backend=backend)
    if edits.is_pruned(store, card.root):
        return Text(
            "Its checkpoints have been pruned. Files that it overwrote or deleted can still be put back, but its own"
            " versions may no longer be shown, or be gone back to."
        )
    if _has_gaps(store, card):
        return Text("The folder was too large to keep, so not all of its changes are shown, or can be undone.")
    taken = snapshot.last(store.home, card.workspace) if card.workspace else None
    names = sorted(path for path in taken.left_out if not listing.history_of(path)) if taken else []
    listed = os.fsencode(", ".join(names[:8])).decode(errors="replace")
    if len(names) > 8:
        listed = Text("{names}, and {count:,} more", names=listed, count=len(names) - 8)
    return listed and Text("Not kept, so not shown or undone: {paths}", paths=listed)


def _has_gaps(store: Store, card: CardSummary) -> bool:
    return bool(run_state.get(store, card.root, "unkept"))


def _record(store: Store, card: CardSummary, step: Step, changes: edits.Changes, is_the_persons: bool) -> None:
    """In a folder of the person's, only what a file tool wrote is surely the card's. In its own, everything is."""
    assert card.workspace is not None
    written = {step.only, *listing.above(step.only)} if step.only else set()
    claimed = {path for path in changes if step.is_own and (step.only is None or path in written)}
    shares = [(card.id, step.call, claimed)]
    shares += [
        (sibling, call, changes.keys() - claimed) for sibling, call in store.rows(_AT_WORK, card.root, step.call)
    ]
    if not (shares := [share for share in shares if share[2]]):
        return
    doubtful = changes.keys() - (claimed & written) if is_the_persons else set()
    with store.write(durable=is_the_persons, is_a_step=True):
        for card_id, call, paths in shares:
            own = {path: sides for path, sides in changes.items() if path in paths}
            if call:
                edits.add(store, card.root, call, card.workspace, own, doubtful)
            listed = {path: change for path, change in _listed(own).items() if path != step.only}  # Its tool lists it.
            for ancestor in subagents.ancestry(store, card_id):
                changed_files.note(store, ancestor, listed)
        events.append(store, card.root, Actor.AGENT, events.DiffChanged())


def _listed(changes: edits.Changes) -> dict[str, changed_files.Change]:
    """For the card's list of files. A folder is named, with a final slash, only if it came or went empty."""
    parents, found = {path.rpartition("/")[0] for path in changes}, dict[str, changed_files.Change]()
    for path, sides in changes.items():
        old, new = (side is not None and side.kind != "folder" for side in sides)
        if listing.history_of(path):
            continue
        if old or new:
            found[path] = "changed" if old and new else "made" if new else "deleted"
        elif path not in parents and None in sides:
            found[f"{path}/"] = "made" if sides[1] else "deleted"
    return found
