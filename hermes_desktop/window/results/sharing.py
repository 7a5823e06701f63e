"""Taking a result or a file elsewhere: the clipboard, another folder, or a drag."""

import os
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QWidget

from agent.system import files
from board import text
from board.errors import unwritable
from hermes_desktop.window.card.attachment_input import CARD_FILE
from hermes_desktop.window.results.card_folder import CardFolder


def rich_text(markdown: str) -> QMimeData:
    """Markdown for an editor, and HTML for a mail. That has no pictures, which the other program would load."""
    import nh3
    from markdown import markdown as to_html

    mime = QMimeData()
    mime.setText(markdown)
    if len(markdown) <= 100_000:
        html = to_html(markdown.replace("<", "<\u2060"), extensions=["tables", "fenced_code", "nl2br"])
        mime.setHtml(nh3.clean(html, tags=nh3.ALLOWED_TAGS - {"img"}).replace("&lt;\u2060", "&lt;"))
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
