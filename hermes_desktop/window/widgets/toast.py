"""A sentence that floats over the window for a while, or until it is dismissed."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QWidget

from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import tr

WIDEST = 460
LONGEST = 600


class Toast(QFrame):
    def __init__(self, parent: QWidget, room: Callable[[], QRect], stays: bool = False) -> None:
        """`room` is where it may stand: at the foot of that, or at its head if it `stays`."""
        super().__init__(parent)
        self._room, self._stays = room, stays
        self._choice: Choice | None = None
        self.text = common.paragraph()
        self.button = common.button("", self._chosen, "link")
        closer = common.button("✕", self.hide, "quiet", tr("Dismiss"))
        self._timer = common.timer(
            self, 0, lambda: self._timer.start(1000) if self.underMouse() else self.hide(), once=True
        )
        self.setLayout(common.row(self.text, 8, self.button, closer, gap=6, margins=(14, 8, 8, 8)))
        common.styled(self, role="alarm" if stays else "toast").hide()

    def tell(self, sentence: str, choice: Choice | None = None) -> None:
        self._choice = choice
        self.text.setText(sentence[:LONGEST])
        self.button.setText(common.literal(choice.text) if choice else "")
        self.button.setVisible(choice is not None)
        self.show()
        self.place()
        if not self._stays:
            self._timer.start(5000 + 40 * len(self.text.text()))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.text.text()))

    def place(self) -> None:
        room, needed = self._room(), self.text.fontMetrics().horizontalAdvance(self.text.text()) + 4
        self.text.setFixedWidth(width := max(100, min(WIDEST, room.width() - 190, needed)))
        wrapped = self.text.fontMetrics().boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, self.text.text())
        self.text.setFixedHeight(wrapped.height() + 2)
        self.adjustSize()
        self.move(room.center().x() - self.width() // 2, 60 if self._stays else room.bottom() - self.height() - 12)
        self.raise_()

    def _chosen(self) -> None:
        self.hide()
        if self._choice:
            self._choice.do()
