"""Dropping staged rows that the home already has, and stopping cards and schedules that were running."""

import json

from board.cards import boards
from board.db.sqlite import sqlite3
from board.db.store import Store
from hermes_desktop.transfer import staging_db, tables
from hermes_desktop.transfer.summary import Summary
from skills import memory

_KNOWN = "(SELECT id FROM known WHERE target = 'cards')"
_AT_WORK = "status IN ('ready', 'running')"
_STOP_WORK = f"""
UPDATE cards SET workspace = folder;
UPDATE cards SET status = 'review' WHERE {_AT_WORK} AND kind IN ('skill', 'memory');
UPDATE cards SET status = 'ready' WHERE status = 'blocked' AND outcome IS NULL
    AND root IN (SELECT id FROM cards WHERE {_AT_WORK});
UPDATE cards SET status = 'backlog', reason = NULL, reason_template = NULL, step = NULL, step_template = NULL,
    wait = NULL, position = position + (SELECT max(position) - min(position) + 1 FROM cards) WHERE {_AT_WORK};
UPDATE schedules SET state = iif(state = 'active', 'paused', state), next_at = NULL;
"""


def cards(store: Store, db: sqlite3.Connection, summary: Summary) -> None:
    """Of an export. A card that is here stays as it is, with its subagents."""
    for table, rows in tables.ONLY.items():
        db.execute(f"DELETE FROM {table} WHERE NOT ({rows})")
    unnamed = "cards WHERE id NOT IN (SELECT card FROM origins)"
    db.execute(f"INSERT OR IGNORE INTO origins SELECT {tables.OWN_KEY}, id FROM {unnamed}")
    known = store.rows(f"SELECT {tables.OWN_KEY}, id FROM cards UNION ALL SELECT * FROM origins WHERE card")
    here = dict(map(tuple, known))
    for key, card in db.execute("SELECT key, card FROM origins"):
        if key in here:
            staging_db.know(db, "cards", card, here[key])
    db.execute(f"INSERT OR IGNORE INTO known SELECT 'cards', id, NULL FROM cards WHERE root IN {_KNOWN}")
    whole = staging_db.counts(db)
    for table, owner in tables.CARRIED.items():
        if owner:
            db.execute(f"DELETE FROM {table} WHERE {owner} IN {_KNOWN}")
    db.execute("DELETE FROM calls WHERE message_id NOT IN (SELECT id FROM messages)")
    db.execute("DELETE FROM attachment_data WHERE id NOT IN (SELECT id FROM attachments)")
    db.executemany("DELETE FROM curations WHERE at = ?", map(tuple, store.rows("SELECT at FROM curations")))
    summary.already_here.update(whole - staging_db.counts(db))
    db.executescript(_STOP_WORK)


def templates(store: Store, db: sqlite3.Connection, summary: Summary) -> None:
    for name, folded, fields in db.execute("SELECT name, folded, fields FROM templates").fetchall():
        own = store.value("SELECT fields FROM templates WHERE folded = ?", folded)
        if staging_db.came_before(store, db, "template", folded) or own == fields:
            summary.already_here["templates"] += 1
        elif own is None:
            summary.new["templates"] += 1
            continue
        else:
            staging_db.forget(db, "template", folded)
            summary.left_out.append(f"The template {name}: one of that name is here, and stays as it is.")
        db.execute("DELETE FROM templates WHERE folded = ?", (folded,))


def is_unused(store: Store) -> bool:
    """Whether the home has no card, no earlier import, and only the board that it began with."""
    used = " UNION ALL ".join(f"SELECT 1 FROM {table}" for table in ("cards", "origins", "permissions", "boards"))
    is_changed = store.value(f"{used} WHERE (id, name, profile IS NULL, settings) != (1, 'Home', 1, '{{}}') LIMIT 1")
    return not (is_changed or memory.path(store.home, memory.of_board(1)).exists())


def place_boards(store: Store, db: sqlite3.Connection, summary: Summary, replacing: bool) -> dict[str, str]:
    """A board joins the one of its name. Returns what each one's memory file is called here."""
    here = {} if replacing else {boards.folded(board.name): board.id for board in boards.every(store)}
    top, files = max(here.values(), default=0), dict[str, str]()
    rows = db.execute("SELECT id, name, folded, profile, settings FROM boards").fetchall()
    for staged, name, folded, profile, settings in rows:
        has_cards = db.execute("SELECT 1 FROM cards WHERE board_id = ?", (staged,)).fetchone()
        is_wanted = not (came_before := staging_db.came_before(store, db, "board", folded)) or has_cards
        allowed = [row[0] for row in db.execute("SELECT command FROM permissions WHERE board_id = ?", (staged,))]
        if is_wanted and folded not in here:
            here[folded] = top + staged
            summary.new["boards"] += 1
            summary.notes += [f"The board {name} may run this outside the sandbox, unasked: {rule}" for rule in allowed]
            hosts = json.loads(settings).get("allowed_hosts", [])
            summary.notes += [f"The board {name} may reach this private address, unasked: {host}" for host in hosts]
        else:
            own = store.rows("SELECT profile, settings FROM boards WHERE folded = ?", folded)
            if not came_before and (allowed or (profile, settings) not in [(None, "{}"), *map(tuple, own)]):
                what = f"The settings and permissions of the board {name}"
                summary.left_out.append(f"{what}: the one here keeps its own.")
            db.execute("DELETE FROM boards WHERE id = ?", (staged,))
            db.execute("DELETE FROM permissions WHERE board_id = ?", (staged,))
        staging_db.know(db, "boards", staged, here.get(folded))
        if folded in here:
            files[memory.of_board(staged)] = memory.of_board(here[folded])
    files |= {name: name for name in (memory.USER, memory.GENERAL)}
    _rename_memory_files(store, db, files, replacing)
    return files


def _rename_memory_files(store: Store, db: sqlite3.Connection, files: dict[str, str], replacing: bool) -> None:
    """A file that has a history here keeps that one."""
    db.create_function("renamed", 1, lambda name: files.get(name, name if replacing else memory.of_board(0)))
    db.execute("UPDATE memory_versions SET file = renamed(file)")
    kept = [(memory.of_board(0),), *map(tuple, store.rows("SELECT DISTINCT file FROM memory_versions"))]
    db.executemany("DELETE FROM memory_versions WHERE file = ?", kept)
    db.execute(
        "UPDATE proposals SET name = renamed(name), change = json_set(change, '$.name', renamed(name)),"
        " applied = json_set(applied, '$.name', renamed(name))"
        " WHERE json_extract(change, '$.kind') = 'memory' AND name != renamed(name)"
    )
