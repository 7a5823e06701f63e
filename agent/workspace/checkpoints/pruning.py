"""Removing the checkpoints that no card needs any more. What may be the last copy of a person's file stays for ever."""

import json
import math
import os
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from agent.config import config_file
from agent.workspace.checkpoints import baseline, locking, snapshot
from board.db.store import Store
from board.runs import edits

DAY = 86_400
_CARDS = """
WITH open AS (SELECT id, source FROM cards WHERE status NOT IN ('done', 'archived')),
wanted AS (
    SELECT id FROM open
    UNION SELECT source FROM open JOIN proposals USING (id)
    UNION SELECT json_extract(value, '$[0]') FROM open JOIN proposals USING (id), json_each(seconded)
    UNION SELECT card_id FROM jobs
    UNION SELECT card_id FROM events WHERE at > ?
    -- Where a card's last edits were never recorded, only its snapshots know what it destroyed.
    UNION SELECT card_id FROM run_state JOIN cards ON cards.id = card_id WHERE name = 'unkept' AND folder IS NOT NULL
    UNION SELECT card_id FROM calls JOIN messages ON messages.id = message_id JOIN cards ON cards.id = card_id
        WHERE state = 'started' AND workspace IN (SELECT folder FROM cards)
        AND NOT EXISTS (SELECT 1 FROM edits WHERE edits.card_id = coalesce(root, cards.id) AND call_id = calls.id)
)
SELECT id, workspace, folder IS NULL AS is_apps,
    id IN (SELECT coalesce(root, id) FROM cards JOIN wanted USING (id)) AS is_needed,
    (SELECT value FROM run_state WHERE card_id = id AND name = 'start') AS start,
    EXISTS (SELECT 1 FROM run_state WHERE card_id = id AND name = 'pruned') AS is_pruned,
    EXISTS (SELECT 1 FROM edits WHERE card_id = cards.id) AS has_edits
FROM cards WHERE parent IS NULL
"""


@dataclass
class _Garbage:
    cards: list[int] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)


def prune(store: Store, now: float | None = None) -> bool:
    """At most once a day; returns whether it was due. It blocks, so call it on a thread."""
    now, folder = now or time.time(), store.home.root / "checkpoints"
    if not (folder.is_dir() or (store.home.root / "vaults").is_dir()):
        return False
    with suppress(FileNotFoundError):
        if abs(now - (folder / "pruned").stat().st_mtime) < DAY:
            return False
    (store.home.folder("checkpoints") / "pruned").touch()
    os.utime(folder / "pruned", (now, now))
    days = config_file.load(store.home).checkpoints_keep_days
    if not days or _find_garbage(store, now - days * DAY) == _Garbage():  # Then no card has to wait.
        return True
    with locking.of_all(store.home):
        garbage = _find_garbage(store, now - days * DAY)
        with store.write():
            for card_id in garbage.cards:
                edits.mark_pruned(store, card_id)
        for path in garbage.files:
            path.unlink(missing_ok=True)
    return True


def free(store: Store) -> None:
    """At once, whatever no card refers to, as after one has been removed. It blocks."""
    if (store.home.root / "checkpoints").is_dir():
        with locking.of_all(store.home):
            for path in _find_garbage(store, 0, math.inf).files:
                path.unlink(missing_ok=True)


def needed_cards(store: Store) -> set[int] | None:
    """Those that are open or were lately touched, or that an open proposal came from. None if all are kept for ever."""
    days = config_file.load(store.home).checkpoints_keep_days
    return {row["id"] for row in store.rows(_CARDS, time.time() - days * DAY) if row["is_needed"]} if days else None


def _find_garbage(store: Store, cutoff: float, files_cutoff: float | None = None) -> _Garbage:
    """Snapshots come before contents, so that a crash leaves none that trusts what is gone."""
    files_cutoff = files_cutoff or cutoff
    home, garbage, folder = store.home, _Garbage(), store.home.root / "checkpoints"
    with store.snapshot():
        rows = store.rows(_CARDS, cutoff)
        needed = [row for row in rows if row["is_needed"]]
        kept = _of_edits(store, {row["id"] for row in needed}, {row["id"] for row in rows if row["is_apps"]})
    garbage.cards = [
        row["id"] for row in rows if (row["start"] or row["has_edits"]) and not (row["is_needed"] or row["is_pruned"])
    ]
    for start in {baseline.Baseline(*json.loads(row["start"])) for row in needed if row["start"]}:
        kept |= {start.digest, *_contents(baseline.read(home, start))}
    live = {locking.snapshot_file(home, row["workspace"]) for row in needed if row["workspace"]}
    for path in folder.glob("*.json"):
        with suppress(FileNotFoundError, ValueError):
            if path in live or path.stat().st_mtime > files_cutoff:
                kept |= _contents(snapshot.load(path.read_bytes()))
            else:
                garbage.files.append(path)
    for path in folder.glob("objects/*/*"):
        with suppress(FileNotFoundError):
            if path.parent.name + path.name not in kept and path.stat().st_mtime <= files_cutoff:
                garbage.files.append(path)
    return garbage


def _contents(taken: snapshot.Snapshot | None) -> set[str]:
    return {entry.content for entry in taken.entries.values()} if taken else set()


def _of_edits(store: Store, needed: set[int], in_apps_folder: set[int]) -> set[str]:
    """All that needed cards read or wrote; and whatever any card replaced, unless it had surely written that itself.

    What a card leaves in a person's folder is the person's to the next card. In the app's folders it is not.
    """
    kept: set[str] = set()
    written: dict[tuple[int | None, str, str], edits.Entry | None] = {}
    for row in store.rows("SELECT * FROM edits ORDER BY id"):
        before, after = edits.entry(row["before"]), edits.entry(row["after"])
        key = (None if row["card_id"] in in_apps_folder else row["card_id"], row["workspace"], row["path"])
        if before and (row["card_id"] in needed or not row["call_id"] or written.get(key) != before):
            kept.add(before.content)
        if after and row["card_id"] in needed:
            kept.add(after.content)
        written[key] = after if row["is_sure"] and row["call_id"] else None
    return kept
