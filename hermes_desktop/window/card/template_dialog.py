"""Naming the template that a card is saved as."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from board import limits
from board.cards import CardSummary, boards, templates
from board.errors import Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import sentence, tr


class TemplateDialog(QDialog):
    def __init__(self, controller: BoardController, card: CardSummary, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._card_id = controller, card.id
        self._taken = {boards.folded(name) for name in templates.every(controller.store)}
        self.name, self.note = QLineEdit(card.title[: limits.NAME_CHARACTERS]), common.label(wrap=True)
        self.name.selectAll()
        self.name.textChanged.connect(self._explain)
        saver = common.button(tr("Save"), self._save, "primary")
        saver.setDefault(True)
        parts = (
            common.label(tr("Save as template"), "heading"),
            common.titled(tr("Name"), self.name),
            self.note,
            common.row(common.button(tr("Cancel"), self.reject), None, saver),
        )
        self.setLayout(common.stack(*parts, gap=10, margins=(22,) * 4))
        self.setWindowTitle(tr("Save as template"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(420)
        self._explain()

    def _explain(self) -> None:
        if boards.folded(self.name.text()) in self._taken:
            common.styled(self.note, role="warning").setText(tr("This replaces the template of that name."))
        else:
            common.styled(self.note, role="muted").setText(tr("New card offers it under Template."))

    def _save(self) -> None:
        try:
            self._controller.actions.boards.save_template(self.name.text(), self._card_id)
        except Problem as problem:
            common.styled(self.note, role="bad").setText(sentence(str(problem)))
        else:
            self._controller.told.emit(tr("Saved the template “{name}”.", name=self.name.text().strip()), None)
            self.accept()
