"""One field for everything: commands, cards, conversations and skills."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)
from shiboken6 import isValid

from board import cards
from board.db.store import Store
from board.errors import BadInput
from board.search import fulltext
from hermes_desktop.window.board.card_model import Index
from hermes_desktop.window.commands.registry import Command
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import sentence, tr
from skills.library import skill_index

WIDTH, ROW, ROWS = 620, 34, 10
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -ROWS, Qt.Key.Key_PageDown: ROWS}


@dataclass(frozen=True)
class Row:
    text: str
    detail: str
    hint: str
    do: Callable[[], object]


class Palette(QWidget):
    """It covers the whole window, and a click beside its box closes it."""

    card_chosen = Signal(int, int)  # A card, and one of its calls or 0.
    skill_chosen = Signal(str)

    def __init__(self, controller: BoardController, commands: Callable[[], list[Command]], parent: QWidget) -> None:
        super().__init__(parent)
        self._controller, self._commands = controller, commands
        self._offered: list[Command] = []
        self._came_from: QWidget | None = None
        self._searched, self._is_searching, self._enters = "", False, False
        self.rows: list[Row] = []
        self.field = common.styled(QLineEdit(placeholderText=tr("Search or run a command")), role="palette")
        self.field.setAccessibleName(self.field.placeholderText())
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._typed)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Results"))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setItemDelegate(_Painter(self))
        self.list.itemClicked.connect(self._choose)
        self._nothing = common.label(tr("Nothing matches. Try fewer words."), "muted")
        self._nothing.setContentsMargins(12, 8, 12, 8)
        self._box = common.frame(
            "toast", common.stack(self.field, self.list, self._nothing, gap=4, margins=(6, 4, 6, 6))
        )
        self._box.setParent(self)
        self._typing = QTimer(self, singleShot=True, interval=80)
        self._typing.timeout.connect(self._search)
        self.hide()

    def begin(self) -> None:
        if self.isVisible():
            self.end()
            return
        self._came_from, self._offered = QApplication.focusWidget(), self._commands()
        self.field.clear()
        self.setGeometry(cast(QWidget, self.parent()).rect())
        self._typed()
        self.show()
        self.raise_()
        self.field.setFocus()

    def end(self) -> None:
        is_there = self._came_from is not None and isValid(self._came_from) and self._came_from.isVisible()
        (self._came_from if self._came_from and is_there else self.window()).setFocus()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() == Qt.FocusReason.OtherFocusReason:
            self.hide()  # A shortcut has taken the keyboard to something beneath.
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in _STEPS:
            self.list.setCurrentRow(max(0, min(self.list.currentRow() + _STEPS[event.key()], len(self.rows) - 1)))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        elif event.key() == Qt.Key.Key_Escape:
            self.end()
        else:
            return event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(0, 0, 0, 70))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._box.move((self.width() - WIDTH) // 2, self.height() // 7)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._box.geometry().contains(event.position().toPoint()):
            self.end()

    def _typed(self) -> None:
        words, self._enters = self.field.text().casefold().split(), False

        def rank(command: Command) -> int:
            title = command.title.casefold()
            starts = all(re.search(rf"(?<!\w){re.escape(each)}", title) for each in words)
            return (
                0
                if title.startswith(" ".join(words))
                else 1
                if starts
                else 2
                if all(each in title for each in words)
                else 3
            )

        matching = sorted(
            (each for each in self._offered if rank(each) < 3), key=lambda each: (rank(each), bool(each.under))
        )
        self._show(
            [Row(each.title, "", "".join(each.hints[:1]), each.run) for each in matching[: 6 if words else None]], 0
        )
        self._searched = ""
        self._typing.start() if words else self._typing.stop()

    def _search(self) -> None:
        """One at a time, always for the latest text."""
        query = self.field.text()

        def found(rows: list[Row] | None) -> None:
            self._is_searching = False
            if query != self.field.text():
                self._search()
            elif self.isVisible() and self._searched != query:
                self._searched = query
                self._show([*self.rows, *(rows or [])], max(0, self.list.currentRow()))
                if self._enters:
                    self._choose()

        if query.strip() and not self._is_searching:
            self._is_searching = True
            self._controller.aside(partial(self._find, self._controller.store, query), found)

    def _find(self, store: Store, query: str) -> list[Row]:
        rows = []
        if number := re.fullmatch(r"#?(\d{1,18})", query.strip()):
            with suppress(BadInput):
                card = cards.get(store, int(number[1]))
                rows.append(
                    Row(
                        f"#{card.id} {card.title}",
                        "",
                        sentence(card.status.column),
                        partial(self.card_chosen.emit, card.id, 0),
                    )
                )
        fulltext.catch_up(store, 0.2)
        hits = fulltext.find(store, query, 30, unfinished=True, patience=0)
        for hit in [each for at, each in enumerate(hits) if all(other.card != each.card for other in hits[:at])][:10]:
            detail, opener = (
                "" if hit.snippet == hit.title else hit.snippet,
                partial(self.card_chosen.emit, hit.card, hit.call or 0),
            )
            rows.append(Row(f"#{hit.card} {hit.title}", detail, sentence(hit.status.column), opener))
        for skill in skill_index.search(store, query, 5):
            rows.append(Row(skill.name, skill.description, tr("Skill"), partial(self.skill_chosen.emit, skill.name)))
        return rows

    def _show(self, rows: list[Row], current: int) -> None:
        self.list.clear()
        self.rows = rows
        self.list.addItems([" ".join((each.text, each.detail, each.hint)) for each in rows])
        self.list.setCurrentRow(current)
        self.list.setFixedHeight(ROW * min(len(rows), ROWS))
        self._nothing.setVisible(not rows and self._searched == self.field.text())
        self._box.resize(WIDTH, self._box.sizeHint().height())

    def _choose(self) -> None:
        self._enters = not self.rows  # Enter came before the results.
        if self.rows:
            row = self.rows[max(0, self.list.currentRow())]
            self.end()
            row.do()


class _Painter(QStyledItemDelegate):
    def __init__(self, palette: Palette) -> None:
        super().__init__(palette)
        self._palette = palette

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, box = self._palette.rows[index.row()], QRectF(option.rect).adjusted(12, 0, -12, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("tint"))
            painter.drawRoundedRect(option.rect, 6, 6)
            painter.fillRect(QRectF(option.rect.left(), box.top() + 8, 3, ROW - 16), theme.colour("accent"))
        for text, font, colour, is_right in (
            (row.hint, theme.font(12), "muted", True),
            (row.text, theme.font(13, 500), "text", False),
            (row.detail, theme.font(12), "muted", False),
        ):
            painter.setFont(font)
            painter.setPen(theme.colour(colour))
            room = box.width() * (0.55 if text is row.text and row.detail else 1)
            shown = painter.fontMetrics().elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, int(room))
            side = Qt.AlignmentFlag.AlignRight if is_right else Qt.AlignmentFlag.AlignLeft
            painter.drawText(box, side | Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignAbsolute, shown)
            used = painter.fontMetrics().horizontalAdvance(shown) + 12
            box.adjust(0 if is_right else used, 0, -used if is_right else 0, 0)
        painter.restore()
