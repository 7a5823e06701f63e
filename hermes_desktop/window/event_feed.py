"""The window's ear on the board: new events and live text, as signals."""

from PySide6.QtCore import QObject, QSocketNotifier, QTimer, Signal

from board.cards import live
from board.db import events
from board.db.change_signal import Subscription
from board.db.store import Store
from board.statuses import Status

GATHER_MS = 15  # A burst of commits makes one update.


class EventFeed(QObject):
    happened = Signal(object)  # A list of events.
    removed = Signal(object)  # The ids of cards that are gone, or have lost their conversation. It comes first.
    streamed = Signal(object)  # A list of live pieces.

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._ear = Subscription(store.home)
        self._event = events.last_id(store)
        self._piece = 0
        self.statuses: dict[int, str] = {}  # What the model is doing, for cards that wait on it.
        self._soon = QTimer(self, singleShot=True, interval=GATHER_MS)
        self._regularly = QTimer(self, interval=int(self._ear.interval * 1000))
        for timer in (self._soon, self._regularly):
            timer.timeout.connect(self.read)
            timer.start()
        self._notifier = None
        if self._ear.descriptor is not None:
            self._notifier = QSocketNotifier(self._ear.descriptor, QSocketNotifier.Type.Read, self)
            self._notifier.activated.connect(self._rung)

    def read(self) -> None:
        with self._store.snapshot():
            news, pieces = events.after(self._store, self._event), live.after(self._store, self._piece)
        for event in news:
            self._event = event.id
            if event.card and (
                isinstance(event, events.MessageAdded | events.Note)
                or (isinstance(event, events.Moved) and event.source is Status.RUNNING)
            ):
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
        self._ear.close()

    def _rung(self) -> None:
        self._ear.drain()
        if not self._soon.isActive():
            self._soon.start()
