"""Small named facts that outlive a process, such as how far a reader of the events has got."""

from board.db.store import Store

MENDED = "mended"  # Holds the report on a damaged state file, until the window has shown it.


def get(store: Store, name: str) -> str | None:
    value: str | None = store.value("SELECT value FROM marks WHERE name = ?", name)
    return value


def put(store: Store, name: str, value: str, durable: bool = True) -> None:
    with store.write(durable):
        store.execute("REPLACE INTO marks VALUES (?, ?)", name, value)


def remove(store: Store, name: str) -> None:
    with store.write(durable=False):
        store.execute("DELETE FROM marks WHERE name = ?", name)
