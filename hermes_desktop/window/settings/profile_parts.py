"""The profiles, which board has which, and the boards' standing permissions."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QLayout

from agent.config import option_index, profiles
from agent.config.config_file import Config
from agent.config.profiles import Profile
from board.cards import boards
from board.cards.boards import Board
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings.parts import Part
from hermes_desktop.window.settings.profile_dialog import ProfileDialog
from hermes_desktop.window.settings.rows import Choices
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import tr


class ProfileList(Part):
    def __init__(self, controller: BoardController) -> None:
        about = tr("A profile is a way of working, which a board or a card picks.")
        super().__init__(about, *(tr(each.title) for each in option_index.OF_A_PROFILE.values()))
        self._controller = controller
        self._shown: list[Profile] = []
        self._list = common.stack(gap=6)
        adder = common.button(tr("New profile"), partial(self._edit, None))
        head = common.row(common.label(about, "small", wrap=True), adder)
        head.setStretch(0, 1)
        self.setLayout(common.stack(head, self._list))

    def show_config(self, configured: Config) -> None:
        found = {name: profiles.get(configured, name) for name in profiles.names(configured)}
        if list(found.values()) != self._shown:
            self._shown = list(found.values())
            common.clear(self._list)
            for name, profile in found.items():
                self._list.addLayout(self._line(name, profile))

    def _line(self, name: str, profile: Profile) -> QLayout:
        instructions = " ".join((profile.instructions or "")[:300].split())
        facts = [profile.model, profile.backend, None if profile.network else tr("no network"), instructions]
        title = common.Line(profiles.title(name), "strong")
        title.setFixedWidth(90)
        editor = common.button(tr("Edit…"), partial(self._edit, name), "quiet")
        editor.setAccessibleName(tr("Edit {name}", name=name))
        line = common.row(title, common.Line(" · ".join(filter(None, facts)), "muted"), editor)
        line.setStretch(1, 1)
        return line

    def _edit(self, name: str | None) -> None:
        def show(_: object) -> None:
            dialog = ProfileDialog(self._controller.store.home, name, self.window())
            dialog.accepted.connect(self.changed)
            dialog.open()

        self._controller.act(show)


class BoardList(Part):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(tr("Runs outside the sandbox, unasked:"), tr("Take back"))
        self._controller = controller
        self._shown: object = None
        self.pickers: dict[str, QComboBox] = {}
        self._list = common.stack()
        self.setLayout(self._list)

    def show_config(self, configured: Config) -> None:
        store, names = self._controller.store, profiles.names(configured)
        found = [(board, boards.permissions(store, board.id)) for board in boards.every(store)]
        if (found, names) != self._shown:
            self._shown, self.pickers = (found, names), {}
            common.clear(self._list)
            for board, commands in found:
                self._list.addLayout(self._board(board, commands, names))
        for board, _ in found:
            picker, current = self.pickers[board.name], boards.profile_of(store, board.id)
            if current and picker.findData(current) < 0:
                picker.addItem(current, current)
            picker.setCurrentIndex(max(picker.findData(current), 0))

    def _board(self, board: Board, commands: list[str], names: list[str]) -> QLayout:
        picker = self.pickers[board.name] = Choices()
        picker.setAccessibleName(tr("Profile of {board}", board=board.name))
        picker.addItem(tr("No profile"), None)
        for name in names:
            picker.addItem(profiles.title(name), name)
        picker.activated.connect(
            lambda: self._controller.act(
                lambda actions: actions.profiles.set_board_profile(board, picker.currentData())
            )
        )
        layout = common.stack(common.row(common.Line(board.name), None, picker), gap=4)
        for command in commands:
            line = common.row(
                common.label(tr("Runs outside the sandbox, unasked:"), "small"),
                TextView(command, "code", tallest=70),
                common.button(tr("Take back"), partial(self._take_back, board, command), "quiet"),
            )
            line.setStretch(1, 1)
            layout.addLayout(line)
        return layout

    def _take_back(self, board: Board, command: str) -> None:
        self._controller.act(lambda actions: actions.profiles.permit(board.id, command, False))
        self.changed.emit()
