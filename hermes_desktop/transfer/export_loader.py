"""Reading an export into the scratch file: in the format that it was written in, and then through the migrations."""

import base64
import codecs
import hashlib
import io
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

from board import cards, limits
from board.cards import boards, urgency
from board.cards.messages import CallOutcome
from board.cards.run_settings import RunSettings
from board.db import migrations
from board.db.events import Actor
from board.db.sqlite import sqlite3
from board.errors import BadInput
from board.schedules.schedules import Policy
from board.schedules.timetable import Timetable
from board.statuses import Status
from board.translatable import Text, restored
from hermes_desktop.transfer import staging_db, tables
from hermes_desktop.transfer.json_stream import EXPORT_AGAIN, Stream
from hermes_desktop.transfer.records import MOST_CARDS, Records
from hermes_desktop.transfer.staging import file_name, insert_statement, storable
from hermes_desktop.transfer.summary import Progress
from skills.proposals.replays import Run

_STORED_AS = {"INTEGER": "'integer'", "REAL": "'real'", "TEXT": "'text'", "BLOB": "'blob'"}
_EDGE = 4096
_HIGHEST_ID = 100_000_000
_RULES = {
    "cards": (
        f"status IN {tuple(map(str, Status))} AND kind IN {cards.KINDS} AND id IN (SELECT id FROM card_texts)"
        f" AND priority BETWEEN 0 AND {len(urgency.PRIORITIES) - 1} AND coalesce(parent, 0) < id"
        f" AND length(title) <= {limits.TITLE_CHARACTERS} AND date(due) IS due"
        " AND (kind NOT IN ('skill', 'memory') OR id IN (SELECT id FROM proposals))"
        " AND (kind != 'chat' OR json_type(settings, '$.origin') = 'text')"
    ),
    "card_texts": f"length(body) <= {limits.TEXT_BYTES}",
    "calls": f"coalesce(outcome, 'ok') IN {get_args(CallOutcome)}",
    "comments": f"actor IN {tuple(map(str, Actor))}",
    "events": f"actor IN {tuple(map(str, Actor))} AND json_type(data) = 'object'",
    "attachments": "name = file_name(name) AND id IN (SELECT id FROM attachment_data)",
    "blobs": "digest = sha256(data)",
    "memory_versions": "is_memory_file(file)",
    "proposals": (
        "json_extract(change, '$.kind') = 'skill' OR is_memory_file(json_extract(change, '$.name'))"
        " AND is_memory_file(coalesce(json_extract(applied, '$.name'), name))"
    ),
}
_SHAPES: dict[tuple[str, str], Callable[[Any], object]] = {
    ("boards", "settings"): lambda values: boards.Settings(**values),
    ("cards", "settings"): RunSettings.load,
    ("cards", "wait"): lambda values: cards.Wait(**values),
    ("cards", "verdict"): lambda values: cards.Verdict(**restored(values)),
    ("cards", "plan"): lambda items: [cards.PlanItem(**item) for item in items],
    ("replays", "run"): Run.load,
    ("schedules", "timetable"): lambda values: Timetable(**values),
    ("schedules", "policy"): lambda values: Policy(**values),
}


def is_export(path: Path) -> bool:
    return bool(re.search(f'"format"\\s*:\\s*"{tables.FORMAT}"'.encode(), _edges(path)))


def _edges(path: Path) -> bytes:
    """The start and the end, as a tool may have put the names in another order."""
    with path.open("rb") as file:
        start = file.read(_EDGE)
        file.seek(max(file.tell(), path.stat().st_size - _EDGE))
        return (start + file.read(_EDGE)).replace(b"\0", b"")


def is_memory_file(name: object) -> bool:
    return isinstance(name, str) and bool(re.fullmatch(r"USER\.md|MEMORY\.md|boards/[0-9]{1,15}\.md", name))


def load(path: Path, db: sqlite3.Connection, progress: Progress) -> Records:
    """Fill the tables, and return the rest."""
    with path.open("rb") as file:
        is_wide, size = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), path.stat().st_size
        file.seek(0)
        with io.TextIOWrapper(file, "utf-16" if is_wide else "utf-8-sig") as decoded:
            try:
                staging_db.create(db, version := _version(path))
                records = _read(Stream(decoded, str(path)), db, lambda: progress(file.tell() / size))
                staging_db.migrate(db, version)
                _check(db)
            except (ValueError, TypeError, AttributeError, OverflowError, sqlite3.IntegrityError) as error:
                raise BadInput("{path} is not a whole export ({why})", EXPORT_AGAIN, path=path, why=error) from error
    return records


