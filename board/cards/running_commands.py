"""The record of commands that were let run, so that any process can end them."""

import time
from dataclasses import dataclass

from board.db.store import Store

MARK_VARIABLE = "HERMES_DESKTOP_COMMAND"


@dataclass(frozen=True)
class Command:
    mark: str  # Set in the environment of the command, and so of all that it starts.
    pid: int | None  # None once its process group is known to be empty.
    at: float


def record(store: Store, card_id: int, engine_id: str, mark: str, pid: int) -> None:
    store.insert("commands", mark=mark, card_id=card_id, engine_id=engine_id, pid=pid, at=time.time())


def forget_pid(store: Store, mark: str) -> None:
    store.execute("UPDATE commands SET pid = NULL WHERE mark = ?", mark)


def is_recorded(store: Store, mark: str) -> bool:
    return bool(store.value("SELECT 1 FROM commands WHERE mark = ?", mark))


def may_run(store: Store, mark: str) -> bool:
    return bool(store.value("SELECT 1 FROM commands WHERE mark = ? AND NOT doomed", mark))


def any_of(store: Store, card_id: int) -> bool:
    return bool(store.value("SELECT 1 FROM commands WHERE card_id = ?", card_id))


def mark_for_kill(store: Store, *, card_id: int | None = None, engine_id: str | None = None) -> None:
    """Mark a card's commands, or an engine's, to be ended by whichever process gets to them first."""
    store.execute("UPDATE commands SET doomed = 1 WHERE card_id = ? OR engine_id = ?", card_id, engine_id)


def mark_earlier_for_kill(store: Store, card_id: int, engine_id: str) -> None:
    """Those that the card has left running under other engines."""
    store.execute("UPDATE commands SET doomed = 1 WHERE card_id = ? AND engine_id != ?", card_id, engine_id)


def marked_for_kill(store: Store) -> list[Command]:
    return [Command(*row) for row in store.rows("SELECT mark, pid, at FROM commands WHERE doomed")]


def remove(store: Store, ended: list[Command]) -> None:
    with store.write(durable=False):
        for command in ended:
            store.execute("DELETE FROM commands WHERE mark = ?", command.mark)
