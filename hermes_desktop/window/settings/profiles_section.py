"""The profiles, which board has which, and the boards' standing permissions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QComboBox, QDialog, QLayout, QWidget

from agent.config import agents, option_index, profiles
from agent.config.config_file import Config
from agent.config.profiles import Profile
from board.cards import boards
from board.cards.boards import Board
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings import titles
from hermes_desktop.window.settings.delete_profile_dialog import DeleteProfileDialog
from hermes_desktop.window.settings.layout import ListPart, described, item_button
from hermes_desktop.window.settings.profile_dialog import ProfileDialog
from hermes_desktop.window.settings.rows import Choices
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import tr


class ProfileList(ListPart):
    def __init__(self, controller: BoardController) -> None:
        about = tr("A profile sets the model, tools and instructions for a board or a card.")
        super().__init__(controller, about, *(tr(option.title) for option in option_index.OF_A_PROFILE.values()), gap=6)
        adder = common.button(tr("New profile"), partial(self._edit, None))
        self.setLayout(common.stack(described(about, adder), self._list))

    def show_config(self, configured: Config) -> None:
        self._show_list([(name, profiles.get(configured, name)) for name in profiles.names(configured)], self._line)

    def _line(self, name: str, profile: Profile) -> QLayout:
        instructions = " ".join((profile.instructions or "")[:300].split())
        backend = profile.backend and titles.backend(profile.backend)
        agent = profile.agent and agents.title(profile.agent)
        facts = [agent, profile.model, backend, None if profile.network else tr("no network"), instructions]
        title = common.Line(profiles.title(name), "strong")
        title.setFixedWidth(90)
        editor = common.button(tr("Edit…"), partial(self._edit, name), "quiet", tr("Edit {name}", name=name))
        line = common.row(title, common.Line(" · ".join(filter(None, facts)), "muted"), grow=1)
        if not profiles.is_built_in(name):
            line.addWidget(item_button(tr("Delete…"), name, partial(self._delete, name)))
        line.addWidget(editor)
        return line

    def _edit(self, name: str | None) -> None:
        self._open(partial(ProfileDialog, self._controller, name))

    def _delete(self, name: str) -> None:
        self._open(partial(DeleteProfileDialog, self._controller, name))

    def _open(self, make: Callable[[QWidget], QDialog]) -> None:
        def show(dialog: QDialog) -> None:
            dialog.accepted.connect(self.changed)
            dialog.open()

        self._controller.run(lambda _: make(self.window()), show)


class BoardList(ListPart):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller, tr("Always allowed outside the sandbox:"), tr("Revoke"), gap=8)
        self.pickers: dict[str, QComboBox] = {}
        self.setLayout(self._list)

    def show_config(self, configured: Config) -> None:
        store, names = self._controller.store, profiles.names(configured)
        known = boards.every(store)
        self._show_list([(board, boards.permissions(store, board.id), names) for board in known], self._board)
        for board in known:
            picker, current = self.pickers[board.name], boards.profile_of(store, board.id)
            if current and picker.findData(current) < 0:
                picker.addItem(current, current)
            picker.setCurrentIndex(max(picker.findData(current), 0))

    def _board(self, board: Board, commands: list[str], names: list[str]) -> QLayout:
        picker = self.pickers[board.name] = common.named(Choices(), tr("Profile of {board}", board=board.name))
        common.offer(picker, [(None, tr("No profile")), *((name, profiles.title(name)) for name in names)])
        picker.activated.connect(
            lambda: self._controller.run(
                lambda actions: actions.profiles.set_board_profile(board, picker.currentData())
            )
        )
        permissions = (self._permission(board, command) for command in commands)
        return common.stack(common.row(common.Line(board.name), None, picker), *permissions, gap=4)

    def _permission(self, board: Board, command: str) -> QLayout:
        caption = common.label(tr("Always allowed outside the sandbox:"), "small")
        revoke = partial(self._change, lambda actions: actions.profiles.permit(board.id, command, False))
        revoker = common.button(tr("Revoke"), revoke, "quiet")
        return common.row(caption, TextView(command, "code", tallest=70), revoker, grow=1)
