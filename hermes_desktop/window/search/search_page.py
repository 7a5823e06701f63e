"""The page that searches cards and conversations as a person types."""

import html

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from agent.actions.cards import Actions
from board.db import events
from board.db.events import Event
from board.search import fulltext
from board.search.fulltext import Hit
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.event_feed import has_any
from hermes_desktop.window.pages import Page
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import later, sentence, tr

SHOWN = 40
TYPING_MS = 120
INDEXING_SECONDS = 0.5  # Between showings, while the index is far behind.
INVITATION = later("Search every card and conversation, on all boards, archived cards too.")

_WHERE = {"card": "", "comment": later("Comment"), "message": later("Message"), "call": later("Tool call")}
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class SearchPage(Page):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller)
        self._is_searching = self._is_stale = False
        self._opens_first = False  # Enter came before the results.
        self._shown_for, self._chosen = "", 0
        self.rows: list[HitRow] = []
        self.field = common.field(tr("Words to look for"), tr("Search"))
        self.field.installEventFilter(self)
        self.count = common.label(role="muted")
        self.empty = common.paragraph(tr(INVITATION), "muted", centred=True)
        self.empty.setContentsMargins(0, 48, 0, 0)
        self._list = common.stack(gap=6)
        self._scroller = common.Scroller(common.stack(self.empty, self._list, None, gap=0, margins=(18, 0, 16, 16)))
        head = common.row(common.label(tr("Search"), "heading"), None, self.count, margins=(18, 19, 16, 9))
        self.setLayout(common.stack(head, common.row(self.field, margins=(18, 6, 16, 12)), self._scroller, gap=0))

        self._typing = common.timer(self, TYPING_MS, self._refresh, once=True)
        self.field.textChanged.connect(lambda: self._typing.start())
        self.field.returnPressed.connect(self._enter)

    def begin(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def forget(self, gone: set[int]) -> None:
        self._typing.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (step := _STEPS.get(common.pressed_key(event))) and self.rows:
            self._choose(self._chosen + step)
            self._scroller.ensureWidgetVisible(self.rows[self._chosen], 0, 8)
        return bool(step)

    def showEvent(self, event: QShowEvent) -> None:
        self._typing.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._typing.stop()
        self._opens_first = self._is_stale = False

    def _happened(self, news: list[Event]) -> None:
        """Titles and columns stay true. A running card's every step does not reshuffle the list."""
        shown = {row.hit.card for row in self.rows}
        if self.isVisible() and has_any([event for event in news if event.card in shown], events.Edited, events.Moved):
            self._typing.start()

    def _refresh(self) -> None:
        """One search at a time, always for the latest text."""
        query = self.field.text()

        def search(_: Actions) -> tuple[list[Hit], bool]:
            is_partial = fulltext.catch_up(self._store, INDEXING_SECONDS)
            return fulltext.find(self._store, query, SHOWN, unfinished=True, index_seconds=0), is_partial

        def finished() -> None:
            self._is_searching = False
            if self._is_stale:
                self._refresh()

        self._is_stale = self._is_searching
        if not self._is_searching:
            self._is_searching = True
            self._controller.run(search, lambda found: self._show(query, *found), finished=finished, background=True)

    def _show(self, query: str, hits: list[Hit], is_partial: bool) -> None:
        self._is_stale |= is_partial and self.isVisible()
        if query != self.field.text():
            return
        if query != self._shown_for:
            self._shown_for, self._chosen = query, 0
            self._scroller.verticalScrollBar().setValue(0)
        if hits != [row.hit for row in self.rows]:
            common.clear(self._list)
            self.rows = [HitRow(hit) for hit in hits]
            for row in self.rows:
                row.clicked.connect(self._open)
                self._list.addWidget(row)
        self._choose(self._chosen)
        found = tr("The best {count}" if len(hits) == SHOWN else "{count} found", count=len(hits)) if hits else ""
        self.count.setText(tr("Still indexing…") if is_partial else found)
        nothing = tr("Nothing so far.") if is_partial else tr("Nothing has all of those words. Try fewer.")
        self.empty.setText(nothing if query.strip() else tr(INVITATION))
        self.empty.setVisible(not hits)
        if self._opens_first and hits:
            self._open(self.rows[0])
        self._opens_first = False

    def _choose(self, index: int) -> None:
        self._chosen = max(0, min(index, len(self.rows) - 1))
        for at, row in enumerate(self.rows):
            common.styled(row, chosen=at == self._chosen)

    def _enter(self) -> None:
        if self.field.text() != self._shown_for:
            self._opens_first = True
        elif self.rows:
            self._open(self.rows[self._chosen])

    def _open(self, row: "HitRow") -> None:
        self._choose(self.rows.index(row))
        self._controller.open_requested.emit(row.hit.card)


class HitRow(QFrame):
    clicked = Signal(object)

    def __init__(self, hit: Hit) -> None:
        super().__init__()
        self.hit = hit
        self.snippet = common.paragraph("", "muted")
        self.snippet.setTextFormat(Qt.TextFormat.RichText)
        self.snippet.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.snippet.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        number, title = common.label(f"#{hit.card}", "muted"), common.Line(hit.title, "strong")
        where, column = common.label(tr(_WHERE[hit.where]), "small"), common.label(sentence(hit.status.column), "small")
        dot = common.Dot(theme.STATUS_COLOURS.get(hit.status, "muted"))
        head = common.row(number, title, None, where, 6, dot, column, gap=6)
        self.setLayout(common.stack(head, self.snippet, gap=4, margins=(12, 9, 12, 9)))
        self.setAccessibleName(f"#{hit.card} {hit.title}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        common.styled(self, role="option")
        self._emphasize()
        if hit.snippet == hit.title and len(hit.title) < 60:  # The line above says it all.
            self.snippet.hide()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._emphasize()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.clicked.emit(self)

    def _emphasize(self) -> None:
        text, at, marked = self.hit.snippet, 0, ""
        style = f"font-weight: 600; color: {theme.colour('accent').name()}"
        for start, end in self.hit.matches:
            marked += f'{html.escape(text[at:start])}<span style="{style}">{html.escape(text[start:end])}</span>'
            at = end
        self.snippet.setText(marked + html.escape(text[at:]))
