"""Reads a SQLite file that another program may be writing, through a private copy.

SQLite cannot do this in place: even read-only it writes a `-shm` file, and as `immutable` it misses the log.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from board.db.migrations import APPLICATION_ID
from board.db.sqlite import sqlite3
from board.errors import Problem
from board.translatable import Text
from hermes_desktop.transfer.readers.hermes.source import Source

Row = dict[str, Any]
_TRIES = 20
_LOG_HEADER = 32  # Bytes. They change whenever the log starts again from its beginning.


@dataclass
class Database:
    source: Source
    name: str
    connection: sqlite3.Connection
    tables: dict[str, list[str]]  # With their columns, which differ from version to version.

    def has(self, table: str, *columns: str) -> bool:
        """Reports a table that lacks what is needed of it."""
        if missing := [column for column in columns if column not in self.tables.get(table, [])]:
            why = f"its table {table} has no {missing[0]}" if table in self.tables else f"it has no table {table}"
            self.source.leave(f"The {table} of {self.name}", why)
        return not missing

    def count(self, table: str) -> int:
        with suppress(sqlite3.Error):
            return int(self.connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0])
        return 0

    def rows(self, table: str, wanted: str) -> Iterator[Row]:
        """Each has `rowid` and the wanted columns, with None for those that the table lacks. Damage is stepped over."""
        if table not in self.tables:
            return
        sql, start, stride, is_damaged = f"{self._select(table, wanted)} WHERE rowid >= ? ORDER BY rowid", 0, 0, False
        while start < 2**62:
            try:
                # One at a time after damage, as the cursor reads ahead and would lose the last good row.
                found = None
                for found in self.connection.execute(f"{sql} LIMIT 1" if is_damaged else sql, [start]):
                    start, stride = found["rowid"] + 1, 0
                    yield dict(found)
                if found is None or not is_damaged:
                    break
            except sqlite3.Error:
                start, stride = start + (2 ** max(0, stride // 8 - 64) if is_damaged else 0), stride + 1
                is_damaged = True
        if is_damaged:
            self.source.leave(f"Some {table} of {self.name}", "the file is damaged, and only the rest could be read")

    def row(self, table: str, wanted: str, rowid: int) -> Row:
        """One that `rows` has given."""
        return dict(self.connection.execute(f"{self._select(table, wanted)} WHERE rowid = ?", [rowid]).fetchone())

    def _select(self, table: str, wanted: str) -> str:
        columns = (name if name in self.tables[table] else f"NULL AS {name}" for name in wanted.split())
        return f"SELECT rowid AS rowid, {', '.join(columns)} FROM {table}"


def opened(source: Source, name: str, tables: tuple[str, ...]) -> Database | None:
    """None if it is not there, or cannot be read at all."""
    path = source.folder / name
    if not os.path.lexists(path):
        return None
    with source.part(name):
        if not path.is_file() or is_ours(path):
            raise Problem("it is not a database of Hermes Agent")
        copy = Path(source.stack.enter_context(tempfile.TemporaryDirectory(prefix="hermes-import-"))) / "copy.db"
        _copy(path.resolve(), copy)
        try:
            connection = source.stack.enter_context(closing(sqlite3.connect(copy, check_same_thread=False)))
            connection.text_factory = lambda data: data.decode(errors="replace")
            connection.execute("PRAGMA writable_schema = ON")  # So that a file that was cut short still opens.
            there = [row[0] for row in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
            info = {table: connection.execute(f"PRAGMA table_info({table})") for table in tables if table in there}
            columns = {table: [row[1] for row in rows] for table, rows in info.items()}
        except (sqlite3.Error, UnicodeError) as error:
            raise Problem("it is damaged ({error})", error=error) from error
        connection.row_factory = sqlite3.Row
        return Database(source, name, connection, columns)
    return None


def is_ours(path: Path) -> bool:
    """Asked through SQLite: closing our own state file as a plain file would drop this process's locks on it."""
    if not os.path.isfile(path):
        return False
    address = f"{path.resolve().as_uri()}?immutable=1"
    with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(address, uri=True)) as connection:
        if connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID:
            return True
        # A new home has all of its tables in the log as yet.
        return not connection.execute("PRAGMA schema_version").fetchone()[0] and (path.parent / "run").is_dir()
    return False


def _copy(path: Path, copy: Path) -> None:
    """The file, then its log. While the log has not started again, it holds every page that changed in between."""
    for attempt in range(_TRIES):
        before = _state(path)
        for suffix in ("", "-wal", "-journal"):
            Path(f"{copy}{suffix}").unlink(missing_ok=True)
            try:
                shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
            except FileNotFoundError:
                continue
            except OSError as error:
                cause = Text("it cannot be copied to {folder} ({why})", folder=copy.parent.parent, why=error.strerror)
                raise Problem(cause, "check its permissions and the free space, then import again") from error
        if _state(path) == before:
            return
        time.sleep(0.01 * attempt)
    raise Problem("it kept changing while it was read", "stop Hermes Agent, then import again")


def _state(path: Path) -> object:
    with suppress(FileNotFoundError), open(f"{path}-wal", "rb") as log:
        if len(header := log.read(_LOG_HEADER)) == _LOG_HEADER:
            return header
    facts = path.stat()
    with path.open("rb") as file:
        return facts.st_size, facts.st_mtime_ns, file.read(100)
