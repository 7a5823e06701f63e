"""Background work for a card, such as reflection. A job is leased to one engine, and outlives any."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import LeaseLost

Kind = Literal["reflect", "revise", "trial"]
_AUTOMATIC = "json_extract(data, '$.automatic') IS 1"
SOON = 5.0  # Seconds. A job that is put off for longer is not worth waiting for.


@dataclass(frozen=True)
class Job:
    id: int
    kind: Kind
    card: int
    data: dict[str, Any]
    engine: str
    failures: int

    @property
    def is_automatic(self) -> bool:
        """Nobody asked for it, so it runs only while the board is idle."""
        return bool(self.data.get("automatic"))


def add(store: Store, kind: Kind, card_id: int, **data: Any) -> None:
    store.insert("jobs", kind=kind, card_id=card_id, data=data)
    events.append(store, card_id, Actor.RULE, events.JobUpdated(job=kind))


def cancel(store: Store, kind: Kind, card_id: int) -> None:
    store.execute("DELETE FROM jobs WHERE kind = ? AND card_id = ?", kind, card_id)


def is_open(store: Store, kind: Kind, card_id: int) -> bool:
    return bool(store.value("SELECT 1 FROM jobs WHERE kind = ? AND card_id = ?", kind, card_id))


def is_automatic(store: Store, kind: Kind, card_id: int) -> bool:
    return bool(store.value(f"SELECT 1 FROM jobs WHERE kind = ? AND card_id = ? AND {_AUTOMATIC}", kind, card_id))


def is_taken(store: Store, kind: Kind, card_id: int) -> bool:
    return bool(store.value("SELECT engine_id FROM jobs WHERE kind = ? AND card_id = ?", kind, card_id))


def any_taken(store: Store, kind: Kind) -> bool:
    return bool(store.value("SELECT 1 FROM jobs WHERE kind = ? AND engine_id IS NOT NULL", kind))


def is_reflecting(store: Store) -> bool:
    """Or about to: the card's end is announced, and the start of its reflection is not."""
    sql = "SELECT 1 FROM jobs WHERE kind = 'reflect' AND (engine_id IS NOT NULL OR id = ?)"
    return bool(store.value(sql, next_due(store, None)))


def next_due(store: Store, only: int | None, within: float = 0) -> int | None:
    """Trials are long, so they go one at a time and leave room for the rest."""
    job: int | None = store.value(
        "SELECT id FROM jobs WHERE engine_id IS NULL AND due_at <= ? AND card_id = coalesce(?, card_id)"
        " AND NOT (kind = 'trial' AND EXISTS (SELECT 1 FROM jobs WHERE kind = 'trial' AND engine_id IS NOT NULL))"
        f" AND NOT {_AUTOMATIC} AND NOT EXISTS (SELECT 1 FROM holds) ORDER BY id",
        *(time.time() + within, only),
    )
    return job


def next_automatic(store: Store) -> int | None:
    """They go one at a time, and trials last."""
    job: int | None = store.value(
        f"SELECT id FROM jobs WHERE {_AUTOMATIC} AND due_at <= ?"
        " AND NOT EXISTS (SELECT 1 FROM jobs WHERE engine_id IS NOT NULL) ORDER BY kind = 'trial', id",
        time.time(),
    )
    return job


def any_asked_for(store: Store, kind: Kind | None = None) -> bool:
    """Whether one that is not automatic is due, or under way."""
    sql = f"SELECT 1 FROM jobs WHERE NOT {_AUTOMATIC} AND due_at <= ? AND kind = coalesce(?, kind)"
    return bool(store.value(sql, time.time(), kind))


def any_left(store: Store, only: int | None) -> bool:
    """Automatic ones are never waited for."""
    sql = f"SELECT 1 FROM jobs WHERE engine_id IS NOT NULL AND NOT {_AUTOMATIC} AND card_id = coalesce(?, card_id)"
    return bool(store.value(sql, only) or next_due(store, only, SOON))


def take(store: Store, job_id: int, engine_id: str) -> Job:
    store.update("jobs", job_id, engine_id=engine_id)
    return leased(store, job_id, engine_id)


def leased(store: Store, job_id: int, engine_id: str) -> Job:
    for row in store.rows("SELECT * FROM jobs WHERE id = ? AND engine_id = ?", job_id, engine_id):
        return Job(job_id, row["kind"], row["card_id"], json.loads(row["data"]), engine_id, row["failures"])
    raise LeaseLost


def held(store: Store, engine_id: str) -> set[int]:
    return set(store.column("SELECT id FROM jobs WHERE engine_id = ?", engine_id))


def release_all(store: Store, engine_id: str) -> None:
    store.execute("UPDATE jobs SET engine_id = NULL WHERE engine_id = ?", engine_id)


def postpone(store: Store, job: Job, seconds: float, failed: bool = True) -> None:
    with store.write():
        sql = "UPDATE jobs SET engine_id = NULL, failures = failures + ?, due_at = ? WHERE id = ? AND engine_id = ?"
        store.execute(sql, failed, time.time() + seconds, job.id, job.engine)


@contextmanager
def finishing(store: Store, job: Job) -> Iterator[None]:
    """The one transaction that stores what a job found, and ends it."""
    with store.write():
        if not store.execute("DELETE FROM jobs WHERE id = ? AND engine_id = ?", job.id, job.engine):
            raise LeaseLost
        yield
