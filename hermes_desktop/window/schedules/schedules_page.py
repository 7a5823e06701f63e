"""The Schedules page: every recurring card's next runs, history and cost."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from board import cards
from board.db import events
from board.db.events import Event, has_import
from board.schedules import schedules
from board.statuses import Status
from hermes_desktop.window import card_choices
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.pages import Page
from hermes_desktop.window.schedules.summary_and_history import History, Summary
from hermes_desktop.window.schedules.when_field import AWAKE
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.button_row import fill_buttons
from hermes_desktop.wording.language import later, tr

PAGE = 30
EMPTY = later(
    "Nothing is scheduled. Any card can repeat, such as “summarize what changed in this folder” on weekdays at 9."
)


class Row(QFrame):
    def __init__(self, controller: BoardController, card_id: int) -> None:
        super().__init__()
        self._controller, self._card_id = controller, card_id
        self._offered: list[str] = []
        self._title = common.Line(role="active")
        opener = common.button("", controller.opener(card_id), "link")
        opener.setLayout(common.row(self._title))
        opener.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.summary, self.history, self._buttons = Summary(controller), History(controller), common.row(gap=6)
        self.toggle = common.button(tr("History"), role="quiet")
        self.toggle.setCheckable(True)
        self.toggle.toggled.connect(self.refresh)
        head, foot = common.row(opener, self._buttons, grow=0), common.row(self.toggle, None)
        self.setLayout(common.stack(head, self.summary, foot, self.history, gap=4, margins=(14, 10, 12, 8)))
        common.styled(self, role="box")

    def refresh(self) -> None:
        store = self._controller.store
        card, schedule = cards.summary(store, self._card_id), schedules.get(store, self._card_id)
        self._title.setText(f"#{card.id} {card.title} · {card.board}")
        self.summary.show_for(schedule)
        self.history.setVisible(self.toggle.isChecked())
        if self.toggle.isChecked():
            self.history.show_for(schedule)
        choices = card_choices.moves(self._controller, card)
        if self._offered != (offered := [choice.text for choice in choices]):
            self._offered = offered
            fill_buttons(self._buttons, choices)


class SchedulesPage(Page):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller)
        self._wanted = PAGE
        self.rows: dict[int, Row] = {}
        self.ended = common.button(tr("Ended and archived"), role="quiet")
        self.ended.setCheckable(True)
        self.ended.toggled.connect(lambda: self.refresh(set()))
        adder = common.button(tr("New schedule"), partial(controller.new_card_requested.emit, True), "primary")
        self.empty, self._list = common.paragraph(tr(EMPTY), "muted", centred=True), common.stack(gap=10)
        self.empty.setContentsMargins(0, 48, 0, 0)
        self._more = common.button(tr("Show more"), self._show_more, "link")
        head = common.row(common.label(tr("Schedules"), "heading"), None, self.ended, adder, margins=(18, 14, 16, 4))
        about = common.paragraph(tr(AWAKE), "muted")
        body = common.stack(about, self.empty, self._list, self._more, None, gap=10, margins=(18, 6, 16, 16))
        self.setLayout(common.stack(head, common.Scroller(body), gap=0))

    def refresh(self, changed: set[int | None]) -> None:
        wanted = schedules.every(store := self._store)
        if not self.ended.isChecked():
            wanted = [card_id for card_id in wanted if cards.summary(store, card_id).status is not Status.ARCHIVED]
        self._more.setVisible(len(wanted) > self._wanted)
        self.empty.setVisible(not wanted)
        for card_id in self.rows.keys() - set(wanted[: self._wanted]):
            common.discard(self.rows.pop(card_id))
        for card_id in wanted[: self._wanted]:  # A row stays where it is while the page is open.
            if is_new := card_id not in self.rows:
                self.rows[card_id] = Row(self._controller, card_id)
                self._list.addWidget(self.rows[card_id])
            if is_new or card_id in changed:
                self.rows[card_id].refresh()

    def forget(self, gone: set[int]) -> None:
        self.refresh(set(self.rows))

    def showEvent(self, event: QShowEvent) -> None:
        self.rows = {}
        common.clear(self._list)
        self.refresh(set())

    def _happened(self, news: list[Event]) -> None:
        kinds = (events.ScheduleNote, events.Moved, events.Edited)
        own = {event.card for event in news if event.card and isinstance(event, kinds)}
        if (own or has_import(news)) and self.isVisible():
            self.refresh({cards.summary(self._store, card_id).run_of or card_id for card_id in own})

    def _show_more(self) -> None:
        self._wanted += PAGE
        self.refresh(set())
