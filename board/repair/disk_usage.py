"""What takes space in the home, and whether the home lies in a safe place."""

import os
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from board.cards import copies
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.translatable import Text

_NETWORK = re.compile(r"(fuse\.)?(nfs|cifs|smb|sshfs|afs|9p|davfs|webdav|rclone|gvfs|ceph|glusterfs|s3fs)")
_SYNCED = re.compile("dropbox|onedrive|google ?drive|my drive|mobile documents|icloud|cloudstorage|nextcloud|owncloud")
_SYNC_MARKS = (".stfolder", ".dropbox.cache", ".sync_journal.db")
_STORED = """
SELECT coalesce(root, id), sum(size) FROM (
    SELECT id, length(CAST(body AS BLOB)) + coalesce(length(CAST(result AS BLOB)), 0) AS size FROM card_texts
    UNION ALL SELECT card_id, size FROM attachments
    UNION ALL SELECT card_id, length(data) FROM events
    UNION ALL SELECT card_id, length(tools) + length(system) + length(opening) FROM sessions
    UNION ALL SELECT card_id, length(text) FROM messages
    UNION ALL SELECT card_id, length(arguments) + length(result) FROM calls JOIN messages ON messages.id = message_id
) JOIN cards USING (id) GROUP BY 1
"""


@dataclass(frozen=True)
class Share:
    card: int
    title: str
    stored: int  # Roughly, in the state file.
    files: int  # In folders that the app made for it.


@dataclass(frozen=True)
class Space:
    parts: dict[str, int]  # Bytes by file or folder, the largest first.
    cards: list[Share]


def measure(store: Store, count: int = 10) -> Space:
    """It walks the whole home, so it blocks."""
    root, parts, inner = store.home.root, Counter[str](), dict[str, int]()
    for path in root.iterdir():
        sizes = (
            {str(child): _size(child) for child in path.iterdir()} if path.is_dir() and not path.is_symlink() else {}
        )
        parts["state.db" if path.name.startswith("state.") else path.name] += (
            sum(sizes.values()) if sizes else _size(path)
        )
        inner |= sizes
    stored, shares = store.pairs(_STORED), []
    for card, title, workspace in store.rows("SELECT id, title, workspace FROM cards WHERE parent IS NULL ORDER BY id"):
        folders = [*store.home.card_folders(card), store.home.replaced_by(card)]
        if copy := copies.find(store, card):
            folders += [Path(copy.root), root / "vaults" / Path(copy.root).name]
        files = sum(inner.pop(str(folder), 0) for folder in (workspace, *folders))
        shares.append(Share(card, title, stored.get(card, 0), files))
    shares.sort(key=lambda share: -share.stored - share.files)
    return Space({name: size for name, size in parts.most_common() if size}, shares[:count])


def warning(home: Home) -> str | None:
    if is_remote(home.root):
        return _unsafe(home, Text("on a network drive"))
    for folder in (home.root, *home.root.parents):
        if _SYNCED.match(folder.name.lower()) or any(os.path.exists(folder / mark) for mark in _SYNC_MARKS):
            return _unsafe(home, Text("in a synced folder"))
    return None


def _unsafe(home: Home, where: Text) -> str:
    remedy = Text("move it to a local folder, and set HERMES_DESKTOP_HOME to that")
    return str(Problem("The home {path} is {where}, where SQLite can lose data", remedy, path=home.root, where=where))


def is_remote(path: Path) -> bool:
    import psutil  # Slow to import.

    with suppress(OSError):
        holding = [mount for mount in psutil.disk_partitions(all=True) if path.is_relative_to(mount.mountpoint)]
        for mount in sorted(holding, key=lambda mount: len(mount.mountpoint))[-1:]:
            return "remote" in mount.opts.split(",") or bool(_NETWORK.match(mount.fstype.lower()))
    return str(path).startswith("\\\\")


def _size(path: Path) -> int:
    total = 0
    inside = (os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names)
    for file in inside if path.is_dir() and not path.is_symlink() else [str(path)]:
        with suppress(OSError):
            total += os.lstat(file).st_size
    return total
