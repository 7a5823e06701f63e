"""Quick add: a title, Enter, and the field is ready for the next."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from agent.actions.cards import Actions
from board.cards import CardSummary, boards
from hermes_desktop.window.board.card_list import GUTTER
from hermes_desktop.window.card.file_completer import FileCompleter
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.drafts import Draft
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr


def parse(typed: str) -> tuple[str, list[str]]:
    """A title, and the labels that were typed in it as words such as #bug."""
    words = typed.split()
    labels = [label for word in words if (label := _label(word))]
    title = " ".join(word for word in words if not _label(word))
    return (title, list(dict.fromkeys(labels))) if labels and title else (typed, [])


def add_typed(typed: str, board: str, enter: QKeyEvent, actions: Actions) -> CardSummary:
    """Ctrl+Enter starts the card too."""
    (title, labels), ready = parse(typed), bool(enter.modifiers() & Qt.KeyboardModifier.ControlModifier)
    return actions.add(title, labels=labels, board=board, ready=ready)


def _label(word: str) -> str | None:
    """It starts with a letter, so that #12 and #12's stay a card's number."""
    name = word[1:].rstrip(",.;:!?")
    letters = "".join(letter for letter in name if not unicodedata.category(letter).startswith("M"))
    return name if word[0] in "#＃" and re.fullmatch(r"[^\W\d_][\w./:+-]*", letters) else None


class QuickAdd(QWidget):
    added = Signal(int)

    def __init__(self, controller: BoardController, board: Callable[[], str]) -> None:
        super().__init__()
        self._controller, self._board = controller, board
        self.opener = common.button(f"+ {tr('Add a card')}", self.begin, "quiet")
        self.field = common.field(tr("What needs doing?"), tr("New card's title"))
        self.field.installEventFilter(self)
        self.files = FileCompleter(controller, self.field, self._folder)
        self._help = common.paragraph(tr("Enter adds it. Ctrl+Enter starts it too. #word is a label."), "small")
        self.setLayout(common.stack(self.opener, self.field, self._help, gap=4, margins=(0, 0, GUTTER, 0)))
        self._draft = Draft(controller, self, self.field.text)
        self.field.setText(self._draft.open("quick") or "")
        self.field.textChanged.connect(self._draft.touch)
        self._show_field(bool(self.field.text()))

    def begin(self) -> None:
        self._show_field(True)
        self.field.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and not self.field.text():
            self._show_field(False)
        if event.type() == QEvent.Type.ShortcutOverride and cast(QKeyEvent, event).key() in common.ENTER:
            event.accept()  # Or the window's shortcut for accepting a card would take Ctrl+Enter.
            return True
        if (key := common.pressed_key(event)) == Qt.Key.Key_Escape:
            self.field.clearFocus()
            self._show_field(False)
        elif key in common.ENTER and isinstance(event, QKeyEvent):
            self._controller.run(partial(add_typed, self.field.text(), self._board(), event), self._added)
        return key in (Qt.Key.Key_Escape, *common.ENTER)

    def _folder(self) -> str | None:
        store = self._controller.store
        return boards.settings(store, boards.named(store, self._board()).id).folder

    def _added(self, card: CardSummary) -> None:
        self.field.clear()
        self._draft.store()
        self.added.emit(card.id)

    def _show_field(self, shown: bool) -> None:
        self.opener.setVisible(not shown)
        self.field.setVisible(shown)
        self._help.setVisible(shown)
