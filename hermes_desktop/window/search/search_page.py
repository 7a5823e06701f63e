"""The page that searches cards and conversations as a person types."""

import asyncio
import html
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy

from board.db import events
from board.db.events import Event
from board.db.store import Store
from board.errors import Problem
from board.search import fulltext
from board.search.fulltext import Hit
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, theme
from hermes_desktop.wording.language import later, sentence, tr

SHOWN = 40
TYPING_MS = 120
INDEXING_SECONDS = 0.5  # Between showings, while the index is far behind.
INVITATION = later("Search every card and conversation, on all boards, archived cards too.")

_THREAD = ThreadPoolExecutor(1)
_WHERE = {"card": "", "comment": later("Comment"), "message": later("Message"), "call": later("Tool call")}
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class SearchPage(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._task: asyncio.Task[None] | None = None
        self._is_stale = False
        self._opens_first = False  # Enter came before the results.
        self._shown_for = ""
        self._chosen = 0
        self.rows: list[HitRow] = []
        self.field = QLineEdit(placeholderText=tr("Words to look for"))
        self.field.setAccessibleName(tr("Search"))
        self.field.installEventFilter(self)
        self.count = common.label(role="muted")
        self.empty = common.label(tr(INVITATION), "muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.empty.setContentsMargins(0, 48, 0, 0)
        self._list = common.stack(gap=6)
        self._scroller = common.Scroller(common.stack(self.empty, self._list, None, gap=0, margins=(18, 0, 16, 16)))
        head = common.row(common.label(tr("Search"), "heading"), None, self.count, margins=(18, 19, 16, 9))
        self.setLayout(common.stack(head, common.row(self.field, margins=(18, 6, 16, 12)), self._scroller, gap=0))

        self._typing = QTimer(self, singleShot=True, interval=TYPING_MS)
        self._typing.timeout.connect(self._refresh)
        self.field.textChanged.connect(lambda: self._typing.start())
        self.field.returnPressed.connect(self._enter)
        controller.feed.happened.connect(self._happened)

    def begin(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def forget(self, gone: set[int]) -> None:
        self._typing.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _STEPS:
            if self.rows:
                self._choose(self._chosen + _STEPS[event.key()])
                self._scroller.ensureWidgetVisible(self.rows[self._chosen], 0, 8)
            return True
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self._typing.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._typing.stop()
        self._opens_first = False
        if self._task:
            self._task.cancel()
            self._task = None

    def _happened(self, news: list[Event]) -> None:
        """Titles and columns stay true. A running card's every step does not reshuffle the list."""
        shown = {row.hit.card for row in self.rows}
        if self.isVisible() and any(
            each.card in shown and isinstance(each, events.Edited | events.Moved) for each in news
        ):
            self._typing.start()

    def _refresh(self) -> None:
        self._is_stale = True
        if self._task is None or self._task.done():
            self._task = asyncio.ensure_future(self._search())

    async def _search(self) -> None:
        """One search at a time, always for the latest text."""
        while self._is_stale:
            self._is_stale, query = False, self.field.text()
            try:
                hits, is_partial = await asyncio.wrap_future(_THREAD.submit(_look, self._controller.store, query))
            except Problem as problem:
                self._controller.told.emit(sentence(str(problem)), None)
                return
            if query == self.field.text():
                self._show(query, hits, is_partial)
            self._is_stale |= is_partial

    def _show(self, query: str, hits: list[Hit], is_partial: bool) -> None:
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
        self.snippet = common.label(role="muted", wrap=True)
        self.snippet.setTextFormat(Qt.TextFormat.RichText)
        self.snippet.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.snippet.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        head = common.row(
            common.label(f"#{hit.card}", "muted"),
            common.Line(hit.title, "strong"),
            None,
            common.label(tr(_WHERE[hit.where]), "small"),
            6,
            common.Dot(theme.STATUS_COLOURS.get(hit.status, "muted")),
            common.label(sentence(hit.status.column), "small"),
            gap=6,
        )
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
        look = f"font-weight: 600; color: {theme.colour('accent').name()}"
        for start, end in self.hit.matches:
            marked += f'{html.escape(text[at:start])}<span style="{look}">{html.escape(text[start:end])}</span>'
            at = end
        self.snippet.setText(marked + html.escape(text[at:]))


def _look(store: Store, query: str) -> tuple[list[Hit], bool]:
    """The hits, and whether the index is still behind."""
    with closing(store):  # Only this thread's connection.
        is_partial = fulltext.catch_up(store, INDEXING_SECONDS)
        return fulltext.find(store, query, SHOWN, unfinished=True, patience=0), is_partial
