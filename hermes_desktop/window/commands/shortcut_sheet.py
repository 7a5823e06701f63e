"""The sheet of keyboard shortcuts."""

from PySide6.QtWidgets import QLayout

from hermes_desktop.window.command_registry import APP, BOARD, CARD, FOCUS, GO, MOVE, Commands
from hermes_desktop.window.main_window import MainWindow
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import tr


class ShortcutSheet(dialogs.Dialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, tr("Keyboard shortcuts"))
        columns = common.row(gap=26, margins=(0, 0, 8, 0))
        for groups in ((CARD, MOVE), (FOCUS, BOARD), (GO, APP)):
            columns.addLayout(common.stack(*(_group(window.commands, group) for group in groups), None, gap=14), 1)
        closer = common.button(tr("Close"), self.accept)
        head = common.row(self.heading, None, closer, margins=(0, 0, 8, 0))
        self.setLayout(common.stack(head, common.Scroller(columns), gap=10, margins=(22, 16, 14, 16)))
        self.resize(940, 600)


def _group(commands: Commands, group: str) -> QLayout:
    layout = common.stack(common.label(tr(group), "caption"), gap=4)
    for command in (command for command in commands.fixed.values() if command.group == group and command.keys):
        keys = (common.label(hint, "key") for hint in command.hints)
        layout.addLayout(common.row(common.Line(command.text), None, *keys, gap=4))
    return layout
