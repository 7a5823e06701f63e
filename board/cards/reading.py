"""Finding cards, and making a `Card` of a row."""

import json
from collections.abc import Iterator
from typing import Any

from board.cards import boards, holds, run_settings, urgency
from board.cards.card import PROPOSALS, AnyCard, Card, CardSummary, PlanItem, Subagent, Timing, Verdict, Wait
from board.cards.filters import EVERYTHING, Filter
from board.cards.messages import Usage
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.errors import BadInput
from board.statuses import COLUMNS, Status
from board.translatable import Text, restore, restored

# In place, one card runs at a time, so that each one's edits can be told apart.
IN_THE_SAME_FOLDER = """
SELECT other.id FROM cards AS other WHERE other.status = 'running' AND other.parent IS NULL
AND NOT (other.apart OR cards.apart) AND (
    instr(other.folder || '/', cards.folder || '/') = 1 OR instr(cards.folder || '/', other.folder || '/') = 1
)"""
_AT_ITS_LIMIT = """SELECT id FROM boards WHERE json_extract(settings, '$.max_{0}') <= (
    SELECT count(*) FROM cards WHERE board_id = boards.id AND status = '{0}' AND parent IS NULL AND kind != 'chat')"""
# The full column that keeps a card from starting. One that has begun goes on, however full Review is.
FULL_COLUMN = f"""CASE WHEN parent IS NOT NULL OR cards.kind = 'chat' THEN NULL
    WHEN board_id IN ({_AT_ITS_LIMIT.format("running")}) THEN 'running'
    WHEN NOT under_way AND board_id IN ({_AT_ITS_LIMIT.format("review")}) THEN 'review' END"""
_SELECT = f"""
SELECT cards.*, boards.name AS board, boards.settings AS board_settings, {{texts}},
    CASE WHEN status = 'ready' AND parent IS NULL AND folder IS NOT NULL THEN ({IN_THE_SAME_FOLDER}) END AS neighbour,
    CASE WHEN status = 'ready' THEN {FULL_COLUMN} END AS full_column,
    (SELECT until FROM timed_holds WHERE id = cards.id) AS waits_until,
    (SELECT json_array(cause, cause_template) FROM timed_holds WHERE id = cards.id) AS waits_because,
    (SELECT json_group_array(name) FROM (SELECT name FROM labels WHERE card_id = cards.id ORDER BY rowid)) AS labels,
    coalesce((SELECT CAST(value AS INTEGER) FROM run_state WHERE card_id = cards.id AND name = 'file_count'),
        (SELECT count(*) FROM files WHERE card_id = cards.id)) AS files,
    (SELECT json_group_array(json_array(id, title, status, outcome)) FROM cards AS child WHERE child.parent = cards.id)
        AS subagents,
    (SELECT json_group_array(json_array(after_id, earlier.accepted))
        FROM links JOIN cards AS earlier ON earlier.id = after_id WHERE card_id = cards.id) AS after,
    (SELECT json_group_array(other.id) FROM alternatives AS pair
        JOIN cards AS other ON other.id = pair.card_id + pair.earlier_id - cards.id
        WHERE (pair.card_id = cards.id OR pair.earlier_id = cards.id) AND other.id != cards.id
        AND other.kind = 'task' AND cards.kind = 'task') AS alternatives,
    (SELECT json_array(typed, state, next_at, json_extract(timetable, '$.zone')) FROM schedules WHERE id = cards.id)
        AS timing,
    (SELECT revision FROM proposals WHERE id = cards.id) AS revision,
    (SELECT json_extract(data, '$.branch', '$.target', '$.conflicts', '$.refusal', '$.is_held', '$.outcome',
        '$.outcome_template') FROM clones WHERE id = cards.id) AS clone,
    (SELECT mode FROM deliveries WHERE id = cards.id) AS queued_for,
    (SELECT coalesce(json_extract(value, '$[#-1].commit'), '') FROM run_state
        WHERE card_id = cards.id AND name = 'deliveries') AS delivered,
    (SELECT engine_id FROM leases WHERE card_id = cards.id) AS engine,
    (SELECT json_array(reason, reason_template) FROM holds ORDER BY kind = 'paused' DESC LIMIT 1) AS hold
FROM cards JOIN boards ON boards.id = board_id JOIN card_texts ON card_texts.id = cards.id
"""
_WHOLE = _SELECT.format(texts="body, result, substr(result, 1, 300) AS excerpt")
_SUMMARY = _SELECT.format(texts="substr(result, 1, 300) AS excerpt")
# Subagents show under their parent. One has a place of its own in a column only while its parent waits on a person.
_ON_ITS_OWN = "(parent IS NULL OR (status = 'blocked' AND outcome IS NULL))"
_IN_COLUMN = f"cards.kind != 'chat' AND {_ON_ITS_OWN}"
_BATCH = 50  # Cards that are read at a time. Each may have a megabyte of text.
_QUEUED_FOR = {"revert": Text("Reverting its changes"), "check": Text("Waiting to run its check")}


