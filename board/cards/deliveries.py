"""What each delivery of a card has done in the person's folder, so that it can be reverted."""

from dataclasses import asdict, dataclass, field
from typing import Any

from board.cards import run_state
from board.db.store import Store
from board.translatable import restored, with_templates


@dataclass(frozen=True)
class Delivered:
    outcome: str  # For a person.
    result: str  # The card's tree; or for a revert, its new base.
    branch: str | None = None  # These three are None unless it made commits. A detached head is "HEAD".
    parent: str | None = None
    commit: str | None = None
    trees: list[str] = field(default_factory=list)  # Else the files that it changed: as they were, and as it left them.
    replaced: str | None = None  # The name of the folder that keeps the former.
    details: dict[str, Any] | None = None  # Of a plain folder: permissions and empty folders.
    steps: list[int] = field(default_factory=list)  # Of its plan, which it brought along.


def of(store: Store, card_id: int) -> list[Delivered]:
    """The latest last."""
    return [Delivered(**restored(stored)) for stored in run_state.get(store, card_id, "deliveries") or []]


def save(store: Store, card_id: int, delivered: list[Delivered]) -> None:
    if delivered:
        run_state.put(store, card_id, "deliveries", with_templates(list(map(asdict, delivered))))
    else:
        run_state.remove(store, card_id, "deliveries")
