"""The bar that narrows a board. It stays in sight for as long as it hides anything."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit

from board.cards.filters import EVERYTHING, Filter
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import later, tr

PRIORITIES = {"urgent": later("Urgent"), "high": later("High"), "medium": later("Medium"), "low": later("Low")}
_DUE = {-1: later("Overdue"), 0: later("Due by today"), 7: later("Due within a week")}
_KINDS = {
    "task": later("Tasks"),
    "recurring": later("Recurring"),
    "skill": later("Skills"),
    "memory": later("Memories"),
}


class FilterBar(QFrame):
    changed = Signal(object)
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.text = QLineEdit(placeholderText=tr("Words in the title"))
        self.text.setAccessibleName(self.text.placeholderText())
        self.label = self._box(tr("Any label"), [])
        at_least = [(name, tr("{priority} or higher", priority=tr(text))) for name, text in PRIORITIES.items()]
        self.priority = self._box(tr("Any priority"), [("urgent", tr("Urgent")), *at_least[1:]])
        self.due = self._box(tr("Any due date"), [(days, tr(text)) for days, text in _DUE.items()])
        self.kind = self._box(tr("Any kind"), [(kind, tr(text)) for kind, text in _KINDS.items()])
        self._typing = QTimer(self, singleShot=True, interval=120)
        self._typing.timeout.connect(self._tell)
        self.text.textEdited.connect(lambda: self._typing.start())
        # Queued, or the same Enter would go on to open the card that gets the keyboard.
        self.text.returnPressed.connect(self._enter, Qt.ConnectionType.QueuedConnection)
        closer = common.button(tr("Clear"), self.clear, "quiet")
        layout = common.row(
            self.text, self.label, self.priority, self.due, self.kind, closer, gap=6, margins=(16, 4, 16, 4)
        )
        layout.setStretch(0, 1)
        self.label.setFixedWidth(130)
        self.setLayout(layout)
        self.hide()

    @property
    def filter(self) -> Filter:
        return Filter(self.text.text().strip(), *(each.currentData() for each in self._boxes))

    def show_filter(self, only: Filter, labels: list[str]) -> None:
        while self.label.count() > 1:
            self.label.removeItem(1)
        for name in dict.fromkeys([*labels[:200], *filter(None, [only.label])]):
            self.label.addItem(name, name)
        self.text.setText(only.text)
        for box, value in zip(self._boxes, (only.label, only.priority, only.due_within, only.kind), strict=True):
            box.setCurrentIndex(max(0, box.findData(value)))
        self.setVisible(bool(only))
        self._tell()

    def clear(self) -> None:
        self.window().setFocus()
        self.show_filter(EVERYTHING, [])

    @property
    def _boxes(self) -> tuple[QComboBox, ...]:
        return self.label, self.priority, self.due, self.kind

    def _box(self, none: str, items: Iterable[tuple[object, str]]) -> QComboBox:
        box = QComboBox()
        box.setAccessibleName(none)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for value, text in [(None, none), *items]:
            box.addItem(text, value)
        box.activated.connect(self._tell)
        return box

    def _enter(self) -> None:
        self._tell()
        self.entered.emit()

    def _tell(self) -> None:
        for box in self._boxes:
            common.styled(box, chosen=box.currentIndex() > 0)
        common.styled(self.text, chosen=bool(self.text.text()))
        self.changed.emit(self.filter)
