"""The connection to the state file, and its one way to write."""

import json
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import peewee

from board import translatable
from board.db import change_signal, event_index, migrations
from board.db import errors as db_errors
from board.db.errors import Busy, Damaged, DiskFull, IndexDamaged
from board.db.errors import StateError as StateError
from board.db.sqlite import sqlite3
from board.errors import Problem
from board.home import Home
from board.translatable import Text

BUSY_SECONDS = 30
Result = TypeVar("Result")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_TRANSLATABLE = {  # These columns have their templates in another, which `insert` and `update` fill.
    "cards": ("reason", "step", "warning"), "calls": ("title",), "holds": ("reason",), "timed_holds": ("cause",),
    "live": ("text",), "marks": ("value",), "skills": ("problem",), "skill_versions": ("why",), "intents": ("why",),
    "trials": ("failure",), "replays": ("skipped",),
}  # fmt: skip
LAST_EVENT = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'events'"


def clean(text: str) -> str:
    """Text without the half characters of undecodable arguments, and without zeros, by which damage is known."""
    return text if text.isascii() and "\0" not in text else _UNSTORABLE.sub("\ufffd", text)


def _storable(value: Any) -> Any:
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, dict | list | tuple):
        value = json.dumps(translatable.with_templates(value), ensure_ascii=False)
    return clean(value) if isinstance(value, str) else value


def _with_templates(table: str, values: dict[str, Any]) -> dict[str, Any]:
    names = [name for name in _TRANSLATABLE.get(table, ()) if name in values]
    return values | {name + translatable.TEMPLATE: translatable.packed(values[name]) for name in names}


