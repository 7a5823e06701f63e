"""At the top of a card that has alternatives: which they are, and the way to the comparison."""

from PySide6.QtWidgets import QFrame

from board.cards import CardSummary
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import tr


class AlternativesNotice(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._card_id = 0
        self.text = common.Line()
        compare = common.button(tr("Compare"), lambda: controller.comparison_requested.emit(self._card_id), "link")
        self.setLayout(common.row(self.text, compare, margins=(12, 5, 12, 5), grow=0))
        common.styled(self, role="banner")

    def show_for(self, card: CardSummary) -> None:
        self._card_id = card.id
        self.text.setText(tr("Alternative to {cards}", cards=card_wording.numbers(card.alternatives)))
        self.setVisible(bool(card.alternatives))
