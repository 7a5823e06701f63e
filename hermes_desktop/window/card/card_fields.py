"""The fields of a card's form that are more than a line of text."""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDate, QMimeData, QStringListModel, Qt, Signal
from PySide6.QtGui import QTextCharFormat, QWheelEvent
from PySide6.QtWidgets import (
    QCalendarWidget,
    QComboBox,
    QCompleter,
    QLineEdit,
    QMenu,
    QToolButton,
    QWidget,
    QWidgetAction,
)

from board.cards import CardSummary, attachments, urgency
from board.errors import BadInput
from hermes_desktop.window.card import attachment_input
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import tr


def names(typed: str) -> list[str]:
    return [name.strip() for name in typed.split(",") if name.strip()]


class Picker(QComboBox):
    """A choice that never widens its form, and that scrolling the form does not change."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class LabelCompleter(QCompleter):
    """Completes the last of the names in a field."""

    def __init__(self, field: QLineEdit) -> None:
        super().__init__(field)
        self._field, self.known = field, QStringListModel(self)
        self.setModel(self.known)
        self.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        field.setCompleter(self)

    def splitPath(self, path: str) -> list[str]:
        return [path.rpartition(",")[2].strip()]

    def pathFromIndex(self, index: common.Index) -> str:
        return ", ".join([*names(self._field.text().rpartition(",")[0]), index.data()])


class DueField(QLineEdit):
    """A date in words, or from a calendar."""

    def __init__(self) -> None:
        super().__init__(placeholderText=tr("friday, in 3 days"))
        self.opener = common.button("▾", self._offer, name=tr("Pick the due date from a calendar"))
        self.opener.setToolTip(self.opener.accessibleName())
        self.editingFinished.connect(self._settle)

    def _settle(self) -> None:
        """Show what the words were taken for. Those that mean nothing are refused on saving."""
        with suppress(BadInput):
            self.setText(urgency.due(self.text(), date.today()) or "")

    def _offer(self) -> None:
        self._settle()
        menu, calendar, plain = QMenu(self), QCalendarWidget(), QTextCharFormat()
        calendar.setAccessibleName(tr("Calendar"))
        calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        calendar.setSelectedDate(QDate.fromString(self.text(), Qt.DateFormat.ISODate))
        calendar.setStyleSheet(
            f"#qt_calendar_navigationbar {{ background: {theme.colour('surface').name()}; }}"
            "QToolButton::menu-indicator { image: none; }"
        )
        for name, sign, title in (("prev", "‹", tr("Previous month")), ("next", "›", tr("Next month"))):
            if arrow := calendar.findChild(QToolButton, f"qt_calendar_{name}month"):  # Its icon is always black.
                arrow.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
                arrow.setText(sign)
                arrow.setAccessibleName(title)
        plain.setForeground(theme.colour("muted"))
        for day in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
            calendar.setWeekdayTextFormat(day, plain)
        for chosen in (calendar.clicked, calendar.activated):
            chosen.connect(partial(self._pick, menu))
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(calendar)
        menu.addAction(holder)
        menu.addAction(tr("No due date"), self.clear)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        calendar.setFocus()

    def _pick(self, menu: QMenu, day: QDate) -> None:
        self.setText(day.toString(Qt.DateFormat.ISODate))
        menu.close()
        self.setFocus()


class Attached(QWidget):
    """A card's attachments, which change at once; or, for a card that is yet to be added, the files that wait."""

    changed = Signal()

    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller, self._pasted = controller, controller.home.root / "drafts"
        self._card: CardSummary | None = None
        self._shown: object = None
        self.waiting: list[str] = []
        self._rows = common.stack(gap=0)
        self.setLayout(self._rows)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # So that its buttons can follow it in the order of Tab.

    def show_for(self, card: CardSummary | None) -> None:
        self._card = card
        kept = attachments.of(self._controller.store, card.id) if card else []
        if self._shown == (shown := (card and card.id, kept, list(self.waiting))):
            return
        self._shown = shown
        common.clear(self._rows)
        last: QWidget = self
        for attachment in kept:
            last = self._list(
                attachment.name, card_wording.size(attachment.size), partial(self._detach, attachment), last
            )
        for path in self.waiting:
            last = self._list(Path(path).name, "", partial(self.forget, [path]), last)
        self.setVisible(last is not self)

    def add(self, paths: list[str]) -> None:
        if self._card:
            attachment_input.attach(self._controller, self._card, paths)
        else:
            self.waiting = list(dict.fromkeys(self.waiting + paths))
            self.show_for(None)
            self.changed.emit()

    def take(self, mime: QMimeData) -> None:
        if self._card:
            attachment_input.take(self._controller, self._card, mime)
        elif paths := attachment_input.paths(mime):
            self.add(paths)
        elif data := attachment_input.picture(self._controller, mime):
            try:  # As a file, it lasts as long as the draft.
                self._pasted.mkdir(exist_ok=True)
                path = Path(tempfile.mkdtemp(dir=self._pasted), attachment_input.picture_name())
                path.write_bytes(data)
            except OSError as error:
                message = tr("The picture cannot be kept ({why}); check the home folder's disk.", why=error.strerror)
                self._controller.toast(message)
            else:
                self.add([str(path)])

    def forget(self, paths: list[str]) -> None:
        for folder in (Path(path).parent for path in paths):
            if folder.parent == self._pasted:
                shutil.rmtree(folder, ignore_errors=True)
        self.waiting = [path for path in self.waiting if path not in paths]
        self.show_for(self._card)
        self.changed.emit()

    def _list(self, name: str, size: str, remove: Callable[[], object], after: QWidget) -> QWidget:
        remover = common.button("✕", remove, "quiet", tr("Remove {name}", name=name))
        self._rows.addLayout(common.row(common.Line(name), common.label(size, "small"), remover, grow=0))
        self.setTabOrder(after, remover)
        return remover

    def _detach(self, attachment: attachments.Attachment) -> None:
        assert self._card is not None
        controller, card_id, name = self._controller, self._card.id, attachment.name
        if attachment not in attachments.of(controller.store, card_id):
            return
        data = attachments.data(controller.store, attachment)
        if controller.run(lambda actions: actions.detach(card_id, name)):
            back = Choice(tr("Undo"), partial(controller.run, lambda actions: actions.attach(card_id, name, data)))
            controller.toast(tr("Removed {name} from #{id}.", name=name, id=card_id), back)