class Store:
    """One home's state file. Every method is synchronous, so no transaction ever spans an `await`."""

    def __init__(self, home: Home, checks_damage_marker: bool = True) -> None:
        home.create()
        if checks_damage_marker and db_errors.is_noted(home):
            raise Damaged(home, Text("as was found earlier"))
        self.home = home
        pragmas = {"foreign_keys": 1, "secure_delete": 1, "synchronous": "full"}
        self._db = peewee.SqliteDatabase(str(home.state), timeout=BUSY_SECONDS, pragmas=pragmas)
        try:
            self._open()
        except DiskFull:
            self.close()
            db_errors.release_reserve(home)
            self._open()
        except Problem:
            self.close()
            raise

    def close(self) -> None:
        """Close the calling thread's connection. It opens again on use."""
        self._db.close()

    def run_and_close(self, work: Callable[["Store"], Result]) -> Result:
        """For a thread that does one piece of work, and must not leave its connection open."""
        try:
            return work(self)
        finally:
            self.close()

    @property
    def is_writing(self) -> bool:
        return bool(self._db.in_transaction())

    @contextmanager
    def write(self, durable: bool = True, is_a_step: bool = False) -> Iterator[None]:
        """A transaction that sends the change signal once it commits. Inside another, it is simply part of that one.

        One that `is_a_step` of a run moves no card and leaves no work for an engine, and so wakes none.
        """
        if self.is_writing:
            yield
            return
        if not durable:
            self.execute("PRAGMA synchronous = NORMAL")
        try:
            with self._explained(), self._db.atomic("IMMEDIATE"):
                yield
        finally:
            if not durable:
                self.execute("PRAGMA synchronous = FULL")
        change_signal.notify(self.home, is_a_step)
        if durable:
            with suppress(StateError):
                event_index.extend(self.home, partial(self.rows, "SELECT id, card_id FROM events WHERE id > ?"))

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Several reads that see the file as it was at one moment."""
        with self._explained(), self._db.atomic():
            yield

    def execute(self, sql: str, *values: Any) -> int:
        """Run a statement, and return how many rows it changed."""
        return self._run(sql, values)[0].rowcount

    def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        return self._run(sql, values)[1]

    def value(self, sql: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    def column(self, sql: str, *values: Any) -> list[Any]:
        """The first column of every row."""
        return [row[0] for row in self.rows(sql, *values)]

    def pairs(self, sql: str, *values: Any) -> dict[Any, Any]:
        """The second column by the first."""
        return dict(map(tuple, self.rows(sql, *values)))

    def insert(self, table: str, replacing: bool = False, /, **values: Any) -> int:
        values = _with_templates(table, values)
        names = ", ".join(f'"{name}"' for name in values)
        sql = f"{'REPLACE' if replacing else 'INSERT'} INTO {table} ({names}) VALUES ({', '.join('?' * len(values))})"
        return self._run(sql, values.values())[0].lastrowid or 0

    def update(self, table: str, row_id: int, **values: Any) -> None:
        values = _with_templates(table, values)
        changes = ", ".join(f'"{name}" = ?' for name in values)
        self._run(f"UPDATE {table} SET {changes} WHERE id = ?", (*values.values(), row_id))

    def check_writable(self) -> None:
        self.execute("UPDATE search_cursor SET event_id = event_id")

    def version(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self.value("PRAGMA data_version"))

    def moment(self) -> object:
        """It stays equal for as long as nobody has written anything."""
        connection = self._db.connection()  # type: ignore[no-untyped-call]
        return connection, connection.total_changes, self.version()

    def _run(self, sql: str, values: Iterable[Any]) -> tuple[sqlite3.Cursor, list[sqlite3.Row]]:
        """On peewee's connection, but past its query builder, which took a sixth of the time of a step."""
        try:
            cursor: sqlite3.Cursor = self._db.cursor()  # type: ignore[no-untyped-call]
            cursor.row_factory = sqlite3.Row
            return cursor, cursor.execute(sql, list(map(_storable, values))).fetchall()
        except (peewee.DatabaseError, sqlite3.DatabaseError):
            with self._explained():
                raise

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (peewee.IntegrityError, sqlite3.IntegrityError):
            raise
        except (peewee.DatabaseError, sqlite3.DatabaseError) as error:
            problem = db_errors.explain(self.home, error)
            if type(problem) is Damaged and self._is_only_the_index_damaged():
                problem = IndexDamaged(self.home)
            elif type(problem) is Damaged:
                db_errors.note_damage(self.home)
            raise problem from error

    def _is_only_the_index_damaged(self) -> bool:
        with suppress(peewee.DatabaseError, sqlite3.DatabaseError, UnicodeError):
            [fault] = self._db.connection().execute("PRAGMA integrity_check(1)").fetchone()  # type: ignore[no-untyped-call]
            return db_errors.is_in_the_index(fault)
        return False

    def copy_to(self, path: str) -> None:
        """By SQLite's own means, which see one moment of the file and leave this process's locks alone."""
        with self._explained(), closing(sqlite3.connect(path)) as copy:
            self._db.connection().backup(copy)  # type: ignore[no-untyped-call]
            copy.execute("PRAGMA journal_mode = DELETE")

    def _open(self) -> None:
        home, last_indexed = self.home, event_index.last(self.home)
        if last_indexed and not (home.state.exists() and home.state.stat().st_size):  # SQLite would drop its log.
            raise Damaged(home, Text("it is empty or gone"))
        number = self._format(is_ours=bool(last_indexed))
        if self.value("PRAGMA journal_mode") != "wal":  # It is new, or a backup that someone has put in its place.
            self._use_wal()
            event_index.forget(home)
        elif last_indexed and (not number or self.value(LAST_EVENT) < last_indexed):
            raise Damaged(home, Text("its latest changes are gone"))
        if 0 < number < len(migrations.STEPS):
            from board.db import backup_file  # Few starts need it.

            backup_file.write(home, self.copy_to, f"before-format-{number + 1}")
        if number < len(migrations.STEPS):
            self._migrate()

    def _migrate(self) -> None:
        with self.write():
            for number in range(self._format(), len(migrations.STEPS)):  # Another process may have just done them.
                for statement in _statements(migrations.STEPS[number].read_text(encoding="utf-8")):
                    self.execute(statement)
                self.execute(f"PRAGMA user_version = {number + 1}")
            self.execute(f"PRAGMA application_id = {migrations.APPLICATION_ID}")

    def _format(self, is_ours: bool = False) -> int:
        [(number, owner, tables)] = self.rows(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        )
        path, is_invalid = self.home.state, not 0 < number < migrations.MOST_EVER
        if tables and (is_invalid if owner == migrations.APPLICATION_ID else is_ours):
            raise Damaged(self.home, Text("its header is wrong"))
        if tables and owner != migrations.APPLICATION_ID:
            raise Problem("{path} belongs to another program", "set HERMES_DESKTOP_HOME to another folder", path=path)
        if number > len(migrations.STEPS):
            raise db_errors.TooNew(path)
        return int(number)

    def _use_wal(self) -> None:
        # SQLite refuses at once, without its busy time-out, when two processes switch a new file together.
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self.rows("PRAGMA journal_mode = WAL")
                os.chmod(self.home.state, 0o600)
                return
            except Busy:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.01)


def _statements(script: str) -> Iterator[str]:
    """A script's statements one by one, since running it whole would commit the open transaction."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
