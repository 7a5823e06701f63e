"""The skills as the state file last saw them: listing, finding and marking them."""

import difflib
import time
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.home import Home
from board.search import tokenizer
from board.translatable import Text, restored
from skills.library import document, folders, history, matching
from skills.library.folders import MAIN, Files

AUTHOR = "Hermes Desktop"
LINKED = ".linked"
SHORT = 1_200  # Characters.
State = Literal["active", "stale", "archived", "removed"]
_USABLE = "state IN ('active', 'stale') AND enabled AND problem IS NULL"


@dataclass(frozen=True)
class Skill:
    id: int
    name: str
    folder: str  # Relative to `root`.
    description: str
    problem: str | None  # Why it cannot be used.
    stamp: str | None
    version: int
    state: State
    enabled: bool
    pinned: bool
    used_at: float | None
    touched_at: float  # When it was last changed or restored.

    @property
    def is_put_away(self) -> bool:
        return self.state in ("archived", "removed")

    @property
    def unusable_reason(self) -> str | None:
        """Why the agent is not offered it."""
        if self.is_put_away:
            return Text("It was archived." if self.state == "archived" else "It was removed.")
        return self.problem or (None if self.enabled else Text("It is turned off."))


def root(home: Home) -> Path:
    return home.root / "skills"


def every(store: Store) -> list[Skill]:
    return _select(store, "ORDER BY name")


def usable(store: Store, most: int = -1, pinned: bool = False) -> list[Skill]:
    return _select(store, f"WHERE {_USABLE} AND pinned >= ? ORDER BY name LIMIT ?", pinned, most)


def latest_names(store: Store, most: int) -> list[str]:
    """Of the usable ones that were last used or changed."""
    order = "max(coalesce(used_at, 0), touched_at) DESC, name"
    return store.column(f"SELECT name FROM skills WHERE {_USABLE} ORDER BY {order} LIMIT ?", most)


def count(store: Store) -> int:
    return int(store.value(f"SELECT count(*) FROM skills WHERE {_USABLE}"))


def find(store: Store, name: str) -> Skill | None:
    found = _select(store, "WHERE name = ?", name) or _select(store, "WHERE name = ? COLLATE NOCASE", name)
    return found[0] if found else None


def in_folder(store: Store, folder: str) -> Skill | None:
    return next(iter(_select(store, "WHERE folder = ? AND state != 'removed'", folder)), None)


def named(store: Store, name: str) -> Skill:
    if skill := find(store, name.strip()) or in_folder(store, name.strip()):
        return skill
    close = difflib.get_close_matches(name[:100], [skill.name for skill in usable(store)], n=1)
    remedy = Text("did you mean {other}?", other=close[0]) if close else Text("look at the list of skills")
    raise BadInput("There is no skill “{name}”", remedy, name=name)


def relevant(store: Store, text: str, most: int) -> list[Skill]:
    """Usable skills that share words with a text, best first."""
    return _matching(store, tokenizer.any_of(text), _USABLE, most)


def best_match(store: Store, card: str) -> Skill | None:
    """The one whose name and description share most with a card: two words, or one if it is short."""
    shared = {skill: matching.shared(f"{skill.name} {skill.description}", card) for skill in relevant(store, card, 30)}
    nearest = sorted(filter(shared.get, shared), key=lambda skill: -shared[skill])
    return next((skill for skill in nearest if shared[skill] > 1 or len(text(store, skill)) <= SHORT), None)


def search(store: Store, query: str, most: int = 200) -> list[Skill]:
    """For a person: every skill that has all the words, or failing that, any of them."""
    with_all = _matching(store, tokenizer.all_of(query, unfinished=True), "1", most)
    return with_all or _matching(store, tokenizer.any_of(query), "1", most)


def files(store: Store, skill: Skill, paths: Collection[str] | None = None) -> Files:
    tree = history.tree_of(store, skill.id, skill.version)
    return history.files(store, {path: digest for path, digest in tree.items() if paths is None or path in paths})


def folder_for_commands(store: Store, skill: Skill) -> Path:
    """A skill that is linked in from elsewhere has a copy under the root, which a sandbox can see."""
    top = root(store.home)
    if not folders.is_linked(top, skill.folder):
        return top / skill.folder
    return copy_under_root(store.home, str(skill.id), files(store, skill))


def copy_under_root(home: Home, name: str, held: Files) -> Path:
    """Where every sandbox and container can read it, and no scan takes it for a skill."""
    top, copy = root(home), f"{LINKED}/{name}"
    folders.write(top, LINKED, {".gitignore": b"*\n"})
    folders.write(top, copy, held, folders.read(top, copy) if folders.stamp(top, copy) else ())
    return top / copy


def text(store: Store, skill: Skill) -> str:
    return document.text_of(files(store, skill, [MAIN]).get(MAIN, b""))


def mark(store: Store, actor: Actor, skill: Skill, **values: Any) -> None:
    """Set its state, or whether it is pinned or enabled."""
    touched = {"touched_at": time.time()} if values.get("state") == "active" else {}
    store.update("skills", skill.id, **values, **touched)
    events.append(store, None, actor, events.SkillChanged(name=skill.name))


def index(store: Store, skill_id: int, name: str, description: str, body: str) -> None:
    parts = [tokenizer.indexed(part) for part in (name, description, body[:4000])]
    store.execute("REPLACE INTO skill_words (rowid, name, description, body) VALUES (?, ?, ?, ?)", skill_id, *parts)


def _matching(store: Store, expression: str | None, condition: str, most: int) -> list[Skill]:
    if expression is None:
        return []
    clause = f"JOIN skill_words ON skill_words.rowid = id WHERE skill_words MATCH ? AND {condition}"
    return _select(store, f"{clause} ORDER BY bm25(skill_words, 8, 5, 0.5), skills.name LIMIT ?", expression, most)


def _select(store: Store, clause: str, *values: Any) -> list[Skill]:
    found = [restored(row) for row in store.rows(f"SELECT skills.* FROM skills {clause}", *values)]
    for row in found:
        row.update(enabled=bool(row["enabled"]), pinned=bool(row["pinned"]))
    return [Skill(**row) for row in found]
