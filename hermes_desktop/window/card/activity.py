"""A card's activity, from its events: what the model says, each call, comments, and what is streaming now.

Only a stretch of a long activity has widgets. It slides along with the end, or as the person pages.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from board import dates
from board.cards import Card, holds, live
from board.cards.live import Piece
from board.db import events
from board.db.events import Event
from board.runs import jobs
from board.search import event_pages
from board.statuses import Status
from hermes_desktop.window.card import activity_entries
from hermes_desktop.window.card.body_view import Body
from hermes_desktop.window.card.call_row import OPENERS, CallRow
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.event_feed import ends_live_output
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.anchored_scroller import AnchoredScroller
from hermes_desktop.window.widgets.text_view import SHOWN, TextView
from hermes_desktop.wording.language import sentence, tr

PAGE = 60  # Events; a step makes about three.
AHEAD = 12  # Events that come as the person scrolls near an end.
SLICE = 6  # Events that get their widgets in one turn of the event loop: few enough to keep paging smooth.
MOST = 2 * PAGE  # Entries that have widgets.
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_SCROLLERS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_Home, Qt.Key.Key_End)
_KEYS = {*_STEPS, *OPENERS, *_SCROLLERS}


class Activity(AnchoredScroller):
    def __init__(self, controller: BoardController, card: Card) -> None:
        layout = common.stack(gap=10, margins=(0, 12, 8, 8))
        super().__init__(layout, lambda: [*self.entries, self.streaming])
        self._controller, self._card = controller, card
        self.calls: dict[int, CallRow] = {}
        self.entries: list[QWidget] = []
        self._events: dict[QWidget, int] = {}  # The event that each entry stands for.
        self._oldest = self._newest = 0  # The ends of the stretch.
        self._last_event = self._piece = 0
        self._partial, self._cut = "", 0
        common.styled(self, role="activity")
        self.setAccessibleName(tr("Activity"))
        self.setAccessibleDescription(tr("Up and Down scroll. Left and Right choose a step, and Enter opens it."))

        self.body = Body(controller)
        self.body.copyAvailable.connect(self.reading)
        self.earlier = common.button(tr("Show earlier"), lambda: self._page(is_up=True), "link")
        self.later = common.button(tr("Show later"), lambda: self._page(is_up=False), "link")
        latest = common.button(tr("Go to the latest"), self._show_latest, "link")
        self._gap = common.frame("", common.row(self.later, latest, None, gap=16))
        self._gap.hide()
        self._entries = common.stack(gap=10)
        self.streaming = self._words("")
        self._stream = common.stack(self.streaming)
        self.status = common.paragraph("", "small")
        parts = (self.body, self.earlier, self._entries, self._gap, self._stream, self.status, None)
        layout.addLayout(common.stack(*parts, gap=10))
        self._clock = common.timer(self, 1000, self._tick)
        self._is_going_up = False
        self._slices: list[Callable[[], bool]] = []  # The rest of the page that was asked for.
        self._slicer = common.timer(self, 10, self._show_a_slice, once=True)
        self._pager = common.timer(self, 20, self._page_ahead, once=True)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled_by_hand)

        with controller.store.snapshot():
            self._last_event = events.last_id(controller.store)
            self._show_latest()
            pieces = live.after(controller.store, 0, card.id)
        self.follows = bool(card.usage.steps) or card.status is Status.RUNNING
        self.update_card(card, [])
        self.stream(pieces)

    def update_card(self, card: Card, news: list[Event]) -> None:
        self._card = card
        news = [event for event in news if event.id > self._last_event]
        is_flood = self.follows and len(news) > PAGE and self._gap.isHidden()
        for event in news:
            self._last_event = event.id
            if is_flood:
                pass
            elif self._gap.isHidden() and (self.follows or len(self.entries) < MOST + PAGE):
                self._add([event], is_news=True)
            else:  # The person is reading, so nothing above may go.
                self._gap.show()
            if ends_live_output(event):
                self._partial, self._cut = "", 0
        if is_flood:
            self._show_latest()
        elif self.follows:
            self._drop_earliest()
        for row in self.calls.values():
            if not row.is_finished:
                row.refresh(card.status is Status.RUNNING)
        self.body.show_for(card)
        self._show_live()
        if card.status is not Status.RUNNING:
            self._clock.stop()
        elif not self._clock.isActive():
            self._clock.start()

    @property
    def is_paging(self) -> bool:
        return self._slicer.isActive()

    def reveal(self, call_id: int) -> None:
        """Open one step, and hold the view on it."""
        store = self._controller.store
        if call_id not in self.calls and (start := event_pages.start_of_call(store, self._card.id, call_id)):
            self._start_after(start - 1)
            self._add_later(PAGE)
        if row := self.calls.get(call_id):
            row.toggle()
            self.hold_on(row, 60)

    def stream(self, pieces: list[Piece]) -> None:
        own = [piece for piece in pieces if piece.card == self._card.id and piece.id > self._piece]
        for piece in own:
            self._piece = piece.id
            if piece.kind == "text":
                self._partial += piece.text
            elif piece.kind == "output" and piece.call in self.calls:
                self.calls[piece.call].add_output(piece.text)
        if own:
            self._show_live()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(event.key() in _KEYS and not event.modifiers())  # Here they are not the board's.
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._choose_step(step)
        elif event.key() == Qt.Key.Key_End and not self._gap.isHidden():
            self._show_latest()
        else:
            super().keyPressEvent(event)

    def _choose_step(self, step: int) -> None:
        """The next or the last one; at first, one that is in sight."""
        now = next((row for row in self.calls.values() if row is self.window().focusWidget()), None)
        if now and now is self._rows(step)[-1]:
            self._page(is_up=step < 0)
            while now in self._rows(step)[-1:] and self.is_paging:
                self._show_a_slice()
        rows = self._rows(step)
        rows = rows[rows.index(now) + 1 :] if now in rows else [row for row in rows if row.visibleRegion()] or rows
        if rows:
            if rows[0].isVisible():
                self.ensureWidgetVisible(rows[0])
                self.hold_still()
            else:  # It is new, and has no place yet.
                rows[0].show()
                self.hold_on(rows[0], 60)
            rows[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _rows(self, step: int) -> list[CallRow]:
        return [entry for entry in self.entries[::step] if isinstance(entry, CallRow)]

    def _show_live(self) -> None:
        card = self._card
        if self.follows and len(self._partial) - self._cut > SHOWN // 2:
            self._cut = len(self._partial) - SHOWN // 4
        self.streaming.set_text(self._partial[self._cut :])
        self.streaming.setVisible(bool(self._partial.strip()))
        status = self._controller.feed.statuses.get(card.id, "") if card.status is Status.RUNNING else ""
        line = "" if status in ("", live.WRITING) else f"{sentence(status)}…"
        if card.waits_until and not holds.every(self._controller.store):  # The entry above gives the cause.
            line = tr("Resumes automatically at {time}.", time=sentence(dates.today_or_later(card.waits_until)))
        elif card.status is Status.READY and card.reason:
            line = sentence(card.reason)
        elif card.status is Status.BACKLOG and not (card.usage.steps or card.timing or card.is_chat):
            line = tr("Not started yet.")
        elif card.status is not Status.RUNNING and jobs.is_open(self._controller.store, "reflect", card.id):
            line = tr("Looking for lessons…")
        common.show_text(self.status, line)

    def _scrolled_by_hand(self) -> None:
        bar = self.verticalScrollBar()
        self._is_going_up = bar.sliderPosition() < bar.value()
        if not (bar.isSliderDown() or self._pager.isActive()):
            self._pager.start()

    def _page_ahead(self) -> None:
        """Bring what the person is scrolling towards, before it comes into sight."""
        top, height = self.verticalScrollBar().value(), self.viewport().height()
        if self.is_paging:
            self._pager.start()
        elif self._is_going_up and self.earlier.isVisible() and top - self.earlier.y() < height:
            self._page(is_up=True, count=AHEAD)
        elif not self._is_going_up and self._gap.isVisible() and self._gap.y() - top < 2 * height:
            self._page(is_up=False, count=AHEAD)

    def _page(self, is_up: bool, count: int = PAGE) -> None:
        """The first slice comes at once, and the window answers keys and the pointer between the others."""
        add, button = (self._add_earlier, self.earlier) if is_up else (self._add_later, self._gap)
        if button.isHidden():
            return
        if is_up and self.entries:
            self.hold_on(self.entries[0], self.entries[0].y() - self.verticalScrollBar().value())
        else:
            self.hold_still()
        self._slices = [partial(add, SLICE)] * (count // SLICE)
        self._show_a_slice()

    def _show_a_slice(self) -> None:
        has_more = self._slices.pop()()
        self._slicer.start() if has_more and self._slices else self._slicer.stop()

    def _add_earlier(self, count: int) -> bool:
        """Whether there is more before that."""
        page = events.before(self._controller.store, self._oldest, self._card.id, count)
        self._add(page, at=0)
        self._oldest = page[0].id if page else 0
        self.earlier.setVisible(len(page) == count)
        if gone := self.entries[MOST:]:
            self._newest = self._events[gone[0]] - 1
            self._drop(gone)
            self._gap.show()
        return not self.earlier.isHidden()

    def _add_later(self, count: int) -> bool:
        page = event_pages.page_after(self._controller.store, self._newest, self._card.id, count)
        self._add([event for event in page if event.id <= self._last_event])
        self._gap.setVisible(len(page) == count and self._newest < self._last_event)
        self._drop_earliest()
        return not self._gap.isHidden()

    def _show_latest(self) -> None:
        self._start_after(self._last_event)
        self._gap.hide()
        self._add_earlier(PAGE)
        self.follow()

    def _start_after(self, event_id: int) -> None:
        self._slicer.stop()
        self._drop(self.entries[:])
        self._oldest, self._newest = event_id + 1, event_id
        self.earlier.show()

    def _add(self, page: list[Event], at: int | None = None, is_news: bool = False) -> None:
        at = len(self.entries) if at is None else at
        for event in page:
            self._newest = max(self._newest, event.id)
            if entry := self._entry(event, is_news):
                self._events[entry] = event.id
                self.entries.insert(at, entry)
                self._entries.insertWidget(at, entry)
                at += 1

    def _drop_earliest(self) -> None:
        if gone := self.entries[:-MOST]:
            self._drop(gone)
            self._oldest = self._events[self.entries[0]]
            self.earlier.show()

    def _drop(self, gone: list[QWidget]) -> None:
        for entry in gone:
            self.entries.remove(entry)
            del self._events[entry]
            self._entries.removeWidget(entry)
            self.discard(entry)
        self.calls = {call: row for call, row in self.calls.items() if row in self._events}

    def _entry(self, event: Event, is_news: bool) -> QWidget | None:
        if isinstance(event, events.MessageAdded) and event.text.strip():
            return self._settled(event.text) if is_news and self.streaming.text else self._words(event.text)
        if isinstance(event, events.CallUpdated) and event.call not in self.calls:
            row = self.calls[event.call] = CallRow(self._controller, self._card, event.call)
            row.selected.connect(self.reading)
            return row
        if entry := activity_entries.entry(self._controller, self._card.id, event):
            for view in entry.findChildren(TextView):
                view.copyAvailable.connect(self.reading)
        return entry

    def _settled(self, text: str) -> TextView:
        """The view that streamed a message goes on as its entry, with whatever is selected in it."""
        view, self.streaming = self.streaming, self._words("")
        self._stream.removeWidget(view)
        self._stream.addWidget(self.streaming)
        self.streaming.hide()
        view.set_text(text)
        view.show()
        return view

    def _words(self, text: str) -> TextView:
        view = TextView(text, markdown=True)
        view.copyAvailable.connect(self.reading)
        return view

    def _tick(self) -> None:
        for row in self.calls.values():
            if not row.is_finished:
                row.tick()
