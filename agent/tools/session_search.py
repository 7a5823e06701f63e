"""The `session_search` toolset: finding and reading earlier work, on any board. Proposed lessons stay out of it."""

import asyncio

from agent.tools.context import Context
from agent.tools.registry import describe, tool
from board import cards
from board.cards import alternatives, transcripts
from board.db.store import Store
from board.errors import ToolError
from board.search import fulltext, passages
from board.search.passages import Passage

HITS = 12
INDEXING_SECONDS = 5  # For the index to catch up.
MOST_BYTES = 12_000
BEFORE = 2  # Passages shown before the message that was asked for.
_NOTE_BYTES = 80

describe("session_search", about="Searches and reads other cards' conversations.")


@tool("session_search", doing="Searching earlier work {query}", did="Searched earlier work {query}", reads=True)
async def session_search(context: Context, query: str = "", card_id: int = 0, message_id: int = 0) -> str:
    """Search past cards and conversations for all words of query. Or read card_id, from message_id on."""
    if not (card_id or query.strip()):
        raise ToolError("Give a query to search for, or a card_id to read.")
    asker, room = context.journal.card_id, min(context.room, MOST_BYTES) - _NOTE_BYTES

    def search(store: Store) -> str:
        return _read(store, asker, card_id, message_id, room) if card_id else _find(store, asker, query, room)

    return await asyncio.to_thread(context.store.run_and_close, search)


def _find(store: Store, asker: int, query: str, room: int) -> str:
    is_partial = fulltext.catch_up(store, INDEXING_SECONDS)
    entries: list[str] = []
    hidden = alternatives.hidden_from(store, asker)
    hits = fulltext.find(store, query, HITS, lessons=False, asker=asker, index_seconds=0)
    for hit in (hit for hit in hits if hit.card not in hidden):
        place = f"card_id={hit.card}" + (f" message_id={hit.message}" if hit.message else "")
        snippet = "" if hit.snippet == hit.title[:80] else f"\n  {hit.snippet}"
        entry = f"{place} [{hit.status}] {hit.title[:80]}{snippet}"
        if entries and len(entry.encode()) >= room:
            break
        entries.append(_cut(entry, room))
        room -= len(entry.encode()) + 1
    found = "\n".join(entries) or "Nothing has all of those words. Try fewer."
    return f"{found}\n(The newest work is not indexed yet.)" if is_partial else found


def _read(store: Store, asker: int, card_id: int, message_id: int, room: int) -> str:
    card = cards.get(store, card_id)
    if fulltext.is_lesson(store, card_id):
        raise ToolError(f"Card {card_id} is a proposal, which only the person can read.")
    if card_id in alternatives.hidden_from(store, asker):
        raise ToolError(f"Card {card_id} is a separate attempt at your task; do yours without it.")
    lines = [_cut(f"#{card.id} [{card.status}] {card.title}", room // 8)]
    if not message_id and card_id != asker:
        lines += [_cut(text, room // 4) for text in (card.body, card.result and f"Result: {card.result}") if text]
    room -= sum(len(line.encode()) + 1 for line in lines)
    stretch = _stretch(store, card_id, message_id, is_own=card_id == asker)
    share = room // (BEFORE + 1 + max(sum(passage.message == message_id for passage in stretch), 1))
    for passage in stretch:
        if excerpt := passages.read(store, passage):
            line = _cut(f"[{passage.message or 0}] {excerpt.by}: {excerpt.text}", share)
            room -= len(line.encode()) + 1
            if room < 0:
                lines.append(f"(It goes on: message_id={max(passage.message or 0, message_id + 1)})")
                break
            lines.append(line)
    return "\n".join(lines)


def _stretch(store: Store, card_id: int, message_id: int, is_own: bool) -> list[Passage]:
    every = passages.of_card(store, card_id)
    if is_own and (session := transcripts.session(store, card_id)):
        every = [passage for passage in every if (passage.message or session.first) < session.first]
    start = next((at for at, passage in enumerate(every) if (passage.message or 0) >= message_id), len(every))
    return every[max(start - BEFORE, 0) :]


def _cut(text: str, room: int) -> str:
    """Its head and tail, in that many bytes."""
    data, third = text.encode(), max(room - 8, 3) // 3
    if len(data) <= room:
        return text
    return f"{data[: 2 * third].decode(errors='ignore')} […] {data[-third:].decode(errors='ignore')}"
