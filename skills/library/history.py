"""Every version that a skill has had. A version without files is a skill that was removed."""

import hashlib
import json
import time
from dataclasses import dataclass

from board.db.store import Store
from board.translatable import restored
from skills.library.folders import Files

Tree = dict[str, str]  # Each file's digest.


@dataclass(frozen=True)
class Version:
    number: int
    at: float
    why: str
    card: int | None  # The proposal that made it.
    tree: Tree


def digests(files: Files) -> Tree:
    return {path: hashlib.sha256(data).hexdigest() for path, data in sorted(files.items())}


def is_kept(store: Store, tree: Tree) -> bool:
    return not store.value("SELECT 1 FROM json_each(?) WHERE value NOT IN (SELECT digest FROM blobs)", json.dumps(tree))


def keep(store: Store, files: Files) -> Tree:
    tree = digests(files)
    for path, digest in tree.items():
        store.execute("INSERT OR IGNORE INTO blobs VALUES (?, ?)", digest, files[path])
    return tree


def files(store: Store, tree: Tree) -> Files:
    return {path: bytes(store.value("SELECT data FROM blobs WHERE digest = ?", sha)) for path, sha in tree.items()}


def versions(store: Store, skill_id: int) -> list[Version]:
    """Newest first."""
    sql = "SELECT * FROM skill_versions WHERE skill_id = ? ORDER BY number DESC"
    rows = map(restored, store.rows(sql, skill_id))
    return [Version(row["number"], row["at"], row["why"], row["card_id"], json.loads(row["files"])) for row in rows]


def tree_of(store: Store, skill_id: int, number: int) -> Tree:
    """Empty for version 0, which is the time before the skill."""
    stored = store.value("SELECT files FROM skill_versions WHERE skill_id = ? AND number = ?", skill_id, number)
    return dict(json.loads(stored or "{}"))


def record(store: Store, skill_id: int, content: Files, why: str, card: int | None) -> bool:
    """Add a version, unless the latest is just this."""
    latest, tree = store.value("SELECT version FROM skills WHERE id = ?", skill_id), keep(store, content)
    if tree == tree_of(store, skill_id, latest):
        return False
    facts = {"at": time.time(), "why": why, "card_id": card, "files": tree}
    store.insert("skill_versions", skill_id=skill_id, number=latest + 1, **facts)
    store.update("skills", skill_id, version=latest + 1, touched_at=time.time())
    return True
