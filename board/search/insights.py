"""Figures about a period's work: what was finished, how long it took, and what it cost."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import groupby
from typing import Any

from board.db.sqlite import sqlite3
from board.db.store import Store
from board.errors import BadInput
from board.statuses import COLUMNS, Status

MOST_DAYS = 3_660
_ON_THE_WAY = [status for status in COLUMNS if status is not Status.DONE]
_MOVES = """
SELECT cards.id, status, created_at, accepted, at, actor, json_extract(data, '$.from') AS source,
    json_extract(data, '$.to') AS target
FROM cards CROSS JOIN events ON card_id = cards.id AND events.kind = 'moved'
WHERE cards.kind = 'task' AND parent IS NULL AND moved_at >= ?
    AND (+status IN ('done', 'archived') OR +cards.id IN (SELECT card_id FROM run_state WHERE name = 'reverted'))
    AND board_id = coalesce(?, board_id)
ORDER BY cards.id, events.id
"""
_SPENDING = """
SELECT date(at, 'unixepoch', 'localtime') AS day, boards.name, model, job, count(*), sum(spending.input_tokens),
    sum(spending.cached_tokens), sum(spending.output_tokens), total(spending.cost),
    sum(iif(spending.cost IS NULL, spending.input_tokens + spending.output_tokens, 0))
FROM spending JOIN cards ON cards.id = card_id JOIN boards ON boards.id = board_id
WHERE at >= ? AND at < ? AND board_id = coalesce(?, board_id) GROUP BY day, board_id, model, job
"""
_WORK = """
SELECT coalesce(root, cards.id), count(*), sum(spending.input_tokens), sum(spending.cached_tokens),
    sum(spending.output_tokens), total(spending.cost),
    sum(iif(spending.cost IS NULL, spending.input_tokens + spending.output_tokens, 0))
FROM spending JOIN cards ON cards.id = card_id
WHERE job IS NULL AND coalesce(root, cards.id) IN (SELECT value FROM json_each(?)) GROUP BY 1
"""
_STEPS = """
SELECT coalesce(root, id), sum(steps) FROM cards WHERE coalesce(root, id) IN (SELECT value FROM json_each(?)) GROUP BY 1
"""
# A version that came from a proposal, or a skill that was installed or written after the first card.
_SKILLS = """
SELECT at, name FROM skill_versions JOIN skills ON skills.id = skill_id WHERE at >= ? AND at < ? AND files != '{}'
AND (card_id OR number = 1 AND at > (SELECT min(at) FROM sessions)) ORDER BY at
"""


@dataclass(frozen=True)
class Spent:
    requests: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    known_cost: float = 0
    unpriced_tokens: int = 0  # Of the requests whose price is unknown, which `known_cost` leaves out.

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


@dataclass(frozen=True)
class Day:
    day: str  # An ISO date, by this machine's clock.
    finished: int
    spent: Spent


@dataclass(frozen=True)
class Stay:
    cards: int
    median_seconds: float


@dataclass(frozen=True)
class Reviews:
    first_time: int
    after_changes: int
    rejected: int

    @property
    def total(self) -> int:
        return self.first_time + self.after_changes + self.rejected


@dataclass(frozen=True)
class Week:
    """Of the cards that a person judged in it."""

    monday: str  # An ISO date.
    reviewed: int
    first_time: int
    steps: int  # These two are the cards' own work, whenever that was done.
    spent: Spent
    skills: list[str]  # Those that arrived, or were changed by a proposal.


@dataclass(frozen=True)
class Report:
    finished: int
    reviews: Reviews
    columns: dict[Status, Stay]
    spent: Spent
    days: list[Day]
    weeks: list[Week]
    boards: dict[str, Spent]
    models: dict[str, Spent]
    purposes: dict[str, Spent]  # "work", or a kind of job.


def report(store: Store, days: int, board: int | None = None, today: date | None = None) -> Report:
    """Of the last `days` days, today included."""
    if not 1 <= days <= MOST_DAYS:
        raise BadInput("The period must be from 1 to {days:,} days", "choose another", days=MOST_DAYS)
    dates = [(today or date.today()) - timedelta(back) for back in reversed(range(days))]
    start, end = (datetime.combine(day, time()).timestamp() for day in (dates[0], dates[-1] + timedelta(1)))
    with store.snapshot():
        moves, spending = store.rows(_MOVES, start, board), store.rows(_SPENDING, start, end, board)

    finished, verdicts = Counter[str](), Counter[str]()
    stays: dict[str, list[float]] = defaultdict(list)
    judged: dict[int, tuple[str, str]] = {}
    for card_id, card_moves in groupby(moves, lambda row: row["id"]):
        history = _until_closed(list(card_moves))
        if not start <= history[-1]["at"] < end:
            continue
        verdicts[verdict := _verdict(history)] += 1
        if verdict:
            judged[card_id] = _monday(date.fromtimestamp(history[-1]["at"])), verdict
        if history[-1]["accepted"]:
            finished[date.fromtimestamp(history[-1]["at"]).isoformat()] += 1
            for status, seconds in _stays(history).items():
                stays[status].append(seconds)

    by_day, by_board, by_model, by_job = (_summed(spending, column) for column in range(4))
    return Report(
        finished.total(),
        Reviews(verdicts["first_time"], verdicts["after_changes"], verdicts["rejected"]),
        {column: Stay(len(stays[column]), statistics.median(stays[column])) for column in _ON_THE_WAY if stays[column]},
        _total([row[4:] for row in spending]),
        [Day(day, finished[day], by_day.get(day, Spent())) for day in map(date.isoformat, dates)],
        _weeks(store, dates, judged, store.rows(_SKILLS, start, end)),
        by_board,
        by_model,
        by_job,
    )


def _weeks(
    store: Store, dates: list[date], judged: dict[int, tuple[str, str]], arrivals: list[sqlite3.Row]
) -> list[Week]:
    """`judged` has each card's week and verdict."""
    steps, work = store.pairs(_STEPS, list(judged)), {row[0]: row[1:] for row in store.rows(_WORK, list(judged))}
    members: dict[str, list[int]] = {_monday(day): [] for day in dates}
    for card_id, (monday, _) in judged.items():
        members[monday].append(card_id)
    return [
        Week(
            monday,
            len(card_ids),
            sum(judged[card_id][1] == "first_time" for card_id in card_ids),
            sum(steps.get(card_id, 0) for card_id in card_ids),
            _total([work[card_id] for card_id in card_ids if card_id in work]),
            list(dict.fromkeys(name for at, name in arrivals if _monday(date.fromtimestamp(at)) == monday)),
        )
        for monday, card_ids in members.items()
    ]


