"""What is stored of a card's files of secrets: how it sees each, and whether a person has given it the real values."""

from typing import Literal

from board import cards
from board.cards import CardSummary, run_state
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.translatable import Text

# "real" was granted. A file is "exposed" where nothing can hide it from commands: git has it, or there is no sandbox.
Shown = Literal["placeholders", "real", "exposed"]


def of(store: Store, card: CardSummary) -> dict[str, Shown]:
    """By path."""
    return dict(run_state.get(store, card.root, "secret_files") or {})


def record(store: Store, card: CardSummary, shown: dict[str, Shown]) -> None:
    run_state.put(store, card.root, "secret_files", shown)
    events.append(store, card.root, Actor.AGENT, events.SandboxChanged())


def are_granted(store: Store, card: CardSummary) -> bool:
    """What was granted to a recurring card holds for its runs."""
    owners = (card.root, cards.summary(store, card.root).run_of if card.parent else card.run_of)
    return any(run_state.get(store, owner, "real_secrets") for owner in owners if owner)


def grant(store: Store, actor: Actor, card: CardSummary, is_granted: bool) -> None:
    run_state.put(store, card.root, "real_secrets", is_granted)
    if not is_granted:  # Its next call works out how it sees each.
        record(store, card, {path: "placeholders" if how == "real" else how for path, how in of(store, card).items()})
    given, taken = Text("Commands get the real values of secrets"), Text("Commands get placeholders for secrets")
    events.note(store, card.root, given if is_granted else taken, actor)
    events.append(store, card.root, actor, events.SandboxChanged())
