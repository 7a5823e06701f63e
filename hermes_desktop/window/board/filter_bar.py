"""The bar that narrows a board. It stays in sight for as long as it hides anything."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame

from board.cards.filters import EVERYTHING, Filter
from hermes_desktop.window.card.badges import PRIORITIES
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import later, tr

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
        self.text = common.field(tr("Words in the title"))
        self.label = self._box(tr("Any label"), [])
        at_least = [(name, tr("{priority} or higher", priority=tr(text))) for name, text in PRIORITIES.items()]
        self.priority = self._box(tr("Any priority"), [("urgent", tr("Urgent")), *at_least[1:]])
        self.due = self._box(tr("Any due date"), [(days, tr(text)) for days, text in _DUE.items()])
        self.kind = self._box(tr("Any kind"), [(kind, tr(text)) for kind, text in _KINDS.items()])
        self._boxes = (self.label, self.priority, self.due, self.kind)
        self._typing = common.timer(self, 120, self._announce, once=True)
        self.text.textEdited.connect(lambda: self._typing.start())
        # Queued, or the same Enter would go on to open the card that gets the keyboard.
        self.text.returnPressed.connect(self._enter, Qt.ConnectionType.QueuedConnection)
        closer = common.button(tr("Clear"), self.clear, "quiet")
        self.label.setFixedWidth(130)
        self.setLayout(common.row(self.text, *self._boxes, closer, gap=6, margins=(16, 4, 16, 4), grow=0))
        self.hide()

    @property
    def filter(self) -> Filter:
        return Filter(self.text.text().strip(), *(box.currentData() for box in self._boxes))

    def show_filter(self, only: Filter, labels: list[str]) -> None:
        names = dict.fromkeys([*labels[:200], *filter(None, [only.label])])
        common.offer(self.label, [(None, tr("Any label")), *((name, name) for name in names)])
        self.text.setText(only.text)
        for box, value in zip(self._boxes, (only.label, only.priority, only.due_within, only.kind), strict=True):
            box.setCurrentIndex(max(0, box.findData(value)))
        self.setVisible(bool(only))
        self._announce()

    def clear(self) -> None:
        self.window().setFocus()
        self.show_filter(EVERYTHING, [])

    def _box(self, none: str, items: Iterable[tuple[object, str]]) -> QComboBox:
        box = common.named(common.offer(QComboBox(), [(None, none), *items]), none)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        box.activated.connect(self._announce)
        return box

    def _enter(self) -> None:
        self._announce()
        self.entered.emit()

    def _announce(self) -> None:
        for box in self._boxes:
            common.styled(box, chosen=box.currentIndex() > 0)
        common.styled(self.text, chosen=bool(self.text.text()))
        self.changed.emit(self.filter)