def get(store: Store, card_id: int) -> Card:
    if not (0 < card_id < 2**63 and (found := _cards(store, "cards.id = ?", card_id))):
        raise BadInput("There is no card {id}", "check its number", id=card_id)
    return found[0]


def exists(store: Store, card_id: int) -> bool:
    return bool(store.value("SELECT 1 FROM cards WHERE id = ?", card_id))


def is_proposal(store: Store, card_id: int) -> bool:
    return 0 < card_id < 2**63 and store.value("SELECT kind FROM cards WHERE id = ?", card_id) in PROPOSALS


def with_key(store: Store, key: str) -> Card | None:
    return next(iter(_cards(store, "key = ?", key)), None)


def select(store: Store, status: Status | None = None, kind: str | None = None, board: int | None = None) -> list[Card]:
    """Cards in the board's order, column by column. Archived ones come only when asked for."""
    with store.snapshot():
        return list(stream(store, status, kind, board))


def stream(
    store: Store, status: Status | None = None, kind: str | None = None, board: int | None = None
) -> Iterator[Card]:
    """What `select` returns, with only a few cards in memory. The caller holds a snapshot until it has had them all."""
    given = {column: value for column, value in {"kind": kind, "board_id": board}.items() if value is not None}
    clause = " AND ".join(f"{column} = ?" for column in ("status", *given))
    for shown in [status] if status else COLUMNS:
        ids = store.column(f"SELECT id FROM cards WHERE {clause} ORDER BY position", shown, *given.values())
        for start in range(0, len(ids), _BATCH):
            batch = ids[start : start + _BATCH]
            found = {card.id: card for card in _cards(store, "cards.id IN (SELECT value FROM json_each(?))", batch)}
            yield from (found[card_id] for card_id in batch)


def with_long_text(store: Store, board: int, size: int) -> Iterator[Card]:
    """Those whose body or result has more bytes than that, archived ones too."""
    sql = """SELECT id FROM cards JOIN card_texts USING (id)
        WHERE board_id = ?1 AND (length(CAST(body AS BLOB)) > ?2 OR length(CAST(result AS BLOB)) > ?2)"""
    return (get(store, card_id) for card_id in store.column(sql, board, size))


def column(
    store: Store, board: int, status: Status, count: int, only: Filter = EVERYTHING, skip: int = 0
) -> list[CardSummary]:
    """The top of a column."""
    clause, values = only.sql()
    ids = f"SELECT id FROM cards WHERE board_id = ? AND status = ? AND {_IN_COLUMN} AND {clause} ORDER BY position"
    return _summaries(
        store, f"cards.id IN ({ids} LIMIT ? OFFSET ?) ORDER BY position", board, status, *values, count, skip
    )


def ids_in(store: Store, board: int, status: Status, only: Filter = EVERYTHING) -> list[int]:
    """All of a column, in its order."""
    clause, values = only.sql()
    sql = f"SELECT id FROM cards WHERE board_id = ? AND status = ? AND {_IN_COLUMN} AND {clause} ORDER BY position"
    return store.column(sql, board, status, *values)


def labels_on(store: Store, board: int) -> list[str]:
    """The commonest first."""
    sql = "SELECT name FROM labels JOIN cards ON id = card_id WHERE board_id = ? GROUP BY name ORDER BY count(*) DESC"
    return store.column(sql, board)


def chats(store: Store, count: int) -> list[CardSummary]:
    """The latest first."""
    ids = "SELECT id FROM cards WHERE kind != 'task' AND kind = 'chat' AND status != 'archived' ORDER BY moved_at DESC"
    return _summaries(store, f"cards.id IN ({ids} LIMIT ?) ORDER BY moved_at DESC", count)


