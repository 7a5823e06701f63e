"""Builds small Hermes Agent homes. A table has only the columns that its rows name, as in an older version."""

import json
from contextlib import closing

from board.db.sqlite import sqlite3

NEEDED = {
    "kanban.db": {"tasks": "id title", "task_links": "parent_id child_id", "task_comments": "task_id body"},
    "state.db": {"sessions": "id", "messages": "session_id role content"},
}


def put(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    content = json.dumps(content) if isinstance(content, dict | list) else content
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def database(folder, name, **tables):
    path = put(folder, name, b"")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; BEGIN")
        for table in NEEDED[path.name] | tables:
            rows = tables.get(table, [])
            columns = {*NEEDED[path.name].get(table, "").split(), *(name for row in rows for name in row)}
            connection.execute(f"CREATE TABLE {table} ({', '.join(sorted(columns))})")
            for row in rows:
                marks = ", ".join("?" * len(row))
                connection.execute(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])
        connection.execute("COMMIT")
    return path


def task(name, **more):
    return {"id": name, "title": f"Task {name}", "status": "todo", "created_at": 1_700_000_000} | more


def said(session, role, content, calls=(), **more):
    written = [{"id": ref, "function": {"name": name, "arguments": "{}"}} for ref, name in calls]
    row = {"session_id": session, "role": role, "content": content, "active": 1}
    return row | {"tool_calls": json.dumps(written) if written else None} | more


def skill(name, body="Do it."):
    return f"---\nname: {name}\ndescription: About {name}.\n---\n{body}\n"


def snapshot(folder):
    return {
        path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in [folder, *folder.rglob("*")]
    }
