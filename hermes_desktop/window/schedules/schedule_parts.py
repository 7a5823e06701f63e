"""A schedule in short, and its history: for its card's panel and for the Schedules page."""

import time
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from board import cards
from board.runs.spending import money
from board.schedules import schedules
from board.schedules.schedules import Schedule
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import schedule_wording
from hermes_desktop.wording.language import tr

PAGE = 15


class Summary(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self.meaning, self.state = common.label("", "strong", wrap=True), common.label("", "warning", wrap=True)
        self.times, self._options = common.label("", "muted", wrap=True), TextView(role="muted", tallest=90)
        self._offers = common.stack(gap=4)
        self.setLayout(common.stack(self.meaning, self.state, self.times, self._options, self._offers, gap=3))

    def show_for(self, schedule: Schedule) -> None:
        times = ";  ".join(each.replace(" ", "\u00a0") for each in schedule_wording.next_times(schedule, time.time()))
        self.meaning.setText(f"↻ {schedule_wording.meaning(schedule)}")
        self.state.setText(tr(schedule_wording.STATES.get(schedule.state, "")))
        self.state.setVisible(schedule.state != "active")
        self.times.setText(tr("Next: {times}" if schedule.state == "active" else "Would be next: {times}", times=times))
        self.times.setVisible(bool(times) and schedule.state != "ended")
        self._options.set_text("\n".join(schedule_wording.options(schedule)))
        self._options.setVisible(bool(self._options.text))
        common.clear(self._offers)
        for detail in [
            each
            for each in schedules.asked_for(self._controller.store, schedule.id)
            if each not in schedule.policy.allowed
        ][-3:]:
            allow = partial(self._allow, schedule.id, detail)
            offer = common.stack(
                common.label(tr("You allowed this once"), "small"), TextView(detail, "code", tallest=70), gap=2
            )
            row = common.row(offer, common.button(tr("Always allow"), allow), margins=(0, 4, 0, 0))
            row.setStretch(0, 1)
            self._offers.addLayout(row)

    def _allow(self, card_id: int, detail: str) -> None:
        self._controller.act(lambda actions: actions.schedules.allow(card_id, detail))


class History(QWidget):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller, self._wanted = controller, PAGE
        self._schedule: Schedule | None = None
        self._shown: object = None
        self.lines: list[common.Line] = []
        self._list, self._more = common.stack(gap=2), common.button(tr("Show earlier"), self._show_more, "link")
        self.setLayout(common.stack(self._list, self._more, gap=2))

    def show_for(self, schedule: Schedule) -> None:
        store, self._schedule = self._controller.store, schedule
        found = schedules.firings(store, schedule.id, self._wanted + 1)
        rows = [
            (each, schedule_wording.outcome(store, each), each.card and cards.summary(store, each.card).usage.cost)
            for each in found[: self._wanted]
        ]
        self._more.setVisible(len(found) > self._wanted)
        if rows == self._shown:
            return
        self._shown, self.lines = rows, []
        common.clear(self._list)
        for each, (said, role), cost in rows:
            when = common.label(schedule_wording.when(schedule, each.due_at), "small")
            when.setMinimumWidth(140)
            link = (
                [common.button(f"#{each.card}", partial(self._controller.open_requested.emit, each.card), "link")]
                if each.card
                else []
            )
            self.lines.append(common.Line(said, role))
            self.lines[-1].setMinimumHeight(22)
            row = common.row(when, *link, self.lines[-1], common.label(money(cost) if cost else "", "small"))
            row.setStretchFactor(self.lines[-1], 1)
            self._list.addLayout(row)

    def _show_more(self) -> None:
        self._wanted += 3 * PAGE
        if self._schedule:
            self.show_for(self._schedule)
