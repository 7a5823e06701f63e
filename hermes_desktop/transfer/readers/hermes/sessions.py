"""Conversations: which sessions belong together, and whose card each is."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from board.cards.messages import Message, Usage
from board.statuses import Status
from hermes_desktop.transfer.readers.hermes import database, transcript
from hermes_desktop.transfer.readers.hermes.database import Database, Row
from hermes_desktop.transfer.readers.hermes.kanban import Tasks
from hermes_desktop.transfer.readers.hermes.source import (
    Source,
    counted,
    cut,
    mapping,
    moment,
    number,
    string,
    unpacked,
)
from hermes_desktop.transfer.records import Conversation, Entry

_OF_A_SESSION = (
    "id title model model_config parent_session_id started_at end_reason archived api_call_count input_tokens"
    " output_tokens cache_read_tokens cache_write_tokens estimated_cost_usd actual_cost_usd"
)
_OF_A_MESSAGE = f"session_id active compacted reasoning reasoning_content {transcript.COLUMNS}"
_WORKER = re.compile(r"work kanban task (\S+)")
_CAUSES = {
    "rewound message": "taken back in Hermes Agent",
    "system message": "cards here have a system prompt of their own",
    "image or other medium": "only the text of a message is kept",
    "model's reasoning": "only what was said and done is kept",
    "end of a long message": "over the limit of 1 MB",
    "message of no session": "the session is not there",
    "empty session": "nothing was said",
}


@dataclass
class _Session:
    file: Database
    row: Row
    messages: list[int] = field(default_factory=list)  # Row ids.
    opening: str = ""
    last_at: float | None = None

    @property
    def started(self) -> float | None:
        return moment(self.row["started_at"])


_Line = list[_Session]  # Sessions of which each continues the last, after a compression.


def read(sources: list[Source], tasks: Tasks) -> None:
    worked: dict[str, tuple[Entry, list[_Line]]] = {}
    for source in sources:
        file = database.opened(source, "state.db", ("sessions", "messages"))
        if not (file and file.has("messages", "session_id", "role", "content") and file.has("sessions", "id")):
            continue
        source.make_room(file.count("sessions") - len(tasks.by_id))  # Each task may account for one.
        lost = Counter[str]()
        sessions = _sessions(file, lost)
        for line in _lines(sessions):
            if not any(each.messages for each in line):
                lost["empty session"] += len(line)
            elif card := _card_of(line, tasks):
                worked.setdefault(card.key, (card, []))[1].append(line)
            else:
                source.add(_chat(source, line, sessions))
        for what, count in (+lost).items():
            source.leave(f"In conversations, {what} ({counted(count, 'time')})", _CAUSES[what])
    for card, lines in worked.values():
        card.conversation = _conversation(sorted(lines, key=lambda line: line[0].started or 0))
    if worked:
        sources[0].note(f"Workers' conversations are on their cards ({len(worked):,}); all others are chats.")


def _sessions(file: Database, lost: Counter[str]) -> dict[str, _Session]:
    """Every message is looked at now, so that the report is whole before anything is imported."""
    sessions = {string(row["id"]): _Session(file, row) for row in file.rows("sessions", _OF_A_SESSION)}
    for row in file.rows("messages", _OF_A_MESSAGE):
        if not (session := sessions.get(string(row["session_id"]))):
            lost["message of no session"] += 1
        elif row["active"] == 0 and not row["compacted"]:
            lost["rewound message"] += 1
        elif row["role"] not in ("user", "assistant", "tool"):
            lost["system message"] += 1
        else:
            said, media = transcript.content(row["content"])
            session.messages.append(row["rowid"])
            session.last_at = moment(row["timestamp"]) or session.last_at
            if row["role"] == "user" and not session.opening:
                session.opening = " ".join(said[:1000].split())[:200]
            lost["image or other medium"] += media
            lost["model's reasoning"] += bool(row["reasoning"] or row["reasoning_content"])
            lost["end of a long message"] += len(cut(said)) < len(said)
    return sessions


def _lines(sessions: dict[str, _Session]) -> list[_Line]:
    lines: list[_Line] = []
    ends: dict[str, _Line] = {}
    for name, session in sorted(sessions.items(), key=lambda each: each[1].started or 0):
        parent = string(session.row["parent_session_id"])
        if parent in ends and sessions[parent].row["end_reason"] == "compression" and not _offshoot(session):
            line = ends.pop(parent)
        else:
            lines.append(line := [])
        line.append(session)
        ends[name] = line
    return lines


def _offshoot(session: _Session) -> str | None:
    marks = mapping(unpacked(session.row["model_config"]))
    return "Branch" if marks.get("_branched_from") else "Subagent" if marks.get("_delegate_from") else None


def _card_of(line: _Line, tasks: Tasks) -> Entry | None:
    for session in line:
        if card := tasks.by_session.get(string(session.row["id"])):
            return card
    found = _WORKER.fullmatch(line[0].opening)
    return tasks.by_id.get(found[1]) if found else None


def _chat(source: Source, line: _Line, sessions: dict[str, _Session]) -> Entry:
    first, body = line[0], ""
    if parent := sessions.get(string(first.row["parent_session_id"])):
        kind = _offshoot(first) or ("Branch" if parent.row["end_reason"] == "branched" else "Subagent")
        body = f"{kind} of the conversation “{_title([parent])[:200]}”."
    return Entry(
        f"hermes:session:{string(source.name)}:{string(first.row['id'])}",
        source.line(_title(line), "title"),
        body,
        Status.ARCHIVED if line[-1].row["archived"] else Status.DONE,
        created_at=first.started,
        moved_at=line[-1].last_at or first.started,
        settings={"profile": source.profile} if source.profile else {},
        conversation=_conversation([line]),
        is_chat=True,
    )


def _title(line: _Line) -> str:
    titles = [*(string(each.row["title"]).strip() for each in line), *(_short(each.opening) for each in line)]
    return next(filter(None, titles), "Untitled conversation")


def _short(opening: str) -> str:
    return opening if len(opening) <= 80 else f"{opening[:80].rpartition(' ')[0] or opening[:80]}…"


def _conversation(lines: list[_Line]) -> Conversation:
    rows = [session.row for line in lines for session in line]

    def total(name: str) -> int:
        return sum(max(0, int(number(row[name]))) for row in rows)

    read, written = total("cache_read_tokens"), total("cache_write_tokens")
    cost = sum(number(row["actual_cost_usd"]) or number(row["estimated_cost_usd"]) for row in rows)
    sent = total("input_tokens") + read + written  # Hermes Agent counts the three apart.
    usage = Usage(sent, read, total("output_tokens"), total("api_call_count"), cost or None, written)
    return Conversation(string(rows[-1]["model"]), partial(_messages, lines), usage, _WORKER)


def _messages(lines: list[_Line]) -> Iterator[Message]:
    refs: set[str] = set()
    for line in lines:
        rows = [each.file.row("messages", transcript.COLUMNS, rowid) for each in line for rowid in each.messages]
        yield from transcript.messages(rows, line[0].started or 0, refs)
