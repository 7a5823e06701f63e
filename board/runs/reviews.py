"""What the person has seen of a card's diff: the files marked as viewed, and the diff as it was last sent back."""

from board.cards import CardSummary, run_state
from board.db.store import Store
from board.runs.edits import Entry, Span


def viewed(store: Store, card_id: int) -> dict[str, str]:
    """For each path, the `version` that was viewed."""
    return dict(run_state.get(store, card_id, "viewed") or {})


def version(span: Span) -> str:
    return f"{span.after.mode:o} {span.after.content}" if span.after else "deleted"


def mark_viewed(store: Store, card_id: int, path: str, span: Span, is_viewed: bool) -> None:
    others = {other: seen for other, seen in viewed(store, card_id).items() if other != path}
    run_state.put(store, card_id, "viewed", others | {path: version(span)} if is_viewed else others)


def note_submitted(store: Store, card: CardSummary, spans: dict[str, Span]) -> None:
    """The diff that is now in Review."""
    run_state.put(store, card.id, "submitted_diff", _stored(card, spans))


def is_submitted(store: Store, card: CardSummary, spans: dict[str, Span]) -> bool:
    return bool(run_state.get(store, card.id, "submitted_diff") == _stored(card, spans))


def note_sent_back(store: Store, card: CardSummary) -> None:
    """What has been accepted is no longer under review."""
    if card.accepted:
        run_state.remove(store, card.id, "submitted_diff")
        run_state.remove(store, card.id, "reviewed_diff")
    elif submitted := run_state.get(store, card.id, "submitted_diff"):
        run_state.put(store, card.id, "reviewed_diff", submitted)


def since_last(store: Store, card: CardSummary, spans: dict[str, Span]) -> dict[str, Span] | None:
    """From the diff that was last sent back to this one. None if there is no such review to compare with."""
    stored = run_state.get(store, card.id, "reviewed_diff")
    if not stored or stored["workspace"] != card.workspace or card.accepted:
        return None
    reviewed = {path: [Entry(*side) if side else None for side in sides] for path, sides in stored["sides"].items()}
    found = {}
    for path in sorted(reviewed.keys() | spans.keys()):
        then = reviewed[path][1] if path in reviewed else spans[path].before
        now = spans[path].after if path in spans else reviewed[path][0]
        if then != now:
            found[path] = Span(then, now, True)
    return found


def _stored(card: CardSummary, spans: dict[str, Span]) -> dict[str, object]:
    sides = {path: [side and list(side) for side in (span.before, span.after)] for path, span in spans.items()}
    return {"workspace": card.workspace, "sides": sides}
