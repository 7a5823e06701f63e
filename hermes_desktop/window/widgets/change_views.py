"""Showing a skill or a change to one: a coloured diff, a preview, and an editor."""

from contextlib import suppress

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from board.errors import BadInput
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import tr
from skills.library import document
from skills.proposals import cautions, changes
from skills.proposals.changes import Change

_FILLS = {"+": "added", "−": "removed"}


class Lines(TextView):
    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.text:
            self._render()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A block's own background would leave its margins bare."""
        block, layout = self.cursorForPosition(event.rect().topLeft()).block(), self.document().documentLayout()
        with QPainter(self.viewport()) as painter:
            while block.isValid() and (box := layout.blockBoundingRect(block)).top() <= event.rect().bottom() + 2:
                if fill := _FILLS.get(block.text()[:1]):
                    painter.fillRect(QRectF(0, box.top() - 1, self.width(), box.height() + 3), theme.colour(fill))
                block = block.next()
        super().paintEvent(event)

    def _fill(self, shown: str) -> None:
        self.document().clear()
        cursor, sign = QTextCursor(self.document()), self.fontMetrics().horizontalAdvance("+ ")
        for at, line in enumerate(shown.split("\n")):
            paragraph, style = QTextBlockFormat(), QTextCharFormat()
            paragraph.setLeftMargin(sign + 8)
            paragraph.setTextIndent(-sign)
            paragraph.setRightMargin(6)
            paragraph.setTopMargin(3)
            if line[:1] not in ("+", "-", " "):
                style.setForeground(theme.colour("muted"))
            cursor.insertBlock(paragraph) if at else cursor.setBlockFormat(paragraph)
            cursor.insertText(f"{line[0].replace('-', '−')} {line[1:]}" if line[:1] in ("+", "-", " ") else line, style)


class Diff(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.lines = Lines(role="code")
        self.setLayout(common.stack(self.lines, margins=(1, 7, 1, 7)))
        common.styled(self, role="box")

    def show_change(self, change: Change) -> None:
        self.lines.set_text(cautions.revealed("\n".join(changes.diff(change))) or tr("Nothing is left to change"))


class Preview(common.Scroller):
    def __init__(self) -> None:
        self.text = TextView(markdown=True)
        super().__init__(common.stack(self.text, None, margins=(0, 12, 8, 8)))

    def show_skill(self, source: str) -> None:
        """Without its frontmatter, if it has any that can be read."""
        with suppress(BadInput):
            source = document.read(source.encode()).body
        self.text.set_text(cautions.revealed(source))


class Editor(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._given = ""
        common.named(self, name).setFont(theme.font(12, mono=True))

    @property
    def text(self) -> str:
        """As it is: `toPlainText` would turn no-break spaces into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n")

    @property
    def is_edited(self) -> bool:
        return self.text != self._given

    def fill(self, text: str) -> None:
        if text != self.text:
            self.setPlainText(text)
        self._given = self.text
