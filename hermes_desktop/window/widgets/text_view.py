"""Selectable text, plain or Markdown, as tall as it needs. It loads nothing, and opens only web and mail links."""

import math
import re
from collections.abc import Callable

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextBlockFormat, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat
from PySide6.QtWidgets import QSizePolicy, QTextBrowser

from hermes_desktop.window.widgets import common, markdown_as_text, theme
from hermes_desktop.wording.language import tr

SHOWN = 20_000  # Characters laid out at first. The rest is a click away.
MARKDOWN = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
_MISREAD = re.compile(
    r"(?ms)(?P<code>^[ \t]*(```|~~~).*?(?:^[ \t]*\2|\Z)|`[^`\n]+`|\b\w+://\S+)"
    r"|(?P<name>\b_\w+_(?=\.\w))|(?P<nameless>(?<!\\)\[(?=\s*\]\())|(?<=\S)\n(?=\S)"
)
_WIDE = re.compile("[\U00010000-\U0010ffff]")
_MORE = "more:"


class TextView(QTextBrowser):
    def __init__(
        self, text: str = "", role: str = "", markdown: bool = False, tallest: int | None = None, follows: bool = False
    ) -> None:
        """With `tallest`, it scrolls beyond that height. One that `follows` stays at its end until it is scrolled."""
        super().__init__()
        self.text, self._markdown, self._tallest, self._whole = text, markdown, tallest, False
        self._ink = theme.colour("text")  # Tells the theme that it was last written in.
        common.styled(self, role=role)
        if role == "code":
            self.setFont(theme.font(12, mono=True))
        self.setOpenLinks(False)
        self.setAccessibleName(tr("Text"))
        self.setWordWrapMode(QtGui.QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(0)
        self.document().setIndentWidth(20)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._follows = follows
        if follows:
            self.verticalScrollBar().rangeChanged.connect(self._keep_up)
            self.verticalScrollBar().actionTriggered.connect(self._scrolled)
        self.anchorClicked.connect(self._follow)
        self._render()

    def set_text(self, text: str) -> None:
        if text != self.text:
            is_unseen = not self._whole and len(self.text) > SHOWN and text.startswith(self.text)
            self.text = text
            if not is_unseen:
                self._render()

    def show_text(self, text: str) -> None:
        """Or hide, if there is none."""
        self.set_text(text)
        self.setVisible(bool(text))

    def sizeHint(self) -> QSize:
        return QSize(100, self.minimumHeight())

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)  # Given None, Qt would load the file itself.
        blank.fill(0)
        return blank

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._markdown and self._ink != theme.colour("text"):
            self._render()

    def _keep_up(self) -> None:
        if self._follows and not self.textCursor().hasSelection():
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _scrolled(self) -> None:
        self._follows = self.verticalScrollBar().sliderPosition() >= self.verticalScrollBar().maximum()

    def _fit(self) -> None:
        needed = math.ceil(self.document().size().height())
        scrolls = self._tallest is not None and needed > self._tallest
        policy = Qt.ScrollBarPolicy.ScrollBarAlwaysOn if scrolls else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.setFixedHeight(min(needed, self._tallest or needed))
        self.setVerticalScrollBarPolicy(policy)

    def _follow(self, url: QUrl) -> None:
        if url.toString() == _MORE:
            self._whole = True
            self._render()
        elif markdown_as_text.may_open(url):
            QtGui.QDesktopServices.openUrl(url)

    def _fill(self, shown: str) -> None:
        if self._markdown:
            self.document().setMarkdown(_MISREAD.sub(_as_meant, shown), MARKDOWN)
            _style(self.document(), self._show_link)
        else:
            self.document().setPlainText(shown)

    def _show_link(self, cursor: QTextCursor, style: QTextCharFormat) -> None:
        markdown_as_text.spell_out(cursor, style)

    def _render(self) -> None:
        """What is selected stays so, and the view stays where it is."""
        cursor, scrolled = self.textCursor(), self.verticalScrollBar().value()
        selection = cursor.anchor(), cursor.position(), cursor.selectedText()
        with QSignalBlocker(self):
            self._write()
            self._select(*selection)
        self._fit()
        self.verticalScrollBar().setValue(scrolled)
        self._keep_up()

    def _select(self, anchor: int, position: int, words: str) -> None:
        """The same words, as near as they now are to where they were."""
        start, shift = min(anchor, position), 0
        if words:
            whole, wanted = _in_qt_units(self.document().toRawText()), _in_qt_units(words)
            places = [at for at in (whole.rfind(wanted, 0, start + len(wanted)), whole.find(wanted, start)) if at >= 0]
            shift = min((at - start for at in places), key=abs, default=0)
        cursor, last = QTextCursor(self.document()), self.document().characterCount() - 1
        if not words or places or self._markdown:  # Markdown that has just been completed loses its marks.
            cursor.setPosition(min(anchor + shift, last))
            cursor.setPosition(min(position + shift, last), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def _write(self) -> None:
        self._ink = theme.colour("text")
        shown = self.text if self._whole else self.text[:SHOWN]
        self._fill(shown)
        if len(shown) < len(self.text):
            link = QTextCharFormat()
            link.setAnchor(True)
            link.setAnchorHref(_MORE)
            link.setForeground(theme.colour("accent"))
            cursor = QTextCursor(self.document())
            cursor.movePosition(QTextCursor.MoveOperation.End)
            cursor.insertBlock(QTextBlockFormat())
            cursor.insertText(tr("Show all"), link)
        has_links = len(shown) < len(self.text) or (self._markdown and ("://" in shown or "](" in shown))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if has_links else Qt.FocusPolicy.ClickFocus)


