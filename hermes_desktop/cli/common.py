"""What several commands share."""

import os
from argparse import Namespace
from typing import TYPE_CHECKING, Any

from board.cards import running_commands
from board.db.events import Actor
from board.db.store import Store

if TYPE_CHECKING:
    from agent.actions.cards import Actions

MODEL_FIELDS = ("model_name", "reasoning_effort")


def actions(store: Store) -> "Actions":
    """The command line acts as the person, unless one of the agent's own commands started it."""
    from agent.actions.cards import Actions  # It is a fifth of the time that `list` would take.

    by_agent = running_commands.is_recorded(store, os.environ.get(running_commands.MARK_VARIABLE, ""))
    return Actions(store, Actor.AGENT if by_agent else Actor.PERSON, origin="cli")


def model_fields(arguments: Namespace) -> dict[str, Any]:
    """Those that were given, as `Actions.edit` takes them."""
    return {name: value for name in MODEL_FIELDS if (value := getattr(arguments, name)) is not None}
