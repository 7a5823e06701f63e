"""Naming the template that a card is saved as."""

from PySide6.QtWidgets import QLineEdit, QWidget

from board import limits
from board.cards import CardSummary, boards, templates
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import tr


class TemplateDialog(dialogs.Dialog):
    def __init__(self, controller: BoardController, card: CardSummary, parent: QWidget) -> None:
        super().__init__(parent, tr("Save as template"))
        self._controller, self._card_id = controller, card.id
        self._taken = {boards.folded(name) for name in templates.every(controller.store)}
        self.name, self.note = QLineEdit(card.title[: limits.NAME_CHARACTERS]), common.Message()
        self.name.selectAll()
        self.name.textChanged.connect(self._explain)
        saver = common.button(tr("Save"), self._save, "primary")
        saver.setDefault(True)
        buttons = common.row(common.button(tr("Cancel"), self.reject), None, saver)
        self.lay_out(self.heading, common.titled(tr("Name"), self.name), self.note, buttons, gap=10)
        self.setMinimumWidth(420)
        self._explain()

    def _explain(self) -> None:
        if boards.folded(self.name.text()) in self._taken:
            self.note.say(tr("This replaces the template of that name."), "warning")
        else:
            self.note.say(tr("New card offers it under Template."), "muted")

    def _save(self) -> None:
        name, controller = self.name.text(), self._controller
        if controller.run(lambda actions: actions.boards.save_template(name, self._card_id), failure=self.note.say):
            controller.toast(tr("Saved the template “{name}”.", name=name.strip()))
            self.accept()
