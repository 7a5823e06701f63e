"""Quick add from the tray: a small window of its own, which needs no other."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog

from board.cards import CardSummary
from hermes_desktop.window.board.quick_add import add_typed
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.drafts import Draft
from hermes_desktop.window.placement import bring_to_front
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import later, sentence, tr

HELP = later("Enter adds it. Ctrl+Enter starts it too. #word is a label. Esc closes.")


class TrayAdd(QDialog):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller, self._board = controller, ""
        self._heading, self.note = common.Line(role="strong"), common.Message()
        self.field = common.field(tr("What needs doing?"), tr("New card's title"))
        self.field.textEdited.connect(lambda: self.note.say(tr(HELP), "small"))
        self.setLayout(common.stack(self._heading, self.field, self.note, margins=(16, 14, 16, 14)))
        self.setWindowTitle(tr("Add a card"))
        self.setFixedWidth(480)  # Or a tiling compositor would give it the whole screen.
        self._draft = Draft(controller, self, self.field.text)
        self.field.setText(self._draft.open("tray") or "")
        self.field.textChanged.connect(self._draft.touch)

    def begin(self, board: str) -> None:
        self._board = board
        self._heading.setText(tr("Add a card to {board}", board=board))
        self.note.say(tr(HELP), "small")
        bring_to_front(self)
        self.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in common.ENTER:
            self._controller.run(partial(add_typed, self.field.text(), self._board, event), self._added, self.note.say)
        else:
            super().keyPressEvent(event)

    def _added(self, card: CardSummary) -> None:
        self.field.clear()
        self._draft.store()
        self.note.say(tr("Added #{id} to {column}.", id=card.id, column=sentence(card.status.column)), "small")
