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

_KEY = "window.arrangement"


def remember(window: MainWindow) -> None:
    columns, store = window.columns, window.controller.store
    now = {
        "geometry": bytes(window.saveGeometry().toHex().data()).decode(),
        "board": columns.board.id,
        "folded": [status for status, column in columns.by_status.items() if column.is_folded],
        "filter": asdict(columns.only),
        "page": window.page,
        "panel": window.panel_width,
        "card": columns.selection.opened,
    }
    with suppress(Problem):
        if key_values.get(store, _KEY) != (written := json.dumps(now)):
            key_values.put(store, _KEY, written, durable=False)


def restore(window: MainWindow) -> None:
    store = window.controller.store
    with suppress(Problem, ValueError, KeyError, TypeError):  # What no longer fits is left as on a first start.
        saved = json.loads(key_values.get(store, _KEY) or "")
        window.restoreGeometry(QByteArray.fromHex(saved["geometry"].encode()))
        window.panel_width = int(saved.get("panel", window.panel_width))
        for status in saved["folded"]:
            window.columns.by_status[Status(status)].fold(True)
        if saved["board"] != window.columns.board.id:
            window.show_board({board.id: board for board in boards.every(store)}[saved["board"]])
        window.board.show_filter(Filter(**saved["filter"]))
        window.show_page(saved["page"] if saved["page"] in PAGES else None)
        window.open_card(saved["card"] and cards.get(store, saved["card"]).id)
