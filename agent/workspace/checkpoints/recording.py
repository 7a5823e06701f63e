"""Telling a card's own edits from everyone else's: a snapshot before each call that may write, and after."""

import os

from agent.workspace.checkpoints import attribution, baseline, locking, snapshot
from board.cards import CardSummary, run_state
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.runs import edits
from board.translatable import Text

ON_THIS_MACHINE = snapshot.ON_THIS_MACHINE
_AT_WORK = """
SELECT calls.id FROM leases JOIN cards ON cards.id = leases.card_id
JOIN calls ON message_id = (SELECT max(id) FROM messages WHERE card_id = cards.id)
WHERE (cards.id = ?1 OR root = ?1) AND state = 'started' AND calls.id != ?2
"""


def take_snapshot(
    store: Store,
    card: CardSummary,
    call: int,
    is_own: bool,
    is_sure: bool = True,
    only: str | None = None,
    is_first: bool = True,
) -> None:
    """What has changed is this call's if `is_own`, else a subagent's that is in mid-call, else not the card's.

    A call that is known to have written `only` one path claims no other; of a command's, `attribution` says which
    are sure. A run's first snapshot may be the card's start. It blocks, so call it on a thread, whose connection stays
    open for the next.
    """
    assert card.workspace is not None
    with locking.of(store.home, card.workspace):
        earlier = snapshot.last(store.home, card.workspace)
        now = snapshot.take(store.home, card.workspace, earlier, must_fit=not is_own)
        if is_first:
            baseline.keep(store, card, now)
        if is_own and (now.is_too_large or (earlier and earlier.is_too_large)) and not _has_gaps(store, card):
            with store.write():
                run_state.put(store, card.root, "unkept", True)
        if earlier and now.entries != earlier.entries:
            _record(store, card, call, is_own, is_sure, only, earlier, _differences(earlier, now))
        snapshot.save(store.home, card.workspace, now, earlier)


def limits(store: Store, card: CardSummary) -> str:
    """What cannot be undone, for a person."""
    if (backend := card.settings.backend) and backend not in snapshot.ON_THIS_MACHINE:
        return Text("There is no undo on the {backend} backend.", backend=backend)
    if edits.is_pruned(store, card.root):
        return Text(
            "Its checkpoints have been pruned. Files that it overwrote or deleted can still be put back, but its own"
            " versions may no longer be shown, or be gone back to."
        )
    taken = snapshot.last(store.home, card.workspace) if card.workspace else None
    if _has_gaps(store, card) or (taken and taken.is_too_large):
        limit = snapshot.size_limit()
        return Text("While the folder had over {limit}, its changes were not kept, and cannot be undone.", limit=limit)
    names = sorted(taken.left_out) if taken else []
    listed = os.fsencode(", ".join(names[:8])).decode(errors="replace")
    if len(names) > 8:
        listed = Text("{names}, and {count:,} more", names=listed, count=len(names) - 8)
    return listed and Text("Not kept, so not shown or undone: {paths}", paths=listed)


def _has_gaps(store: Store, card: CardSummary) -> bool:
    return bool(run_state.get(store, card.root, "unkept"))


def _record(
    store: Store,
    card: CardSummary,
    call: int,
    is_own: bool,
    is_sure: bool,
    only: str | None,
    earlier: snapshot.Snapshot,
    changes: edits.Changes,
) -> None:
    assert card.workspace is not None
    claimed = {
        path: sides for path, sides in changes.items() if is_own and (only is None or f"{only}/".startswith(f"{path}/"))
    }
    siblings = [sibling for (sibling,) in store.rows(_AT_WORK, card.root, call)]
    rest = {path: sides for path, sides in changes.items() if siblings and path not in claimed}
    doubtful = set() if is_sure else set(claimed)
    if claimed and is_sure and only is None:
        doubtful = attribution.uncertain(store, card.root, card.workspace, [call, *siblings], claimed, earlier)
    if rest:
        doubtful |= attribution.uncertain(store, card.root, card.workspace, siblings, rest, earlier)
    if claimed or rest:
        with store.write():
            edits.add(store, card.root, call, card.workspace, claimed, doubtful)
            if rest:
                edits.add(store, card.root, siblings[0], card.workspace, rest, doubtful)
            events.append(store, card.root, Actor.AGENT, events.DiffChanged())


def _differences(earlier: snapshot.Snapshot, now: snapshot.Snapshot) -> edits.Changes:
    """A path that merely came into sight, or went out of it, has not changed."""
    if earlier.is_too_large or now.is_too_large:
        return {}
    unseen = tuple(path for path in {*earlier.left_out, *now.left_out} if path.endswith("/") or not path)
    paths = {path for path, entry in now.entries.items() if earlier.entries.get(path) != entry}
    paths |= earlier.entries.keys() - now.entries.keys()
    return {
        path: (earlier.entries.get(path), now.entries.get(path))
        for path in sorted(paths)
        if not path.startswith(unseen)
    }
