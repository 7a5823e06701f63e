"""How the window was left: its size, its page, the open card, the folded columns and the filter."""

import json
from contextlib import suppress
from dataclasses import asdict

from PySide6.QtCore import QByteArray

from board import cards
from board.cards import boards
from board.cards.filters import Filter
from board.db import key_values
from board.errors import Problem
from board.statuses import Status
from hermes_desktop.window.main_window import MainWindow
from hermes_desktop.window.pages import PAGES

_MARK = "window.arrangement"


def remember(window: MainWindow) -> None:
    columns = window.columns
    now = {
        "geometry": bytes(window.saveGeometry().toHex().data()).decode(),
        "board": columns.board.id,
        "folded": [status for status, column in columns.by_status.items() if column.is_folded],
        "filter": asdict(columns.only),
        "page": window.page,
        "card": columns.selection.opened,
    }
    with suppress(Problem):
        if key_values.get(window.controller.store, _MARK) != (written := json.dumps(now)):
            key_values.put(window.controller.store, _MARK, written, durable=False)


def restore(window: MainWindow) -> None:
    store = window.controller.store
    with suppress(Problem, ValueError, KeyError, TypeError):  # What no longer fits is left as on a first start.
        then = json.loads(key_values.get(store, _MARK) or "")
        window.restoreGeometry(QByteArray.fromHex(then["geometry"].encode()))
        for status in then["folded"]:
            window.columns.by_status[Status(status)].fold(True)
        if then["board"] != window.columns.board.id:
            window.show_board({each.id: each for each in boards.every(store)}[then["board"]])
        window.board.show_filter(Filter(**then["filter"]))
        window.show_page(then["page"] if then["page"] in PAGES else None)
        window.open_card(then["card"] and cards.get(store, then["card"]).id)
