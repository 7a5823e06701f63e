"""Checking everything that the app depends on. It blocks, and contacts only the model server that was chosen."""

import asyncio
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from agent.backends.local import login_shell
from agent.config import config_file, keys
from agent.providers import discovery
from agent.providers.builtin import catalog
from agent.system import plugins
from agent.tools import registry, toolsets
from board.db import errors as db_errors
from board.db import sqlite
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.repair import backups, disk_usage, recovery
from board.search import search_index
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import later, sentence, tr

State = Literal["ok", "mended", "warning", "failed"]
MARKS: dict[State, str] = {"ok": "✓", "mended": "✓", "warning": "!", "failed": "✗"}
LOW_SPACE = 500_000_000  # Bytes of free space.
Verdict = tuple[State, str]


@dataclass(frozen=True)
class Finding:
    name: str
    state: State
    text: str
    report: dict[str, Any] | None = None  # Of a state file that was repaired.


def examine(home: Home, repair: bool = False, is_in_use: bool = False) -> list[Finding]:
    """If this process has the state file in use, damage is only noted, and repaired once it has let go."""
    found = [_file(home, repair and not is_in_use, notes=repair)]
    of_the_file = {later("search"): partial(_index, repair=repair), later("backups"): partial(_backups, repair=repair)}
    checks: dict[str, Callable[[Home], Verdict]] = {
        **(of_the_file if found[0].state != "failed" else {}),
        later("disk"): _disk,
        later("settings"): _settings,
        later("model"): _model,
        later("sandbox"): _sandbox,
        later("shell"): _shell,
        later("tray"): _tray,
        later("tools"): _tools,
    }
    for name, check in checks.items():
        try:
            found.append(Finding(name, *check(home)))
        except Problem as problem:
            found.append(Finding(name, "failed", sentence(str(problem))))
    return found


def _file(home: Home, repair: bool, notes: bool) -> Finding:
    name = later("file")
    try:
        if repair and (report := recovery.repair(home)):
            return Finding(name, "mended", report.text(), report.value())
        if not repair and (fault := recovery.find_damage(home)):
            if notes:
                db_errors.note_damage(home)
            raise db_errors.Damaged(home, fault)
        with closing(Store(home, checks_damage_marker=False)) as store, store.write():
            store.check_writable()
    except Problem as problem:
        return Finding(name, "failed", sentence(str(problem)))
    if not sqlite.is_mended():
        warning = tr(
            "SQLite {version} can, rarely, corrupt {path}; use a Python with SQLite 3.51.3 or newer.",
            version=sqlite.sqlite3.sqlite_version,
            path=home.state,
        )
        return Finding(name, "warning", warning)
    return Finding(name, "ok", tr("{path} is sound.", path=home.state))


def _index(home: Home, repair: bool) -> Verdict:
    with closing(Store(home, checks_damage_marker=False)) as store:
        if search_index.is_sound(store):
            return "ok", tr("The index is sound.")
        if not repair:
            raise db_errors.IndexDamaged(home)
        search_index.reset(store)
        search_index.catch_up(store)
    return "mended", tr("The index was damaged, and has been made again. Nothing is missing.")


def _backups(home: Home, repair: bool) -> Verdict:
    for latest in backups.every(home)[:1]:
        with suppress(Problem):
            recovery.check_backup(latest.path)
            return "ok", tr("The latest was made {when}.", when=card_wording.ago(time.time() - latest.at))
    if not repair:
        return "warning", tr("There is no good recent backup; `hermes-desktop backup` makes one.")
    with closing(Store(home)) as store:
        return "mended", tr("Made {name}.", name=backups.make(store, "daily").name)


def _disk(home: Home) -> Verdict:
    if db_errors.is_full(home):
        raise db_errors.DiskFull(home)
    if warning := disk_usage.warning(home):
        return "warning", sentence(warning)
    free = db_errors.free_bytes(home)
    return "ok" if free > LOW_SPACE else "warning", tr("{size} is free.", size=card_wording.size(free))


def _settings(home: Home) -> Verdict:
    config_file.load(home)
    keys.saved(home)
    warnings = config_file.warnings(home, registry.toolsets())
    return ("warning", "\n".join(map(sentence, warnings))) if warnings else ("ok", tr("They can be read."))


def _model(home: Home) -> Verdict:
    configured = config_file.load(home)
    if not configured.has_model:
        return "warning", tr("No model is chosen yet")
    model = configured.model()
    if model.built_in:
        if catalog.installed(home, catalog.resolve(home, model.name)):
            return "ok", tr("{name} is on this machine.", name=card_wording.model(model.name))
        return "warning", tr("{name} is not downloaded yet.", name=card_wording.model(model.name))
    names = asyncio.run(discovery.available(home, model.base_url, model.api_mode, seconds=5))
    if model.name in names:
        return "ok", tr("The server answers, and has {name}.", name=model.name)
    return "warning", tr("The server answers, but does not list {name}.", name=model.name)


def _sandbox(home: Home) -> Verdict:
    from agent.backends.sandbox import platforms

    chosen = config_file.load(home).terminal_backend.lower()
    if chosen not in ("auto", "sandbox"):
        return "warning" if chosen == "local" else "ok", tr("The backend is {name}, as you chose.", name=chosen)
    if cause := plugins.find("backends", "sandbox").probe():
        remedy = sentence(platforms.remedy())
        if chosen == "auto" and config_file.load(home).terminal_allow_unisolated:
            return "warning", tr(
                "Commands are not isolated, as {cause}; {remedy}.", cause=sentence(cause), remedy=remedy
            )
        text = tr("There is no sandbox, as {cause}; {remedy}.", cause=sentence(cause), remedy=remedy)
        return "failed" if chosen == "sandbox" else "warning", text
    return "ok", tr("It works.")


def _shell(home: Home) -> Verdict:
    warning = login_shell.read().warning
    return ("warning", sentence(warning)) if warning else ("ok", tr("Commands get its PATH and toolchain variables."))


def _tray(home: Home) -> Verdict:
    if sys.platform == "linux" and not any(_trays()):
        return "warning", tr("This desktop has no tray, so closing the window quits.")
    return "ok", tr("There is one.")


def _trays() -> Iterator[bool]:
    """Either kind: the session bus's, or X11's."""
    import ctypes

    from jeepney import message_bus
    from jeepney.io.blocking import open_dbus_connection

    with suppress(Exception), open_dbus_connection() as bus:
        reply = bus.send_and_get_reply(message_bus.NameHasOwner("org.kde.StatusNotifierWatcher"), timeout=2)
        yield reply.body[0] is True
    with suppress(OSError):
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        if os.environ.get("DISPLAY") and (display := ctypes.c_void_p(x11.XOpenDisplay(None))):
            owner = x11.XGetSelectionOwner(display, x11.XInternAtom(display, b"_NET_SYSTEM_TRAY_S0", 0))
            x11.XCloseDisplay(display)
            yield bool(owner)


def _tools(home: Home) -> Verdict:
    configured = config_file.load(home)
    needs = {name: toolsets.missing_requirement(home, configured, name) for name in toolsets.enabled(configured)}
    unmet = sorted((name, sentence(need)) for name, need in needs.items() if need)
    lines = [tr("{toolset} needs {what}", toolset=name, what=need) for name, need in unmet]
    return ("warning", "\n".join(lines)) if lines else ("ok", tr("All that are on have what they need."))
