"""Taking a result or a file elsewhere: the clipboard, another folder, or a drag."""

import os
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDrag, QTextDocument
from PySide6.QtWidgets import QWidget

from agent.system import files
from board import text
from board.errors import unwritable
from hermes_desktop.window.card.attachment_input import CARD_FILE
from hermes_desktop.window.results.card_folder import CardFolder
from hermes_desktop.window.widgets import markdown_as_text
from hermes_desktop.window.widgets.text_view import MARKDOWN

MOST_AS_HTML = 100_000  # Characters.


def rich_text(markdown: str) -> QMimeData:
    """Markdown for an editor, and HTML for a mail. That has no pictures, which the other program would load."""
    mime, document = QMimeData(), QTextDocument()
    mime.setText(markdown)
    if len(markdown) <= MOST_AS_HTML:
        document.setMarkdown(markdown, MARKDOWN)
        block = document.begin()
        while block.isValid():
            for cursor, style in markdown_as_text.links_in(block):
                markdown_as_text.spell_out(cursor, style)
            block = block.next()
        mime.setHtml(document.toHtml())
    return mime


def save_text(content: str, target: Path) -> None:
    try:
        text.replace_file(target, content.encode(errors="replace"), 0o644)
    except OSError as error:
        raise unwritable(target, error) from error


def save_file(folder: CardFolder, name: str, target: Path) -> None:
    """A file that is there already is replaced only by a whole copy."""
    draft = target.with_name(f".writing-{os.urandom(4).hex()}")
    with folder.open(name) as source:
        try:
            files.copy(source, draft)
            os.replace(draft, target)
        except OSError as error:
            raise unwritable(target, error) from error
        finally:
            if os.path.lexists(draft):
                draft.unlink()


def drag_out(source: QWidget, path: Path) -> None:
    """Only a copy is offered: a move would take the file out of the card's work."""
    mime, drag = QMimeData(), QDrag(source)
    mime.setUrls([QUrl.fromLocalFile(path)])
    mime.setData(CARD_FILE, b"1")
    drag.setMimeData(mime)
    drag.exec(Qt.DropAction.CopyAction)
