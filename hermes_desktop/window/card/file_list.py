"""The files that a card made, which open with a click."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from board.cards import CardSummary
from board.runs import changed_files
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import later, tr

MOST_LINKS = 6
_CHANGES = {"made": later("made"), "changed": later("changed"), "deleted": later("deleted")}
MOST_LISTED = 2_000
# Opening one of these would run it, and it was a model that wrote it.
_PROGRAMS = {".desktop", ".appimage", ".jar", ".app", ".command", ".terminal", ".pkg", ".deb", ".rpm", ".msi"}
_PROGRAMS |= {".exe", ".com", ".bat", ".cmd", ".scr", ".lnk", ".url", ".hta", ".vbs", ".wsf", ".reg", ".ps1"}
if os.name == "nt":
    _PROGRAMS |= {".py", ".pyw", ".js", ".sh"}


def open_path(controller: BoardController, card: CardSummary, name: str = "") -> None:
    """Open a card's file, or its folder, in the person's own program."""
    path = Path(card.workspace or "", name).resolve()
    if not path.exists():
        controller.toast(tr("{path} is no longer there.", path=path))
        return
    if path.suffix.lower() in _PROGRAMS or (os.name != "nt" and path.is_file() and os.access(path, os.X_OK)):
        controller.toast(tr("Opening {name} would run it, so its folder is shown instead.", name=path.name))
        path = path.parent
    if not common.open_file(path):
        controller.toast(tr("No program on this machine opens {path}.", path=path))


class FileLinks(QWidget):
    """The first few, under the result."""

    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._layout = common.stack(gap=0)
        self.setLayout(self._layout)

    def show_for(self, card: CardSummary) -> None:
        common.clear(self._layout)
        changes = changed_files.of(self._controller.store, card.id)
        present = [path for path, change in changes.items() if change != "deleted"]
        for path in present[:MOST_LINKS]:
            link = common.button(path, partial(open_path, self._controller, card, path), "link")
            link.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._layout.addWidget(link)
        if len(present) > MOST_LINKS:
            more = tr("and {count} more, under Files", count=f"{len(present) - MOST_LINKS:,}")
            self._layout.addWidget(common.label(more, "small"))
        self.setVisible(bool(present))


class FileList(QListWidget):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._card: CardSummary | None = None
        self.setAccessibleName(tr("Files"))
        self.setViewportMargins(0, 8, 0, 0)
        self.setUniformItemSizes(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._open)

    def show_for(self, card: CardSummary) -> None:
        self._card = card
        self.clear()
        changes = list(changed_files.of(self._controller.store, card.id).items())
        for path, change in changes[:MOST_LISTED]:
            item = QListWidgetItem(f"{path}  ·  {tr(_CHANGES[change])}", self)
            item.setData(Qt.ItemDataRole.UserRole, path)
        if not 0 < len(changes) <= MOST_LISTED:
            more = tr("and {count} more", count=f"{len(changes) - MOST_LISTED:,}")
            note = QListWidgetItem(more if changes else tr("No files yet."), self)
            note.setForeground(theme.colour("muted"))
            note.setFlags(Qt.ItemFlag.NoItemFlags)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in common.ENTER and (item := self.currentItem()):
            self._open(item)
        else:
            super().keyPressEvent(event)

    def _open(self, item: QListWidgetItem) -> None:
        if self._card and (path := item.data(Qt.ItemDataRole.UserRole)):
            open_path(self._controller, self._card, path)
