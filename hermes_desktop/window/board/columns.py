"""The board: its columns side by side, kept up with events, and the keyboard's way among them."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QCursor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractSlider, QApplication, QScrollArea, QScrollBar

from board import cards
from board.cards import boards, subagents
from board.cards.boards import Board
from board.cards.filters import EVERYTHING, Filter
from board.cards.live import Piece
from board.db import events
from board.db.events import Event, has_import
from board.statuses import COLUMNS, Status
from hermes_desktop.window.board.card_list import CardList
from hermes_desktop.window.board.column import FOLDED, NARROWEST, Column
from hermes_desktop.window.board.quick_add import QuickAdd
from hermes_desktop.window.board.selection import Selection
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.event_feed import has_any
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import tr

_EDGE = 44  # Dragging this close to an end scrolls.


class Columns(QScrollArea):
    menu_requested = Signal(QPoint)
    files_dropped = Signal(object)
    rearranged = Signal()
    drag_began = Signal()

    def __init__(self, controller: BoardController, board: Board) -> None:
        super().__init__()
        common.own_viewport(self)
        self._controller, self.board, self.only = controller, board, EVERYTHING
        self.selection = Selection(self)
        self.quick_add = QuickAdd(controller, lambda: self.board.name)
        self.by_status = {
            status: Column(controller, status, self.selection, self.quick_add if status is Status.BACKLOG else None)
            for status in Status
        }
        self._row = layout = common.row(gap=0, margins=(12, 0, 8, 0))
        self.setWidget(common.frame("", layout))
        for column in self.by_status.values():
            layout.addWidget(column, 1000)
            column.list.dragging.connect(self._dragging)
            column.dragged_over.connect(self._follow_the_drag)
            column.list.menu_requested.connect(self.menu_requested)
            column.files_dropped.connect(self.files_dropped)
            column.folded.connect(self.rearranged)
            column.folded.connect(self._trim_the_selection)
        layout.addStretch(1)
        self.show_archive(False)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._seconds = common.timer(self, 1000, self.by_status[Status.RUNNING].list.viewport().update)
        self._pointer = QPoint()
        self._edges = common.timer(self, 30, self._scroll_at_edges)
        self._empty: set[Status] = set()
        self._after_the_drag = common.timer(self, 100, self._share_the_room, once=True)
        common.timer(self, 60_000, self.update).start()
        self.selection.changed.connect(self._trim_the_selection)
        controller.feed.happened.connect(self._happened)
        controller.feed.streamed.connect(self._streamed)
        self.quick_add.added.connect(self._show_added, Qt.ConnectionType.QueuedConnection)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Or a change of layout would stretch a long column to its whole height for a moment, and lose its place.
        if inner := self.widget():
            inner.setFixedHeight(self.viewport().height())
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def show_board(self, board: Board) -> None:
        if board.id != self.board.id:
            self.selection.focused = None
            self.selection.clear()
        self.board = board
        self._load(set(Status))

    def show_only(self, only: Filter) -> None:
        self.only = only
        self.selection.clear()
        self._load(set(Status))

    def show_archive(self, shown: bool) -> None:
        self.selection.clear()
        if self.isAncestorOf(QApplication.focusWidget() or self.window()):
            self.window().setFocus()  # Or a column that is hidden hands it to the next button.
        for status, column in self.by_status.items():
            column.setVisible((status is Status.ARCHIVED) == shown)

    def show_counts(self, counts: dict[tuple[int, Status], int]) -> None:
        store = self._controller.store
        shown, settings = cards.counts(store, self.only) if self.only else counts, boards.settings(store, self.board.id)
        limits = {Status.RUNNING: settings.max_running, Status.REVIEW: settings.max_review}
        is_new = not any(count for (_, status), count in counts.items() if status is Status.DONE)
        for status, column in self.by_status.items():
            key = (self.board.id, status)
            column.show_count(counts.get(key, 0), shown.get(key, 0), limits.get(status), hints=is_new)
        empty: set[Status] = {status for status in COLUMNS if not counts.get((self.board.id, status))}
        # Backlog needs its room for adding cards, and a board with none has no use for the room.
        self._empty = set() if empty == set(COLUMNS) else empty - {Status.BACKLOG}
        self._share_the_room()

    def narrowest(self) -> int:
        """The width in which the six columns still fit."""
        return sum(FOLDED if self.by_status[status].is_folded else NARROWEST for status in COLUMNS) + 20

    def focused_column(self) -> Column | None:
        if (card_id := self.selection.focused) is None:
            return None
        card = cards.summary(self._controller.store, card_id)
        column = self.by_status[card.status]
        if self.only and column.list.cards.row_of(card_id) is None and card_id not in column.list.cards.ids():
            return None
        return column if card.board_id == self.board.id and column.list.isVisible() else None

    def go_to(self, card_id: int | None) -> bool:
        """Put the keyboard on a card, and scroll to it. False if it is not in sight."""
        if card_id is not None:
            self.selection.focus(card_id)
        if (column := self.focused_column()) is None or not column.list.reveal(self.selection.focused or 0):
            return False
        self.ensureWidgetVisible(column.head, 0, 0)
        column.list.setFocus()
        return True

    def go_to_added(self, card_id: int) -> None:
        if not self.go_to(card_id):
            self._say_added(card_id)

    def step(self, across: int = 0, down: int = 0) -> None:
        """With no card to start from, go to the first."""
        filled = [column for column in self.by_status.values() if column.list.isVisible() and column.list.cards.cards]
        column, here = self.focused_column(), self.selection.focused
        ids = column.list.cards.ids() if column else []
        if column is None or here is None or here not in ids:
            self.go_to(filled[0].list.card_near(33) if filled else None)
        elif down:
            self.go_to(ids[max(0, min(ids.index(here) + down, len(ids) - 1))])
        elif column in filled and 0 <= (at := filled.index(column) + across) < len(filled):
            self.go_to(filled[at].list.card_near(column.list.box_of(here)[1]))

    def _share_the_room(self) -> None:
        """Empty columns get only what the others cannot use. No column moves during a drag."""
        if self._edges.isActive() or any(column.is_under_drag for column in self.by_status.values()):
            self._after_the_drag.start()
            return
        for status, column in self.by_status.items():
            column.set_narrow(status in self._empty)
            self._row.setStretchFactor(column, 20 if status in self._empty else 1000)

    def _trim_the_selection(self) -> None:
        """A key must not act on a card that has left the board, the filter or the open columns."""
        if self.selection.picked:
            lists = (column.list for column in self.by_status.values() if column.list.isVisibleTo(self))
            self.selection.keep(card_id for view in lists for card_id in view.cards.ids())

    def _show_added(self, card_id: int) -> None:
        """The keyboard stays in the field, for the next one."""
        self.selection.focus(card_id)
        if column := self.focused_column():
            column.list.reveal(card_id)
        else:
            self._say_added(card_id)

    def _say_added(self, card_id: int) -> None:
        self._controller.toast(tr("Added #{id}.", id=card_id), Choice(tr("Open"), self._controller.opener(card_id)))

    def _happened(self, news: list[Event]) -> None:
        changed = {event.card for event in news if event.card}
        moved = {end for event in news if isinstance(event, events.Moved) for end in (event.source, event.target)}
        placed = {event.card for event in news if event.card and self._may_have_come_or_gone(event)}
        has_new_limits = has_any(news, events.HoldChanged, events.BoardChanged)
        if has_new_limits or moved & {Status.DONE, Status.RUNNING, Status.REVIEW}:
            moved |= {Status.READY, Status.BACKLOG}  # What others wait for has changed.
        if has_any(news, events.Removed) or has_import(news) or len(changed) > 100:
            self._load(set(Status))
            return
        changed |= {ancestor for card_id in changed for ancestor in subagents.ancestry(self._controller.store, card_id)}
        had_the_keyboard = isinstance(QApplication.focusWidget(), CardList)
        self._load(moved | {cards.summary(self._controller.store, card_id).status for card_id in placed})
        self._refresh(changed)
        if had_the_keyboard and moved and self.selection.focused in changed and (column := self.focused_column()):
            column.list.setFocus()

    def _may_have_come_or_gone(self, event: Event) -> bool:
        is_edit = isinstance(event, events.Edited) and (bool(self.only) or "board" in event.was)
        return is_edit or isinstance(event, events.Created | events.Reordered)

    def _load(self, statuses: set[Status]) -> None:
        for status in statuses:
            self.by_status[status].list.load(self.board.id, self.only)
        if statuses:
            self._trim_the_selection()
        if not self.by_status[Status.RUNNING].list.cards.cards:
            self._seconds.stop()
        elif not self._seconds.isActive():
            self._seconds.start()

    def _refresh(self, changed: set[int]) -> None:
        for column in self.by_status.values():
            if any(card.id in changed for card in column.list.cards.cards):
                column.list.refresh(changed)

    def _streamed(self, pieces: list[Piece]) -> None:
        self.by_status[Status.RUNNING].list.repaint_cards({piece.card for piece in pieces if piece.kind == "status"})

    def _dragging(self, has_begun: bool) -> None:
        if has_begun:
            self._follow_the_drag(QCursor.pos())
            self._edges.start()
            self.drag_began.emit()
        else:
            self._edges.stop()
        for column in self.by_status.values():
            column.end_drag()

    def _follow_the_drag(self, at: QPoint) -> None:
        """On Wayland, `QCursor.pos()` stays where the drag began."""
        self._pointer = at

    def _scroll_at_edges(self) -> None:
        """On a clock, so that it goes on while the pointer rests."""
        _nudge(self.horizontalScrollBar(), self.mapFromGlobal(self._pointer).x(), self.width())
        for column in (column for column in self.by_status.values() if column.property("drop")):
            y = column.list.viewport().mapFromGlobal(self._pointer).y()
            _nudge(column.list.verticalScrollBar(), y, column.list.height())
            column.mark(y)


def _nudge(bar: QScrollBar, at: int, length: int) -> None:
    if at < _EDGE or at > length - _EDGE:
        step = QAbstractSlider.SliderAction
        bar.triggerAction(step.SliderSingleStepSub if at < _EDGE else step.SliderSingleStepAdd)
