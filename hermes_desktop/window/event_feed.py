"""New events and live output from the board, as Qt signals."""

from PySide6.QtCore import QObject, QSocketNotifier, Signal

from board.cards import live
from board.db import events
from board.db.change_signal import Subscription
from board.db.events import Event
from board.db.store import Store
from board.statuses import Status
from hermes_desktop.window.widgets import common

GATHER_MS = 15  # A burst of commits makes one update.


def has_any(news: list[Event], *kinds: type[Event]) -> bool:
    return any(isinstance(event, kinds) for event in news)


def ends_live_output(event: Event) -> bool:
    has_stopped = isinstance(event, events.Moved) and event.source is Status.RUNNING
    return has_stopped or isinstance(event, events.MessageAdded | events.Note)


class EventFeed(QObject):
    happened = Signal(object)  # A list of events.
    removed = Signal(object)  # The ids of cards that are gone, or have lost their conversation. It comes first.
    streamed = Signal(object)  # A list of live pieces.

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store, self._changes = store, Subscription(store.home)
        self._event, self._piece = events.last_id(store), 0
        self.statuses: dict[int, str] = {}  # What the model is doing, for cards that wait on it.
        self._soon = common.timer(self, GATHER_MS, self.read, once=True)
        self._regularly = common.timer(self, int(self._changes.interval * 1000), self.read)
        self._soon.start()
        self._regularly.start()
        self._notifier = None
        if self._changes.descriptor is not None:
            self._notifier = QSocketNotifier(self._changes.descriptor, QSocketNotifier.Type.Read, self)
            self._notifier.activated.connect(self._notified)

    def read(self) -> None:
        with self._store.snapshot():
            news, pieces = events.after(self._store, self._event), live.after(self._store, self._piece)
        for event in news:
            self._event = event.id
            if event.card and ends_live_output(event):
                self.statuses.pop(event.card, None)
        for piece in pieces:
            self._piece = piece.id
            if piece.kind == "status":
                self.statuses[piece.card] = piece.text
        if gone := {card for event in news if isinstance(event, events.Removed) for card in event.cards}:
            self.removed.emit(gone)
        if news:
            self.happened.emit(news)
        if pieces:
            self.streamed.emit(pieces)

    def close(self) -> None:
        self._soon.stop()
        self._regularly.stop()
        if self._notifier:
            self._notifier.setEnabled(False)
        self._changes.close()

    def _notified(self) -> None:
        self._changes.drain()
        if not self._soon.isActive():
            self._soon.start()
