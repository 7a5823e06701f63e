"""Dropped files and pasted pictures, as attachments."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, Qt, Signal
from PySide6.QtGui import QDropEvent, QImage, QImageWriter, QPixmap
from PySide6.QtWidgets import QPlainTextEdit

from board.cards import CardSummary
from hermes_desktop.window import operations
from hermes_desktop.window.controller import BoardController
from hermes_desktop.wording.language import tr, trn

CARD_FILE = "application/x-hermes-card-file"  # Marks a drag of a card's own file, which is no attachment.


def can_take(mime: QMimeData) -> bool:
    """Spreadsheets offer a picture of the cells beside their text; there the text is meant."""
    is_words = bool(mime.text().strip()) and not mime.hasUrls()
    return (bool(paths(mime)) and not mime.hasFormat(CARD_FILE)) or (mime.hasImage() and not is_words)


def welcome(event: QDropEvent) -> bool:
    """Accept a drag of something to attach, as a copy: after a move, a file manager would delete the file."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(can_take(event.mimeData()))
    return event.isAccepted()


def take(controller: BoardController, card: CardSummary, mime: QMimeData) -> None:
    if found := paths(mime):
        attach(controller, card, found)
    elif data := picture(controller, mime):
        message = tr("Attached the picture to #{id}.", id=card.id)
        controller.run(
            lambda actions: actions.attach(card.id, picture_name(), data), lambda _: controller.toast(message)
        )


def attach(controller: BoardController, card: CardSummary, files: list[str]) -> None:
    if operations.edit(controller, card.id, files):
        values = {"name": Path(files[0]).name, "id": card.id}
        controller.toast(trn("Attached {name} to #{id}.", "Attached {count} files to #{id}.", len(files), **values))


def paths(mime: QMimeData) -> list[str]:
    return [url.toLocalFile() for url in mime.urls() if url.isLocalFile()]


def picture(controller: BoardController, mime: QMimeData) -> bytes | None:
    """As PNG. None if there is none to be read, and the person has been told."""
    image, buffer = mime.imageData(), QBuffer()
    image = image.toImage() if isinstance(image, QPixmap) else image
    if isinstance(image, QImage) and QImageWriter(buffer, b"png").write(image):
        return bytes(buffer.data().data())
    controller.toast(tr("That picture cannot be read; save it as a file, and attach that."))
    return None


def picture_name() -> str:
    return f"{tr('Pasted picture')}.png"


class TextBox(QPlainTextEdit):
    """One that hands on the files and pictures that are pasted or dropped in it, if it `takes_files`."""

    offered = Signal(QMimeData)

    def __init__(self, takes_files: bool = True) -> None:
        super().__init__()
        self.takes_files = takes_files
        self.setTabChangesFocus(True)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return (self.takes_files and can_take(source)) or super().canInsertFromMimeData(source)

    def dropEvent(self, event: QDropEvent) -> None:
        super().dropEvent(event)
        if self.takes_files and can_take(event.mimeData()):
            welcome(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self.takes_files and can_take(source):
            self.offered.emit(source)
        else:
            super().insertFromMimeData(source)
