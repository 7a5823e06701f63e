"""Search over all cards and conversations."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from board.cards import transcripts
from board.db.errors import IndexDamaged
from board.db.store import Store
from board.search import passages, search_index, tokenizer
from board.search.passages import Passage
from board.search.search_index import catch_up as catch_up
from board.search.search_index import is_behind as is_behind
from board.search.snippets import QueryWords, Span
from board.statuses import Status

HITS_A_CARD = 3
# Only the newest matches are ranked, each by its start. FTS5's own ranking would read every match of every word.
RANKED_PASSAGES = 1_000
RANKED_CARDS = 500  # By their titles, and as many again by all their text.
RANKED_CHARACTERS = 1_000

_Place = tuple[int, int | None, int | None, int | None]  # A passage's fields; for the card itself, only the first.

_LESSON = "cards.kind IN ('skill', 'memory')"
_CARDS = f"""
SELECT card_id, cards.title, substr(body, 1, {RANKED_CHARACTERS}), substr(result, 1, {RANKED_CHARACTERS})
FROM search_card_words AS found
    CROSS JOIN search_cards ON search_cards.id = found.rowid
    CROSS JOIN cards ON cards.id = card_id
    CROSS JOIN card_texts ON card_texts.id = card_id
WHERE search_card_words MATCH ?1 AND (?2 OR NOT {_LESSON}) AND card_id != ?3
ORDER BY found.rowid DESC LIMIT {RANKED_CARDS}
"""
_PASSAGES = f"""
SELECT card_id, message_id, call_id, comment_event, CASE
    WHEN call_id THEN (SELECT substr(substr(arguments, 1, 400) || result, 1, {RANKED_CHARACTERS})
        FROM calls WHERE id = call_id)
    WHEN comment_event THEN (SELECT substr(json_extract(data, '$.text'), 1, {RANKED_CHARACTERS})
        FROM events WHERE id = comment_event)
    ELSE (SELECT substr(text, 1, {RANKED_CHARACTERS}) FROM messages WHERE id = message_id)
END
FROM search_passage_words AS found CROSS JOIN search_passages ON search_passages.id = found.rowid
WHERE search_passage_words MATCH ?1 AND (card_id != ?3 OR message_id < ?4)
    AND (?2 OR NOT (SELECT {_LESSON} FROM cards WHERE id = card_id))
ORDER BY found.rowid DESC LIMIT {RANKED_PASSAGES}
"""


@dataclass(frozen=True)
class Hit:
    card: int
    title: str
    status: Status
    snippet: str
    matches: list[Span]  # The start and end of each, in the snippet.
    where: str  # "card", "comment", "message" or "call".
    message: int | None = None  # For a call, the message that made it; for a comment, the one that it follows.
    call: int | None = None


def find(
    store: Store,
    query: str,
    limit: int = 20,
    *,
    lessons: bool = True,
    asker: int = 0,
    unfinished: bool = False,
    index_seconds: float = math.inf,
) -> list[Hit]:
    """What has all the words of the query, best first, after indexing what is new for up to `index_seconds` seconds.

    Anything that a model will read must leave out `lessons`, the proposed skills and memories. Of the card `asker`,
    only summarized steps are found. If an `unfinished` query finds nothing, its last word is taken as a beginning.
    """
    try:
        catch_up(store, index_seconds)
        return _find(store, query, limit, lessons, asker, unfinished)
    except IndexDamaged:
        search_index.reset(store)
        catch_up(store, index_seconds)
        return _find(store, query, limit, lessons, asker, unfinished)


def _find(store: Store, query: str, limit: int, lessons: bool, asker: int, unfinished: bool) -> list[Hit]:
    with store.snapshot():
        for is_beginning in (False, True) if unfinished else (False,):
            if match := tokenizer.all_of(query, is_beginning):
                sought = QueryWords(query, is_beginning)
                if ranked := _ranked(store, match, sought, lessons, asker):
                    return list(islice(_hits(store, ranked, sought), min(limit, len(ranked))))
    return []


def is_lesson(store: Store, card_id: int) -> bool:
    return bool(store.value(f"SELECT {_LESSON} FROM cards WHERE id = ?", card_id))


def _ranked(store: Store, match: str, sought: QueryWords, lessons: bool, asker: int) -> list[_Place]:
    """Cards that match by title come first. Among equals, the newest."""
    scores: dict[_Place, float] = {}
    for card, title, _, _ in store.rows(_CARDS, f"title: ({match})", lessons, asker):
        scores[card, None, None, None] = 10 + sought.fit(title)
    for card, title, body, result in store.rows(_CARDS, match, lessons, asker):
        scores.setdefault((card, None, None, None), 1.5 * (0.1 + sought.fit(f"{title}\n{body}\n{result or ''}")))
    session = transcripts.session(store, asker)
    for card, message, call, comment, text in store.rows(_PASSAGES, match, lessons, asker, session and session.first):
        scores[card, message, call, comment] = (0.5 if call else 1.2 if comment else 1) * (0.1 + sought.fit(text))
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _hits(store: Store, ranked: list[_Place], sought: QueryWords) -> Iterator[Hit]:
    tried: Counter[int] = Counter()
    shown: dict[int, list[str]] = {}
    for place in ranked:
        card, earlier = place[0], shown.setdefault(place[0], [])
        if len(earlier) == HITS_A_CARD or tried[card] == 2 * HITS_A_CARD:
            continue
        tried[card] += 1
        hit = _hit(store, Passage(*place), sought)
        # A card's result is also its last message.
        if hit and not any(hit.snippet.strip("…") in snippet for snippet in earlier):
            earlier.append(hit.snippet)
            yield hit


def _hit(store: Store, passage: Passage, sought: QueryWords) -> Hit | None:
    [(title, status)] = store.rows("SELECT title, status FROM cards WHERE id = ?", passage.card)
    if not (passage.message or passage.comment):
        where, (snippet, matches) = "card", sought.snippet(search_index.card_text(store, passage.card)[1])
        if not matches:
            snippet, matches = sought.snippet(title)
    elif content := passages.read(store, passage):
        where = "call" if passage.call else "comment" if passage.comment else "message"
        snippet, matches = sought.snippet(content.text)
    else:
        return None
    return Hit(passage.card, title, Status(status), snippet, matches, where, passage.message, passage.call)
