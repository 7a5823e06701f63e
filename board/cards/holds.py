"""What keeps Ready cards from starting.

Pause all, a refused account and the day's budget hold the whole queue. A usage limit holds single cards, until a time.
"""

import time
from dataclasses import asdict, dataclass
from typing import Literal

from board import dates
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.translatable import Text, restore, restored

Kind = Literal["paused", "account", "daily"]


@dataclass(frozen=True)
class TimedHold:
    """A hold on one Ready card. It ends at its time, when its stamp is outdated, or when the card moves."""

    until: float
    cause: str
    server: str  # With `model`, what the card waits for.
    model: str
    stamp: str


def waits_until(moment: float, cause: str) -> str:
    return Text("Waits until {time}: {cause}", time=dates.today_or_later(moment), cause=cause)


def place(store: Store, kind: Kind, reason: str, actor: Actor, stamp: str | None = None) -> None:
    """A hold with a `stamp` lasts only while the settings that it describes stay as they are."""
    store.insert("holds", True, kind=kind, reason=reason, stamp=stamp)
    events.append(store, None, actor, events.HoldChanged(hold=kind, reason=reason))


def release(store: Store, kind: Kind, actor: Actor) -> None:
    if store.execute("DELETE FROM holds WHERE kind = ?", kind):
        events.append(store, None, actor, events.HoldChanged(hold=kind, reason=None))


def outdated(store: Store, stamp: str) -> list[Kind]:
    return store.column("SELECT kind FROM holds WHERE stamp != ?", stamp)


def every(store: Store) -> dict[Kind, str]:
    rows = store.rows("SELECT kind, reason, reason_template FROM holds ORDER BY kind = 'paused' DESC")
    return {kind: restore(*reason) for kind, *reason in rows}


def is_paused(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM holds WHERE kind = 'paused'"))


def card_that_asks(store: Store, kind: Kind) -> int | None:
    """The card in Needs you that stands for a hold, so that no other has to."""
    sql = "SELECT id FROM cards WHERE status = 'blocked' AND json_extract(wait, '$.kind') = ?"
    return next(iter(store.column(sql, kind)), None)


def timed(store: Store) -> dict[int, TimedHold]:
    """By card."""
    return {hold.pop("id"): TimedHold(**hold) for hold in map(restored, store.rows("SELECT * FROM timed_holds"))}


def timed_for(store: Store, server: str, model: str) -> dict[int, TimedHold]:
    return {card: hold for card, hold in timed(store).items() if (hold.server, hold.model) == (server, model)}


def place_timed(store: Store, card_id: int, hold: TimedHold) -> None:
    store.insert("timed_holds", id=card_id, **asdict(hold))


def release_timed(store: Store, card_ids: list[int], actor: Actor) -> None:
    if sum(forget_timed(store, card_id) for card_id in card_ids):
        events.append(store, None, actor, events.HoldChanged(hold="timed", reason=None))


def forget_timed(store: Store, card_id: int) -> bool:
    return bool(store.execute("DELETE FROM timed_holds WHERE id = ?", card_id))


def ended(store: Store, stamp: str) -> list[int]:
    """The cards whose timed holds are over. It goes by the wall clock, as timers stand still while a machine sleeps."""
    return store.column("SELECT id FROM timed_holds WHERE until <= ? OR stamp != ?", time.time(), stamp)
