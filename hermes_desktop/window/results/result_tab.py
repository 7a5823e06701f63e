"""The panel's first tab: the card's report, and the files that it made."""

from PySide6.QtWidgets import QFrame

from board.cards import Card
from hermes_desktop.window.card.file_list import FileList
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common


class ResultTab(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self.files = FileList(controller)
        self.setLayout(common.stack(self.files))

    def show_for(self, card: Card) -> None:
        """Called while it is the current tab: when it becomes that, and whenever the card changes."""
        self.files.show_for(card)
