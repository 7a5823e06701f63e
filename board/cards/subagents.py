"""Subagents: cards that another card made for a part of its work, and how each one's end is put to its parent."""

from board import cards
from board.cards import Card, CardSummary, Outcome, Wait
from board.cards.run_settings import RunSettings
from board.db.events import Actor
from board.db.store import Store
from board.statuses import Status

# A person can let these go on as if nothing had happened.
_STILL_OPEN = ("question", "approval", "account", "daily", "isolation", "no_undo")
MOST_NAMED = 30
_ENDINGS = {
    "result": "finished",
    "failed": "failed",
    "timeout": "timed out",
    "stopped": "was stopped by the person",
    "closed": "was closed by the person",
}


def create(store: Store, parent: CardSummary, call: int, title: str, body: str, settings: RunSettings) -> int:
    """Make a subagent in its parent's workspace. It starts in Backlog."""
    child = cards.create(
        store, Actor.AGENT, title, board=parent.board_id, body=body, folder=parent.workspace, settings=settings
    )
    store.update("cards", child, parent=parent.id, root=parent.root, call_id=call)
    return child


def ancestry(store: Store, card_id: int) -> list[int]:
    """The card, its parent, and so on up."""
    parent = store.value("SELECT parent FROM cards WHERE id = ?", card_id)
    return [card_id] if parent is None else [card_id, *ancestry(store, parent)]


def size(store: Store, root: int) -> int:
    """How many subagents a card has, at every depth."""
    return int(store.value("SELECT count(*) FROM cards WHERE root = ?", root))


def awaits_subagents(card: CardSummary) -> bool:
    return card.status is Status.RUNNING and card.engine is None


def outcome(child: CardSummary, target: Status, actor: Actor, wait: Wait | None) -> Outcome | None:
    """What a move makes of a subagent; None while it may still go on."""
    if target is Status.DONE:
        return "result" if actor is Actor.RULE else "closed"
    if target in (Status.BACKLOG, Status.ARCHIVED):
        return child.outcome or "stopped"
    if wait is None or wait.kind in _STILL_OPEN:
        return None
    return "timeout" if wait.kind == "timeout" else "failed"


def was_reported(store: Store, child: int) -> bool:
    """Whether the call that made it already has its result."""
    sql = "SELECT state = 'finished' FROM calls JOIN cards ON calls.id = call_id WHERE cards.id = ?"
    return bool(store.value(sql, child))


def report(store: Store, child: Card) -> str:
    assert child.outcome is not None
    heading = f"Subagent #{child.id} ({child.title[:80]}) {_ENDINGS[child.outcome]}."
    lines = [heading, child.result if child.outcome == "result" else child.reason]
    if child.outcome == "result" and (verdict := child.verdict):
        left = {
            "It names files that do not exist": verdict.missing,
            "These commands still ran, and were stopped": verdict.running,
            "Left open in its plan": verdict.open_items,
        }
        lines += [f"({what}: {', '.join(listed)})" for what, listed in left.items() if listed]
    if changed := store.column("SELECT path FROM files WHERE card_id = ? ORDER BY path", child.id):
        more = f", and {len(changed) - MOST_NAMED} more" if len(changed) > MOST_NAMED else ""
        lines.insert(1, f"(Files that it changed: {', '.join(changed[:MOST_NAMED])}{more})")
    return "\n".join(filter(None, lines))
