"""Bringing the index and the history up to date with the files on disk, which are the source of truth."""

import shutil
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.translatable import Text
from skills.library import document, folders, history, skill_index
from skills.library.folders import MAIN, Files
from skills.library.skill_index import Skill

BATCH = 40
ON_DISK = Text("Edited on disk")
_PLATFORM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, "linux")


def install_starters(store: Store, starters: Path) -> None:
    """Only in a home that has never had skills."""
    root = skill_index.root(store.home)
    if root.is_symlink() or root.exists() or store.value("SELECT 1 FROM skills"):
        return
    with suppress(OSError), tempfile.TemporaryDirectory(dir=store.home.folder("run")) as draft:
        shutil.copytree(starters, Path(draft, "skills"), copy_function=shutil.copyfile).rename(root)


def scan_for_changes(store: Store) -> bool:
    """Whether anything had changed. When nothing has, no file is read and nothing is written."""
    found = {skill.folder: skill.stamp for skill in folders.scan(skill_index.root(store.home))}
    known = store.pairs("SELECT folder, stamp FROM skills WHERE state != 'removed'")
    # What has appeared comes before what has gone, so that a skill that was moved keeps its history.
    changed = [folder for folder in found if found[folder] != known.get(folder)]
    changed += [folder for folder in known if folder not in found]
    if changed:
        _record_changes(store, changed)
        duplicates = store.column("SELECT folder FROM skills WHERE name LIKE '%/' AND state != 'removed'")
        _record_changes(store, duplicates)  # The name that one was denied may be free now.
    return bool(changed)


def _record_changes(store: Store, changed: list[str]) -> None:
    for start in range(0, len(changed), BATCH):
        with store.write(durable=False):
            if store.value("SELECT 1 FROM intents"):  # The files may be half written.
                return
            for folder in changed[start : start + BATCH]:
                record_change(store, folder)


def record_change(store: Store, folder: str, why: str | None = None, card: int | None = None) -> None:
    """Take in one folder as it is now."""
    root, known = skill_index.root(store.home), skill_index.in_folder(store, folder)
    if (stamp := folders.stamp(root, folder)) is None:
        if known:
            history.record(store, known.id, {}, why or Text("Removed on disk"), card)
            skill_index.mark(store, Actor.RULE, known, state="removed")
        return
    content, read, problem = read_folder(root, folder)
    name = read.name if read else known.name if known else folder.rpartition("/")[2]
    holder = skill_index.find(store, name)
    if holder and holder != known and holder.state != "removed" and folders.stamp(root, holder.folder):
        problem = problem or Text("The skill in {folder} has the same name; rename one of them.", folder=holder.folder)
        holder = skill_index.find(store, name := f"{folder}/")
    if known and holder and holder != known:  # The folder now holds a skill that has a history of its own.
        history.record(store, known.id, {}, Text("Renamed to {name}", name=name), card)
        store.update("skills", known.id, state="removed")
    skill_id = _row(store, holder or known, name, folder)
    description = read.description if read else ""
    store.update("skills", skill_id, name=name, folder=folder, description=description, problem=problem, stamp=stamp)
    skill_index.index(store, skill_id, name, description, read.body if read else "")
    if content:
        history.record(store, skill_id, content, why or (ON_DISK if known else Text("Found on disk")), card)
    events.append(store, None, Actor.RULE, events.SkillChanged(name=name))


def read_folder(root: Path, folder: str, complete: bool = False) -> tuple[Files, document.Document | None, str | None]:
    """As much of a skill as can be read, and why it cannot be used. `complete` adds the fields that it leaves out."""
    content: Files = {}
    try:
        content = folders.read(root, folder)
        if complete:
            content[MAIN] = document.completed(content[MAIN], Path(folder).name)
        read = document.read(content.get(MAIN, b""))
    except Problem as problem:
        return content, None, str(problem)
    if read.platforms and _PLATFORM not in read.platforms:
        return content, read, Text("It is only for {platforms}.", platforms=", ".join(read.platforms))
    return content, read, None


def _row(store: Store, old: Skill | None, name: str, folder: str) -> int:
    if old is None:
        return store.insert("skills", name=name, folder=folder, touched_at=time.time())
    if old.state == "removed":
        store.update("skills", old.id, state="active")
    return old.id
