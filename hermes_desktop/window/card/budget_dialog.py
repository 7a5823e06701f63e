"""Raising the budget that stopped a card, to an amount of the person's."""

from PySide6.QtWidgets import QLineEdit, QWidget

from agent.actions.cards import Actions
from board.cards import CardSummary
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import sentence, tr


class BudgetDialog(dialogs.Dialog):
    def __init__(self, controller: BoardController, card: CardSummary, parent: QWidget) -> None:
        assert card.wait and card.wait.raise_to
        super().__init__(parent, tr("Raise the budget"))
        self._controller, self._card = controller, card
        offered, in_tokens = card.wait.raise_to, card.wait.in_tokens
        self.amount, self.note = QLineEdit(f"{offered:,.0f}" if in_tokens else f"{offered:.2f}"), common.Message()
        self.amount.selectAll()
        if card.wait.kind == "daily":
            title = tr("Total tokens for today") if in_tokens else tr("Total dollars for today")
        else:
            title = tr("Total tokens for this card") if in_tokens else tr("Total dollars for this card")
        self.saver = common.button(tr("Raise and continue"), self._save, "primary")
        self.saver.setDefault(True)
        buttons = common.row(common.button(tr("Cancel"), self.reject), None, self.saver)
        why = common.paragraph(sentence(card.reason or ""), "muted")
        self.lay_out(self.heading, why, common.titled(title, self.amount), self.note, buttons, gap=10)
        self.setMinimumWidth(420)

    def _save(self) -> None:
        def raise_it(actions: Actions) -> None:
            with actions.still_waiting(self._card):
                actions.raise_budget(self._card.id, self.amount.text())

        if self._controller.run(raise_it, failure=self.note.say):
            self.accept()