def _monday(day: date) -> str:
    return (day - timedelta(day.weekday())).isoformat()


def _until_closed(moves: list[sqlite3.Row]) -> list[sqlite3.Row]:
    """Without what came after its last closing: archiving a finished card, or restoring it to Done, is no work.

    One that was reverted, and is open again, was last judged by the revert.
    """
    if moves[0]["status"] not in (Status.DONE, Status.ARCHIVED):
        reverts = (number for number, move in enumerate(moves, 1) if move["source"] in (Status.DONE, Status.ARCHIVED))
        return moves[: max(reverts, default=len(moves))]
    wanted = Status.DONE if moves[0]["accepted"] else Status.ARCHIVED
    last = len(moves)
    for number in range(len(moves), 0, -1):
        if moves[number - 1]["target"] not in (Status.DONE, Status.ARCHIVED):
            break
        if moves[number - 1]["target"] == wanted:
            last = number
    return moves[:last]


def _verdict(history: list[sqlite3.Row]) -> str:
    """What a person made of the agent's result; empty if none judged one."""
    handed_in = sum(move["source"] == Status.RUNNING and move["target"] == Status.REVIEW for move in history)
    last = history[-1]
    if not handed_in or last["actor"] != "person":
        return ""
    if not last["accepted"]:
        return "rejected"
    return "first_time" if handed_in == 1 and last["source"] == Status.REVIEW else "after_changes"


def _stays(history: list[sqlite3.Row]) -> dict[str, float]:
    seconds: dict[str, float] = defaultdict(float)
    since = history[0]["created_at"]
    for move in history:
        seconds[move["source"]] += max(0, move["at"] - since)  # The clock may have been set back.
        since = move["at"]
    return seconds


def _summed(rows: list[sqlite3.Row], column: int) -> dict[str, Spent]:
    """By one of the first four columns, the costliest first."""
    parts = defaultdict(list)
    for row in rows:
        parts[row[column] or "work"].append(row[4:])
    sums = {name: _total(part) for name, part in parts.items()}
    return dict(sorted(sums.items(), key=lambda item: (-item[1].known_cost, -item[1].tokens)))


def _total(parts: list[tuple[Any, ...]]) -> Spent:
    return Spent(*map(sum, zip(*parts, strict=True)))
