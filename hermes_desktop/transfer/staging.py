"""Writing a reader's entries into the scratch file, as the rows that the board itself would have made."""

import json
import re
import time
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from board import limits
from board.cards import boards, checklists, urgency
from board.cards.messages import Message
from board.cards.run_settings import ModelChoice, RunSettings
from board.db import events
from board.db.events import Actor
from board.db.sqlite import sqlite3
from board.db.store import Store, clean
from board.errors import BadInput
from board.schedules.parse import schedule_parser
from board.schedules.schedules import Policy
from board.schedules.timetable import Timetable
from board.statuses import Status
from hermes_desktop.transfer import staging_db
from hermes_desktop.transfer.records import Conversation, Entry, links_closing_a_cycle
from hermes_desktop.transfer.summary import Progress, Summary

_dumps = json.JSONEncoder(ensure_ascii=False).encode


class Staging:
    def __init__(self, store: Store, db: sqlite3.Connection, summary: Summary, board: str | None) -> None:
        """With a `board`, every card goes there."""
        self._db, self._summary, self._board, self._now = db, summary, board, time.time()
        self._first_board = boards.every(store)[0].name
        self._before: dict[str, int] = dict(map(tuple, store.rows("SELECT key, card FROM origins WHERE card")))
        self._boards: dict[str, int] = {}
        self._tasks: dict[str, int] = {}  # By key. Those that came before have their real id, negated.

    def add(self, entries: list[Entry], progress: Progress) -> None:
        added: dict[str, Entry] = {}
        keys = [staging_db.origin("card", entry.key) for entry in entries]
        claimed = {self._before.get(key) for key in keys}
        for number, (entry, key) in enumerate(zip(entries, keys, strict=True)):
            if entry.conversation or not number % 500:
                progress(number / len(entries))
            row_key = entry.row_key and staging_db.origin("card", entry.row_key)
            if key in self._before:
                self._count_as_known(entry, self._before[key])
            elif row_key in self._before and self._before[row_key] not in claimed:
                self._count_as_known(entry, self._before[row_key])
            elif entry.key in added:
                self._leave_out(entry, "It has the same id as an earlier entry.")
            else:
                added[entry.key] = entry
                try:
                    self._add(entry, key, row_key)
                except BadInput as error:
                    title = entry.title[:60]
                    raise BadInput("“{title}” cannot be imported. {error}", title=title, error=error) from error
        self._link([entry for entry in added.values() if entry.after])

    def _count_as_known(self, entry: Entry, here: int) -> None:
        counts = self._summary.already_here
        counts["schedules"] += entry.recurrence is not None
        counts["conversations"] += entry.is_chat or entry.conversation is not None
        counts["links"] += len(entry.after)
        counts["comments"] += len(entry.comments)
        counts["attachments"] += len(entry.attachments)
        if not (entry.recurrence or entry.is_chat):
            counts["cards"] += 1
            self._tasks[entry.key] = -here

    def _add(self, entry: Entry, key: str, row_key: str | None) -> None:
        timetable, made = self._timetable(entry), entry.created_at or entry.moved_at or self._now
        kind = "chat" if entry.is_chat else "recurring" if timetable else "task"
        is_over = entry.status in (Status.DONE, Status.ARCHIVED)
        status = Status.BACKLOG if not is_over else Status.ARCHIVED if timetable else entry.status
        title, body = limits.line(entry.title, "title", limits.TITLE_CHARACTERS), limits.text(entry.body, "body")
        if entry.settings:
            RunSettings.load(entry.settings)
        card = self._insert(
            "cards",
            board_id=self._board_id(self._board or entry.board or self._first_board),
            kind=kind,
            status=status.value,
            position=0,
            title=title,
            settings=_dumps({"origin": "desktop"} | ({"in_place": True} if entry.is_chat else {}) | entry.settings),
            folder=entry.folder,
            workspace=entry.folder,
            apart=not entry.is_chat and entry.folder is not None,
            accepted=status is Status.DONE,
            priority=urgency.PRIORITIES.index(entry.priority),
            due=entry.due,
            created_at=made,
            moved_at=entry.moved_at or made,
            **checklists.progress(body),
        )
        self._insert("card_texts", id=card, body=body, result=entry.result)
        self._insert("origins", key=key, card=card)
        if row_key:
            self._insert("origins", key=row_key, card=card)
        self._event(card, Actor.PERSON, made, events.Created(title=title))
        for label in dict.fromkeys(clean(limits.line(name, "label", limits.NAME_CHARACTERS)) for name in entry.labels):
            self._insert("labels", card_id=card, name=label)
        if kind == "task":
            self._tasks[entry.key] = card
        if timetable and entry.recurrence:
            typed, policy = entry.recurrence.typed, _dumps(asdict(Policy(**entry.recurrence.options)))
            timing = _dumps(asdict(timetable))
            self._insert("schedules", id=card, typed=typed, state="paused", timetable=timing, policy=policy)
        if entry.attachments:
            self._attach(card, entry, made)
        if entry.conversation:
            self._add_conversation(card, entry, entry.conversation, made)
        for comment in (comment for comment in entry.comments if comment.text.strip()):
            text, at, actor = limits.text(comment.text, "comment"), comment.at or made, comment.actor
            self._insert("comments", card_id=card, actor=actor.value, kind="comment", delivered=0, at=at, text=text)
            self._event(card, actor, at, events.Commented(text=text))

    def _timetable(self, entry: Entry) -> Timetable | None:
        """A time that has passed is read as it was when the entry was made."""
        if entry.recurrence is None:
            return None
        for now in (self._now, entry.created_at or self._now):
            try:
                return schedule_parser.parse(entry.recurrence.typed, entry.recurrence.zone, now)
            except BadInput as error:
                cause = str(error)
        self._leave_out(entry, f"It arrives without its schedule, “{entry.recurrence.typed[:100]}”. {cause}")
        return None

    def _attach(self, card: int, entry: Entry, at: float) -> None:
        taken: set[str] = set()
        for wanted, read in entry.attachments.items():
            try:
                data = read()
            except OSError as error:
                self._leave_out(entry, f"Its attachment {wanted} cannot be read ({error.strerror}).")
                continue
            if len(data) > limits.ATTACHMENT_BYTES:
                self._leave_out(entry, f"Its attachment {wanted} is over the limit of 100 MB.")
                continue
            name = file_name(wanted)
            while name.casefold() in taken:
                name = f"_{name}"
            taken.add(name.casefold())
            attachment = self._insert("attachments", card_id=card, name=name, size=len(data))
            self._insert("attachment_data", id=attachment, data=data)
            self._event(card, Actor.PERSON, at, events.Attached(name=name))

    def _add_conversation(self, card: int, entry: Entry, conversation: Conversation, at: float) -> None:
        """The session has no tools and no folder, so going on opens a child of it with today's."""
        empty = {"window": 0, "tools": "[]", "system": "", "opening": "", "workspace": ""}
        model, mode = _dumps(asdict(ModelChoice(conversation.model))), "chat" if entry.is_chat else "task"
        session = self._insert("sessions", card_id=card, reason="Imported", model=model, mode=mode, at=at, **empty)
        opened = events.SessionOpened(session=session, parent=None, model=conversation.model, reason="Imported")
        self._event(card, Actor.AGENT, at, opened)
        replies, asker = 0, Actor.PERSON if entry.is_chat else Actor.PROGRAM
        for message in conversation.messages():
            at = message.at or at
            replies += message.role == "assistant"
            is_cue = not entry.is_chat and conversation.cue and conversation.cue.fullmatch(message.text.strip())
            self._add_message(card, session, message, at, None if is_cue else asker)
        used = conversation.usage
        steps = used.steps or replies
        self._db.execute(
            "UPDATE cards SET input_tokens = ?, cached_tokens = ?, output_tokens = ?, cache_write_tokens = ?, cost = ?,"
            " unpriced = ?, steps = ?7, earlier_steps = ?7 WHERE id = ?",
            (used.input_tokens, used.cached_tokens, used.output_tokens, used.cache_write_tokens, used.cost or 0,
             steps if used.cost is None else 0, steps, card),
        )  # fmt: skip

    def _add_message(self, card: int, session: int, message: Message, at: float, asker: Actor | None) -> None:
        role, text, extra = message.role, message.text, _dumps(message.extra)
        stored = self._insert("messages", card_id=card, session_id=session, at=at, extra=extra, role=role, text=text)
        if role == "assistant":
            self._event(card, Actor.AGENT, at, events.MessageAdded(message=stored, role=role, text=text))
        elif asker and text.strip():
            self._event(card, asker, at, events.Commented(text=text))
        for call in message.calls:
            shown: dict[str, Any] = {"name": call.name, "title": call.title or call.name, "state": "finished"}
            row = {"message_id": stored, "ref": call.ref, "arguments": call.arguments, "result": call.result}
            row.update(failed=call.failed, started_at=call.started_at, finished_at=call.finished_at or at)
            call_id = self._insert("calls", **row, **shown)
            self._event(card, Actor.AGENT, at, events.CallUpdated(call=call_id, **shown, failed=call.failed))

    def _link(self, entries: list[Entry]) -> None:
        closing = set(links_closing_a_cycle({entry.key: entry.after for entry in entries}))
        for entry in entries:
            for key in dict.fromkeys(entry.after):
                if entry.key not in self._tasks or key not in self._tasks:
                    self._leave_out(entry, "One of its links does not join two ordinary cards of the source.")
                elif (entry.key, key) in closing:
                    self._leave_out(entry, "One of its links would close a cycle, which could never start.")
                else:
                    if (earlier := self._tasks[key]) < 0:
                        staging_db.know(self._db, "cards", earlier, -earlier)
                    self._insert("links", card_id=self._tasks[entry.key], after_id=earlier)
        self._db.execute("UPDATE cards SET position = id")

    def _board_id(self, name: str) -> int:
        if name not in self._boards:
            tidy = clean(limits.line(name, "board's name", limits.NAME_CHARACTERS))
            self._db.execute("INSERT OR IGNORE INTO boards (name, folded) VALUES (?, ?)", (tidy, boards.folded(tidy)))
            found = self._db.execute("SELECT id FROM boards WHERE folded = ?", (boards.folded(tidy),))
            [self._boards[name]] = found.fetchone()
        return self._boards[name]

    def _leave_out(self, entry: Entry, why: str) -> None:
        self._summary.left_out.append(f"“{entry.title[:60]}”: {why}")

    def _event(self, card: int, actor: Actor, at: float, event: events.Event) -> None:
        self._insert("events", card_id=card, kind=event.kind, actor=actor.value, at=at, data=_dumps(event.data))

    def _insert(self, table: str, /, **values: Any) -> int:
        return self._db.execute(insert_statement(table, *values), storable(values)).lastrowid or 0


@lru_cache(256)
def insert_statement(table: str, *columns: str) -> str:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"


def storable(row: dict[str, Any]) -> list[Any]:
    return [clean(value) if isinstance(value, str) else value for value in row.values()]


def file_name(wanted: str) -> str:
    """One that cannot lead out of a folder."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", clean(wanted))
    return name if name.strip(".") else "attachment"
