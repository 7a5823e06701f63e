"""A board's settings."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFileDialog, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from board.cards import boards
from board.cards.boards import Board
from board.errors import Problem
from hermes_desktop.window.card.card_form import offer_profiles
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import sentence, tr

ENV = ".env"


class BoardDialog(QDialog):
    def __init__(self, controller: BoardController, board: Board, parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._board = controller, board
        settings = boards.settings(controller.store, board.id)
        self.name, self.profile = QLineEdit(board.name), QComboBox()
        offer_profiles(self.profile, controller.store, tr("No profile"), boards.profile_of(controller.store, board.id))
        self.folder = QLineEdit(settings.folder or "", placeholderText=tr("Each card gets a folder of its own"))
        self.max_running, self.max_review = _limit(settings.max_running), _limit(settings.max_review)
        self.clones = QCheckBox(tr("Give each card a clone and a branch of its own"))
        self.clones.setChecked(not settings.in_place)
        self.accepting = QComboBox()
        for mode, text in boards.ACCEPTING.items():
            self.accepting.addItem(sentence(text), mode)
        self.accepting.setCurrentIndex(self.accepting.findData(settings.accepting))
        self.env = QCheckBox(tr("Copy .env into each clone. It is never committed"))
        self.env.setChecked(ENV in settings.copied)
        self.copied = QLineEdit(", ".join(each for each in settings.copied if each != ENV))
        self.copied.setPlaceholderText(tr("Split by commas"))
        self.set_up = QLineEdit(settings.set_up or "", placeholderText=tr("Such as npm ci"))
        fields = common.stack(
            _pair(common.titled(tr("Name"), self.name), common.titled(tr("Profile"), self.profile)),
            common.titled(tr("Folder for new cards"), self.folder, common.button(tr("Choose…"), self._browse)),
            _pair(
                common.titled(tr("Most cards in Running"), self.max_running),
                common.titled(tr("Pause new work when Review holds"), self.max_review),
            ),
            4,
            common.label(tr("In a git repository"), "strong"),
            self.clones,
            self.env,
            common.titled(tr("Accepting a card will"), self.accepting),
            _pair(
                common.titled(tr("Other ignored files to copy"), self.copied),
                common.titled(tr("Set-up command"), self.set_up),
            ),
            gap=10,
        )
        self.error = common.label("", "bad", wrap=True)
        self.saver = common.button(tr("Save"), self._save, "primary")
        self.saver.setDefault(True)
        remover = common.button(tr("Remove this board"), self._remove, "quiet")
        buttons = common.row(remover, None, common.button(tr("Cancel"), self.reject), self.saver)
        heading = common.label(tr("Board settings"), "heading")
        self.setLayout(common.stack(heading, fields, self.error, None, buttons, gap=10, margins=(22,) * 4))
        self.setWindowTitle(heading.text())
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(560, 520)

    def _browse(self) -> None:
        dialog = QFileDialog(self, tr("Folder for new cards"), self.folder.text())
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(self.folder.setText)
        dialog.open()

    def _save(self) -> None:
        actions, board = self._controller.actions, self._board
        copied = [*[ENV] * self.env.isChecked(), *filter(None, map(str.strip, self.copied.text().split(",")))]
        with self._explaining():
            actions.boards.set_up_board(
                board,
                folder=self.folder.text().strip(),
                max_running=int(self.max_running.text() or 0),
                max_review=int(self.max_review.text() or 0),
                in_place=not self.clones.isChecked(),
                accepting=self.accepting.currentData(),
                copied=copied,
                set_up=self.set_up.text(),
            )
            actions.profiles.set_board_profile(board, self.profile.currentData())
            actions.boards.rename_board(board, self.name.text())

    def _remove(self) -> None:
        with self._explaining():
            self._controller.actions.boards.remove_board(self._board)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            with self._controller.store.write():
                yield
        except Problem as problem:
            self.error.setText(sentence(str(problem)))
        else:
            self._controller.feed.read()
            self.accept()


def _limit(value: int | None) -> QLineEdit:
    field = QLineEdit(str(value or ""), placeholderText=tr("No limit"))
    field.setValidator(QRegularExpressionValidator("[0-9]{0,4}", field))
    return field


def _pair(left: QVBoxLayout, right: QVBoxLayout) -> QHBoxLayout:
    layout = common.row(left, right, gap=10)
    layout.setStretch(0, 1)
    layout.setStretch(1, 1)
    return layout
