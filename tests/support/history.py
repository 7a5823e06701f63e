"""A known past: real moves and charges, dated afterwards."""

from datetime import date, datetime, time, timedelta

from board import cards
from board.cards import boards, workflow
from board.cards.messages import Usage
from board.cards.run_settings import ModelChoice
from board.db.events import Actor
from board.runs import spending
from board.statuses import Status

WORKED = (("ready", 60), ("running", 10), ("review", 100))
_AGENTS = (Status.RUNNING, Status.BLOCKED, Status.REVIEW)


def noon(days_ago):
    return datetime.combine(date.today() - timedelta(days_ago), time(12)).timestamp()


def lived(store, days_ago, *moves, board="Home", by=Actor.PERSON):
    """A card made at noon. Each move is a status, and the seconds since the move before."""
    with store.write(durable=False):
        card, at = cards.create(store, by, "A card", board=boards.ensure(store, board, by).id), noon(days_ago)
        store.update("cards", card, created_at=at)
        for status, seconds in moves:
            at += seconds
            workflow.move(store, cards.summary(store, card), Status(status), Actor.AGENT if status in _AGENTS else by)
            store.execute("UPDATE events SET at = ? WHERE id = (SELECT max(id) FROM events)", at)
        store.update("cards", card, moved_at=at)
    return card


def spent(store, card, days_ago, model, tokens, cached, cost, job=None):
    """A request that read so many tokens, and wrote a tenth as many."""
    with store.write(durable=False):
        usage = Usage(tokens, cached, tokens // 10, cost=cost)
        spending.charge(store, card, ModelChoice(model), usage, job)
        store.execute("UPDATE spending SET at = ? WHERE id = (SELECT max(id) FROM spending)", noon(days_ago))


def a_week(store):
    first = lived(store, 2, *WORKED, ("done", 600), ("archived", 86_400), ("done", 10))
    lived(store, 2, *WORKED, ("ready", 300), ("running", 20), ("review", 200), ("done", 900))
    lived(store, 1, *WORKED, ("archived", 5))
    lived(store, 1, *WORKED, ("done", 5), ("backlog", 5))
    lived(store, 0, ("done", 7200))
    ruled = lived(store, 0, *WORKED, ("done", 0), board="Work", by=Actor.RULE)
    old = lived(store, 20, *WORKED, ("done", 5), ("archived", 19 * 86_400))
    spent(store, first, 2, "large", 10_000, 0, 0.5)
    spent(store, first, 2, "large", 10_000, 8_000, 0.25)
    spent(store, first, 1, "small", 4_000, 4_000, 0.05, "reflect")
    spent(store, ruled, 0, "small", 6_000, 3_000, 0.2)
    spent(store, old, 20, "mystery", 50_000, 0, None)
