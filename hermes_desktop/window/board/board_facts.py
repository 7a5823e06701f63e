"""The line under a board's name: its folder, its branch and its check."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame
from shiboken6 import isValid

from agent.actions.cards import Actions
from board.cards import boards
from board.cards.boards import Board
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr


class BoardFacts(QFrame):
    def __init__(self, controller: BoardController, edit: Callable[[], object]) -> None:
        super().__init__()
        self._controller = controller
        self._settings: boards.Settings | None = None
        self.folder, self.branch, self.check = (common.Line(role="small") for _ in range(3))
        for line in (self.branch, self.check):  # A long one must not squeeze the folder out.
            line.setMaximumWidth(240)
        self.editor = common.button("", edit, "link")
        common.styled(self.editor, small=True)
        self.setLayout(common.row(self.folder, self.branch, self.check, self.editor, None, gap=16))

    def show_for(self, board: Board) -> None:
        if (settings := boards.settings(self._controller.store, board.id)) == self._settings:
            return
        self._settings = settings
        self.folder.setText(_shortened(settings.folder) if settings.folder else tr("No folder"))
        no_check = tr("No check") if settings.folder else ""
        check = " ".join((settings.check or "")[:300].split())
        common.show_text(self.check, tr("Check: {command}", command=check) if check else no_check)
        self.editor.setText(tr("Edit…") if settings.folder else tr("Choose a folder…"))
        self.editor.setAccessibleName(tr("Board settings"))
        self._show_branch(settings, settings.base)
        self._find_branch()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:  # The person may have switched branches meanwhile.
            self._find_branch()
        return super().event(event)

    def _find_branch(self) -> None:
        if (settings := self._settings) and settings.folder and not settings.base:
            find = partial(_checked_out, settings.folder)
            self._controller.run(find, partial(self._show_branch, settings), lambda _: None, background=True)

    def _show_branch(self, settings: boards.Settings, branch: str | None) -> None:
        if settings == self._settings and isValid(self):
            common.show_text(self.branch, tr("Branch: {name}", name=branch) if branch else "")


def _checked_out(folder: str, actions: Actions) -> str | None:
    from agent.workspace.copies import base_branch  # Not at the window's start.

    try:
        return base_branch.checked_out(actions.store, folder)
    except OSError:
        return None


def _shortened(folder: str) -> str:
    """From the home folder, and with at most the last three names of a long one."""
    path = Path(folder)
    if path.is_relative_to(Path.home()):
        path = "~" / path.relative_to(Path.home())
    return str(Path("…", *path.parts[-3:]) if len(str(path)) > 48 and len(path.parts) > 4 else path)
