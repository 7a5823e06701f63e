"""The scratch state file in which an import is put together, unseen and with no lock on the real one."""

import hashlib
from collections import Counter
from pathlib import Path

from board.db import migrations
from board.db.sqlite import sqlite3
from board.db.store import Store

# What a staged id is in the real file, where that is not just a shift. `here` is null for what is no longer there.
_KNOWN = "CREATE TABLE known (target TEXT, id INTEGER, here INTEGER, PRIMARY KEY (target, id)) WITHOUT ROWID"
_COUNTED = {
    "cards": "cards WHERE kind = 'task'",
    "links": "links",
    "comments": "comments WHERE kind = 'comment'",
    "attachments": "attachments",
    "conversations": "cards WHERE kind = 'chat' OR id IN (SELECT card_id FROM sessions)",
    "schedules": "schedules",
    "proposals": "proposals",
}


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path)
    db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -64000;")
    return db


def create(db: sqlite3.Connection, version: int = len(migrations.STEPS)) -> None:
    """Empty tables, as that version of the format has them."""
    migrate(db, 0, version)
    db.execute("DELETE FROM boards")
    db.execute(_KNOWN)


def migrate(db: sqlite3.Connection, version: int, to: int = len(migrations.STEPS)) -> None:
    for step in migrations.STEPS[version:to]:
        db.executescript(step.read_text(encoding="utf-8"))


def know(db: sqlite3.Connection, target: str, staged: int, here: int | None) -> None:
    db.execute("REPLACE INTO known VALUES (?, ?, ?)", (target, staged, here))


def counts(db: sqlite3.Connection) -> Counter[str]:
    return Counter({kind: db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0] for kind, rows in _COUNTED.items()})


def origin(*parts: str) -> str:
    """A digest, so that no words of a removed card stay behind."""
    return hashlib.blake2b("\0".join(parts).encode(errors="replace"), digest_size=12).hexdigest()


def came_before(store: Store, db: sqlite3.Connection, *parts: str) -> bool:
    """Whether something other than a card was ever imported. From this import on, it was."""
    if store.value("SELECT 1 FROM origins WHERE key = ?", key := origin(*parts)):
        return True
    db.execute("INSERT OR IGNORE INTO origins VALUES (?, NULL)", (key,))
    return False


def forget(db: sqlite3.Connection, *parts: str) -> None:
    """It is not imported after all, so a later import may bring it."""
    db.execute("DELETE FROM origins WHERE key = ?", (origin(*parts),))