def _read(stream: Stream, db: sqlite3.Connection, report: Callable[[], None]) -> Records:
    records, found = Records(Text("an export of Hermes Desktop")), set()
    for name in stream.members():
        found.add(name)
        if name == "tables":
            for table in stream.members():
                _fill(stream, db, table, report)
        elif name == "skills":
            for skill in stream.members():
                records.skills[skill] = {path: _bytes(data) for path, data in stream.value().items()}
        elif name == "memories":
            records.memories = dict(stream.value().items())
        elif name == "settings":
            records.settings = dict(stream.value().items())
        elif name == "card_count":
            _refuse_too_many(stream.value())
        else:
            stream.value()
    stream.end()
    if "tables" not in found:
        raise ValueError(Text("it has no tables"))
    for file, held in records.memories.items():
        if not (is_memory_file(file) and isinstance(held, list) and all(isinstance(text, str) for text in held)):
            raise ValueError(Text("{file} is not a list of memories", file=file[:60]))
    return records


def _version(path: Path) -> int:
    if not (found := re.search(rb'"format_version"\s*:\s*([1-9][0-9]{0,8})', _edges(path))):
        raise ValueError(Text("it has no format_version at its start"))
    if (value := int(found[1])) > len(migrations.STEPS):
        raise BadInput("The export was written by a newer Hermes Desktop", "upgrade to import it")
    return value


def _refuse_too_many(count: int) -> None:
    if count > MOST_CARDS:
        remedy = Text("move that home with a backup instead")
        raise BadInput("The export is over the limit of {cards:,} cards", remedy, cards=MOST_CARDS)


def _fill(stream: Stream, db: sqlite3.Connection, table: str, report: Callable[[], None]) -> None:
    kinds = dict(db.execute("SELECT name, type FROM pragma_table_info(?)", (table,)))
    if table not in tables.CARRIED or not kinds:
        raise ValueError(Text("there is no table {table}", table=table[:60]))
    binary = [name for name in kinds if kinds[name] == "BLOB"]
    for count, row in enumerate(stream.items(), 1):
        if not (row.keys() and row.keys() <= kinds.keys()):
            raise ValueError(Text("row {n:,} of {table} has other columns than that table", n=count, table=table))
        for name in binary:
            row[name] = _bytes(row.get(name))
        try:
            db.execute(insert_statement(table, *row), storable(tables.with_true_templates(table, row)))
        except (sqlite3.ProgrammingError, sqlite3.InterfaceError) as error:
            raise ValueError(Text("row {n:,} of {table} holds a list or an object", n=count, table=table)) from error
        if binary or not count % 1000:
            report()
        if table == "cards":
            _refuse_too_many(count)


def _bytes(value: Any) -> bytes:
    match value:
        case {"text": str(text)}:
            return text.encode()
        case {"base64": str(text)}:
            return base64.b64decode(text, validate=True)
    raise ValueError(Text("a file has neither text nor base64"))


def _check(db: sqlite3.Connection) -> None:
    """A row that the board could not read must not reach it."""
    db.create_function("file_name", 1, file_name)
    db.create_function("sha256", 1, lambda data: hashlib.sha256(data).hexdigest())
    db.create_function("is_memory_file", 1, is_memory_file)
    for table, _, parent, _ in db.execute("PRAGMA foreign_key_check"):
        raise ValueError(Text("a row of {table} refers to one of {parent} that is missing", table=table, parent=parent))
    for table in tables.CARRIED:
        kinds = db.execute("SELECT name, type FROM pragma_table_info(?)", (table,)).fetchall()
        rules = [f"typeof({name}) IN ('null', {_STORED_AS[kind]})" for name, kind in kinds]
        rules += [f"({name} IS NULL OR json_valid({name}))" for name in tables.JSON.get(table, ())]
        rules += [f"coalesce(abs({name}), 0) < 1e15" for name, kind in kinds if kind == "REAL"]
        rules += [f"id BETWEEN 1 AND {_HIGHEST_ID}"] if ("id", "INTEGER") in kinds else []
        for rule in (" AND ".join(rules), _RULES.get(table, "1")):
            for row in db.execute(f"SELECT * FROM {table} WHERE ({rule}) IS NOT 1 LIMIT 1"):
                key, id_ = kinds[0][0], str(row[0])[:40]
                raise ValueError(Text("the row of {table} with {key} {id} is not valid", table=table, key=key, id=id_))
    for (table, column), read in _SHAPES.items():
        for (stored,) in db.execute(f"SELECT DISTINCT {column} FROM {table} WHERE {column} IS NOT NULL"):
            read(json.loads(stored))
    if not db.execute("SELECT 1 FROM boards").fetchone():
        raise ValueError(Text("it has no board"))
