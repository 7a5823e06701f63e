"""Reads a Hermes Agent home. Nothing in it is written, and `auth.json` is never opened."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from board.errors import BadInput
from hermes_desktop.transfer.readers.hermes import cron, database, kanban, learned, profiles, sessions, settings
from hermes_desktop.transfer.readers.hermes.source import Source, children, some
from hermes_desktop.transfer.records import Records

_SIGNS = ("kanban.db", "kanban/boards", "cron/jobs.json", "skills/.bundled_manifest", "active_profile")
_PARTS = ("config.yaml", ".env", "state.db", "skills", "memories", "profiles", "SOUL.md")
_READ = {*_PARTS, "kanban.db", "kanban", "cron", "profile.yaml", "active_profile", "auth.json"}
_PASSING = ("-wal", "-shm", "-journal", ".lock", ".pid")


def is_home(folder: Path) -> bool:
    """A home of our own has many of the same names, and is not one."""
    if any(os.path.exists(folder / name) for name in _SIGNS):
        return True
    parts = [name for name in _PARTS if os.path.exists(folder / name)]
    is_likely = "state.db" in parts or len(set(parts) - {".env"}) > 1 or "memories" in parts
    return is_likely and not database.is_ours(folder / "state.db")


@contextmanager
def read(folder: Path) -> Iterator[Records]:
    """Conversations and attachments can be read for as long as the block lasts."""
    if not is_home(folder):
        raise BadInput(
            "{folder} is not a Hermes Agent home", "choose the folder that is usually ~/.hermes", folder=folder
        )
    haul = Records("a Hermes Agent home")
    with ExitStack() as stack:
        home = Source(folder, folder, haul, stack)
        sources = [home, *profiles.found(home)]
        for source in sources:
            settings.read(source)
            profiles.read(source)
            learned.read(source)
        tasks = kanban.read(home, sources)
        for source in sources:
            cron.read(source)
        sessions.read(sources, tasks)
        for source in sources:
            _name_the_rest(source)
        yield haul


def _name_the_rest(source: Source) -> None:
    present = children(source.folder)
    if any(each.name == "auth.json" for each in present):
        source.leave("auth.json", "sign-ins are never read, as using one here could end it in Hermes Agent")
    rest = [
        each.name
        for each in present
        if each.name not in _READ and not each.name.endswith(_PASSING) and (os.path.isfile(each) or children(each))
    ]
    if rest:
        source.leave(some(rest, 100), "no counterpart here")
