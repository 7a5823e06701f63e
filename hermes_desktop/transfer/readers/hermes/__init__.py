"""Reads a Hermes Agent home. Nothing in it is written, and `auth.json` is never opened."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from board.errors import BadInput
from board.translatable import Text
from hermes_desktop.transfer.readers.hermes import cron, database, kanban, learned, profiles, sessions, settings
from hermes_desktop.transfer.readers.hermes.source import Source, some
from hermes_desktop.transfer.records import Records

_SIGNS = ("kanban.db", "kanban/boards", "cron/jobs.json", "skills/.bundled_manifest", "active_profile")
_PARTS = ("config.yaml", ".env", "state.db", "skills", "memories", "profiles", "SOUL.md")
_READ = {*_PARTS, "kanban.db", "kanban", "cron", "profile.yaml", "active_profile", "auth.json"}
_TEMPORARY = ("-wal", "-shm", "-journal", ".lock", ".pid")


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
        remedy = Text("choose that folder (usually ~/.hermes), or a file")
        raise BadInput("{path} is not a Hermes Agent home", remedy, path=folder)
    records = Records(Text("a Hermes Agent home"))
    with ExitStack() as stack:
        home = Source(folder, folder, records, stack)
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
        yield records


def _name_the_rest(source: Source) -> None:
    names = [path.name for path in source.children()]
    if "auth.json" in names:
        source.leave("auth.json", "sign-ins are never read, as using one here could end it in Hermes Agent")
    unread = (name for name in names if name not in _READ and not name.endswith(_TEMPORARY))
    if rest := [name for name in unread if os.path.isfile(source.folder / name) or source.children(name)]:
        source.leave(some(rest, 100), "no counterpart here")
