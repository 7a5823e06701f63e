"""Which of the changes during a command are surely the card's. The OS does not say who wrote, so this goes by names."""

import json
import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from agent.workspace.checkpoints.snapshot import Snapshot, intact
from board.db.store import Store
from board.runs import edits
from board.runs.edits import Changes, Entry

BRIEF = 1.0  # Seconds, in which a person is unlikely to save anything.
LARGEST_SCRIPT = 200_000
_SCRIPTS = (".py", ".sh", ".bash", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".R", ".lua", ".ps1")
_COMMANDS = ("terminal", "process", "check", "execute_code")
_WORD = re.compile(r"[\w.+@/-]+")
_ROOTS = re.compile(r"/workspace/|\$\{?PWD\}?\"?/")
_RECENT = """
SELECT arguments FROM cards JOIN messages ON card_id = cards.id JOIN calls ON message_id = messages.id
WHERE (cards.id = ?1 OR root = ?1) AND started_at AND name IN ('terminal', 'process', 'check', 'write_file', 'patch')
ORDER BY calls.id DESC LIMIT 200
"""


class Names:
    """The paths that some texts hold as whole words."""

    def __init__(self, workspace: str, texts: Iterable[str]) -> None:
        whole = "\n".join(texts).replace(workspace + os.sep, "./").replace("\\ ", " ").replace("\\", "/")
        self._text = _ROOTS.sub("./", whole)
        self._words = {re.sub(r"^(\.\.?/)+", "", word).rstrip("/") for word in set(_WORD.findall(self._text))}
        self._folders = {folder for word in self._words for folder in _above(word)}

    def __contains__(self, path: str) -> bool:
        """Also in two pieces, as after `cd`."""
        return self._has(path) or any(
            (folder in self._folders or self._has(folder)) and self._has(path[len(folder) + 1 :])
            for folder in _above(path)
        )

    def _has(self, path: str) -> bool:
        if path in self._words:
            return True
        if _WORD.fullmatch(path) or not self._words.issuperset(word.strip("/") for word in _WORD.findall(path)):
            return False
        return bool(re.search(rf"(?<![\w.+@/-])(?:\./)?{re.escape(path)}/?(?![\w.+@/-])", self._text))


def uncertain(
    store: Store, root: int, workspace: str, calls: list[int], changes: Changes, earlier: Snapshot
) -> set[str]:
    """What someone else may have done, of the changes during the first of these calls. The others ran beside it."""
    [(name, began)] = store.rows("SELECT name, coalesce(started_at, 0) FROM calls WHERE id = ?", calls[0])
    is_brief = name in _COMMANDS and time.time() - began < BRIEF
    texts = [text for call in calls for text in _command(store, call)]
    named = Names(workspace, texts)
    gone = {path for path, (before, after) in changes.items() if before and before.kind == "folder" and not after}
    sure = {
        path
        for path, (before, _) in changes.items()
        if before and (is_brief or path in named or any(folder in gone and folder in named for folder in _above(path)))
    }
    moved = {edits.likeness(path, before) for path in sure if (before := changes[path][0])}
    new = {path: after for path, (before, after) in changes.items() if after and not before}
    sure |= {path for path, after in new.items() if path in named or edits.likeness(path, after) in moved}
    if rest := new.keys() - sure:
        texts += _scripts(store, root, workspace, named, earlier, is_brief)
        if is_brief:  # A longer command gives a person time to make the `.env` that the card's README speaks of.
            texts += [text for (stored,) in store.rows(_RECENT, root) for text in _texts(stored, wrote=True)]
        named = Names(workspace, texts)
        made = {path for path in new if is_brief and new[path].kind == "folder" and path in named}
        sure |= {path for path in rest if path in named or not made.isdisjoint(_above(path))}
    return (changes.keys() - sure) | _brought_in(workspace, began, new, earlier)


def _above(path: str) -> list[str]:
    return [path[:at] for at, character in enumerate(path[:4096]) if character == "/"]


def _command(store: Store, call: int) -> list[str]:
    """For a call that follows a background job, that job's command too."""
    stored = store.value("SELECT arguments FROM calls WHERE id = ?", call)
    job = re.fullmatch(r"p([0-9]{1,15})", str(_arguments(stored).get("session_id")))
    return _texts(stored) + _texts(job and store.value("SELECT arguments FROM calls WHERE id = ?", int(job[1])))


def _texts(stored: str | None, wrote: bool = False) -> list[str]:
    names = ["command", "code", "workdir", "data", "path", *(["content", "new_string"] if wrote else [])]
    return [value for value in map(_arguments(stored).get, names) if isinstance(value, str)]


def _arguments(stored: str | None) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(found := json.loads(stored or "{}"), dict):
            return found
    return {}


def _scripts(store: Store, root: int, workspace: str, named: Names, earlier: Snapshot, is_brief: bool) -> list[str]:
    """The text of the scripts that a command names. After a long one, only of those that the card wrote."""
    found = []
    for path, entry in earlier.entries.items():
        is_script = entry.kind == "file" and entry.is_kept and (path.endswith(_SCRIPTS) or entry.mode & 0o100)
        is_used = is_script and entry.size <= LARGEST_SCRIPT and path in named
        if is_used and (is_brief or edits.has_written(store, root, workspace, path)):
            found.append((intact(store.home, entry.content) or b"").decode(errors="replace"))
    return found


def _brought_in(workspace: str, began: float, new: dict[str, Entry], earlier: Snapshot) -> set[str]:
    """New files that are older than the call, and like none that was there: they may have been moved in."""
    known, found = {entry.content for entry in earlier.entries.values()} if new else set(), set()
    for path, after in new.items():
        with suppress(OSError):
            is_unknown = after.kind == "file" and after.content not in known
            if is_unknown and os.lstat(os.path.join(workspace, path)).st_mtime < began - 0.05:
                found.add(path)
    return found
