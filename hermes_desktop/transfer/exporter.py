"""Everything as one JSON document, written row by row from one moment of the state file."""

import base64
import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from agent.actions import skills as skill_actions
from agent.config import config_file, keys, mcp_secrets, option_index
from board import remedies
from board.db import migrations
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.errors import BadInput, Problem
from board.home import Home
from board.translatable import Text
from hermes_desktop.transfer import pending_files, sources, staging_db, tables
from hermes_desktop.transfer.records import MOST_CARDS
from hermes_desktop.transfer.summary import Summary
from skills import memory
from skills.library import folders, skill_index

_SECRET = re.compile(r"://[^/\s]*@|(?i:key|token|secret|passw(?:or)?d|auth\w*)[=: ]+(?!\$\{|Bearer \$\{)[^\s-]")
_OWN_FILES = ("state.db", "state.witness", "config.yaml", ".env")


def _as_json(data: bytes) -> dict[str, str]:
    with suppress(UnicodeDecodeError):
        if not re.search(rb"[\x00-\x08\x0e-\x1f]", data):
            return {"text": data.decode()}
    return {"base64": base64.b64encode(data).decode()}


_dumps = json.JSONEncoder(ensure_ascii=False, default=_as_json).encode


def write(store: Store, out: BinaryIO) -> Summary:
    """Its counts are under `new`."""
    summary = Summary()
    with suppress(Problem):  # An export is a way out of a full disk, so it must do without writing.
        pending_files.recover(store)
        skill_actions.refresh(store)
    try:
        with closing(sqlite3.connect(store.home.state)) as db:
            db.execute("BEGIN")
            for piece in _document(store, db, summary):
                out.write(piece.encode(errors="replace"))
    except sqlite3.DatabaseError as error:
        raise Problem("The state file cannot be read ({error})", remedies.CHECK_EVERYTHING, error=error) from error
    return summary


@contextmanager
def saving(home: Home, path: Path) -> Iterator[BinaryIO]:
    """The file gets all that is written, or stays as it was."""
    try:
        target = Path(os.path.realpath(path))
        is_ours = target.parent == home.root.resolve() and target.name.startswith(_OWN_FILES)
        if is_ours or sources.is_state_file(home, target):
            raise BadInput("{path} is one of this app's own files", "choose another name", path=path)
        if path.is_dir():
            raise BadInput("{path} is a folder", "name a file in it", path=path)
        if path.exists() and not path.is_file():  # A pipe or a device, which cannot be replaced.
            with path.open("wb") as file:
                yield file
            return
        descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=".writing-")
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            os.replace(draft, target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        kind = BadInput if isinstance(error, FileNotFoundError | NotADirectoryError) else Problem
        cause = Text("{path} cannot be written ({why})", path=path, why=error.strerror)
        raise kind(cause, Text("check the folder and its free space")) from error


def _document(store: Store, db: sqlite3.Connection, summary: Summary) -> Iterator[str]:
    [count] = db.execute("SELECT count(*) FROM cards").fetchone()
    summary.new.update(staging_db.counts(db))
    _warn(db, count, summary)
    yield f'{{"format": "{tables.FORMAT}", "format_version": {len(migrations.STEPS)}, "card_count": {count},\n'
    for name, members in (("settings", _settings), ("memories", _memories), ("skills", _skills)):
        yield f'"{name}": '
        yield from _lines("{}", (f"{_dumps(key)}: {_dumps(value)}" for key, value in members(store, summary)))
        yield ",\n"
    yield '"tables": {'
    for number, table in enumerate(tables.CARRIED):
        every = db.execute("SELECT name FROM pragma_table_info(?)", (table,))
        names = [name for (name,) in every if name not in tables.WITHOUT.get(table, ())]
        order = "key" if table == "origins" else "digest" if table == "blobs" else "rowid"
        rows = db.execute(f"SELECT {', '.join(names)} FROM {table} WHERE {tables.ONLY.get(table, 1)} ORDER BY {order}")
        yield f'{"," if number else ""}\n"{table}": '
        named = (tables.with_true_templates(table, dict(zip(names, row, strict=True))) for row in rows)
        yield from _lines("[]", map(_dumps, named))
    yield "\n}}\n"


def _lines(brackets: str, parts: Iterable[str]) -> Iterator[str]:
    yield brackets[0]
    for number, part in enumerate(parts):
        yield f"{',' if number else ''}\n  {part}"
    yield brackets[1]


def _warn(db: sqlite3.Connection, count: int, summary: Summary) -> None:
    sql = "SELECT id FROM clones JOIN cards USING (id) WHERE status NOT IN ('done', 'archived')"
    sql += " OR status = 'done' AND json_extract(data, '$.is_held')"
    summary.left_out += [f"The changes in the copy of #{card}: accept them first." for (card,) in db.execute(sql)]
    if count > MOST_CARDS:
        summary.notes.append(f"An import takes {MOST_CARDS:,} cards at most; to move this home, use a backup.")


def _skills(store: Store, summary: Summary) -> Iterator[tuple[str, folders.Files]]:
    root = skill_index.root(store.home)
    for skill in (skill for skill in skill_index.every(store) if skill.state != "removed"):
        try:
            yield skill.name, dict(sorted(folders.read(root, skill.folder).items()))
        except BadInput as error:
            summary.left_out.append(f"The skill {skill.name}: {error}")
        else:
            summary.new["skills"] += 1
            for path in folders.left_out(root, skill.folder):
                summary.left_out.append(f"{path} of the skill {skill.name}: it is no plain file.")


def _memories(store: Store, summary: Summary) -> Iterator[tuple[str, list[str]]]:
    for file in memory.files(store):
        try:
            if held := memory.entries(store.home, file):
                summary.new["memories"] += len(held)
                yield file, held
        except BadInput as error:
            summary.left_out.append(f"The memories of {file}: {error}")


def _settings(store: Store, summary: Summary) -> Iterator[tuple[str, Any]]:
    """What could be a secret stays behind, and is named."""
    try:
        configured = config_file.load(store.home)
        mask = keys.Mask.of(store.home, configured, "")
    except BadInput as error:
        summary.left_out.append(f"The settings: {error}")
        return
    for name, value in sorted(configured.values.items()):
        if name.startswith("agents."):
            summary.left_out.append(f"The setting {name}: agents are set up on each machine.")
            continue
        if name.startswith("mcp_servers.") and isinstance(value, dict):
            secret = [key for key, shown in mcp_secrets.hidden(value).items() if shown != value[key]]
            summary.left_out += [f"{key} in the setting {name}: it may be a secret." for key in secret]
            value = {key: value[key] for key in value if key not in secret}
        if _may_hold_a_secret(name, value, mask):
            summary.left_out.append(f"The setting {name}: it may hold a secret.")
        elif value != {}:
            summary.new["settings"] += 1
            yield name, value


def _may_hold_a_secret(name: str, value: Any, mask: keys.Mask) -> bool:
    shown = option_index.shown(value)
    if name in config_file.SECRET or mask(shown) != shown:
        return True
    if name.startswith("mcp_servers."):
        is_a_list_of_tools = isinstance(value, list) and not name.endswith(".args")
        return not is_a_list_of_tools and mcp_secrets.hidden(value) != value
    is_free_text = name.endswith(".instructions") or isinstance(value, dict)
    return not is_free_text and bool(_SECRET.search(shown))
