"""What an import brings beside rows: skills, memories, settings and keys. Nothing that is here is overwritten."""

import json
import os
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import resources
from agent.actions import skills as skill_actions
from agent.config import config_file, keys, option_index
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.errors import BadInput, Problem
from hermes_desktop.transfer import staging_db
from hermes_desktop.transfer.pending_files import Plan
from hermes_desktop.transfer.summary import Summary
from skills import memory
from skills.library import document, folders, history, skill_index
from skills.library.folders import Files

_BOTS = ("telegram.enabled", "discord.enabled", "slack.enabled")
# Settings that only make sense together. Half of another server's would send a key to the wrong place.
_TOGETHER = re.compile(
    r"(?:model|(?:mcp_servers|profiles)\.[^.]+|auxiliary\.vision|tts\.openai)(?=\.)"
    r"|delegation(?=\.(?:model|provider|base_url))|terminal\.ssh(?=_)"
)


@dataclass
class Extras:
    store: Store
    db: sqlite3.Connection
    summary: Summary
    plan: Plan

    def skills(self, found: dict[str, Files], pending: Path, replacing: bool) -> None:
        """Write the new ones there. If `replacing`, a starter skill that was never edited is replaced."""
        staged = {row[0]: row[1:] for row in self.db.execute("SELECT name, id, folder, state FROM skills")}
        top = self.store.value("SELECT max(id) FROM skills") or 0
        for key in dict.fromkeys([*found, *staged]):
            (row, folder, state), files = staged.get(key, (None, key, "active")), found.get(key)
            name = key if row else _name_in(files or {}, folder)
            own = skill_index.find(self.store, name)
            starter = own.folder if own and files and self._is_a_starter(own) else None
            replaces = replacing and starter == folder
            is_displaced = bool(starter and not row and files != folders.read(resources.ROOT / "skills", starter))
            rival = None if replaces or is_displaced else own
            arrives = files is not None and self._admits(name, folder, files, rival, starter == folder)
            if arrives and files:
                try:
                    folders.write(pending, folders.checked_path(folder), files)
                except BadInput as error:
                    arrives = self._leave_out("skill", name, str(error))
                else:
                    self.plan.skills[folder] = "active" if state == "removed" else state
                    self.plan.starters += [folder] if replaces else []
                    self.summary.new["skills"] += 1
                    if starter and is_displaced:
                        self.plan.displaced[folder] = starter
                        self.summary.notes.append(f"The skill {name} replaces the starter, which stays in its history.")
            if row is None:
                continue
            if (arrives and replaces) or (own is None and (arrives or files is None)):
                staging_db.know(self.db, "skills", row, top + row)
                self.db.execute("UPDATE skills SET state = 'removed' WHERE id = ?", (row,))  # Until its files land.
            else:
                self._drop_history(row, own)

    def memories(self, found: dict[str, list[str]], files: dict[str, str]) -> None:
        """`files` says what each is called here."""
        configured = config_file.Config(config_file.load(self.store.home).values | self.plan.settings)
        caps = skill_actions.memory_limits(configured)
        for source in filter(files.__contains__, found):
            held, new = memory.entries(self.store.home, file := files[source]), list[str]()
            for entry in dict.fromkeys(found[source]):
                try:
                    entry = memory.checked(entry)
                except BadInput as error:
                    self.summary.left_out.append(f"A memory of {source}: {error}")
                    continue
                is_here = staging_db.came_before(self.store, self.db, "memory", file, entry) or entry in held
                (self.summary.already_here if is_here else self.summary.new)["memories"] += 1
                new += [] if is_here else [entry]
            if len(memory.BETWEEN.join(held + new).encode()) > memory.LIMIT:
                raise BadInput("{file} would be over the limit of 1 MB", "keep fewer memories in the source", file=file)
            if new:
                self.plan.memories[file] = new
                if memory.size(held + new) > caps.of(file):
                    self.summary.notes.append(
                        f"{file} will hold more than its cap of {caps.of(file):,} characters, so the agent is not"
                        " given all of it; shorten it, or raise the cap in the settings."
                    )

    def settings(self, found: dict[str, Any]) -> None:
        own, groups = config_file.load(self.store.home).values, defaultdict[str, dict[str, Any]](dict)
        for name, value in found.items():
            try:
                if name.startswith("agents."):  # It names a program to run, and files for that to change.
                    self.summary.left_out.append(f"The setting {name}: agents are set up on each machine.")
                elif value not in (None, "") and name not in config_file.SECRET:
                    groups[group_of(name)][name] = option_index.named(name).read(value)
            except BadInput as error:
                self.summary.left_out.append(str(error))
            except ValueError as error:
                self.summary.left_out.append(f"The setting {name}: it must be {error}.")
        taken = set(map(group_of, own))
        for group, values in groups.items():
            kind, count = ("profiles", 1) if group.startswith("profiles.") else ("settings", len(values))
            is_same = all(own.get(name) == value for name, value in values.items())
            if staging_db.came_before(self.store, self.db, "setting", group) or is_same:
                self.summary.already_here[kind] += count
            elif group in taken:
                self._leave_out("setting", group, "it is set here already, and stays as it is.")
            else:
                self.summary.new[kind] += count
                self.plan.settings |= values
                if group.startswith("mcp_servers.") or values.get(group if group in _BOTS else ""):
                    self.plan.settings[group if group in _BOTS else f"{group}.enabled"] = False
                    self.summary.notes.append(f"{group.removesuffix('.enabled')} arrives turned off.")

    def keys(self, found: dict[str, str]) -> dict[str, str]:
        """Those to ask consent for."""
        home, new = self.store.home, dict[str, str]()
        for name, value in ((name, value.strip()) for name, value in found.items()):
            is_one_line = value.isprintable() and 0 < len(value) <= keys.LONGEST and value != keys.IN_KEYRING
            if self.store.value("SELECT 1 FROM origins WHERE key = ?", staging_db.origin("key", name)):
                self.summary.already_here["keys"] += 1
            elif not (is_one_line and re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]{0,299}", name)):
                self._leave_out("key", name[:100], "a key is a plain name with one line of text.")
            elif name in keys.saved(home):
                self._leave_out("key", name, "one of that name is here, and stays as it is.")
            elif os.environ.get(name, value) != value:
                self._leave_out("key", name, "the environment gives another of that name, which it would replace.")
            else:
                new[name] = value
        return new

    def _admits(self, name: str, folder: str, files: Files, own: skill_index.Skill | None, is_vacated: bool) -> bool:
        is_here = own is not None and own.state != "removed"
        came_before = staging_db.came_before(self.store, self.db, "skill", name)
        if came_before or (own and is_here and skill_index.files(self.store, own) == files):
            self.summary.already_here["skills"] += 1
            return False
        if is_here:
            return self._leave_out("skill", name, "one of that name is here, and stays as it is.")
        root, place = skill_index.root(self.store.home), Path(folder)
        try:
            folders.checked_path(folder)
        except BadInput as error:
            return self._leave_out("skill", name, str(error))
        is_inside = any(folders.stamp(root, parent.as_posix()) for parent in place.parents[:-1])
        if is_inside or folder in self.plan.skills or (os.path.lexists(root / folder) and not is_vacated):
            return self._leave_out("skill", name, f"its folder {folder} is taken by something else.")
        return folders.MAIN in files or self._leave_out("skill", name, f"it has no {folders.MAIN}.")

    def _is_a_starter(self, skill: skill_index.Skill) -> bool:
        starters = resources.ROOT / "skills"
        is_unchanged = skill.version == 1 and folders.stamp(starters, skill.folder) is not None
        return is_unchanged and skill_index.files(self.store, skill) == folders.read(starters, skill.folder)

    def _drop_history(self, row: int, own: skill_index.Skill | None) -> None:
        """Uses count for the skill here, where they were of the very same version."""
        staging_db.know(self.db, "skills", row, own.id if own else None)
        for number, files in self.db.execute("SELECT number, files FROM skill_versions WHERE skill_id = ?", (row,)):
            if own is None or json.loads(files) != history.tree_of(self.store, own.id, number):
                self.db.execute("DELETE FROM skill_uses WHERE skill_id = ? AND number = ?", (row, number))
        self.db.execute("DELETE FROM skill_versions WHERE skill_id = ?", (row,))
        self.db.execute("DELETE FROM skills WHERE id = ?", (row,))

    def _leave_out(self, kind: str, name: str, why: str) -> bool:
        staging_db.forget(self.db, kind, name)
        self.summary.left_out.append(f"The {kind} {name}: {why}")
        return False


def _name_in(files: Files, folder: str) -> str:
    try:
        return document.read(files.get(folders.MAIN, b"")).name
    except Problem:
        return folder.rpartition("/")[2]


def group_of(setting: str) -> str:
    found = _TOGETHER.match(setting)
    return found[0] if found else setting
