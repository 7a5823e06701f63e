"""Named sets of fields from which cards are made."""

import json
from typing import Any

from board import limits, remedies
from board.cards import boards
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.translatable import Text


def every(store: Store) -> dict[str, dict[str, Any]]:
    return {name: json.loads(text) for name, text in store.rows("SELECT name, fields FROM templates ORDER BY folded")}


def get(store: Store, name: str) -> dict[str, Any]:
    """As `Actions.add` takes them."""
    if (stored := store.value("SELECT fields FROM templates WHERE folded = ?", boards.folded(name))) is None:
        raise BadInput("There is no template “{name}”", remedies.SEE_TEMPLATES, name=name)
    return dict(json.loads(stored))


def put(store: Store, actor: Actor, name: str, fields: dict[str, Any]) -> None:
    name = limits.line(name, Text("template's name"), limits.NAME_CHARACTERS)
    store.insert("templates", True, name=name, folded=boards.folded(name), fields=fields)
    events.append(store, None, actor, events.BoardChanged())


def remove(store: Store, actor: Actor, name: str) -> None:
    get(store, name)
    store.execute("DELETE FROM templates WHERE folded = ?", boards.folded(name))
    events.append(store, None, actor, events.BoardChanged())
