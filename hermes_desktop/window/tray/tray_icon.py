"""The icon in the tray, and its menu."""

from collections import Counter
from functools import partial
from itertools import groupby

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

import resources
from agent.actions.cards import Actions
from board import cards
from board.cards import holds, inbox
from board.db import events
from board.db.events import Event
from board.runs import leases
from board.statuses import Status
from hermes_desktop import notices
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.event_feed import has_any
from hermes_desktop.window.widgets import common
from hermes_desktop.wording import card_wording, inbox_wording
from hermes_desktop.wording.language import tr, trn

LISTED = 12  # Of the Inbox.
_WAITING: dict[Status, notices.Kind] = {Status.BLOCKED: "needs_you", Status.REVIEW: "review"}


class TrayIcon(QSystemTrayIcon):
    open_requested = Signal(int)  # A card, or 0.
    add_requested = Signal()
    quit_requested = Signal()

    def __init__(self, controller: BoardController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._listed: object = None
        self.state = ""
        self.menu = QMenu()
        self.setContextMenu(self.menu)
        self._soon = common.timer(self, 200, self.refresh, once=True)
        self.menu.aboutToHide.connect(self._soon.start)
        controller.feed.happened.connect(self._happened)
        self.refresh()

    def refresh(self) -> None:
        store = self._controller.store
        with store.snapshot():
            counts, working, paused = cards.counts(store), leases.slots_taken(store), holds.is_paused(store)
            totals = {status: sum(count for (_, at), count in counts.items() if at is status) for status in _WAITING}
            every = inbox.items(store)
            listed = [(item.group, item.card, cards.summary(store, item.card).title) for item in every[:LISTED]]
        state = "needs-you" if totals[Status.BLOCKED] else "paused" if paused else "working" if working else "idle"
        if state != self.state:
            self.state = state
            self.setIcon(QIcon(str(resources.ROOT / "icons" / ("app.svg" if state == "idle" else f"{state}.svg"))))
        facts = [tr("paused")] if paused else []
        if working:
            facts.append(trn("{count} agent working", "{count} agents working", working))
        facts += [notices.tally(_WAITING[status], total) for status, total in totals.items() if total]
        if timed := holds.timed(store):
            facts.append(card_wording.waiting(timed))
        self.setToolTip(f"Hermes Desktop: {', '.join(facts) or tr('idle')}")
        # An open menu stays as it is, or Quit could slide under the pointer.
        if (
            shown := (listed, Counter(item.group for item in every), paused)
        ) != self._listed and not self.menu.isVisible():
            self._listed = shown
            self._fill(*shown)

    def _fill(self, listed: list[tuple[inbox.Group, int, str]], totals: Counter[inbox.Group], paused: bool) -> None:
        menu, toggle = self.menu, Actions.resume if paused else Actions.pause
        menu.clear()
        menu.addAction(tr("Open"), partial(self.open_requested.emit, 0))
        for group, members in groupby(listed, key=lambda entry: entry[0]):
            menu.addSeparator()
            menu.addAction(f"{tr(inbox_wording.HEADINGS[group])} ({totals[group]:,})").setEnabled(False)
            for _, card_id, title in members:
                text = common.literal(f"#{card_id}  {notices.line(title, 48)}")
                menu.addAction(text, partial(self.open_requested.emit, card_id))
        if more := totals.total() - len(listed):
            menu.addAction(tr("and {count} more", count=f"{more:,}"), partial(self.open_requested.emit, 0))
        menu.addSeparator()
        menu.addAction(tr("Add a card…"), self.add_requested.emit)
        menu.addAction(tr("Resume") if paused else tr("Pause all"), lambda: self._controller.run(toggle))
        menu.addSeparator()
        menu.addAction(tr("Quit"), self.quit_requested.emit)

    def _happened(self, news: list[Event]) -> None:
        kinds = (
            events.Moved,
            events.Edited,
            events.HoldChanged,
            events.EngineChanged,
            events.BoardChanged,
            events.JobUpdated,
            events.LeftQueue,
        )
        if not self._soon.isActive() and has_any(news, *kinds):
            self._soon.start()
