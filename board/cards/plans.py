"""Prerequisites. A plan is a set of cards that they link."""

from board import cards
from board.cards import Card, CardSummary, boards
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.statuses import Status
from board.translatable import Text

_EARLIER = """
WITH RECURSIVE earlier(id) AS (SELECT ? UNION SELECT after_id FROM links JOIN earlier ON card_id = earlier.id)
"""
_LATER = """
WITH RECURSIVE later(id) AS (
    SELECT card_id FROM links WHERE after_id = ? UNION SELECT card_id FROM links JOIN later ON after_id = later.id
)
"""
_PLAN = """
WITH RECURSIVE plan(id) AS (
    SELECT ?
    UNION SELECT after_id FROM links JOIN plan ON card_id = plan.id
    UNION SELECT card_id FROM links JOIN plan ON after_id = plan.id
)
"""


def link(store: Store, actor: Actor, card: CardSummary, after: list[int]) -> None:
    """Make these the card's prerequisites."""
    added, dropped = sorted(set(after) - set(card.after)), set(card.after) - set(after)
    has_later = store.value("SELECT 1 FROM links WHERE after_id = ?", card.id)  # If not, no cycle need be looked for.
    for other in [cards.get(store, other_id) for other_id in added]:
        if {card.kind, other.kind} != {"task"}:
            raise BadInput("A proposal or a recurring card cannot be part of a plan", "link ordinary cards")
        if card.parent or other.parent:
            raise BadInput("A subagent cannot be part of a plan", "link the card that it works for")
        if other.id == card.id or (has_later and card.id in with_earlier(store, other.id)):
            earlier = Text("itself" if other.id == card.id else "#{id}, which comes after it", id=other.id)
            raise BadInput(
                "Card {id} cannot come after {other}", "that cycle would never start", id=card.id, other=earlier
            )
        store.insert("links", card_id=card.id, after_id=other.id)
        store.update("cards", card.id, under_way=False)
    for other_id in dropped:
        store.execute("DELETE FROM links WHERE card_id = ? AND after_id = ?", card.id, other_id)
    if added or dropped:
        events.append(store, card.id, actor, events.Linked(after=sorted(set(after))))


def with_earlier(store: Store, card_id: int) -> list[int]:
    """The card and all that it comes after, however indirectly."""
    return store.column(f"{_EARLIER} SELECT id FROM earlier ORDER BY id", card_id)


def all_later(store: Store, card_id: int) -> list[CardSummary]:
    """All that comes after the card, however indirectly."""
    return [
        cards.summary(store, later) for later in store.column(f"{_LATER} SELECT id FROM later ORDER BY id", card_id)
    ]


def open_later(store: Store, card_id: int) -> list[CardSummary]:
    """A follow-up that an agent added is no part of the plan until a person starts it."""
    found = (later for later in all_later(store, card_id) if later.status not in (Status.DONE, Status.ARCHIVED))
    return [later for later in found if not later.source or later.status is not Status.BACKLOG]


def held_steps(store: Store, card_id: int) -> list[CardSummary]:
    """The earlier steps whose changes wait for a later one."""
    earlier = (cards.summary(store, step) for step in with_earlier(store, card_id) if step != card_id)
    return [step for step in earlier if step.is_held]


def dependants(store: Store, card_id: int) -> list[int]:
    sql = "SELECT card_id FROM links JOIN cards ON cards.id = card_id WHERE after_id = ? AND status != 'archived'"
    return store.column(sql, card_id)


def set_accepting(store: Store, actor: Actor, card_id: int, accepting: bool) -> None:
    if accepting != is_accepting(store, card_id):
        store.execute(f"{_PLAN} UPDATE cards SET accepts_steps = ? WHERE id IN plan", card_id, accepting)
        events.append(store, card_id, actor, events.Edited(was={"plan's acceptance": not accepting}))


def is_accepting(store: Store, card_id: int) -> bool:
    """Whether the card's plan accepts its own passing steps."""
    return bool(store.value(f"{_PLAN} SELECT 1 FROM cards WHERE id IN plan AND accepts_steps", card_id))


def passes_on(store: Store, card: CardSummary) -> bool:
    """Whether the card is a step whose result goes to the next, and not to the person. The end of a plan never is.

    An alternative to a step takes that one's place.
    """
    attempts = [card.id, *card.alternatives]
    later = [step for attempt in attempts for step in open_later(store, attempt) if step.id not in attempts]
    # One that works in place would not see what is only in a copy.
    is_out_of_reach = card.has_copy and any(step.folder and works_in_place(store, step) for step in later)
    return bool(later) and not is_out_of_reach and any(is_accepting(store, attempt) for attempt in attempts)


def has_seen_its_steps(store: Store, card: CardSummary) -> bool:
    """Whether it has worked with the results of all that it comes after."""
    return not store.value("SELECT 1 FROM links WHERE card_id = ? AND NOT given", card.id)


def works_in_place(store: Store, card: CardSummary) -> bool:
    chosen = card.settings.in_place
    return not card.has_copy and (boards.settings(store, card.board_id).in_place if chosen is None else chosen)


def waive(store: Store, card_id: int, waived: bool = True) -> None:
    """Let the card run now, whatever it comes after; or have it wait again."""
    store.update("cards", card_id, under_way=waived)


def not_yet_given(store: Store, card_id: int) -> list[Card]:
    """The finished prerequisites whose results the card's model has not had."""
    sql = "SELECT after_id FROM links JOIN cards ON cards.id = after_id WHERE card_id = ? AND accepted AND NOT given"
    return [cards.get(store, earlier) for earlier in store.column(f"{sql} ORDER BY after_id", card_id)]


def mark_given(store: Store, card_id: int, after_id: int) -> None:
    store.execute("UPDATE links SET given = 1 WHERE card_id = ? AND after_id = ?", card_id, after_id)


def give_again(store: Store, card_id: int) -> None:
    store.execute("UPDATE links SET given = 0 WHERE card_id = ?", card_id)


def reopen(store: Store, card_id: int) -> None:
    """An accepted card is to be done again, so what comes after it waits for the new result."""
    store.execute("UPDATE links SET given = 0 WHERE after_id = ?", card_id)
    later = "SELECT card_id FROM links WHERE after_id = ?"
    store.execute(f"UPDATE cards SET under_way = 0 WHERE status != 'running' AND id IN ({later})", card_id)
