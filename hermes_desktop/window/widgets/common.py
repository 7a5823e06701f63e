"""Small widgets and layouts that the whole window shares. Each shows the text that it is given as text."""

import html
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from PySide6 import QtWidgets
from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QComboBox, QFrame, QLabel, QLayout, QLineEdit, QPushButton, QWidget

from hermes_desktop.window.widgets import theme

Widget = TypeVar("Widget", bound=QWidget)
Box = TypeVar("Box", bound=QComboBox)
Part = QWidget | QLayout | int | None  # A number is that much space, and None is all the space that is left.
Margins = tuple[int, int, int, int]
Index = QModelIndex | QPersistentModelIndex
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ROLES_BY_VERDICT = {True: "good", False: "bad", None: "muted"}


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


def named(widget: Widget, name: str) -> Widget:
    """For screen readers."""
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", role: str = "") -> QLabel:
    return styled(QLabel(text, textFormat=Qt.TextFormat.PlainText), role=role)


def paragraph(text: str = "", role: str = "", centred: bool = False) -> QLabel:
    made = label(text, role)
    made.setWordWrap(True)
    if centred:
        made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made


def field(placeholder: str, name: str = "") -> QLineEdit:
    return named(QLineEdit(placeholderText=placeholder), name or placeholder)


def check_box(text: str, checked: bool, name: str = "") -> QtWidgets.QCheckBox:
    box = named(QtWidgets.QCheckBox(text), name)
    box.setChecked(checked)
    return box


def offer(box: Box, items: Iterable[tuple[object, str]], current: object = None) -> Box:
    """Fill it with values and their texts, and choose the `current` value, or else the first."""
    box.clear()
    for value, text in items:
        box.addItem(text, value)
    box.setCurrentIndex(max(0, box.findData(current)))
    return box


def literal(text: str) -> str:
    """For buttons and menus, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """For a tooltip, which would read text as HTML."""
    return f"<p>{html.escape(text)}</p>"


def button(text: str, pressed: Callable[[], object] | None = None, role: str = "", name: str = "") -> QPushButton:
    made = named(_Button(literal(text)), name)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(False)
    if pressed:
        made.clicked.connect(lambda: pressed())
    return styled(made, role=role)


def row(*parts: Part, gap: int = 8, margins: Margins = (0, 0, 0, 0), grow: int | None = None) -> QBoxLayout:
    """`grow` is the position of the part that takes the spare room."""
    return _arranged(QtWidgets.QHBoxLayout(), parts, gap, margins, grow)


def stack(*parts: Part, gap: int = 8, margins: Margins = (0, 0, 0, 0), grow: int | None = None) -> QBoxLayout:
    return _arranged(QtWidgets.QVBoxLayout(), parts, gap, margins, grow)


def halves(left: Part, right: Part) -> QBoxLayout:
    layout = row(left, right, gap=10, grow=0)
    layout.setStretch(1, 1)
    return layout


def titled(name: str, field: QWidget, *beside: QWidget) -> QBoxLayout:
    return stack(label(name, "caption"), row(named(field, name), *beside), gap=4, grow=1)


def frame(role: str, layout: QLayout) -> QFrame:
    made = styled(QFrame(), role=role)
    made.setLayout(layout)
    return made


def own_viewport(area: QtWidgets.QAbstractScrollArea) -> None:
    """For the first screen. Asked for a viewport that Qt has made, PySide loads every widget class to find its type."""
    area.setViewport(QWidget())


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear(inner)


def fill(layout: QBoxLayout, parts: Iterable[Part]) -> None:
    """Replace what it holds."""
    clear(layout)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def timer(parent: QObject, interval_ms: int, fired: Callable[[], object], once: bool = False) -> QTimer:
    """Not yet started."""
    made = QTimer(parent, singleShot=once, interval=interval_ms)
    made.timeout.connect(fired)
    return made


def pressed_key(event: QEvent) -> int:
    """For an event filter: 0 unless it is a key press."""
    return event.key() if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress else 0


def takes_typing(widget: QWidget) -> bool:
    return widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled) or isinstance(widget, QComboBox)


def open_file(path: Path) -> bool:
    """In the person's own program. False if there is none."""
    return QDesktopServices.openUrl(QUrl.fromLocalFile(path))


def _arranged(layout: QBoxLayout, parts: Iterable[Part], gap: int, margins: Margins, grow: int | None) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins)
    fill(layout, parts)
    if grow is not None:
        layout.setStretch(grow, 1)
    return layout


class _Button(QPushButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.click()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """It counts as one click: the first may have put Undo, or the next row's button, under the pointer."""


class Line(QLabel):
    """One line of text, which ends in an ellipsis when there is no room for it."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        styled(self, role=role)

    def minimumSizeHint(self) -> QSize:
        return QSize(10, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        self.setToolTip("" if shown == self.text() else tip(self.text()[:1000]))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)


class Message(QLabel):
    """An error or a note, which takes room only while it has something to say."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setMinimumWidth(10)
        self.say("")

    def say(self, text: str, role: str = "bad") -> None:
        show_text(styled(self, role=role), text)


def show_text(label: QLabel, text: str) -> None:
    """Or hide the label, if there is none."""
    label.setText(text)
    label.setVisible(bool(text))


class Scroller(QtWidgets.QScrollArea):
    """A layout that scrolls up and down."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setWidget(frame("", layout))
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class Tabs(QtWidgets.QTabWidget):
    def __init__(self, pages: dict[str, QWidget]) -> None:
        super().__init__()
        for title, page in pages.items():
            self.addTab(page, title)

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
