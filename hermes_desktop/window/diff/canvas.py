"""The scrolling surface of a diff. Only its headers and comments are widgets; what else is in sight is painted."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QWidget

from hermes_desktop.window.diff import code_line, layout, painting
from hermes_desktop.window.diff.file_diff import NEW, FileDiff
from hermes_desktop.window.diff.file_header import FileHeader
from hermes_desktop.window.diff.layout import HEADER, ROW, Inset, Layout
from hermes_desktop.window.diff.loading import Place
from hermes_desktop.window.diff.selection import Point, Selection
from hermes_desktop.window.diff.syntax import Colourer
from hermes_desktop.window.widgets import common

MARGIN = 8  # Around a comment.
WIDEST_COMMENT = 760
OUT_OF_SIGHT = 20_000  # A hidden widget could not be reached with Tab, so it waits this far away.


class Attached(NamedTuple):
    """A widget under a line; or with no place, after the last file."""

    widget: QWidget
    place: Place | None


class Canvas(QAbstractScrollArea):
    file_reached = Signal(str)
    viewed_toggled = Signal(object)  # A file.

    def __init__(self) -> None:
        super().__init__()
        self.files: dict[str, FileDiff] = {}
        self.viewed: set[str] = set()
        self.folded: set[str] = set()
        self.attached: list[Attached] = []
        self.is_split = False
        self.arranged, self.selection = Layout(), Selection()
        self.renderer, self._colourer = painting.Renderer(self.selection), Colourer(self)
        self._colourer.advanced.connect(self.viewport().update)
        self._headers: list[FileHeader] = []
        self._tops: dict[QWidget, int] = {}
        self._resized = common.timer(self, 0, self.arrange, once=True)
        self.pinned = self._header(0)
        self.pinned.hide()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # Or its coming would change the width.
        self.verticalScrollBar().setSingleStep(ROW)
        self.horizontalScrollBar().setSingleStep(ROW)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        common.styled(self, role="diff")

    @property
    def top(self) -> int:
        return self.verticalScrollBar().value()

    def arrange(self) -> None:
        """After any of its fields has changed. What is at the top of the screen stays there."""
        old, width, top = self.arranged, self.viewport().width(), self.top
        first = next((y for _, _, y in old.rows(top, top + HEADER + 2 * ROW)), old.row_top(top))
        in_sight, cursor = old.place_at(first), old.place_at(self.selection.cursor.y, self.selection.side)
        for widget, place in self.attached:
            self._fit(widget, place, width)
        insets = [
            Inset(key, place, widget.height() + 2 * MARGIN)
            for key, (widget, place) in enumerate(self.attached)
            if place
        ]
        self.arranged = new = Layout(list(self.files.values()), self.is_split, self.folded, insets, width)
        self._tops, bottom = {}, new.height + MARGIN
        for key, (widget, place) in enumerate(self.attached):
            if place is None:
                self._tops[widget] = bottom + MARGIN
                bottom += widget.height() + 2 * MARGIN
            elif key in new.inset_tops:
                self._tops[widget] = new.inset_tops[key] + MARGIN
            widget.setVisible(widget in self._tops)
        if new.height != old.height:
            self.selection.move(Point((cursor and new.top_of(cursor)) or 0))
        self._set_ranges(bottom)
        if in_sight and (found := new.top_of(in_sight)) is not None:
            is_folded = in_sight.path in self.folded
            self.verticalScrollBar().setValue(found if is_folded else found + top - first)
        self._place_widgets()
        self.pinned.raise_()
        self.viewport().update()

    def go_to(self, path: str) -> None:
        if path in self.folded:
            self.toggle_fold(self.files[path])
        if (top := self.arranged.top_of(Place(path, NEW, -1))) is not None:
            self.verticalScrollBar().setValue(top)
            self.selection.move(Point(self.arranged.row_top(top + HEADER)))
            self.viewport().update()
            self.file_reached.emit(path)

    def toggle_fold(self, file: FileDiff) -> None:
        self.folded ^= {file.path}
        self.arrange()

    def reveal(self, top: int, height: int) -> None:
        """Scroll no more than it takes, and not to under the pinned name."""
        self.verticalScrollBar().setValue(min(max(self.top, top + height - self.viewport().height()), top - HEADER))

    def reveal_widget(self, widget: QWidget) -> None:
        if widget in self._tops:
            self.reveal(self._tops[widget] - MARGIN - ROW, widget.height() + 2 * MARGIN + ROW)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        has_moved, focused = super().focusNextPrevChild(forwards), self.window().focusWidget()
        for widget in self._tops:
            if focused and widget.isAncestorOf(focused):
                self.reveal_widget(widget)
        return has_moved

    def scrollContentsBy(self, across: int, down: int) -> None:
        if across or self.renderer.hovered or abs(down) >= self.viewport().height():
            self.renderer.left, self.renderer.hovered = self.horizontalScrollBar().value(), None
            self.viewport().update()
        else:
            self.viewport().scroll(0, down)  # Only the rows that come into sight are painted.
        self._place_widgets()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resized.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.PaletteChange):
            self.renderer.forget()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = self.viewport().width()
        with QPainter(self.viewport()) as painter:
            self._colourer.want(self.renderer.paint(painter, self.arranged, self.top, event.rect(), width))
            if self.hasFocus() and self.selection.is_empty:
                self.renderer.paint_cursor(painter, self.arranged, self.top, width)

    def _fit(self, widget: QWidget, place: Place | None, width: int) -> None:
        left, right = MARGIN, width
        if place and (file := self.files.get(place.path)) and layout.splits(file, self.is_split):
            _, left, right = painting.pane(file, True, place.side, width)
        room = min(right - left - MARGIN, WIDEST_COMMENT)
        widget.ensurePolished()
        height = widget.heightForWidth(room) if widget.hasHeightForWidth() else widget.sizeHint().height()
        widget.setGeometry(left, widget.y(), room, height)

    def _set_ranges(self, bottom: int) -> None:
        size, column = self.viewport().size(), code_line.column_width()
        beyond = 0
        for file in self.files.values():
            if file.path not in self.folded:
                _, left, right = painting.pane(file, layout.splits(file, self.is_split), NEW, size.width())
                beyond = max(beyond, round((file.columns + 1) * column) - (right - left))
        self.horizontalScrollBar().setRange(0, beyond)
        self.horizontalScrollBar().setPageStep(size.width() // 2)
        self.verticalScrollBar().setRange(0, max(0, bottom - size.height()))
        self.verticalScrollBar().setPageStep(size.height() - HEADER - ROW)

    def _place_widgets(self) -> None:
        top, size, was_pinned = self.top, self.viewport().size(), self.pinned.file
        for widget, y in self._tops.items():
            widget.move(widget.x(), y - top if -widget.height() < y - top < size.height() else OUT_OF_SIGHT)
        in_sight = dict.fromkeys(block.file for block in self.arranged.between(top, top + size.height()))
        for at, file in enumerate(in_sight):
            own = self.arranged.blocks[self.arranged.headers[file.path]].top
            y = min(max(own, top), self.arranged.bottoms[file.path] - HEADER)
            header = self._header(at)
            header.show_for(file, file.path in self.folded, file.path in self.viewed)
            header.setGeometry(0, y - top - 1, size.width(), HEADER + 1)  # Two borders that meet are one.
            header.show()
        for header in self._headers[len(in_sight) :]:
            header.hide()
        if in_sight and self.pinned.file and self.pinned.file is not was_pinned:
            self.file_reached.emit(self.pinned.file.path)

    def _header(self, at: int) -> FileHeader:
        if at == len(self._headers):
            header = FileHeader(self.viewport())
            QWidget.setTabOrder(self._headers[-1].viewed if at else self, header.arrow)
            QWidget.setTabOrder(header.arrow, header.viewed)
            self._headers.append(header)
            header.fold_toggled.connect(self.toggle_fold)
            header.viewed_toggled.connect(self.viewed_toggled)
        return self._headers[at]
