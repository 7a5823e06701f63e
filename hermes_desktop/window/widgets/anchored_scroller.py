"""A scroller whose content changes: it follows the end, or keeps what the person is reading where it is."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from hermes_desktop.window.widgets import common


class AnchoredScroller(common.Scroller):
    def __init__(self, layout: QLayout, parts: Callable[[], list[QWidget]]) -> None:
        """`parts` gives the widgets that the view can hold on to, from the top down."""
        self._anchor: QWidget | None = None
        super().__init__(layout)
        self.follows = False
        self._parts, self._offset, self._is_holding = parts, 0, False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.verticalScrollBar().rangeChanged.connect(self._hold)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def follow(self) -> None:
        self.hold_on(None)
        self.follows = True
        self._hold()

    def hold_still(self) -> None:
        top = self.verticalScrollBar().value()
        seen = (part for part in self._parts() if not part.isHidden() and part.geometry().bottom() >= top)
        part = next(seen, None) if self.isVisible() else None
        self.hold_on(part, part.y() - top if part else 0)

    def hold_on(self, part: QWidget | None, offset: int = 0) -> None:
        """Keep it so far below the top of the view."""
        if self._anchor:
            self._anchor.removeEventFilter(self)
        self.follows, self._anchor, self._offset = False, part, offset
        if part:
            part.installEventFilter(self)
            self._hold()

    def discard(self, part: QWidget) -> None:
        if part is self._anchor:
            self.hold_on(None)
        if part.hasFocus() or part.isAncestorOf(self.window().focusWidget() or self):
            self.setFocus()
        common.discard(part)

    def reading(self, is_reading: bool) -> None:
        """Text that is being selected must not run away from the pointer."""
        bar = self.verticalScrollBar()
        if is_reading or bar.value() < bar.maximum() - 4:
            self.hold_still()
        else:
            self.follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._anchor and event.type() == QEvent.Type.Move:
            self._hold()
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Home:
            self.verticalScrollBar().setValue(0)
        elif event.key() == Qt.Key.Key_End:
            self.follow()
        else:
            super().keyPressEvent(event)

    def _hold(self) -> None:
        bar, self._is_holding = self.verticalScrollBar(), True
        if self.follows:
            bar.setValue(bar.maximum())
        elif self._anchor:
            bar.setValue(self._anchor.y() - self._offset)
        self._is_holding = False

    def _scrolled(self) -> None:
        if not self._is_holding:
            self.reading(False)
