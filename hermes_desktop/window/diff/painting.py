"""Drawing the part of a diff that is in sight."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from hermes_desktop.window.diff import code_line, pictures
from hermes_desktop.window.diff.code_line import CodeLine
from hermes_desktop.window.diff.file_diff import NEW, OLD, FileDiff, Row
from hermes_desktop.window.diff.layout import EXPANDED_AT_ONCE, GAP, ROW, Block, Layout
from hermes_desktop.window.diff.selection import Selection
from hermes_desktop.window.diff.syntax import Colouring
from hermes_desktop.window.widgets import theme
from hermes_desktop.wording.language import tr, trn

SIGN = 18  # The width of the column for a changed line's sign.
MOST_KEPT = 1_500  # Lines that stay laid out.
_FILLS, _INKS, _SIGNS = ("removed", "added"), ("red", "green"), ("−", "+")
_MARKS = QColor(248, 81, 73, 64), QColor(40, 190, 90, 72)  # Over either theme's fills.
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Pane(NamedTuple):
    """The part of a row that one line has."""

    left: int
    code: int  # Where its numbers end and its text starts.
    right: int


@cache
def _number_width(digits: int) -> int:
    return round(max(3, digits) * code_line.column_width()) + 12


def pane(file: FileDiff, is_split: bool, side: int, width: int) -> Pane:
    numbers = _number_width(len(str(max(map(len, file.lines)))))
    if not is_split:
        return Pane(0, numbers * (2 if all(file.lines) else 1) + SIGN, width)
    left = width // 2 if side == NEW else 0
    return Pane(left, left + numbers + SIGN, width if side == NEW else width // 2)


def gap_links(block: Block) -> list[str]:
    """The first shows some of its lines, and the second, if there is one, all."""
    count = len(block.lines[NEW])
    some = trn("Show {count} more line", "Show {count} more lines", min(count, EXPANDED_AT_ONCE))
    return [f"↕ {some}", *([tr("Show all {count}", count=f"{count:,}")] if count > EXPANDED_AT_ONCE else [])]


def second_link_left(block: Block, width: int) -> int:
    first = QFontMetrics(theme.font(12)).horizontalAdvance(gap_links(block)[0])
    return pane(block.file, block.is_split, OLD, width).code + first + 20


def note(file: FileDiff) -> str:
    """Why it shows no lines."""
    before, after = file.span.before, file.span.after
    if before and after and before.content == after.content:
        return tr("Its content is the same")
    if not file.is_text:
        return tr("Binary, or too large to compare")
    if any(file.lines):
        return tr("Only its line endings or its encoding changed")
    return tr("It has no lines")


def _faint(name: str, alpha: int) -> QColor:
    colour = theme.colour(name)
    colour.setAlpha(alpha)
    return colour


class Renderer:
    def __init__(self, selection: Selection) -> None:
        self.left = 0  # How far the text is scrolled sideways.
        self.hovered: tuple[int, int] | None = None  # A row's top, and a side.
        self._selection = selection
        self._lines: dict[tuple[FileDiff, int, int, bool, int], CodeLine] = {}
        self._uncoloured: dict[Colouring, int] = {}

    def forget(self) -> None:
        self._lines.clear()

    def line(self, file: FileDiff, side: int, at: int, is_changed: bool) -> CodeLine:
        text, runs = file.lines[side][at], file.colourings[side].of(at)
        if runs is None:
            self._uncoloured[file.colourings[side]] = at
        first = int(self.left / code_line.column_width()) // 200 * 200 if len(text) > code_line.LONGEST else 0
        if (key := (file, side, at, runs is None, first)) not in self._lines:
            if len(self._lines) > MOST_KEPT:
                del self._lines[next(iter(self._lines))]
            marks: list[range] = []
            if is_changed and (other := file.partners[side].get(at)) is not None:
                old, new = (other, at) if side == NEW else (at, other)
                marks = code_line.changed_words(file.lines[OLD][old], file.lines[NEW][new])[side]
            self._lines[key] = CodeLine(text, runs or (), marks, first)
        return self._lines[key]

    def paint(self, painter: QPainter, layout: Layout, top: int, area: QRect, width: int) -> dict[Colouring, int]:
        """Returns the lines that still lack their colours."""
        self._uncoloured = {}
        painter.fillRect(area, theme.colour("surface"))
        for block in layout.between(top + area.top(), top + area.bottom()):
            if not block.has_code:
                self._paint_block(painter, block, QRect(0, block.top - top, width, block.height))
        painter.setFont(code_line.font())
        for block, row, y in layout.rows(top + area.top(), top + area.bottom()):
            for side in (OLD, NEW) if block.is_split else (block.side_of(row, NEW),):
                self._paint_line(painter, block, row, side, y, y - top, width)
        return self._uncoloured

    def paint_cursor(self, painter: QPainter, layout: Layout, top: int, width: int) -> None:
        y = self._selection.cursor.y
        if (block := layout.at(y)) and (block.has_code or block.kind == "gap"):
            box = QRect(0, y - top, width, GAP)
            if block.has_code:
                place = pane(block.file, block.is_split, block.side_of(block.row_at(y), self._selection.side), width)
                box = QRect(place.left, y - top, place.right - place.left, ROW)
            painter.setPen(_faint("accent", 170))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box.adjusted(0, 0, -1, -1))

    def _paint_block(self, painter: QPainter, block: Block, box: QRect) -> None:
        painter.setFont(theme.font(12))
        if block.kind == "gap":
            painter.fillRect(box, _faint("tint", 190))
            painter.setPen(theme.colour("accent"))
            lefts = pane(block.file, block.is_split, OLD, box.width()).code, second_link_left(block, box.width())
            for left, link in zip(lefts, gap_links(block), strict=False):
                painter.drawText(box.adjusted(left, 0, 0, 0), _MIDDLE, link)
        elif block.kind == "note":
            painter.setPen(theme.colour("muted"))
            painter.drawText(box.adjusted(28, 0, 0, 0), _MIDDLE, note(block.file))
        elif block.kind == "pictures":
            pictures.paint(painter, block.file.pictures, box)

    def _paint_line(self, painter: QPainter, block: Block, row: Row, side: int, y: int, top: int, width: int) -> None:
        place, is_changed = pane(block.file, block.is_split, side, width), block.kind == "changed"
        box = QRect(place.left, top, place.right - place.left, ROW)
        if (at := row.line(side)) is None:
            painter.fillRect(box, theme.colour("canvas"))
            return
        if is_changed:
            painter.fillRect(box, theme.colour(_FILLS[side]))
        numbers = row if all(block.file.lines) and not block.is_split else (at,)
        each = (place.code - SIGN - place.left) // len(numbers)
        painter.setPen(theme.colour("muted"))
        for column, number in enumerate(numbers):
            if number is not None:
                cell = QRect(place.left + column * each, top, each - 4, ROW)
                painter.drawText(cell, _MIDDLE | Qt.AlignmentFlag.AlignRight, str(number + 1))
        sign = QRect(place.code - SIGN, top + 3, SIGN - 2, ROW - 6)
        if self.hovered and self.hovered[0] == y and (self.hovered[1] == side or not block.is_split):
            theme.fill(painter, sign, "accent", 4)
            painter.setPen(theme.colour("on_accent"))
            painter.drawText(sign, Qt.AlignmentFlag.AlignCenter, "+")
        elif is_changed:
            painter.setPen(theme.colour(_INKS[side]))
            painter.drawText(sign, Qt.AlignmentFlag.AlignCenter, _SIGNS[side])
        line, left = self.line(block.file, side, at, is_changed), place.code + 2 - self.left
        painter.setClipRect(QRect(place.code, top, place.right - place.code, ROW))
        for mark in line.marks:
            start, end = line.x_of(mark.start), line.x_of(mark.stop)
            painter.fillRect(QRectF(left + start, top + 2, end - start, ROW - 4), _MARKS[side])
        if (selected := self._selection.columns(block, side, y)) is not None:
            start, end = line.x_of(selected.start), line.x_of(selected.stop)
            painter.fillRect(QRectF(left + start, top, max(2, end - start), ROW), _faint("accent", 80))
        painter.setPen(theme.colour("text"))
        line.draw(painter, left, top + ROW / 2)
        painter.setClipping(False)
