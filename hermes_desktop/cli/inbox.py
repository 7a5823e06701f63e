"""The command that lists all that needs the person."""

import time
from argparse import Namespace

from board import cards
from board.cards import inbox
from board.db.store import Store
from hermes_desktop.cli import console, views
from hermes_desktop.wording import inbox_wording


def show(store: Store, arguments: Namespace) -> None:
    with store.snapshot():
        if not arguments.json:
            return console.answer(arguments, None, inbox_wording.as_text(store, time.time()))
        value = [
            views.card_json(cards.get(store, item.card)) | {"group": item.group, "unread": item.is_unread}
            for item in inbox.items(store)
        ]
    return console.answer(arguments, value, "")