def _in_qt_units(text: str) -> str:
    """Qt counts an emoji as two characters."""
    return _WIDE.sub(r"\g<0>\g<0>", text)


def _as_meant(found: re.Match[str]) -> str:
    """Outside code, a line break that was typed is meant, and `__init__.py` is a file's name.

    A link or an image with no words of its own would vanish.
    """
    if found["nameless"]:
        return r"\["
    return found["code"] or (found["name"].replace("_", r"\_") if found["name"] else "  \n")


def _style(document: QTextDocument, show_link: Callable[[QTextCursor, QTextCharFormat], None]) -> None:
    """Qt's Markdown in the window's own type and colours."""
    editing = QTextCursor(document)
    editing.beginEditBlock()
    block, has_links = document.begin(), any(map(markdown_as_text.is_link_or_image, document.allFormats()))
    while block.isValid():
        for cursor, style in markdown_as_text.links_in(block) if has_links else ():
            show_link(cursor, style)
        _style_block(block)
        block = block.next()
    for table in document.rootFrame().childFrames():
        if isinstance(table, QtGui.QTextTable):
            _style_table(table)
    editing.endEditBlock()


def _style_table(table: QtGui.QTextTable) -> None:
    frame = table.format()
    frame.setBorderBrush(theme.colour("strong_border"))
    frame.setBorder(1)
    frame.setBorderStyle(QtGui.QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    frame.setBorderCollapse(True)
    frame.setCellSpacing(0)
    frame.setCellPadding(4)
    frame.setTopMargin(6)
    table.setFormat(frame)
    first = table.cellAt(0, 0)
    cursor = first.firstCursorPosition()
    if cursor.block() != first.lastCursorPosition().block():  # After fenced code, Qt starts it with an empty line.
        cursor.deleteChar()
    cursor.setPosition(first.lastCursorPosition().position(), QTextCursor.MoveMode.KeepAnchor)
    bold = QTextCharFormat()
    bold.setFontWeight(600)
    cursor.mergeCharFormat(bold)


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _style_block(block: QTextBlock) -> None:
    cursor, paragraph, code = QTextCursor(block), block.blockFormat(), _is_code(block)
    follows = block.blockNumber() == 0 or cursor.currentTable() or (code and _is_code(block.previous()))
    paragraph.setTopMargin(0 if follows else 2 if block.textList() else 6)
    paragraph.setBottomMargin(0)
    paragraph.setNonBreakableLines(False)
    paragraph.setLineHeight(100 if code else 118, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    if code:
        paragraph.setBackground(theme.colour("subtle"))
    cursor.setBlockFormat(paragraph)
    heading = paragraph.headingLevel()
    for span in block.textFormats():
        style = span.format
        if not (code or heading or style.fontFixedPitch() or style.fontWeight() > 600):
            continue
        style = QTextCharFormat(style)
        if code or style.fontFixedPitch():
            style.clearProperty(QTextFormat.Property.FontPointSize)
            style.setFont(theme.font(12, mono=True))
        if heading:
            style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
            style.setProperty(QTextFormat.Property.FontPixelSize, 15 if heading < 3 else 13)
        if style.fontWeight() > 600:
            style.setFontWeight(600)
        cursor.setPosition(block.position() + span.start)
        cursor.setPosition(block.position() + span.start + span.length, QTextCursor.MoveMode.KeepAnchor)
        cursor.setCharFormat(style)
