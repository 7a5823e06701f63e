"""Small widgets and layouts that the whole window shares. Each shows the text that it is given as text."""

import html
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from hermes_desktop.window.widgets import theme

Widget = TypeVar("Widget", bound=QWidget)
Layout = TypeVar("Layout", bound=QBoxLayout)
Part = QWidget | QLayout | int | None  # A number is that much space, and None is all the space that is left.
Margins = tuple[int, int, int, int]


@dataclass(frozen=True)
class Choice:
    """Something that a person can pick: a button, or an item of a menu."""

    text: str
    do: Callable[[], object]
    primary: bool = False


def styled(widget: Widget, **properties: str | bool) -> Widget:
    """Set properties that the style sheet selects on."""
    for name, value in properties.items():
        if widget.property(name) != value:
            widget.setProperty(name, value)
            if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
                widget.style().unpolish(widget)
                widget.style().polish(widget)
                widget.update()
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    return styled(made, role=role)


def literal(text: str) -> str:
    """For buttons and menus, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """For a tooltip, which would read text as HTML."""
    return f"<p>{html.escape(text)}</p>"


def button(text: str, pressed: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    made = _Button(literal(text))
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    if pressed:
        made.clicked.connect(lambda: pressed())
    return styled(made, role=role)


def row(*parts: Part, gap: int = 8, margins: Margins = (0, 0, 0, 0)) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margins)


def stack(*parts: Part, gap: int = 8, margins: Margins = (0, 0, 0, 0)) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margins)


def titled(name: str, field: QWidget, *beside: QWidget) -> QVBoxLayout:
    field.setAccessibleName(name)
    layout = stack(label(name, "caption"), row(field, *beside), gap=4)
    layout.setStretch(1, 1)
    return layout


def frame(role: str, layout: QLayout) -> QFrame:
    made = styled(QFrame(), role=role)
    made.setLayout(layout)
    return made


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def _filled(layout: Layout, parts: tuple[Part, ...], gap: int, margins: Margins) -> Layout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self.click()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """It counts as one click: the first may have put Undo, or the next row's button, under the pointer."""


class Line(QLabel):
    """One line of text, which ends in an ellipsis when there is no room for it."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        styled(self, role=role)

    def minimumSizeHint(self) -> QSize:
        return QSize(10, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        self.setToolTip("" if shown == self.text() else tip(self.text()[:1000]))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class Scroller(QScrollArea):
    """A layout that scrolls up and down."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setWidget(frame("", layout))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class Tabs(QTabWidget):
    def setTabVisible(self, index: int, visible: bool) -> None:
        # In Qt 6.12 a call that changes nothing makes the bar forget that an earlier one needs a new layout.
        if visible != self.isTabVisible(index):
            super().setTabVisible(index, visible)


class Dot(QWidget):
    def __init__(self, colour: str) -> None:
        super().__init__()
        self._colour = colour
        self.setFixedSize(9, 9)

    def set_colour(self, colour: str) -> None:
        self._colour = colour
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(self._colour))
            painter.drawEllipse(self.rect())
