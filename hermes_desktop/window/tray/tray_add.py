"""Quick add from the tray: a small window of its own, which needs no other."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit

from board.errors import Problem
from hermes_desktop.window.board.quick_add import parse
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.drafts import Draft
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import later, sentence, tr

HELP = later("Enter adds it. Ctrl+Enter starts it too. #word is a label. Esc closes.")


class TrayAdd(QDialog):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller, self._board = controller, ""
        self._heading = common.Line(role="strong")
        self.field = QLineEdit(placeholderText=tr("What needs doing?"))
        self.field.setAccessibleName(tr("New card's title"))
        self.field.textEdited.connect(lambda: self._say(tr(HELP)))
        self.note = common.label(wrap=True)
        self.setLayout(common.stack(self._heading, self.field, self.note, margins=(16, 14, 16, 14)))
        self.setWindowTitle(tr("Add a card"))
        self.setMinimumWidth(440)
        self._draft = Draft(controller, self, self.field.text)
        self.field.setText(self._draft.open("tray") or "")
        self.field.textChanged.connect(self._draft.touch)

    def begin(self, board: str) -> None:
        self._board = board
        self._heading.setText(tr("Add a card to {board}", board=board))
        self._say(tr(HELP))
        self.show()
        self.raise_()
        self.activateWindow()
        self.field.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._add(ready=bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
        else:
            super().keyPressEvent(event)

    def _add(self, ready: bool) -> None:
        title, labels = parse(self.field.text())
        try:
            card = self._controller.actions.add(title, labels=labels, board=self._board, ready=ready)
        except Problem as problem:
            self._say(sentence(str(problem)), "bad")
        else:
            self.field.clear()
            self._draft.store()
            self._say(tr("Added #{id} to {column}.", id=card.id, column=sentence(card.status.column)))

    def _say(self, said: str, role: str = "small") -> None:
        common.styled(self.note, role=role).setText(said)
