"""The dialog for a new board: its name, its folder and its check."""

from functools import partial
from pathlib import PurePath

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from agent.actions.cards import Actions
from board.cards import boards
from board.cards.boards import Board
from board.errors import BadInput
from hermes_desktop.window.board import check_suggestion
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import tr


class NewBoardDialog(dialogs.Dialog):
    created = Signal(Board)

    def __init__(self, controller: BoardController, parent: QWidget) -> None:
        super().__init__(parent, tr("New board"))
        self.name, self.folder = QLineEdit(), QLineEdit(placeholderText=tr("Each card gets a folder of its own"))
        self.check, self.error = QLineEdit(placeholderText=tr("Such as pytest")), common.Message()
        self.suggestion = check_suggestion.offer(self, self.folder, self.check)
        self.folder.textChanged.connect(lambda: self.name.setPlaceholderText(self._folder_name()))
        chooser = common.button(tr("Choose…"), self._browse, name=tr("Choose a folder"))
        cancel = common.button(tr("Cancel"), self.reject)
        create = partial(controller.run, self._create, self._finish, self.error.say)
        self.creator = common.button(tr("Create board"), create, "primary")
        self.creator.setDefault(True)
        about = tr("Cards work on copies. The folder changes only when you accept a result.")
        self.lay_out(
            self.heading,
            common.titled(tr("Name"), self.name),
            common.stack(common.titled(tr("Folder"), self.folder, chooser), common.paragraph(about, "small"), gap=4),
            common.titled(tr("Check that its cards must pass"), self.check),
            common.row(self.suggestion, None),
            self.error,
            None,
            common.row(None, cancel, self.creator),
            gap=10,
        )
        self.setTabOrder(self.check, self.suggestion)
        self.resize(520, 370)
        self.name.setFocus()

    def _folder_name(self) -> str:
        return PurePath(self.folder.text().strip()).name

    def _browse(self) -> None:
        title = tr("Folder for new cards")
        dialogs.file_dialog(self, title, dialogs.FOLDER, self.folder.setText, self.folder.text()).open()

    def _create(self, actions: Actions) -> Board:
        with actions.store.write():
            known = boards.every(actions.store)
            board = boards.ensure(actions.store, self.name.text().strip() or self._folder_name(), actions.actor)
            if board in known:
                raise BadInput("There is already a board “{name}”", "choose another name", name=board.name)
            actions.boards.set_up_board(board, folder=self.folder.text().strip(), check=self.check.text())
        return board

    def _finish(self, board: Board) -> None:
        self.accept()
        self.created.emit(board)
