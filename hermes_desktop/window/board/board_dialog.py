"""A board's settings."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from agent.actions.cards import Actions
from board.cards import boards
from board.cards.boards import Board
from hermes_desktop.window.board import check_suggestion
from hermes_desktop.window.card.agent_box import offer_agents
from hermes_desktop.window.card.card_fields import names
from hermes_desktop.window.card.card_form import offer_profiles
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import sentence, tr

ENV = ".env"


class BoardDialog(dialogs.Dialog):
    def __init__(self, controller: BoardController, board: Board, parent: QWidget) -> None:
        super().__init__(parent, tr("Board settings"))
        self._controller, self._board = controller, board
        settings = boards.settings(controller.store, board.id)
        self.name, self.profile = QLineEdit(board.name), QComboBox()
        offer_profiles(self.profile, controller.store, tr("No profile"), boards.profile_of(controller.store, board.id))
        self.agent = QComboBox()
        offer_agents(self.agent, controller.home, tr("Default"), settings.agent)
        self.folder = QLineEdit(settings.folder or "", placeholderText=tr("Each card gets a folder of its own"))
        self.max_running, self.max_review = _limit(settings.max_running), _limit(settings.max_review)
        self.copies = common.check_box(tr("Each card works on its own copy of the folder"), not settings.in_place)
        modes = ((mode, sentence(text)) for mode, text in boards.ACCEPTING.items())
        self.accepting = common.offer(QComboBox(), modes, settings.accepting)
        self.env = common.check_box(
            tr("Give commands the real values in .env. It is never committed"), ENV in settings.copied
        )
        others = ", ".join(name for name in settings.copied if name != ENV)
        self.copied = QLineEdit(others, placeholderText=tr("Separate with commas"))
        self.set_up = QLineEdit(settings.set_up or "", placeholderText=tr("Such as npm ci"))
        self.hosts = QLineEdit(", ".join(settings.allowed_hosts), placeholderText=tr("Such as localhost:5432"))
        self.check = QLineEdit(settings.check or "", placeholderText=tr("Such as pytest"))
        self.base = QLineEdit(settings.base or "", placeholderText=tr("The current branch"))
        self.suggestion = check_suggestion.offer(self, self.folder, self.check)
        titled, halves = common.titled, common.halves
        fields = common.stack(
            halves(
                titled(tr("Name"), self.name),
                halves(titled(tr("Agent"), self.agent), titled(tr("Profile"), self.profile)),
            ),
            titled(tr("Folder for new cards"), self.folder, common.button(tr("Choose…"), self._browse)),
            halves(titled(tr("Check that its cards must pass"), self.check), titled(tr("Base branch"), self.base)),
            common.row(self.suggestion, None),
            halves(
                titled(tr("Maximum cards in Running"), self.max_running),
                titled(tr("Maximum cards in Review"), self.max_review),
            ),
            titled(tr("Local and private addresses that its cards may reach"), self.hosts),
            self.env,
            self.copies,
            titled(tr("In a git repository, accepting a card will"), self.accepting),
            halves(titled(tr("Other ignored files to copy"), self.copied), titled(tr("Set-up command"), self.set_up)),
            gap=10,
        )
        self.error = common.paragraph("", "bad")
        self.saver = common.button(tr("Save"), partial(self._run, self._save), "primary")
        self.saver.setDefault(True)
        remove = partial(self._run, lambda actions: actions.boards.remove_board(board))
        remover = common.button(tr("Remove this board"), remove, "quiet")
        buttons = common.row(remover, None, common.button(tr("Cancel"), self.reject), self.saver)
        self.lay_out(self.heading, fields, self.error, None, buttons, gap=10)
        self.setTabOrder(self.base, self.suggestion)
        self.name.setFocus()
        self.resize(560, 660)

    def _browse(self) -> None:
        dialogs.file_dialog(
            self, tr("Folder for new cards"), dialogs.FOLDER, self.folder.setText, self.folder.text()
        ).open()

    def _run(self, work: Callable[[Actions], object]) -> None:
        self._controller.run(work, lambda _: self.accept(), self.error.setText)

    def _save(self, actions: Actions) -> None:
        board, copied = self._board, names(self.copied.text())
        with actions.store.write():
            actions.boards.set_up_board(
                board,
                folder=self.folder.text().strip(),
                max_running=int(self.max_running.text() or 0),
                max_review=int(self.max_review.text() or 0),
                in_place=not self.copies.isChecked(),
                accepting=self.accepting.currentData(),
                copied=[ENV, *copied] if self.env.isChecked() else copied,
                agent=self.agent.currentData(),
                check=self.check.text(),
                base=self.base.text(),
                set_up=self.set_up.text(),
                allowed_hosts=names(self.hosts.text()),
            )
            actions.profiles.set_board_profile(board, self.profile.currentData())
            actions.boards.rename_board(board, self.name.text())


def _limit(value: int | None) -> QLineEdit:
    field = QLineEdit(str(value or ""), placeholderText=tr("No limit"))
    field.setValidator(QRegularExpressionValidator("[0-9]{0,4}", field))
    return field
