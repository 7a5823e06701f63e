"""Small named facts that outlive a process, such as how far a reader of the events has got."""

from board.db.store import Store
from board.translatable import restore

REPAIR_REPORT = "mended"  # Holds the report on a damaged state file, until the window has shown it.


def get(store: Store, name: str) -> str | None:
    rows = store.rows("SELECT value, value_template FROM marks WHERE name = ?", name)
    return restore(*rows[0]) if rows else None


def put(store: Store, name: str, value: str, durable: bool = True) -> None:
    with store.write(durable):
        store.insert("marks", True, name=name, value=value)


def remove(store: Store, name: str) -> None:
    with store.write(durable=False):
        store.execute("DELETE FROM marks WHERE name = ?", name)