def count_waiting_chats(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM cards WHERE kind != 'task' AND kind = 'chat' AND status = 'blocked'"))


def children(store: Store, parent: int, call: int | None = None) -> list[Card]:
    """A card's subagents: all, or those of one call."""
    return _cards(store, "parent = ? AND call_id = coalesce(?, call_id) ORDER BY cards.id", parent, call)


def made_by(store: Store, source: int) -> list[CardSummary]:
    """The cards that a card's agent added to the board."""
    return _summaries(store, "source = ? AND kind = 'task' ORDER BY cards.id", source)


def with_title(store: Store, words: str, count: int) -> list[CardSummary]:
    """Tasks that have all these words in their titles: the open ones first, and the newest of those."""
    (clause, values), order = Filter(words, kind="task").sql(), "ORDER BY status = 'done', cards.id DESC"
    ids = f"SELECT id FROM cards WHERE parent IS NULL AND status != 'archived' AND {clause} {order} LIMIT ?"
    return _summaries(store, f"cards.id IN ({ids}) {order}", *values, count)


def with_profile(store: Store, profile: str) -> list[int]:
    return store.column("SELECT id FROM cards WHERE json_extract(settings, '$.profile') = ?", profile)


def summary(store: Store, card_id: int) -> CardSummary:
    return _summaries(store, "cards.id = ?", card_id)[0]


def neighbour(store: Store, card_id: int) -> int | None:
    """Another card that is running in the same folder."""
    sql = f"SELECT ({IN_THE_SAME_FOLDER} AND other.id != ?1) FROM cards WHERE id = ?1"
    return next(iter(store.column(sql, card_id)), None)


def counts(store: Store, only: Filter = EVERYTHING) -> dict[tuple[int, Status], int]:
    """How many cards each board has in each status."""
    clause, values = only.sql()
    sql = f"SELECT board_id, status, count(*) FROM cards WHERE {_IN_COLUMN} AND {clause} GROUP BY board_id, status"
    return {(board, Status(status)): count for board, status, count in store.rows(sql, *values)}


def _reason(row: sqlite3.Row, waits_for: list[int]) -> str | None:
    if row["queued_for"]:
        waiting = _QUEUED_FOR.get(row["queued_for"], Text("In the merge queue"))
        return str(restore(row["step"], row["step_template"]) or waiting)
    if row["status"] != Status.READY or (row["kind"] in PROPOSALS and not row["hold"]):
        return restore(row["reason"], row["reason_template"]) or None
    if row["waits_until"] and not row["hold"]:
        return holds.waits_until(row["waits_until"], restore(*json.loads(row["waits_because"])))
    if waits_for:
        return Text("Waits for {cards}", cards=", ".join(f"#{card}" for card in waits_for))
    if row["hold"]:
        return str(restore(*json.loads(row["hold"])))
    if row["neighbour"]:
        return Text("Waits for #{id}, which works in the same folder", id=row["neighbour"])
    full = row["full_column"]
    return Text("Waits, as {column} is at its limit", column=Status(full).column) if full else None


def _cards(store: Store, clause: str, *values: Any) -> list[Card]:
    rows = store.rows(f"{_WHOLE} WHERE {clause}", *values)
    return [_from_row(Card, row, body=row["body"], result=row["result"]) for row in rows]


def _summaries(store: Store, clause: str, *values: Any) -> list[CardSummary]:
    return [_from_row(CardSummary, row) for row in store.rows(f"{_SUMMARY} WHERE {clause}", *values)]


def _from_row(card_type: type[AnyCard], row: sqlite3.Row, **texts: Any) -> AnyCard:
    after = sorted(json.loads(row["after"]))
    waits_for = [] if row["under_way"] else [earlier for earlier, accepted in after if not accepted]
    tokens = (row["input_tokens"], row["cached_tokens"], row["output_tokens"])
    branch, target, conflicts, refusal, is_held, *delivery = json.loads(row["clone"]) if row["clone"] else [None] * 7
    settings, is_a_task = (
        run_settings.parse(row["settings"]),
        row["kind"] in ("task", "recurring") and not row["parent"],
    )
    subagents = sorted(json.loads(row["subagents"]))
    return card_type(
        id=row["id"],
        kind=row["kind"],
        board_id=row["board_id"],
        board=row["board"],
        parent=row["parent"],
        status=Status(row["status"]),
        position=row["position"],
        title=row["title"],
        labels=json.loads(row["labels"]),
        settings=settings,
        folder=row["folder"],
        workspace=row["workspace"],
        excerpt=row["excerpt"] or "",
        reason=_reason(row, waits_for),
        wait=Wait(**restored(json.loads(row["wait"]))) if row["wait"] else None,
        waits_until=row["waits_until"],
        step=restore(row["step"], row["step_template"]),
        plan=[PlanItem(**item) for item in json.loads(row["plan"])],
        files=row["files"],
        usage=Usage(*tokens, row["steps"], None if row["unpriced"] else row["cost"], row["cache_write_tokens"]),
        created_at=row["created_at"],
        moved_at=row["moved_at"],
        root=row["root"] or row["id"],
        source=row["source"],
        run_of=row["run_of"],
        outcome=row["outcome"],
        subagents=[Subagent(child, title, Status(status), outcome) for child, title, status, outcome in subagents],
        after=[earlier for earlier, _ in after],
        waits_for=waits_for,
        alternatives=sorted(set(json.loads(row["alternatives"]))),
        accepted=bool(row["accepted"]),
        accepts_steps=bool(row["accepts_steps"]),
        check=row["check_command"],
        board_check=boards.check_for(row["board_settings"], row["folder"]) if is_a_task else None,
        verdict=Verdict(**restored(json.loads(row["verdict"]))) if row["verdict"] else None,
        warning=restore(row["warning"], row["warning_template"]),
        steps_this_run=row["steps"] - row["earlier_steps"],
        engine=row["engine"],
        timing=Timing(*json.loads(row["timing"])) if row["timing"] else None,
        revision=row["revision"] or 0,
        is_apart=bool(row["apart"]),
        has_copy=row["clone"] is not None,
        branch=branch,
        delivery=restore(*delivery),
        conflicts=conflicts or [],
        refusal=refusal,
        is_delivering=bool(row["queued_for"]),
        base=target if row["clone"] else settings.base,
        is_held=bool(is_held),
        can_revert=row["delivered"] is not None,
        commit=row["delivered"] or None,
        priority=urgency.PRIORITIES[row["priority"]],
        due=row["due"],
        checklist=(row["ticked"], row["boxes"]),
        **texts,
    )
