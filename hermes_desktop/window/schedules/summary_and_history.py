"""A schedule in short, and its history: for its card's panel and for the Schedules page."""

import time
from functools import partial

from PySide6.QtWidgets import QFrame, QLayout, QWidget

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
        self.meaning, self.state = common.paragraph("", "strong"), common.paragraph("", "warning")
        self.times, self._options = common.paragraph("", "muted"), TextView(role="muted", tallest=90)
        self._offers = common.stack(gap=4)
        self.totals = common.paragraph("", "muted")
        self.setLayout(
            common.stack(self.meaning, self.state, self.times, self.totals, self._options, self._offers, gap=3)
        )

    def show_for(self, schedule: Schedule) -> None:
        times = ";  ".join(when.replace(" ", "\u00a0") for when in schedule_wording.next_times(schedule, time.time()))
        self.meaning.setText(f"↻ {schedule_wording.meaning(schedule)}")
        self.state.setText(tr(schedule_wording.STATES.get(schedule.state, "")))
        self.state.setVisible(schedule.state != "active")
        self.times.setText(
            tr("Next: {times}" if schedule.state == "active" else "Next, if active: {times}", times=times)
        )
        self.times.setVisible(bool(times) and schedule.state != "ended")
        self.totals.setText(schedule_wording.totals(self._controller.store, schedule.id))
        self._options.show_text("\n".join(schedule_wording.options(schedule)))
        asked = schedules.asked_for(self._controller.store, schedule.id)
        offered = [detail for detail in asked if detail not in schedule.policy.allowed]
        common.fill(self._offers, (self._offer(schedule.id, detail) for detail in offered[-3:]))

    def _offer(self, card_id: int, detail: str) -> QLayout:
        allow = partial(self._controller.run, lambda actions: actions.schedules.allow(card_id, detail))
        caption = common.label(tr("You allowed this once"), "small")
        offer = common.stack(caption, TextView(detail, "code", tallest=70), gap=2)
        return common.row(offer, common.button(tr("Always allow"), allow), margins=(0, 4, 0, 0), grow=0)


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
            (
                firing,
                schedule_wording.outcome(store, firing),
                firing.card and cards.summary(store, firing.card).usage.cost,
            )
            for firing in found[: self._wanted]
        ]
        self._more.setVisible(len(found) > self._wanted)
        if rows == self._shown:
            return
        self._shown, self.lines = rows, []
        common.clear(self._list)
        for firing, (outcome, role), cost in rows:
            when = common.label(schedule_wording.when(schedule, firing.due_at), "small")
            when.setMinimumWidth(140)
            link = (
                [common.button(f"#{firing.card}", self._controller.opener(firing.card), "link")] if firing.card else []
            )
            self.lines.append(common.Line(outcome, role))
            self.lines[-1].setMinimumHeight(22)
            price = common.label(money(cost) if cost else "", "small")
            self._list.addLayout(common.row(when, *link, self.lines[-1], price, grow=len(link) + 1))

    def _show_more(self) -> None:
        self._wanted += 3 * PAGE
        if self._schedule:
            self.show_for(self._schedule)
