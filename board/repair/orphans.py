"""Making a salvaged file consistent: a row whose owner is lost gets a stand-in owner, or is deleted."""

import time

from board.db.sqlite import sqlite3

LOST = "(This step was lost when the state file was damaged.)"
_OF_CARDS = "SELECT card_id FROM events UNION SELECT card_id FROM messages UNION SELECT id FROM card_texts"
_TITLE = "SELECT json_extract(data, '$.title') FROM events WHERE card_id = owner AND kind = 'created'"
_BLOBS_GONE = "EXISTS (SELECT 1 FROM json_each({}) WHERE value NOT IN (SELECT digest FROM blobs))"
_SIDES = (
    f"coalesce(json_extract({column}, '$.{side}'), '{{}}')"
    for column in ("change", "applied")
    for side in ("before", "after")
)
_NO_CALL = "json_extract(data, '$.call') NOT IN (SELECT id FROM calls)"
_NO_MESSAGE = "json_extract(data, '$.message') NOT IN (SELECT id FROM messages)"
_NO_PROPOSAL = "json_extract(data, '$.proposal') NOT IN (SELECT id FROM proposals)"

# Each gives the cards that it has changed.
_STAND_INS = [
    f"""INSERT INTO cards (id, board_id, kind, status, position, title, settings, created_at, moved_at)
    SELECT owner, (SELECT coalesce(min(id), 1) FROM boards), 'task', 'backlog', owner,
        coalesce(({_TITLE}), 'Recovered card'), '{{"origin": "desktop"}}', :now, :now
    FROM (SELECT card_id AS owner FROM ({_OF_CARDS})) WHERE owner AND owner NOT IN (SELECT id FROM cards)
    RETURNING id""",
    """INSERT INTO boards (id, name, folded) SELECT id, 'Recovered ' || id, 'recovered ' || id
    FROM (SELECT board_id AS id FROM cards UNION SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM boards))
    WHERE id NOT IN (SELECT id FROM boards) RETURNING NULL""",
    "INSERT OR IGNORE INTO card_texts (id, body) SELECT id, '' FROM cards RETURNING id",
    """INSERT INTO sessions (id, card_id, reason, model, window, tools, system, opening, workspace, at)
    SELECT session_id, card_id, 'Recovered', '{"name": ""}', 32768, '[]', '', '', '', min(at) FROM messages
    WHERE session_id NOT IN (SELECT id FROM sessions) GROUP BY session_id RETURNING card_id""",
    "DELETE FROM attachments WHERE id NOT IN (SELECT id FROM attachment_data) RETURNING card_id",
    f"DELETE FROM proposals WHERE {' OR '.join(map(_BLOBS_GONE.format, _SIDES))} RETURNING id",
    f"DELETE FROM skill_versions WHERE {_BLOBS_GONE.format('files')} RETURNING NULL",
    "UPDATE cards SET parent = NULL, root = NULL, call_id = NULL WHERE parent AND (call_id NOT IN"
    " (SELECT calls.id FROM calls JOIN messages ON messages.id = message_id) OR parent NOT IN (SELECT id FROM cards))"
    " RETURNING id",
]
_LOOSE_ENDS = [
    f"""UPDATE events SET kind = 'note', data = json_object('text', :lost) WHERE kind = 'call' AND {_NO_CALL}
    OR kind = 'message' AND {_NO_MESSAGE} OR kind = 'proposed' AND {_NO_PROPOSAL} RETURNING card_id""",
    """UPDATE cards SET kind = 'task', status = 'archived', wait = NULL
    WHERE kind IN ('skill', 'memory') AND id NOT IN (SELECT id FROM proposals) RETURNING id""",
    """UPDATE cards SET kind = 'task', status = CASE status WHEN 'archived' THEN status ELSE 'backlog' END
    WHERE kind = 'recurring' AND id NOT IN (SELECT id FROM schedules) RETURNING id""",
    "UPDATE cards SET run_of = NULL WHERE run_of AND id NOT IN (SELECT card_id FROM firings WHERE card_id)"
    " RETURNING id",
    """UPDATE cards SET status = 'backlog', wait = NULL, reason = NULL, reason_template = NULL
    WHERE json_extract(wait, '$.call') AND json_extract(wait, '$.call') NOT IN (SELECT id FROM calls) RETURNING id""",
    """UPDATE skills SET stamp = NULL,
    version = (SELECT coalesce(max(number), 0) FROM skill_versions WHERE skill_id = skills.id) RETURNING NULL""",
]


def patch(connection: sqlite3.Connection) -> set[int]:
    """Returns the cards that had to be changed."""
    return _run(connection, _STAND_INS) | _drop_orphans(connection) | _run(connection, _LOOSE_ENDS)


def _run(connection: sqlite3.Connection, statements: list[str]) -> set[int]:
    values = {"now": time.time(), "lost": LOST}
    return {card for sql in statements for [card] in connection.execute(sql, values).fetchall() if card}


def _drop_orphans(connection: sqlite3.Connection) -> set[int]:
    touched = set()
    while orphans := connection.execute("PRAGMA foreign_key_check").fetchall():
        for table, rowid, parent, key in orphans:
            [[column]] = connection.execute('SELECT "from" FROM pragma_foreign_key_list(?) WHERE id = ?', (table, key))
            required = dict(
                connection.execute('SELECT name, "notnull" OR pk FROM pragma_table_info(?)', [table]).fetchall()
            )
            where = f"rowid = {rowid}" if rowid is not None else f"{column} NOT IN (SELECT id FROM {parent})"
            owner = "id" if table == "cards" else "card_id" if "card_id" in required else "NULL"
            change = f"DELETE FROM {table}" if required[column] else f"UPDATE {table} SET {column} = NULL"
            touched |= {card for [card] in connection.execute(f"{change} WHERE {where} RETURNING {owner}").fetchall()}
    return touched - {None}
