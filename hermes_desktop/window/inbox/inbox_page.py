"""The Inbox's page: what has happened, and the list. The window puts the chosen card's panel beside it."""

from contextlib import suppress

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent

from board import cards
from board.cards import CardSummary, inbox
from board.db import events
from board.db.events import Event
from board.errors import Problem
from hermes_desktop.window import card_choices
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.event_feed import has_any
from hermes_desktop.window.inbox.item_list import ItemList
from hermes_desktop.window.pages import Page
from hermes_desktop.window.widgets import common
from hermes_desktop.wording import inbox_wording
from hermes_desktop.wording.language import tr

NARROWEST, WIDEST = 310, 440
_CHANGES = (
    events.Moved,
    events.Edited,
    events.Removed,
    events.JobUpdated,
    events.LeftQueue,
    events.BoardChanged,
    events.Commented,
    events.DiffChanged,
)


class InboxPage(Page):
    changed = Signal()  # Its list has.

    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller)
        self.list = ItemList(self._store)
        self._since = common.Line(role="small")
        self.figures = [(common.Line(role="figure"), common.Line(role="small")) for _ in range(4)]
        boxes = common.row(gap=8)
        for pair, stretch in zip(self.figures, (4, 4, 4, 5), strict=True):
            boxes.addWidget(common.frame("box", common.stack(*pair, gap=0, margins=(10, 7, 4, 7))), stretch)
        title = common.row(common.label(tr("Inbox"), "title"), None, self._since)
        head = common.stack(title, boxes, gap=10, margins=(18, 16, 18, 4))
        self._keys = common.paragraph("", "small")
        self._keys.setContentsMargins(18, 4, 8, 8)
        self.column = common.frame("", common.stack(head, self.list, self._keys, gap=0, grow=1))
        self._rest = common.paragraph("", "muted", centred=True)
        self.setLayout(common.row(self.column, common.frame("panel", common.stack(self._rest)), gap=0, grow=1))
        self.list.chosen.connect(controller.open_requested)
        common.timer(self, 60_000, lambda: self._refresh() if self.isVisible() else None).start()

    @property
    def ids(self) -> list[int]:
        return [item.card for item in self.list.items.items]

    def list_width(self, whole: int) -> int:
        return max(NARROWEST, min(WIDEST, whole * 35 // 100))

    def begin(self) -> None:
        self._note_a_look()
        self._refresh()
        QTimer.singleShot(0, self, self._open_the_first)  # After the first paint.

    def follow(self, card_id: int | None) -> None:
        """That card has been opened beside it."""
        self.list.mark(card_id or 0)
        if card_id:
            self._note_a_look()
            self._refresh()

    def step(self, by: int) -> None:
        if ids := self.ids:
            at = ids.index(self.list.current) + by if self.list.current in ids else 0
            self._controller.open_requested.emit(ids[max(0, min(at, len(ids) - 1))])

    def position(self) -> str:
        ids = self.ids
        at = ids.index(self.list.current) + 1 if self.list.current in ids else 0
        return tr("{shown} of {count}", shown=f"{at:,}", count=f"{len(ids):,}") if at else ""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.column.setFixedWidth(self.list_width(self.width()))

    def hideEvent(self, event: QHideEvent) -> None:
        if self.isActiveWindow():
            self._note_a_look()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isVisible():
            self._refresh()

    def _open_the_first(self) -> None:
        if self.isVisibleTo(self.window()) and not self.list.current:
            self.step(0)

    def _happened(self, news: list[Event]) -> None:
        if not (self.isVisibleTo(self.window()) and has_any(news, *_CHANGES)):
            return
        before, current = self.ids, self.list.current
        self._refresh()
        # Only after the person's own decision, or the next key could be meant for the card that has gone.
        if current in before and current not in self.ids and self._controller.is_acting:
            later = (card for card in before[before.index(current) :] if card in self.ids)
            following = next(later, self.ids[0] if self.ids else 0)
            QTimer.singleShot(0, self, lambda: self._go_on(current, following))
        elif self._controller.is_acting and (undone := [card for card in self.ids if card not in before]):
            QTimer.singleShot(0, self, lambda: self._go_on(current, undone[0]))

    def _go_on(self, decided: int, following: int) -> None:
        if self.list.current == decided:
            self._controller.open_requested.emit(following)

    def _refresh(self) -> None:
        with self._store.snapshot():
            items, digest = inbox.items(self._store), inbox.digest(self._store)
        self.list.items.show(items)
        self._since.setText(inbox_wording.since(digest))
        for (amount, name), texts in zip(self.figures, inbox_wording.figures(digest), strict=True):
            amount.setText(texts[0])
            name.setText(texts[1])
        common.styled(self.figures[1][0], alert=bool(digest.failed))
        self._rest.setText(tr("Choose an item.") if items else tr("Nothing needs you."))
        is_listed = self.list.current in self.ids
        common.show_text(
            self._keys, _keys_for(self._controller, cards.summary(self._store, self.list.current)) if is_listed else ""
        )
        self.changed.emit()

    def _note_a_look(self) -> None:
        with suppress(Problem):
            inbox.note_a_look(self._store)


def _keys_for(controller: BoardController, card: CardSummary) -> str:
    keys = [tr("↑↓ choose")]
    if card.wait and card.wait.kind == "question":
        keys += [tr("Ctrl+1, 2… answer")] if card.wait.choices else []
    elif card_choices.has_comments(controller, card) and not card.is_proposal:
        keys.append(tr("Ctrl+Enter send your comments"))
    elif card.wait:
        keys.append(tr("Ctrl+Enter allow") if card.wait.is_a_request else tr("Ctrl+Enter go on"))
    else:
        keys.append(tr("Ctrl+Enter accept"))
    return " · ".join([*keys, tr("Ctrl+R deny") if card.wait and card.wait.is_a_request else tr("Ctrl+R reject")])
