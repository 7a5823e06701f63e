"""What the person has decided on a repository's own skills. Cards get the files that were allowed, never the disk's."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from board.db import events, key_values
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.translatable import Text
from skills.library import history, repository_folders, skill_index
from skills.library.repository_folders import OnDisk

State = Literal["new", "changed", "allowed", "declined", "unusable"]


@dataclass(frozen=True)
class Allowed:
    """A skill as the person saw it."""

    name: str
    description: str
    path: str  # Where it was, from its base.
    tree: history.Tree = field(hash=False)


Decisions = dict[str, Allowed | None]  # By folder. None stands for declined, in whatever form.


@dataclass(frozen=True)
class RepositorySkill:
    found: OnDisk
    allowed: Allowed | None = None
    is_declined: bool = False

    @property
    def name(self) -> str:
        return self.found.name

    @cached_property
    def tree(self) -> history.Tree:
        return history.digests(self.found.files)

    @property
    def state(self) -> State:
        if self.is_declined:
            return "declined"
        if self.allowed:
            return "allowed" if self.allowed.tree == self.tree and not self.found.problem else "changed"
        return "unusable" if self.found.problem else "new"

    @property
    def is_waiting(self) -> bool:
        return self.state in ("new", "changed") and not self.found.problem


def in_folders(store: Store, folders: Iterable[str]) -> list[RepositorySkill]:
    """For a person: all that cards in these folders have or could have. It reads every file."""
    bases = dict.fromkeys(base for folder in folders for base in repository_folders.bases(folder))
    return [skill for base in bases for skill in _in_base(store, base)]


def offered(store: Store, folder: str | None) -> list[Allowed]:
    """For a card: those that were allowed and are still there. It reads no file."""
    found: dict[str, Allowed] = {}
    for base in repository_folders.bases(folder) if folder else []:
        for place, skill in sorted(_decisions(store, base).items()):
            if skill and repository_folders.has(base, place) and not is_overridden(store, skill.name):
                found.setdefault(skill.name.casefold(), skill)
    return list(found.values())


def is_overridden(store: Store, name: str) -> bool:
    """Whether cards get a skill of the person's own by this name."""
    own = skill_index.find(store, name)
    return own is not None and not own.unusable_reason


def decide(store: Store, actor: Actor, skill: RepositorySkill, allow: bool) -> RepositorySkill:
    """Call this in a transaction."""
    found, allowed = skill.found, None
    if found.problem and (allow or skill.state == "unusable"):
        raise BadInput("{name} cannot be used. {why}", name=found.name, why=found.problem)
    if allow:
        path = f"{found.root}/{found.folder}"
        allowed = Allowed(found.name, found.description, path, history.keep(store, found.files))
    stored = _stored(store, found.base) | {found.folder: allowed and asdict(allowed)}
    key_values.put(store, _key(found.base), json.dumps(stored))
    events.append(store, None, actor, events.SkillChanged(name=found.name))
    return RepositorySkill(found, allowed, not allow)


def _in_base(store: Store, base: Path) -> list[RepositorySkill]:
    decisions = _decisions(store, base)
    listed: list[RepositorySkill] = []
    by_name: dict[str, OnDisk] = {}
    by_folder: dict[str, OnDisk] = {}
    for found in repository_folders.read_all(base, decisions):
        is_decided = found.folder in decisions and found.folder not in by_folder
        if first := by_folder.get(found.folder) or by_name.get(found.name.casefold()):
            if (first.files, first.problem) == (found.files, found.problem) and not is_decided:
                continue
            clash = Text(
                "The skill in {folder} has the same name; rename one of them.", folder=f"{first.root}/{first.folder}"
            )
            found = replace(found, problem=found.problem or clash)
        by_folder.setdefault(found.folder, found)
        if not found.problem:
            by_name[found.name.casefold()] = found
        allowed = decisions[found.folder] if is_decided else None
        listed.append(RepositorySkill(found, allowed, is_decided and not allowed))
    return sorted(listed, key=lambda skill: (skill.state == "unusable", skill.name))


def _decisions(store: Store, base: Path) -> Decisions:
    """One whose files a repair could not save is forgotten, so the person is asked again."""
    stored = _stored(store, base)
    decisions: Decisions = {folder: Allowed(**fields) if fields else None for folder, fields in stored.items()}
    return {folder: skill for folder, skill in decisions.items() if not skill or history.is_kept(store, skill.tree)}


def _stored(store: Store, base: Path) -> dict[str, Any]:
    return dict(json.loads(key_values.get(store, _key(base)) or "{}"))


def _key(base: Path) -> str:
    return f"repository_skills:{base.as_uri()}"
