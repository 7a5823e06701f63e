"""What the window's dialogs share, and the system's dialog for choosing files."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from hermes_desktop.window.widgets import common

Mode = QFileDialog.FileMode
FILE, FILES, FOLDER, NEW_FILE = Mode.ExistingFile, Mode.ExistingFiles, Mode.Directory, Mode.AnyFile


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, is_reused: bool = False) -> None:
        super().__init__(parent)
        self.heading = common.label(title, "heading")
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, not is_reused)

    def lay_out(self, *parts: common.Part, gap: int = 8, scrolls: bool = False) -> None:
        """In one that `scrolls`, the scroll bar takes a part of the right margin."""
        self.setLayout(common.stack(*parts, gap=gap, margins=(22, 22, 14 if scrolls else 22, 22)))


def file_dialog(
    parent: QWidget, title: str, mode: Mode, chosen: Callable[[Any], object], start: str = "", kinds: str = ""
) -> QFileDialog:
    """Not yet open. `chosen` gets the path, or for `FILES` a list of them."""
    dialog = QFileDialog(parent, title, start, kinds)
    dialog.setFileMode(mode)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if mode is NEW_FILE:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    (dialog.filesSelected if mode is FILES else dialog.fileSelected).connect(chosen)
    return dialog
