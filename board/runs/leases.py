"""One writer for each run. An engine lives as long as it holds its OS file lock, and its leases never time out."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from board import cards
from board.cards import running_commands, workflow
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import LeaseLost
from board.runs import heartbeats, jobs
from board.statuses import Status
from board.translatable import Text


@dataclass(frozen=True)
class Lease:
    card: int
    engine: str
    token: int  # Never given out twice, so an old holder cannot pass for a new one.


@contextmanager
def engine(store: Store) -> Iterator[str]:
    """Be an engine, under the id that this yields. On leaving, its cards go back to the top of Ready."""
    from filelock import FileLock  # It brings asyncio, which `list` has no use for.

    engine_id = os.urandom(8).hex()
    store.home.folder("run")
    with FileLock(_lock_path(store, engine_id), thread_local=False):
        heartbeats.send(store, engine_id)
        with store.write():
            store.insert("engines", id=engine_id, pid=os.getpid(), started_at=time.time())
            events.append(store, None, Actor.AGENT, events.EngineChanged(state="started"))
        try:
            yield engine_id
        finally:
            _retire(store, engine_id)
    _remove_lock(store, engine_id)


def pid_of(store: Store, engine_id: str) -> int | None:
    pid: int | None = store.value("SELECT pid FROM engines WHERE id = ?", engine_id)
    return pid


def living_engines(store: Store) -> list[str]:
    return [engine_id for engine_id in store.column("SELECT id FROM engines") if _is_alive(store, engine_id)]


def recover_dead_engines(store: Store, own_id: str) -> None:
    """Put the cards of dead engines back in Ready, and mark their commands to be killed."""
    for engine_id in store.column("SELECT id FROM engines WHERE id != ?", own_id):
        if not _is_alive(store, engine_id):
            _retire(store, engine_id)
            _remove_lock(store, engine_id)


def take(store: Store, card: cards.CardSummary, engine_id: str) -> Lease:
    """Lease a Ready card that was read in the current transaction."""
    workflow.move(store, card, Status.RUNNING, Actor.AGENT)
    store.update("cards", card.id, under_way=True)
    return Lease(card.id, engine_id, store.insert("leases", card_id=card.id, engine_id=engine_id))


def requeue(
    store: Store, lease: Lease, reason: str = Text("Interrupted; it goes on where it was"), pausing: bool = False
) -> None:
    """Put the card at the top of Ready, to be resumed."""
    with store.write():
        if is_held(store, lease):
            card = cards.summary(store, lease.card)
            workflow.move(store, card, Status.READY, Actor.AGENT, place="top", reason=reason, pausing=pausing)


def release(store: Store, lease: Lease) -> None:
    """Give up the slot, and leave the card in Running."""
    store.execute("DELETE FROM leases WHERE token = ?", lease.token)


def slots_taken(store: Store) -> int:
    """Across every engine of the home."""
    # CROSS keeps SQLite from walking all the cards to find the few that have a lease.
    sql = "SELECT count(*) FROM leases CROSS JOIN cards ON cards.id = card_id WHERE kind != 'chat'"
    return int(store.value(sql))


def held(store: Store, engine_id: str) -> set[int]:
    """The tokens that an engine still holds."""
    return set(store.column("SELECT token FROM leases WHERE engine_id = ?", engine_id))


def is_held(store: Store, lease: Lease) -> bool:
    return bool(store.value("SELECT 1 FROM leases WHERE token = ?", lease.token))


def check(store: Store, lease: Lease) -> None:
    if not is_held(store, lease):
        raise LeaseLost


def _retire(store: Store, engine_id: str) -> None:
    with store.write():
        sql = "SELECT card_id, engine_id, token FROM leases WHERE engine_id = ? ORDER BY token DESC"
        for row in store.rows(sql, engine_id):
            requeue(store, Lease(*row))
        jobs.release_all(store, engine_id)
        running_commands.mark_for_kill(store, engine_id=engine_id)
        if store.execute("DELETE FROM engines WHERE id = ?", engine_id):
            events.append(store, None, Actor.AGENT, events.EngineChanged(state="ended"))


def _is_alive(store: Store, engine_id: str) -> bool:
    from filelock import FileLock, Timeout

    try:
        with FileLock(_lock_path(store, engine_id), blocking=False):
            return False
    except Timeout:
        return True


def _lock_path(store: Store, engine_id: str) -> Path:
    return store.home.root / "run" / f"engine-{engine_id}.lock"


def _remove_lock(store: Store, engine_id: str) -> None:
    with suppress(OSError):
        heartbeats.path(store, engine_id).unlink(missing_ok=True)
        _lock_path(store, engine_id).unlink()
