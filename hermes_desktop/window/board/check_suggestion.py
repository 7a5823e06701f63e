"""The offer of a project's own tests as a board's check."""

import os

from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from agent.workspace.copies import project_check
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr


def offer(dialog: QWidget, folder: QLineEdit, check: QLineEdit) -> QPushButton:
    """A link that fills in the check. It shows while that is empty and the folder has tests."""

    def suggested() -> str:
        path = os.path.expanduser(folder.text().strip())
        return (os.path.isdir(path) and not check.text() and project_check.suggest(path)) or ""

    def take() -> None:
        check.setFocus()
        check.setText(suggested())

    def refresh() -> None:
        command = suggested()
        link.setText(common.literal(tr("Use this project's tests: {command}", command=command)))
        link.setVisible(bool(command))

    link = common.button("", take, "link")
    link.setParent(dialog)
    for field in (folder, check):
        field.textChanged.connect(refresh)
    refresh()
    return link
