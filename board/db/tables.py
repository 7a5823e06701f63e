"""The state file's tables, as salvage and checks need to know them."""

import hashlib
import tempfile
import zlib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import NoneType
from typing import Any

from board.db import migrations
from board.db.sqlite import sqlite3

_TYPES: dict[str, tuple[type, ...]] = {"INTEGER": (int,), "REAL": (float, int), "TEXT": (str,), "BLOB": (bytes,)}


@dataclass(frozen=True)
class Table:
    name: str
    sql: str
    root: int  # Its first page, in a file that was made in this format and never compacted.
    columns: dict[str, tuple[type, ...]]  # With the types that each may hold.
    has_rowid: bool

    @property
    def listed(self) -> str:
        return ", ".join(f'"{column}"' for column in self.columns)

    def is_sound(self, row: Sequence[Any]) -> bool:
        """Whether it could have been written so. A long value whose last page was lost ends in zeros."""
        if not all(isinstance(value, kinds) for value, kinds in zip(row, self.columns.values(), strict=True)):
            return False
        if self.name == "attachment_data":
            return len(row) < 3 or row[2] in (None, zlib.crc32(row[1]))
        if self.name == "blobs":
            return bool(hashlib.sha256(row[1]).hexdigest() == row[0])
        return not any(isinstance(value, str) and value.endswith("\0") for value in row)


def create(connection: sqlite3.Connection, first: int, last: int) -> None:
    """Take a file from one format to a later one."""
    steps = "\n".join(step.read_text(encoding="utf-8") for step in migrations.STEPS[first:last])
    pragmas = f"PRAGMA user_version = {last}; PRAGMA application_id = {migrations.APPLICATION_ID};"
    connection.executescript(f"BEGIN; {steps}\n{pragmas} COMMIT;")


@cache
def blank(number: int) -> bytes:
    """A new file in that format."""
    with closing(sqlite3.connect(":memory:")) as connection, tempfile.TemporaryDirectory() as folder:
        create(connection, 0, number)
        with closing(sqlite3.connect(path := Path(folder, "blank.db"))) as file:
            connection.backup(file)
        return path.read_bytes()


@cache
def of_format(number: int) -> dict[str, Table]:
    """All but the search index, which is made again from the rest."""
    found = {}
    with closing(sqlite3.connect(":memory:")) as connection:
        create(connection, 0, number)
        for name, sql, root in connection.execute("SELECT name, sql, rootpage FROM sqlite_master WHERE type = 'table'"):
            if not name.startswith(("search_", "skill_words", "sqlite_")):
                info = connection.execute('SELECT name, type, "notnull" FROM pragma_table_info(?)', [name])
                columns = {column: _TYPES[kind] + (() if required else (NoneType,)) for column, kind, required in info}
                found[name] = Table(name, sql, root, columns, "WITHOUT ROWID" not in sql)
    return found


def reading(path: Path, is_live: bool = False) -> sqlite3.Connection:
    """It changes nothing in the file, or beside one that is not live."""
    options = "mode=ro" if is_live else "immutable=1"
    return sqlite3.connect(f"{path.absolute().as_uri()}?{options}", uri=True, timeout=30)


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
