"""A row of buttons that is never clipped: those that do not fit go into a menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import tr

GAP = 6


def width_of(texts: list[str]) -> int:
    """Of such buttons, side by side."""
    sample, total = common.button(""), -GAP
    for text in texts:
        sample.setText(common.literal(text))
        total += sample.sizeHint().width() + GAP
    return total


class ButtonRow(QWidget):
    def __init__(self, room: int, further: Callable[[], list[list[Choice]]]) -> None:
        """`further` gives the groups of choices that are only ever in the menu."""
        super().__init__()
        self._room, self._further = room, further
        self._choices: list[Choice] = []
        self._fitting = 0
        self._buttons, self.menu = common.row(gap=GAP), QMenu(self)
        self.more = common.button(tr("More…"), self._open)
        self.setLayout(common.row(self._buttons, self.more, None, gap=GAP))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # So that new buttons can follow it in the order of Tab.

    def offer(self, choices: list[Choice]) -> None:
        """Buttons that say the same stay, and so does the focus."""
        before, self._choices = self._choices, choices
        texts = [choice.text for choice in choices]
        if [(each.text, each.primary) for each in before] == [(each.text, each.primary) for each in choices]:
            return
        self._fitting = len(choices)
        while self._fitting and width_of([*texts[: self._fitting], self.more.text()]) > self._room:
            self._fitting -= 1
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.more.setFocus()
        common.clear(self._buttons)
        last: QWidget = self
        for number, choice in enumerate(choices[: self._fitting]):
            button = common.button(choice.text, partial(self._do, number), "primary" if choice.primary else "")
            self._buttons.addWidget(button)
            self.setTabOrder(last, button)
            last = button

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
