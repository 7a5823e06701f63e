"""Reading a whole state file, or a backup, to see whether it is sound."""

from contextlib import closing
from pathlib import Path

from board.db import errors as db_errors
from board.db import migrations, tables
from board.db.sqlite import sqlite3
from board.errors import Problem
from board.home import Home
from board.translatable import Text

_NO_DAMAGE = (db_errors.Busy, db_errors.DiskFull, db_errors.ReadOnly)


def find_damage(path: Path, is_live: bool = False) -> str | None:
    """The first that is found, as a clause."""
    try:
        with closing(tables.reading(path, is_live)) as connection:
            connection.execute("BEGIN")
            number, [owner] = tables.format_of(connection), connection.execute("PRAGMA application_id").fetchone()
            if owner != migrations.APPLICATION_ID or not 0 < number < migrations.MOST_EVER:
                return Text("it is not a state file of Hermes Desktop")
            if number > len(migrations.STEPS):
                raise db_errors.TooNew(path)
            if not _pages_fit(connection):
                return Text("its pages do not fit together")
            for table in tables.of_format(number).values():
                if not all(map(table.is_sound, connection.execute(f"SELECT {table.listed} FROM {table.name}"))):
                    return Text("some of its {table} are garbled", table=table.name)
    except (sqlite3.DatabaseError, UnicodeError) as error:
        if is_live and type(problem := db_errors.explain(Home(path.parent), error)) in _NO_DAMAGE:
            raise problem from error
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN):
            remedy = Text("check the path and its permissions")
            raise Problem("{path} cannot be read ({why})", remedy, path=path, why=error) from error
        return Text("a part of it cannot be read")
    return None


def _pages_fit(connection: sqlite3.Connection) -> bool:
    """Damage to the search index does not count, as that can be made again."""
    [found] = connection.execute("PRAGMA integrity_check(1)").fetchone()
    return bool(found == "ok" or db_errors.is_in_the_index(found))
