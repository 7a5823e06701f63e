"""What the pointer and the keys do in a diff."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu

from hermes_desktop.window.diff import code_line, painting
from hermes_desktop.window.diff.canvas import Canvas
from hermes_desktop.window.diff.file_diff import NEW, OLD
from hermes_desktop.window.diff.layout import HEADER, ROW, Block
from hermes_desktop.window.diff.selection import END, Point
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

Key, Modifier = Qt.Key, Qt.KeyboardModifier


class DiffView(Canvas):
    comment_requested = Signal(object)  # A place.

    def __init__(self) -> None:
        super().__init__()
        self._is_dragging = False
        self.setAccessibleName(tr("Diff"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)

    def copy(self) -> None:
        if text := self.selection.text(self.arranged):
            QApplication.clipboard().setText(text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton or (block := self._block_under(at)) is None:
            return
        extends = bool(event.modifiers() & Modifier.ShiftModifier)
        if not extends:
            self.selection.side = self._side_under(at)
        self._move(self._point_under(at), extends, scrolls=False)
        if block.kind == "gap":
            self._expand(block, at.x() >= painting.second_link_left(block, self.viewport().width()) - 8)
        elif self._is_over_numbers(block, at) and not extends:
            self._comment()
        else:
            self._is_dragging = block.has_code

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if self._is_dragging:
            self._move(self._point_under(at), extends=True)
            if not 0 <= at.x() < self.viewport().width():
                self.horizontalScrollBar().setValue(self.renderer.left + (ROW if at.x() > 0 else -ROW))
            return
        block, shape, hovered = self._block_under(at), Qt.CursorShape.ArrowCursor, None
        if block and (block.kind == "gap" or self._is_over_numbers(block, at)):
            shape = Qt.CursorShape.PointingHandCursor
        elif block and block.has_code:
            shape = Qt.CursorShape.IBeamCursor
        if block and block.has_code:
            hovered = self.arranged.row_top(self.top + at.y()), self._side_under(at)
        self.viewport().setCursor(shape)
        self._hover(hovered)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_dragging = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        at = event.position().toPoint()
        if (block := self._block_under(at)) and block.has_code and not self._is_over_numbers(block, at):
            y, column = self._point_under(at)
            if place := self.arranged.place_at(y, self.selection.side):
                word = code_line.word_at(block.file.lines[place.side][place.line], column)
                self.selection.move(Point(y, word.start))
                self._move(Point(y, word.stop), extends=True, scrolls=False)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.selection.is_empty and not self.top + HEADER <= self.selection.cursor.y < self.top + self.height():
            self.selection.move(Point(self.arranged.row_top(self.top + HEADER + ROW - 1)))
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse and self.selection.is_empty:
            self.selection.side = self._side_under(event.pos())
            self._move(self._point_under(event.pos()), scrolls=False)
        if (block := self.arranged.at(self.selection.cursor.y)) is None:
            return
        menu, path = QMenu(self), block.file.path
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if block.has_code:
            menu.addAction(tr("Comment on this line"), self._comment)
            menu.addAction(tr("Copy"), self.copy)
        menu.addAction(tr("Copy the file's path"), lambda: QApplication.clipboard().setText(path))
        menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers() & ~Modifier.KeypadModifier
        block = self.arranged.at(self.selection.cursor.y)
        if block is None or not self.hasFocus():  # A key that one of its comments or headers did not want.
            event.ignore()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.selection.move(Point(self.arranged.blocks[self.arranged.headers[block.file.path]].top))
            self._move(Point(self.arranged.row_top(self.arranged.bottoms[block.file.path] - 1), END), True, False)
        elif key in common.ENTER and not modifiers & ~Modifier.ShiftModifier:
            self._activate(block, bool(modifiers))
        elif key in (Key.Key_Left, Key.Key_Right) and modifiers == Modifier.ShiftModifier:
            self.selection.side = NEW if key == Key.Key_Right else OLD
            self._move(Point(self.selection.cursor.y))
        elif key in (Key.Key_Left, Key.Key_Right) and not modifiers:
            self.horizontalScrollBar().setValue(self.renderer.left + (3 * ROW if key == Key.Key_Right else -3 * ROW))
        elif key in (Key.Key_Up, Key.Key_Down) and modifiers == Modifier.ControlModifier:
            self._go_to_change(key == Key.Key_Down)
        elif not modifiers & ~Modifier.ShiftModifier and (y := self._destination(key, block)) is not None:
            self._go_to_row(self.arranged.row_top(y), bool(modifiers))
        else:
            event.ignore()

    def _destination(self, key: int, block: Block) -> int | None:
        y, page = self.selection.cursor.y, self.verticalScrollBar().pageStep()
        destinations: dict[int, int] = {
            Key.Key_Up: y - 1,
            Key.Key_Down: y + (ROW if block.has_code else block.height),
            Key.Key_PageUp: y - page,
            Key.Key_PageDown: y + page,
            Key.Key_Home: 0,
            Key.Key_End: self.arranged.height,
        }
        if key not in destinations:
            return None
        to, step = destinations[key], -1 if destinations[key] < y else 1
        while (passed := self.arranged.at(to)) and passed.kind in ("header", "comment"):
            self.reveal(passed.top, passed.height)
            to = passed.top - 1 if step < 0 else passed.top + passed.height
        if to >= self.arranged.height:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        return max(to, HEADER)

    def _go_to_row(self, y: int, extends: bool) -> None:
        """By keys, whole lines are selected."""
        start = self.selection.anchor.y
        self.selection.anchor = Point(start, 0 if y >= start else END)
        self._move(Point(y, END if extends and y >= start else 0), extends)

    def _go_to_change(self, forwards: bool) -> None:
        y, blocks = self.selection.cursor.y, self.arranged.blocks
        tops = [block.top for block in blocks if block.kind in ("changed", "pictures", "note")]
        found = [top for top in tops if top > y][:1] if forwards else [top for top in tops if top < y][-1:]
        for top in found:
            self.reveal(top - 3 * ROW, self.viewport().height() // 2)
            self._move(Point(top))

    def _activate(self, block: Block, wholly: bool) -> None:
        if block.kind == "gap":
            self._expand(block, wholly)
        elif block.kind == "header":
            self.toggle_fold(block.file)
        else:
            self._comment()

    def _expand(self, block: Block, wholly: bool) -> None:
        block.file.opened += [block.lines[NEW]] if wholly else block.next_to_show()
        self.arrange()

    def _comment(self) -> None:
        y = self.selection.cursor.y
        if (block := self.arranged.at(y)) and block.has_code:
            side = self.selection.side if block.kind == "changed" else NEW  # A line that stays is named as it is now.
            self.comment_requested.emit(self.arranged.place_at(y, side))

    def _move(self, to: Point, extends: bool = False, scrolls: bool = True) -> None:
        self.selection.move(to, extends)
        block, place = self.arranged.at(to.y), self.arranged.place_at(to.y, self.selection.side)
        if block and place:
            if scrolls:
                self.reveal(to.y, ROW if block.has_code else block.height)
            self.setAccessibleDescription(self._spoken(block, place.side, place.line))
            self.file_reached.emit(place.path)
        self.viewport().update()

    def _spoken(self, block: Block, side: int, line: int) -> str:
        if not block.has_code:
            return painting.gap_links(block)[0] if block.kind == "gap" else block.file.path
        sign = "−+"[side] if block.kind == "changed" else ""
        return f"{block.file.path}:{line + 1} {sign} {block.file.lines[side][line][: code_line.LONGEST]}"

    def _hover(self, hovered: tuple[int, int] | None) -> None:
        for y, _ in filter(None, {self.renderer.hovered, hovered} if hovered != self.renderer.hovered else ()):
            self.viewport().update(0, y - self.top, self.viewport().width(), ROW)
        self.renderer.hovered = hovered

    def _block_under(self, at: QPoint) -> Block | None:
        return None if self.viewport().childAt(at) else self.arranged.at(self.top + at.y())

    def _side_under(self, at: QPoint) -> int:
        block = self.arranged.at(self.top + at.y())
        return OLD if block and block.is_split and at.x() < self.viewport().width() // 2 else NEW

    def _is_over_numbers(self, block: Block, at: QPoint) -> bool:
        side = self._side_under(at)
        if not block.has_code or (block.is_split and block.row_at(self.top + at.y()).line(side) is None):
            return False
        return at.x() < painting.pane(block.file, block.is_split, side, self.viewport().width()).code

    def _point_under(self, at: QPoint) -> Point:
        y = self.arranged.row_top(self.top + at.y())
        block, place = self.arranged.at(y), self.arranged.place_at(y, self.selection.side)
        if not (block and place and block.has_code):
            return Point(y)
        left = painting.pane(block.file, block.is_split, place.side, self.viewport().width()).code + 2
        line = self.renderer.line(block.file, place.side, place.line, block.kind == "changed")
        return Point(y, line.column_at(at.x() - left + self.renderer.left))
