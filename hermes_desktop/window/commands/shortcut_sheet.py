"""The sheet of keyboard shortcuts."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from hermes_desktop.window.commands.registry import APP, BOARD, CARD, FOCUS, GO, MOVE, Commands
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr


class ShortcutSheet(QDialog):
    def __init__(self, commands: Commands, parent: QWidget) -> None:
        super().__init__(parent)
        columns = common.row(gap=26, margins=(0, 0, 8, 0))
        for groups in ((CARD, MOVE), (FOCUS, BOARD), (GO, APP)):
            columns.addLayout(common.stack(*(_group(commands, each) for each in groups), None, gap=14), 1)
        closer = common.button(tr("Close"), self.accept)
        head = common.row(common.label(tr("Keyboard shortcuts"), "heading"), None, closer, margins=(0, 0, 8, 0))
        self.setLayout(common.stack(head, common.Scroller(columns), gap=10, margins=(22, 16, 14, 16)))
        self.setWindowTitle(tr("Keyboard shortcuts"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(940, 600)


def _group(commands: Commands, group: str) -> QVBoxLayout:
    layout = common.stack(common.label(tr(group), "caption"), gap=4)
    for command in (each for each in commands.fixed.values() if each.group == group and each.keys):
        keys = (common.label(each, "key") for each in command.hints)
        layout.addLayout(common.row(common.Line(command.text), None, *keys, gap=4))
    return layout
