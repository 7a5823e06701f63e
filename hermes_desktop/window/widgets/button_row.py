"""Buttons for choices, and a row of them that is never clipped: those that do not fit go into a menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QLayout, QMenu, QPushButton, QSizePolicy, QWidget

from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import tr

GAP = 6
ESSENTIAL = 3  # The menu's button shrinks, sooner than one of the first so many goes into it.


def width_of(texts: list[str]) -> int:
    """Of such buttons, side by side."""
    sample, total = common.button(""), -GAP
    for text in texts:
        sample.setText(common.literal(text))
        total += sample.sizeHint().width() + GAP
    return total


def fill_buttons(
    layout: QLayout, choices: list[Choice], after: QWidget | None = None, role: str = ""
) -> list[QPushButton]:
    """They follow `after` in the order of Tab. If an old one has the keyboard, that goes back to the window."""
    if (focused := QApplication.focusWidget()) and layout.indexOf(focused) >= 0:
        focused.window().setFocus()
    common.clear(layout)
    buttons = [common.button(choice.text, choice.do, "primary" if choice.primary else role) for choice in choices]
    for button in buttons:
        layout.addWidget(button)
        if after:
            QWidget.setTabOrder(after, button)
            after = button
    return buttons


class ButtonRow(QWidget):
    def __init__(self, room: int, further: Callable[[], list[list[Choice]]]) -> None:
        """`further` gives the groups of choices that are only ever in the menu."""
        super().__init__()
        self.room, self._further = room, further
        self.needed = 0
        self._offered: tuple[list[tuple[str, bool]], int] = [], 0
        self._choices: list[Choice] = []
        self._fitting = 0
        self._buttons, self.menu = common.row(gap=GAP), QMenu(self)
        self.more = common.button(tr("More…"), self._open, name=tr("More…"))
        self.setLayout(common.row(self._buttons, self.more, None, gap=GAP))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # So that new buttons can follow it in the order of Tab.

    def offer(self, choices: list[Choice]) -> None:
        """Buttons that say the same stay, and so does the focus."""
        self._choices, texts = choices, [choice.text for choice in choices]
        if (wanted := ([(choice.text, choice.primary) for choice in choices], self.room)) == self._offered:
            return
        is_tight = width_of([*texts[:ESSENTIAL], tr("More…")]) > self.room
        self.more.setText("⋯" if is_tight else tr("More…"))
        fitting = len(choices)
        while fitting and width_of([*texts[:fitting], self.more.text()]) > self.room:
            fitting -= 1
        is_same = (wanted[0], fitting) == (self._offered[0], self._fitting)
        self._offered, self._fitting = wanted, fitting
        self.needed = width_of([*texts[:fitting], self.more.text()])
        if is_same:
            return
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.more.setFocus()
        shown = [replace(choice, do=partial(self._do, at)) for at, choice in enumerate(choices[: self._fitting])]
        fill_buttons(self._buttons, shown, self)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def _do(self, number: int) -> None:
        self._choices[number].do()

    def _open(self) -> None:
        self.menu.clear()
        for group in filter(None, [self._choices[self._fitting :], *self._further()]):
            self.menu.addSeparator()
            for choice in group:
                self.menu.addAction(common.literal(choice.text), partial(_choose, choice))
        self.menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))


def _choose(choice: Choice) -> None:
    choice.do()
