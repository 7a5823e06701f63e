"""Who a command acts as, and which of its flags were given."""

import os
from argparse import Namespace
from typing import TYPE_CHECKING, Any

from board.cards import running_commands
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput

if TYPE_CHECKING:
    from agent.actions.cards import Actions

MODEL_FIELDS = ("agent", "model_name", "reasoning_effort")


def actions(store: Store) -> "Actions":
    """The command line acts as the person, unless one of the agent's own commands started it."""
    from agent.actions.cards import Actions  # It is a fifth of the time that `list` would take.

    by_agent = running_commands.is_recorded(store, os.environ.get(running_commands.MARK_VARIABLE, ""))
    return Actions(store, Actor.AGENT if by_agent else Actor.PERSON, origin="cli")


def require_person(store: Store, refusal: str, remedy: str = "ask them to") -> None:
    if actions(store).actor is not Actor.PERSON:
        raise BadInput(refusal, remedy)


def given(arguments: Namespace, *names: str) -> dict[str, Any]:
    """Those of these flags that were given."""
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}
