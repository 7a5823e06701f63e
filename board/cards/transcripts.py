"""Stored conversations: sessions, messages and tool calls. A run writes them through its `Journal`."""

import json
import time
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from board.cards.messages import Call, CallOutcome, Message
from board.cards.run_settings import ModelChoice
from board.db import events
from board.db.events import Actor
from board.db.sqlite import sqlite3
from board.db.store import Store, clean
from board.translatable import restored

MAY_BE_OPEN = 30  # Messages. Our own agent has open calls only in its last, but another's calls overlap.


@dataclass(frozen=True)
class Session:
    """What is frozen for a stretch of a conversation. A card's sessions form one line, and read as one."""

    model: ModelChoice
    window: int
    tools: list[dict[str, Any]]
    system: str
    opening: str  # The first message, with the card. Kept out of `system`, so that all cards share that in the cache.
    workspace: str
    mode: str = "task"  # Or "breakdown", "chat", or "agent" for another agent's.
    first: int = 0  # Messages before this id are not sent, though they stay in the conversation.
    carried: str = ""  # The end of `opening`: what stands for those messages, and what was said before the start.
    memories: list[str] = field(default_factory=list)  # Those that `opening` holds.
    id: int = 0

    @cached_property
    def fixed_size(self) -> int:
        return fixed_size(self.system, self.tools)

    @property
    def can_propose(self) -> bool:
        return self.offers("skill_manage") or self.offers("memory")

    def offers(self, tool: str) -> bool:
        return any(spec["name"] == tool for spec in self.tools)


def fixed_size(system: str, tools: list[dict[str, Any]]) -> int:
    """The bytes that every request has, whatever is said."""
    return len(system.encode()) + len(json.dumps(tools))


def session(store: Store, card_id: int, session_id: int | None = None) -> Session | None:
    """The card's current session, or an earlier one."""
    sql = "SELECT * FROM sessions WHERE card_id = ? AND id = coalesce(?, id) ORDER BY id DESC LIMIT 1"
    for row in store.rows(sql, card_id, session_id):
        values = {column.name: row[column.name] for column in fields(Session)}
        values.update({name: json.loads(row[name]) for name in ("model", "tools", "memories")})
        values["model"] = ModelChoice(**values["model"])
        return Session(**values)
    return None


def messages(store: Store, card_id: int, first: int = 0) -> list[Message]:
    """The conversation, across its sessions: all of it, or from a message on."""
    return _messages(store, "card_id = ? AND messages.id >= ?", card_id, first)


def latest(store: Store, card_id: int, count: int) -> list[Message]:
    sql = "SELECT id FROM messages WHERE card_id = ? ORDER BY id DESC LIMIT 1 OFFSET ?"
    return messages(store, card_id, store.value(sql, card_id, count - 1) or 0)


def message(store: Store, message_id: int) -> Message:
    return _messages(store, "messages.id = ?", message_id)[0]


def ends_with_answer(store: Store, card_id: int) -> bool:
    return any(last.is_answer for last in latest(store, card_id, 1))


def call(store: Store, call_id: int) -> Call:
    return _call(store.rows("SELECT * FROM calls WHERE id = ?", call_id)[0])


def result_of(store: Store, call_id: int) -> str:
    """Empty for a call that is gone, as after an import or a repair."""
    return str(store.value("SELECT result FROM calls WHERE id = ?", call_id) or "")


def waiting_call(store: Store, card_id: int) -> Call | None:
    last = f"SELECT id FROM messages WHERE card_id = ? ORDER BY id DESC LIMIT {MAY_BE_OPEN}"
    return _first_call(store, f"state = 'waiting' AND message_id IN ({last}) ORDER BY id", card_id)


def add_message(store: Store, card_id: int, session_id: int, new: Message) -> None:
    """Store a message with its calls, and give them their ids."""
    new.at, new.text = time.time(), clean(new.text)
    new.id = store.insert(
        "messages", card_id=card_id, session_id=session_id, role=new.role, at=new.at, extra=new.extra, text=new.text
    )
    for call in new.calls:
        call.arguments = clean(call.arguments)
        add_call(store, new.id, call)
    text = new.text if new.role == "assistant" else ""
    events.append(store, card_id, Actor.AGENT, events.MessageAdded(message=new.id, role=new.role, text=text))
    for call in new.calls:
        if call.state == "finished":  # It could not be read, so it is over before it began.
            _announce(store, card_id, call, Actor.AGENT)


def add_call(store: Store, message_id: int, new: Call) -> None:
    new.id = store.insert("calls", message_id=message_id, failed=new.failed, **vars(new) | {"id": None})


def check_of(store: Store, message_id: int) -> Call | None:
    """The latest check of an answer."""
    return _first_call(store, "message_id = ? AND is_check ORDER BY id DESC", message_id)


def last_check(store: Store, card_id: int) -> Call | None:
    clause = "is_check AND message_id IN (SELECT id FROM messages WHERE card_id = ?) ORDER BY id DESC"
    return _first_call(store, clause, card_id)


def update_call(store: Store, card_id: int, changed: Call, actor: Actor, **values: Any) -> None:
    """Store a change to a call, and make it in the object too."""
    vars(changed).update(values)
    store.update("calls", changed.id, failed=changed.failed, **values)
    _announce(store, card_id, changed, actor)


def finish_call(
    store: Store, card_id: int, finished: Call, actor: Actor, result: str, outcome: CallOutcome = "ok"
) -> None:
    values = {"state": "finished", "result": clean(result), "outcome": outcome, "finished_at": time.time()}
    update_call(store, card_id, finished, actor, title=finished.title, **values)


def abandon_calls(store: Store, card_id: int, actor: Actor, result: str) -> None:
    """Give this result to every call that has none."""
    for last in latest(store, card_id, MAY_BE_OPEN):
        for unfinished in (call for call in last.calls if call.state != "finished"):
            finish_call(store, card_id, unfinished, actor, result, "interrupted")


def _announce(store: Store, card_id: int, call: Call, actor: Actor) -> None:
    updated = events.CallUpdated(call=call.id, name=call.name, title=call.title, state=call.state, failed=call.failed)
    events.append(store, card_id, actor, updated)


def _messages(store: Store, clause: str, *values: int) -> list[Message]:
    found = {
        row["id"]: Message(row["role"], row["text"], [], json.loads(row["extra"]), row["id"], row["at"])
        for row in store.rows(f"SELECT * FROM messages WHERE {clause} ORDER BY id", *values)
    }
    sql = f"SELECT calls.* FROM calls JOIN messages ON messages.id = message_id WHERE {clause} ORDER BY calls.id"
    for row in store.rows(sql, *values):
        if row["message_id"] in found and not row["is_check"]:
            found[row["message_id"]].calls.append(_call(row))
    return list(found.values())


def _first_call(store: Store, clause: str, *values: int) -> Call | None:
    return next(map(_call, store.rows(f"SELECT * FROM calls WHERE {clause}", *values)), None)


def _call(row: sqlite3.Row) -> Call:
    values = restored(row)
    del values["message_id"], values["failed"]
    values["outcome"] = row["outcome"] or ("failed" if row["failed"] else "ok")  # An imported call has none.
    values.update(allowed=bool(row["allowed"]), is_check=bool(row["is_check"]))
    return Call(**values)
