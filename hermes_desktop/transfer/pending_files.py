"""The files of an import. They wait in a folder; the commit stores a plan; and any process can then carry it out."""

import json
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock, Timeout

from agent.config import config_file, keys
from board.db import key_values
from board.db.store import Store
from board.errors import Problem, cause_of
from board.home import Home
from board.translatable import Text
from skills import memory
from skills.library import skill_index, sync

MARK = "import"
ROWS, SKILLS, KEYS = "rows.db", "skills", "keys.json"
WHY = "Imported"


@dataclass
class Plan:
    """It holds no key, as it is kept in the state file."""

    skills: dict[str, str] = field(default_factory=dict)  # Each one's state, by its folder.
    starters: list[str] = field(default_factory=list)  # The folders of starter skills that are replaced.
    displaced: dict[str, str] = field(default_factory=dict)  # A starter's folder, by that of its next version.
    memories: dict[str, list[str]] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)


def folder(home: Home) -> Path:
    """It is there only during an import, or after one that was cut off."""
    return home.root / "importing"


def lock(home: Home) -> BaseFileLock:
    return FileLock(home.folder("run") / "import.lock", timeout=0, thread_local=False)


def recover(store: Store) -> None:
    """Finish an import that was cut off after its commit, or clear away one that was cut off before."""
    if folder(store.home).exists():
        with suppress(Timeout), lock(store.home):
            finish(store)


def finish(store: Store) -> None:
    """With the lock held. Doing it twice changes nothing."""
    waiting = folder(store.home)
    try:
        (waiting / ROWS).unlink(missing_ok=True)  # First, as that makes room for the rest.
        if stored := key_values.get(store, MARK):
            _carry_out(store, Plan(**json.loads(stored)), waiting)
            key_values.remove(store, MARK)
    except (OSError, Problem) as error:
        cause = Text("An import's skills, memories or settings are still waiting ({cause})", cause=cause_of(error))
        raise Problem(cause, "fix that, and they will follow") from error
    shutil.rmtree(waiting, ignore_errors=True)


def _carry_out(store: Store, plan: Plan, waiting: Path) -> None:
    home = store.home
    if plan.settings:
        own = config_file.load(home).values
        if missing := {name: value for name, value in plan.settings.items() if name not in own}:
            config_file.change(home, missing)
    if (waiting / KEYS).exists():
        for name, value in json.loads((waiting / KEYS).read_bytes()).items():
            if name not in keys.saved(home):
                keys.save_named(home, name, value)
        (waiting / KEYS).unlink()
    for file, new in plan.memories.items():
        with store.write():
            held = memory.entries(home, file)
            memory.write(home, file, memory.changed(held, [], new))
            memory.record_change(store, file, WHY)
    for place, starter in plan.displaced.items():
        if (waiting / SKILLS / place).exists() and (skill_index.root(home) / starter).exists():
            with store.write():
                sync.record_change(store, starter)  # It may have been edited since the preview.
            shutil.rmtree(skill_index.root(home) / starter)
    for place, state in plan.skills.items():
        with store.write():
            _put(waiting / SKILLS / place, skill_index.root(home) / place, place in plan.starters)
            sync.record_change(store, place, WHY)
            if skill := skill_index.in_folder(store, place):
                store.update("skills", skill.id, state=state)


def _put(source: Path, target: Path, replaces: bool) -> None:
    if not source.exists():
        return
    if replaces and target.exists():
        shutil.rmtree(target)
    if not os.path.lexists(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(source, target)
