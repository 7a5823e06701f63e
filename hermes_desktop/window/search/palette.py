"""One field for everything: commands, cards, conversations and skills."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget
from shiboken6 import isValid

from board import cards
from board.errors import BadInput
from board.search import fulltext
from hermes_desktop.window import translator
from hermes_desktop.window.command_registry import Command
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import sentence, tr
from skills.library import skill_index

WIDTH, ROW, ROWS = 620, 34, 10
_NO_MATCH = 3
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
        self.field = common.styled(common.field(tr("Search or run a command")), role="palette")
        self.field.installEventFilter(self)
        self.field.textChanged.connect(self._typed)
        self.list = common.named(QListWidget(), tr("Results"))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setItemDelegate(_Painter(self))
        self.list.itemClicked.connect(self._choose)
        self._nothing = common.label(tr("Nothing matches. Try fewer words."), "muted")
        self._nothing.setContentsMargins(12, 8, 12, 8)
        layout = common.stack(self.field, self.list, self._nothing, gap=4, margins=(6, 4, 6, 6))
        self._box = common.frame("toast", layout)
        self._box.setParent(self)
        self._typing = common.timer(self, 80, self._search, once=True)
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
        if (key := common.pressed_key(event)) in _STEPS:
            self.list.setCurrentRow(max(0, min(self.list.currentRow() + _STEPS[key], len(self.rows) - 1)))
        elif key in common.ENTER:
            self._choose()
        elif key == Qt.Key.Key_Escape:
            self.end()
        else:
            return key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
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

        def rank(title: str) -> int:
            """0 if it starts with the text, 1 if its words do, 2 if it holds them."""
            if title.startswith(" ".join(words)):
                return 0
            if all(re.search(rf"(?<!\w){re.escape(word)}", title) for word in words):
                return 1
            return 2 if all(word in title for word in words) else _NO_MATCH

        ranked = [(min(map(rank, _titles(command))), command) for command in self._offered]
        ranked.sort(key=lambda pair: (pair[0], bool(pair[1].under)))
        best = [command for place, command in ranked if place != _NO_MATCH][: 6 if words else None]
        self._show([Row(command.title, "", "".join(command.hints[:1]), command.run) for command in best], 0)
        self._searched = ""
        self._typing.start() if words else self._typing.stop()

    def _search(self) -> None:
        """One at a time, always for the latest text."""
        query = self.field.text()

        def found(rows: list[Row]) -> None:
            if self.isVisible() and self._searched != query == self.field.text():
                self._searched = query
                self._show([*self.rows, *rows], max(0, self.list.currentRow()))
                if self._enters:
                    self._choose()

        def finished() -> None:
            self._is_searching = False
            if query != self.field.text():
                self._search()

        if query.strip() and not self._is_searching:
            self._is_searching = True
            self._controller.run(lambda _: self._find(query), found, finished=finished, background=True)

    def _find(self, query: str) -> list[Row]:
        store, rows = self._controller.store, []
        if number := re.fullmatch(r"#?(\d{1,18})", query.strip()):
            with suppress(BadInput):
                card = cards.get(store, int(number[1]))
                opener = partial(self.card_chosen.emit, card.id, 0)
                rows.append(Row(f"#{card.id} {card.title}", "", sentence(card.status.column), opener))
        fulltext.catch_up(store, 0.2)
        hits = fulltext.find(store, query, 30, unfinished=True, index_seconds=0)
        for hit in [hit for at, hit in enumerate(hits) if all(other.card != hit.card for other in hits[:at])][:10]:
            detail = "" if hit.snippet == hit.title else hit.snippet
            opener = partial(self.card_chosen.emit, hit.card, hit.call or 0)
            rows.append(Row(f"#{hit.card} {hit.title}", detail, sentence(hit.status.column), opener))
        for skill in skill_index.search(store, query, 5):
            rows.append(Row(skill.name, skill.description, tr("Skill"), partial(self.skill_chosen.emit, skill.name)))
        return rows

    def _show(self, rows: list[Row], current: int) -> None:
        self.list.clear()
        self.rows = rows
        self.list.addItems([" ".join((row.text, row.detail, row.hint)) for row in rows])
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


def _titles(command: Command) -> list[str]:
    """As it is shown, and in English."""
    unders, texts = ([part, *translator.in_english(part)] for part in (command.under, command.text))
    return [(f"{under}: {text}" if under else text).casefold() for under in unders for text in texts]


class _Painter(QStyledItemDelegate):
    def __init__(self, palette: Palette) -> None:
        super().__init__(palette)
        self._palette = palette

    def sizeHint(self, option: QStyleOptionViewItem, index: common.Index) -> QSize:
        return QSize(100, ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: common.Index) -> None:
        row, box = self._palette.rows[index.row()], QRectF(option.rect).adjusted(12, 0, -12, 0)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            theme.fill(painter, option.rect, "tint", 6)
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
