"""The SQLite that opens the state file: the newer of Python's and the one in `pysqlite3`, as peewee chooses.

Import it from here. Two builds of SQLite in one process would drop each other's locks on a file.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlite3  # noqa: TID251
else:
    from peewee import sqlite3

__all__ = ["is_mended", "sqlite3"]


def is_mended(version: tuple[int, int, int] = sqlite3.sqlite_version_info) -> bool:
    """Of the rare WAL-reset fault, which corrupts a file that several processes write."""
    return version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
