"""The preview of one of a card's files."""

import re
from functools import partial

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy, QWidget

from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.results import pictures, previews, sharing, sheets
from hermes_desktop.window.results.card_folder import CardFolder
from hermes_desktop.window.results.document import Document
from hermes_desktop.window.results.pdf_view import PdfView
from hermes_desktop.window.results.pdfs import Pdf
from hermes_desktop.window.results.previews import Markdown, PlainText, Preview, Workbook
from hermes_desktop.window.results.sheet_view import SheetView
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import sentence, tr, trn

MOST_CHARACTERS = 100_000
_LINE_PIECE = re.compile(r".{1,2000}")  # Qt takes seconds to wrap a minified file.


class FileView(QFrame):
    closed = Signal()
    changed = Signal()
    file_chosen = Signal(str)

    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self.preview: Preview | None = None
        self.view: QWidget | None = None
        self._request: tuple[CardFolder, str] | None = None
        self._reader = common.timer(self, 60, self._read, once=True)  # A held arrow key starts no reads.
        self.back = common.button(tr("← Result"), self.closed.emit, "link", tr("Back to the result"))
        self.title, self.note = common.Line(role="strong"), common.Message()
        self.document = Document(controller)
        self.document.file_chosen.connect(self.file_chosen)
        self._page = Page(tr("Preview"), self.document)
        self._room = common.stack(margins=(0, 0, 8, 8))
        top = common.row(self.back, self.title, gap=14, grow=1, margins=(0, 0, 8, 0))
        layout = common.stack(top, self.note, self._page, self._room, margins=(0, 10, 0, 0), grow=2)
        self.setLayout(layout)

    def show_file(self, folder: CardFolder, name: str) -> None:
        self.clear()
        self._request = folder, name
        self.title.setText(name)
        self._reader.start()

    def clear(self) -> None:
        focused = self.window().focusWidget()
        if self.view and focused and self.view.isAncestorOf(focused):
            self.back.setFocus()
        self._request = self.preview = self.view = None
        self._page.hide()
        self.note.say("")
        common.fill(self._room, [None])
        self.changed.emit()

    def can_copy(self) -> bool:
        return bool(self.preview.text) if isinstance(self.preview, Pdf) else self.preview is not None

    def for_clipboard(self) -> QMimeData | None:
        mime = QMimeData()
        if isinstance(self.preview, Markdown):
            return sharing.rich_text(self.preview.text)
        if isinstance(self.preview, PlainText | Pdf):
            mime.setText(self.preview.text)
        elif isinstance(self.view, SheetView):
            mime.setText(sheets.as_csv(self.view.sheet.rows, "\t"))
        elif self.preview is not None:
            mime.setImageData(self.preview)
        return mime if self.can_copy() else None

    def _read(self) -> None:
        if request := self._request:
            self.note.say(tr("Reading…"), "small")
            show, explain = partial(self._show, request), partial(self._explain, request)
            self._controller.run(lambda _: previews.read(*request), show, explain, background=True)

    def _explain(self, request: tuple[CardFolder, str], why: str) -> None:
        if request is self._request:
            self.note.say(why, "muted")

    def _show(self, request: tuple[CardFolder, str], preview: Preview) -> None:
        if request is not self._request:
            return
        self.preview = preview
        self.note.say("")
        if isinstance(preview, Markdown):
            self.view = self._page
            common.clear(self._room)
            self.document.show_text(preview.text, *request)
            self._page.verticalScrollBar().setValue(0)
            self._page.show()
        else:
            self.view = self._view_of(preview, request[1])
            common.clear(self._room)
            self._room.addWidget(self.view, 1)
            last: QWidget = self.back
            for part in (self.view.tabs, self.view.grid) if isinstance(self.view, SheetView) else (self.view,):
                self.setTabOrder(last, part)
                last = part
        self.changed.emit()

    def _view_of(self, preview: PlainText | Workbook | Pdf | QImage, name: str) -> QWidget:
        if isinstance(preview, Workbook):
            return SheetView(preview.sheets)
        if isinstance(preview, Pdf):
            shown, count = len(preview.sizes), preview.count
            left_out = tr("Only the first {shown} of {count} pages are shown and copied.", shown=shown, count=count)
            self.note.say(left_out if shown < count else trn("{count} page", "{count} pages", count), "small")
            return common.named(PdfView(self._controller, preview), name)
        if isinstance(preview, QImage):
            return common.named(_Picture(preview), tr("Picture {name}", name=name))
        cut = tr("Only its start is shown.") if len(preview.text) > MOST_CHARACTERS else ""
        self.note.say(f"{sentence(preview.note)} {cut}".strip(), "small")
        view = common.styled(common.named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), name), role="preview")
        view.setFont(theme.font(14) if preview.is_prose else theme.font(12, mono=True))
        lines = preview.text[:MOST_CHARACTERS].split("\n")
        view.setPlainText("\n".join("\n".join(_LINE_PIECE.findall(line)) for line in lines))
        return view


class Page(common.Scroller):
    """One that the keyboard can scroll."""

    def __init__(self, name: str, *parts: common.Part, top: int = 0) -> None:
        super().__init__(common.stack(*parts, None, gap=14, margins=(0, top, 8, 8)))
        common.styled(common.named(self, name), role="activity")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class _Picture(QWidget):
    def __init__(self, picture: QImage) -> None:
        super().__init__()
        self._picture, self._fitted = picture, QImage()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fitted = pictures.fitted(self._picture, self.size(), self.devicePixelRatioF())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._fitted)
