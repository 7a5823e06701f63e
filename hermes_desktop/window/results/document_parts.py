"""The two things that a document is made of: a stretch of prose, and a table."""

import math
import re
from dataclasses import dataclass, field

from PySide6 import QtGui
from PySide6.QtCore import QSize, Qt, QUrl, Signal
from PySide6.QtGui import QImage, QResizeEvent, QTextBlock, QTextCharFormat, QTextCursor, QTextFormat, QTextTable

from hermes_desktop.window.results import pictures, sheets
from hermes_desktop.window.results.card_folder import CardFolder
from hermes_desktop.window.widgets import common, markdown_as_text, theme
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import tr

WIDTH = 780  # Of a line of prose, at most.
_TALLEST_PICTURE = 900
_HEADING_SIZES = {1: 19, 2: 16}
_PICTURE = "picture:"
_NAMELESS_PICTURE = re.compile(r"(?s)```.*?```|`[^`\n]+`|!\[\s*]\((?=<?(?P<target>[^\s)>]+))")
_SHORT_CELL = 24  # Characters that stay on one line.
_LONG_CELL_WIDTH, _CELL_PADDING, _SCROLL_BAR = 190, 10, 10
_SPACE_IN_A_NUMBER = re.compile(r"(?<=\d) (?=\d{3}\b|[%€$£])")


@dataclass
class Sources:
    """What the parts of one document share."""

    folder: CardFolder
    beside: str
    definitions: str  # Of links, which may stand in another part.
    pictures: dict[str, QImage | None] = field(default_factory=dict)  # None for one that could not be read.
    asked_for: dict[str, bool] = field(default_factory=dict)  # With whether it is being read.

    def name_of(self, target: str) -> str | None:
        return self.folder.name_of(target, self.beside)

    def take_wanted(self) -> list[str]:
        names = [name for name, is_taken in self.asked_for.items() if not is_taken]
        self.asked_for |= dict.fromkeys(names, True)
        return names


class Prose(TextView):
    file_chosen = Signal(str)
    pictures_wanted = Signal()

    def __init__(self, text: str, sources: Sources) -> None:
        self._sources = sources
        self._pictures: list[str] = []
        super().__init__(text, "document", markdown=True)
        self.setMaximumWidth(WIDTH)

    def show_pictures(self) -> None:
        if self._pictures:
            self._render()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._pictures and event.size().width() != event.oldSize().width():
            self._fit_pictures()

    def _follow(self, url: QUrl) -> None:
        if name := self._sources.name_of(url.toString(QUrl.ComponentFormattingOption.FullyEncoded)):
            self.file_chosen.emit(name)
        else:
            super()._follow(url)
            self.pictures_wanted.emit()  # "Show all" may have brought more.

    def _fill(self, shown: str) -> None:
        self._pictures = []
        definitions = self._sources.definitions
        shown = _NAMELESS_PICTURE.sub(self._named, shown)
        super()._fill(f"{shown}\n\n{definitions}" if definitions and shown == self.text else shown)
        editing, block = QTextCursor(self.document()), self.document().begin()
        editing.beginEditBlock()
        while block.isValid():
            self._style_block(block)
            block = block.next()
        editing.endEditBlock()
        self._fit_pictures()

    def _named(self, found: re.Match[str]) -> str:
        """Qt leaves out a picture that has no description."""
        return "![picture](" if found["target"] and self._sources.name_of(found["target"]) else found[0]

    def _show_link(self, cursor: QTextCursor, style: QTextCharFormat) -> None:
        target = style.toImageFormat().name() if style.isImageFormat() else style.anchorHref()
        if (name := self._sources.name_of(target)) is None:
            markdown_as_text.spell_out(cursor, style)
            return
        link = QTextCharFormat()
        link.setAnchor(True)
        link.setAnchorHref(target)
        link.setToolTip(common.tip(name))
        if not style.isImageFormat():
            cursor.mergeCharFormat(link)
        elif name in self._sources.pictures and self._sources.pictures[name] is None:
            link.setForeground(theme.colour("accent"))
            cursor.insertText(tr("{name} (picture not shown)", name=name), link)
        else:
            self._sources.asked_for.setdefault(name, False)
            picture = QtGui.QTextImageFormat()
            picture.setAnchor(True)
            picture.setAnchorHref(target)
            picture.setToolTip(link.toolTip())
            if name not in self._pictures:
                self._pictures.append(name)
            picture.setName(f"{_PICTURE}{self._pictures.index(name)}")  # Qt is never given a path.
            cursor.setCharFormat(picture)

    def _picture_room(self) -> QSize:
        return QSize(max(40, self.viewport().width() - 2), _TALLEST_PICTURE)

    def _fit_pictures(self) -> None:
        document = self.document()
        for number, name in enumerate(self._pictures):
            if picture := self._sources.pictures.get(name):
                fitted = pictures.fitted(picture, self._picture_room(), self.devicePixelRatioF())
                document.addResource(document.ResourceType.ImageResource, QUrl(f"{_PICTURE}{number}"), fitted)
        if self._pictures:
            document.markContentsDirty(0, document.characterCount())

    def _style_block(self, block: QTextBlock) -> None:
        cursor, paragraph = QTextCursor(block), block.blockFormat()
        level, is_code = paragraph.headingLevel(), paragraph.hasProperty(QTextFormat.Property.BlockCodeLanguage)
        if paragraph.topMargin():
            paragraph.setTopMargin(18 if level else 4 if block.textList() else 10)
        if not is_code:
            has_picture = "\ufffc" in block.text()
            paragraph.setLineHeight(100 if has_picture else 128, paragraph.LineHeightTypes.ProportionalHeight.value)
        cursor.setBlockFormat(paragraph)
        if level:
            heading = QTextCharFormat()
            heading.setProperty(QTextFormat.Property.FontPixelSize, _HEADING_SIZES.get(level, 14))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.mergeCharFormat(heading)


