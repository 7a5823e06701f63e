"""Telling an engine that responds from one that is only alive."""

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from board import cards
from board.cards import AnyCard
from board.db.store import Store
from board.translatable import Text

SILENCE = 15.0  # Seconds.
NOT_RESPONDING = Text("Its engine is not responding")


def send(store: Store, engine_id: str) -> None:
    """Show that the engine is not merely alive but responding. It costs no write to the state file."""
    with suppress(OSError):
        path(store, engine_id).touch()


def is_unresponsive(store: Store, card: cards.CardSummary) -> bool:
    """Whether the card's engine has stopped responding. Only a person takes a card from it, as it may be asleep."""
    try:
        return card.engine is not None and time.time() - path(store, card.engine).stat().st_mtime > SILENCE
    except OSError:
        return True


def explained(store: Store, card: AnyCard) -> AnyCard:
    """The card, with a silent engine as its reason."""
    return replace(card, reason=NOT_RESPONDING) if is_unresponsive(store, card) else card


def path(store: Store, engine_id: str) -> Path:
    return store.home.root / "run" / f"engine-{engine_id}.beat"
