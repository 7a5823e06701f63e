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
from hermes_desktop.transfer.readers.hermes.source import Source, cut, mapping, moment, number, string, unpacked
from hermes_desktop.transfer.records import Conversation, Entry
from hermes_desktop.wording import card_wording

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


_Chain = list[_Session]  # Sessions of which each continues the last, after a compression.


def read(sources: list[Source], tasks: Tasks) -> None:
    worked: dict[str, tuple[Entry, list[_Chain]]] = {}
    for source in sources:
        file = database.opened(source, "state.db", ("sessions", "messages"))
        if not (file and file.has("messages", "session_id", "role", "content") and file.has("sessions", "id")):
            continue
        source.make_room(file.count("sessions") - len(tasks.by_id))  # Each task may account for one.
        lost = Counter[str]()
        sessions = _sessions(file, lost)
        for chain in _chains(sessions):
            if not any(session.messages for session in chain):
                lost["empty session"] += len(chain)
            elif card := _card_of(chain, tasks):
                worked.setdefault(card.key, (card, []))[1].append(chain)
            else:
                source.add(_chat(source, chain, sessions))
        for what, count in (+lost).items():
            source.leave(f"In conversations, {what} ({card_wording.count(count, 'time')})", _CAUSES[what])
    for card, chains in worked.values():
        card.conversation = _conversation(sorted(chains, key=lambda chain: chain[0].started or 0))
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
            text, media = transcript.content(row["content"])
            session.messages.append(row["rowid"])
            session.last_at = moment(row["timestamp"]) or session.last_at
            if row["role"] == "user" and not session.opening:
                session.opening = " ".join(text[:1000].split())[:200]
            lost["image or other medium"] += media
            lost["model's reasoning"] += bool(row["reasoning"] or row["reasoning_content"])
            lost["end of a long message"] += len(cut(text)) < len(text)
    return sessions


def _chains(sessions: dict[str, _Session]) -> list[_Chain]:
    chains: list[_Chain] = []
    ends: dict[str, _Chain] = {}
    for name, session in sorted(sessions.items(), key=lambda pair: pair[1].started or 0):
        parent = string(session.row["parent_session_id"])
        if parent in ends and sessions[parent].row["end_reason"] == "compression" and not _offshoot(session):
            chain = ends.pop(parent)
        else:
            chains.append(chain := [])
        chain.append(session)
        ends[name] = chain
    return chains


def _offshoot(session: _Session) -> str | None:
    marks = mapping(unpacked(session.row["model_config"]))
    return "Branch" if marks.get("_branched_from") else "Subagent" if marks.get("_delegate_from") else None


def _card_of(chain: _Chain, tasks: Tasks) -> Entry | None:
    for session in chain:
        if card := tasks.by_session.get(string(session.row["id"])):
            return card
    found = _WORKER.fullmatch(chain[0].opening)
    return tasks.by_id.get(found[1]) if found else None


def _chat(source: Source, chain: _Chain, sessions: dict[str, _Session]) -> Entry:
    first, body = chain[0], ""
    if parent := sessions.get(string(first.row["parent_session_id"])):
        kind = _offshoot(first) or ("Branch" if parent.row["end_reason"] == "branched" else "Subagent")
        body = f"{kind} of the conversation “{_title([parent])[:200]}”."
    return Entry(
        f"hermes:session:{string(source.name)}:{string(first.row['id'])}",
        source.line(_title(chain), "title"),
        body,
        Status.ARCHIVED if chain[-1].row["archived"] else Status.DONE,
        created_at=first.started,
        moved_at=chain[-1].last_at or first.started,
        settings={"profile": source.profile} if source.profile else {},
        conversation=_conversation([chain]),
        is_chat=True,
    )


def _title(chain: _Chain) -> str:
    titles = [
        *(string(session.row["title"]).strip() for session in chain),
        *(_short(session.opening) for session in chain),
    ]
    return next(filter(None, titles), "Untitled conversation")


def _short(opening: str) -> str:
    return opening if len(opening) <= 80 else f"{opening[:80].rpartition(' ')[0] or opening[:80]}…"


def _conversation(chains: list[_Chain]) -> Conversation:
    rows = [session.row for chain in chains for session in chain]

    def total(name: str) -> int:
        return sum(max(0, int(number(row[name]))) for row in rows)

    read, written = total("cache_read_tokens"), total("cache_write_tokens")
    cost = sum(number(row["actual_cost_usd"]) or number(row["estimated_cost_usd"]) for row in rows)
    sent = total("input_tokens") + read + written  # Hermes Agent counts the three apart.
    usage = Usage(sent, read, total("output_tokens"), total("api_call_count"), cost or None, written)
    return Conversation(string(rows[-1]["model"]), partial(_messages, chains), usage, _WORKER)


def _messages(chains: list[_Chain]) -> Iterator[Message]:
    refs: set[str] = set()
    for chain in chains:
        rows = [part.file.row("messages", transcript.COLUMNS, rowid) for part in chain for rowid in part.messages]
        yield from transcript.messages(rows, chain[0].started or 0, refs)