class Table(Prose):
    """Where its columns do not fit, it scrolls sideways."""

    def __init__(self, text: str, sources: Sources) -> None:
        self._narrowest = 0
        super().__init__(text, sources)
        self.setAccessibleName(tr("Table"))
        self.setWordWrapMode(QtGui.QTextOption.WrapMode.WordWrap)
        self.setLineWrapMode(self.LineWrapMode.FixedPixelWidth)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setMaximumWidth(max(WIDTH, self._narrowest))
        self.horizontalScrollBar().rangeChanged.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Qt's table can come out a pixel or two wider than it is given, which is not worth a scroll bar.
        if (width := max(self.width() - 4, self._narrowest)) != self.lineWrapColumnOrWidth():
            self.setLineWrapColumnOrWidth(width)
        super().resizeEvent(event)

    def _fit(self) -> None:
        scrolls = self.horizontalScrollBar().maximum() > 0
        self.setFixedHeight(math.ceil(self.document().size().height()) + (_SCROLL_BAR if scrolls else 0))
        if scrolls:
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def _picture_room(self) -> QSize:
        return QSize(_LONG_CELL_WIDTH, _LONG_CELL_WIDTH)

    def _fill(self, shown: str) -> None:
        super()._fill(_SPACE_IN_A_NUMBER.sub("\xa0", shown))
        editing = QTextCursor(self.document())
        editing.beginEditBlock()
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                self._style_table(table)
        editing.endEditBlock()

    def _style_table(self, table: QTextTable) -> None:
        frame = table.format()
        frame.setBorder(0)
        frame.setMargin(0)
        frame.setWidth(QtGui.QTextLength(QtGui.QTextLength.Type.PercentageLength, 100))
        table.setFormat(frame)
        self._narrowest = sum(self._style_column(table, column) for column in range(table.columns()))
        for edge in (self.document().firstBlock(), self.document().lastBlock()):
            if not edge.text():  # Qt keeps an empty line on each side of a table.
                edge.setVisible(False)

    def _style_column(self, table: QTextTable, column: int) -> int:
        """Returns the width that it needs."""
        cells = [table.cellAt(row, column) for row in range(table.rows())]
        texts = [cell.firstCursorPosition().block().text() for cell in cells]
        is_numeric, metrics = sheets.are_numbers(texts[1:]), QtGui.QFontMetrics(theme.font(14, 600))
        widths = []
        for cell, text in zip(cells, texts, strict=True):
            cursor, is_short = cell.firstCursorPosition(), len(text) <= _SHORT_CELL or sheets.is_number(text)
            paragraph = cursor.blockFormat()
            paragraph.setNonBreakableLines(is_short)
            paragraph.setLineHeight(100, paragraph.LineHeightTypes.ProportionalHeight.value)
            if is_numeric and not paragraph.alignment() & Qt.AlignmentFlag.AlignHCenter:
                paragraph.setAlignment(Qt.AlignmentFlag.AlignRight)
            cursor.setBlockFormat(paragraph)
            _rule_off(cell)
            widths.append(metrics.horizontalAdvance(text) if is_short else _LONG_CELL_WIDTH)
        heading, cursor = QTextCharFormat(), cells[0].firstCursorPosition()
        heading.setForeground(theme.colour("muted"))
        heading.setProperty(QTextFormat.Property.FontPixelSize, 12)
        cursor.setPosition(cells[0].lastPosition(), QTextCursor.MoveMode.KeepAnchor)
        cursor.mergeCharFormat(heading)
        return max(widths) + 2 * _CELL_PADDING


def _rule_off(cell: QtGui.QTextTableCell) -> None:
    style = cell.format().toTableCellFormat()
    style.setPadding(5)
    style.setLeftPadding(_CELL_PADDING)
    style.setRightPadding(_CELL_PADDING)
    style.setBottomBorder(1)
    style.setBottomBorderStyle(QtGui.QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    style.setBottomBorderBrush(theme.colour("border"))
    cell.setFormat(style)
