"""Reading what is left of a damaged file. The work is done on a copy, which is first made fit for SQLite to open."""

import math
import shutil
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from board.db import migrations, tables
from board.db.sqlite import sqlite3
from board.db.tables import Table

PAGE = 4096
BATCH = 200
HIGHEST_ROW = 2**31
_HEADER, _LOG_HEADER, _FRAME_HEADER = 100, 32, 24
_EMPTY_LEAF = struct.pack(">BHHHB", 13, 0, 0, PAGE, 0)
_UNREADABLE = (sqlite3.DatabaseError, UnicodeError, MemoryError, OverflowError)
Row = tuple[Any, ...]


@dataclass
class Gaps:
    """What could not be read of one table."""

    spans: list[tuple[int, float]] = field(default_factory=list)  # Of rowids, without either end.
    garbled: list[Row] = field(default_factory=list)


class DamagedFile:
    def __init__(self, original: Path, copy: Path, backup: Path | None) -> None:
        """A `backup` knows where each table begins, which the damaged file may have forgotten."""
        shutil.copyfile(original, copy) if original.exists() else copy.touch()
        with copy.open("r+b") as file:
            file.truncate(file.seek(0, 2) // PAGE * PAGE)  # A page's rows lie at its end.
            _replay_log(original.with_name(f"{original.name}-wal"), file)
            claimed = _repair_header(file)
        schema = _schema(copy)
        spare = _schema(backup) if backup else {}
        self.format = _format(claimed, schema or spare)
        self.tables = tables.of_format(self.format)
        roots = {name: table.root for name, table in self.tables.items()} | _roots(spare) | _roots(schema)
        with copy.open("r+b") as file:
            file.seek(_HEADER)
            file.write(_EMPTY_LEAF)
        with closing(_opened(copy)) as connection, connection:
            pages = copy.stat().st_size // PAGE
            for name, table in self.tables.items():
                if roots[name] <= pages:
                    values = (name, roots[name], table.sql.replace("AUTOINCREMENT", ""))
                    connection.execute("INSERT INTO sqlite_master VALUES ('table', ?1, ?1, ?2, ?3)", values)
        self._connection = _opened(copy)

    def close(self) -> None:
        self._connection.close()

    def rows(self, table: Table, gaps: Gaps) -> Iterator[Row]:
        """Each with its rowid in front, where the table has one."""
        if not table.has_rowid:
            found = self._try(f"SELECT {table.listed} FROM {table.name}")
            if found is None:
                gaps.spans.append((0, math.inf))
            yield from filter(table.is_sound, found or [])
            return
        count = 0
        for row in self._readable(table, gaps):
            count += 1
            if table.is_sound(row[1:]):
                yield row
            else:
                gaps.spans.append((row[0] - 1, row[0] + 1))
                gaps.garbled.append(row)
        if not gaps.spans and self._try(f"SELECT count(*) FROM {table.name} NOT INDEXED") != [(count,)]:
            gaps.spans.append((0, math.inf))  # A page that is zeroed only in part hides its rows without an error.

    def _readable(self, table: Table, gaps: Gaps) -> Iterator[Row]:
        last, count = 0, BATCH
        while (found := self._beside(table, ">", last, count)) != []:
            if found is None and count > 1:
                count = 1
                continue
            if found is None:
                found = self._past_the_gap(table, last)
                gaps.spans.append((last, found[0][0] if found else math.inf))
            if not found or found[-1][0] <= last:
                return
            yield from found
            last, count = found[-1][0], min(count * 2, BATCH)

    def _past_the_gap(self, table: Table, last: int) -> list[Row]:
        """Leap ever further until a row can be read, then walk back to where the damage ends."""
        at, misses, found = last, 0, None
        while found is None and at < HIGHEST_ROW:
            at, misses = at + 2 ** (misses // 8), misses + 1
            found = self._beside(table, ">", at, 1)
        found = found or self._beside(table, "<", HIGHEST_ROW, 1) or []
        while found and (earlier := self._beside(table, "<", found[-1][0], 1)) and last < earlier[0][0] < found[-1][0]:
            found += earlier
        return [row for row in reversed(found) if row[0] > last]

    def _beside(self, table: Table, side: str, rowid: int, count: int) -> list[Row] | None:
        sql = f"SELECT rowid, {table.listed} FROM {table.name} NOT INDEXED WHERE rowid {side} ?"
        return self._try(f"{sql} ORDER BY rowid {'DESC' if side == '<' else 'ASC'} LIMIT {count}", rowid)

    def _try(self, sql: str, *values: int) -> list[Row] | None:
        try:
            return self._connection.execute(sql, values).fetchall()
        except _UNREADABLE:
            return None


def _opened(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path)
    connection.execute("PRAGMA writable_schema = ON")  # It also makes SQLite put up with a broken schema.
    with suppress(*_UNREADABLE):
        connection.execute("PRAGMA synchronous = OFF")
    return connection


def _replay_log(log: Path, file: BinaryIO) -> None:
    """The committed frames of the write-ahead log, as SQLite's file format describes them."""
    with suppress(OSError), log.open("rb") as frames:
        salts, pending = frames.read(_LOG_HEADER)[16:24], dict[int, bytes]()
        while len(frame := frames.read(_FRAME_HEADER + PAGE)) == _FRAME_HEADER + PAGE and frame[8:16] == salts:
            number, pages_after = struct.unpack(">II", frame[:8])
            if not number:
                return
            pending[number] = frame[_FRAME_HEADER:]
            if pages_after:
                for number, page in pending.items():
                    if number <= pages_after:
                        file.seek((number - 1) * PAGE)
                        file.write(page)
                pending.clear()


def _repair_header(file: BinaryIO) -> int:
    """Give it a sound one, with no free pages and no log. Returns the format that the old one claimed."""
    pages = max(file.seek(0, 2) // PAGE, 1)
    file.truncate(pages * PAGE)
    file.seek(0)
    [claimed] = struct.unpack(">I", file.read(_HEADER)[60:64])
    header = bytearray(tables.blank(len(migrations.STEPS))[:_HEADER])
    header[18:20], header[28:40] = b"\1\1", struct.pack(">III", pages, 0, 0)
    header[92:96] = header[24:28]
    file.seek(0)
    file.write(header)
    return int(claimed)


def _schema(path: Path) -> dict[str, tuple[int, str]]:
    found = {}
    with suppress(*_UNREADABLE), closing(tables.reading(path)) as connection:
        connection.execute("PRAGMA writable_schema = ON")
        for name, root, sql in connection.execute("SELECT name, rootpage, sql FROM sqlite_master WHERE type = 'table'"):
            found[name] = (root, sql)
    return found


def _roots(schema: dict[str, tuple[int, str]]) -> dict[str, int]:
    return {name: root for name, (root, _) in schema.items() if isinstance(root, int) and root > 1}


def _format(claimed: int, schema: dict[str, tuple[int, str]]) -> int:
    """The header's word counts where the schema does not contradict it."""
    latest = len(migrations.STEPS)
    likeliest = claimed if 0 < claimed <= latest else latest
    known = schema.keys() & tables.of_format(latest).keys()
    for number in (likeliest, *range(latest, 0, -1)):
        own = tables.of_format(number)
        if all(name in own and own[name].sql == schema[name][1] for name in known):
            return number
    return likeliest
