"""A recurring card's schedule: when it is due, how its runs behave, and the record of each due time."""

import json
import math
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from board import remedies
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.schedules.timetable import Timetable

State = Literal["proposed", "active", "paused", "failing", "ended"]  # "failing" is a pause that failures brought.
Outcome = Literal[
    "finished", "silent", "failed",  # Of a card.
    "missed", "busy", "blocked", "behind_failure",  # Why there was none.
]  # fmt: skip


@dataclass(frozen=True)
class Policy:
    missed: Literal["once", "skip"] = "once"
    overlap: bool = False  # Start a run even though the last has not finished.
    seconds: int | None = None
    accept: bool = False
    silent: bool = False
    until: float | None = None
    times: int | None = None
    first: str | None = None  # A command. The model is called only if it fails or prints something.
    allowed: list[str] = field(default_factory=list)  # Exact commands and paths that need no permission.
    deliver: list[str] = field(default_factory=list)  # The destinations that get each run's result.


@dataclass(frozen=True)
class Schedule:
    id: int  # Its card's.
    typed: str
    timetable: Timetable
    policy: Policy
    state: State
    next_at: float | None  # None unless it is active.
    fired: int
    forgiven: int  # Failures up to this firing do not count any more.

    @property
    def is_spent(self) -> bool:
        most = 1 if self.timetable.is_once else self.policy.times
        return most is not None and self.fired >= most

    def after(self, moment: float) -> float | None:
        due = self.timetable.after(moment)
        return None if due is None or (self.policy.until is not None and due > self.policy.until) else due

    def upcoming(self, now: float, count: int = 3) -> list[float]:
        found, due = list[float](), self.next_at or self.after(now)
        while due is not None and len(found) < min(count, (self.policy.times or self.fired + count) - self.fired):
            found.append(due)
            due = self.after(due)
        return found


@dataclass(frozen=True)
class Firing:
    """One run; or a stretch of due times that were skipped for one reason."""

    id: int
    due_at: float
    last_due_at: float
    times: int
    card: int | None
    by_hand: bool
    outcome: Outcome | None


def find(store: Store, card_id: int) -> Schedule | None:
    for row in store.rows("SELECT * FROM schedules WHERE id = ?", card_id):
        values: dict[str, Any] = dict(row)
        values.update(timetable=Timetable(**json.loads(row["timetable"])), policy=Policy(**json.loads(row["policy"])))
        return Schedule(**values)
    return None


def get(store: Store, card_id: int) -> Schedule:
    if 0 < card_id < 2**63 and (schedule := find(store, card_id)):
        return schedule
    raise BadInput("Card {id} has no schedule", remedies.SEE_SCHEDULES, id=card_id)


def every(store: Store) -> list[int]:
    """The next to run first, and those that are put away last."""
    order = "status = 'archived', next_at IS NULL, next_at, id DESC"
    return store.column(f"SELECT id FROM schedules JOIN cards USING (id) ORDER BY {order}")


def due_times(store: Store) -> dict[int, float]:
    return store.pairs("SELECT id, next_at FROM schedules WHERE next_at IS NOT NULL")


def put(store: Store, card_id: int, typed: str, timetable: Timetable, policy: Policy, state: State) -> None:
    store.execute(
        "INSERT INTO schedules (id, typed, timetable, policy, state) VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT (id) DO UPDATE SET typed = ?2, timetable = ?3, policy = ?4",
        *(card_id, typed, asdict(timetable), asdict(policy), state),
    )


def remove(store: Store, card_id: int) -> None:
    store.execute("DELETE FROM schedules WHERE id = ?", card_id)


def reset_count(store: Store, card_id: int) -> None:
    store.update("schedules", card_id, fired=0)


def add_note(store: Store, card_id: int, actor: Actor, text: str, **data: Any) -> None:
    events.append(store, card_id, actor, events.ScheduleNote(text=text, **data))


def firings(store: Store, card_id: int, most: int = -1) -> list[Firing]:
    """Newest first."""
    return _firings(store, "schedule_id = ? ORDER BY id DESC LIMIT ?", card_id, most)


def firing_of(store: Store, run: int) -> Firing:
    return _firings(store, "card_id = ?", run)[0]


def last_with(store: Store, card_id: int, *outcomes: Outcome) -> Firing | None:
    clause = "schedule_id = ? AND outcome IN (SELECT value FROM json_each(?)) ORDER BY id DESC LIMIT 1"
    return next(iter(_firings(store, clause, card_id, outcomes)), None)


def totals(store: Store, card_id: int) -> tuple[int, float | None]:
    """How many runs it has had, and what they cost; None if a price is not known."""
    sql = "SELECT count(*), total(cost), total(unpriced) FROM cards WHERE run_of = ?"
    [(runs, cost, unpriced)] = store.rows(sql, card_id)
    return runs, None if unpriced else cost


def monthly_cost(store: Store, schedule: Schedule, now: float) -> float | None:
    """For the next 30 days, at the average cost of its latest runs that have ended; None if there is no telling."""
    ended = "SELECT cost, unpriced FROM cards WHERE run_of = ? AND status IN ('review', 'done', 'archived', 'blocked')"
    [(cost, unpriced)] = store.rows(
        f"SELECT avg(cost), total(unpriced) FROM ({ended} ORDER BY id DESC LIMIT 30)", schedule.id
    )
    if not cost or unpriced or schedule.state == "ended":
        return None
    policy = schedule.policy
    runs = schedule.timetable.count(now, min(now + 30 * 86_400, policy.until or math.inf))
    return float(cost) * (min(runs, policy.times - schedule.fired) if policy.times else runs)


def permits(store: Store, root: int, detail: str) -> bool:
    """Whether the schedule that made a card has a standing permission for this."""
    schedule = find(store, store.value("SELECT run_of FROM cards WHERE id = ?", root))
    return schedule is not None and detail in schedule.policy.allowed


def asked_for(store: Store, card_id: int) -> list[str]:
    """What a person allowed in a card, or in its latest runs, and in their subagents."""
    rows = store.rows(
        "WITH runs(id) AS (SELECT ?1"
        " UNION SELECT * FROM (SELECT id FROM cards WHERE run_of = ?1 ORDER BY id DESC LIMIT 20))"
        " SELECT json_extract(data, '$.allowed') FROM events WHERE kind = 'moved' AND actor = 'person'"
        " AND card_id IN (SELECT id FROM runs UNION SELECT id FROM cards WHERE root IN runs) ORDER BY id",
        card_id,
    )
    return list(dict.fromkeys(allowed for [allowed] in rows if allowed is not None))


def _firings(store: Store, clause: str, *values: Any) -> list[Firing]:
    sql = f"SELECT id, due_at, last_due_at, times, card_id, by_hand, outcome FROM firings WHERE {clause}"
    return [replace(Firing(*row), by_hand=bool(row["by_hand"])) for row in store.rows(sql, *values)]
