"""The boxes around a card's activity: its plan, and what it needs from the person."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from board.cards import CardSummary, PlanItem
from hermes_desktop.window import card_choices
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.button_row import fill_buttons, width_of
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr

PLAN_LINES = 6
NEEDS_ROOM = 360
_MARKS = {"completed": ("✓", "good"), "in_progress": ("●", "active"), "cancelled": ("×", "muted")}


class Plan(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._shown: list[PlanItem] = []
        self._layout = common.stack(gap=3, margins=(12, 10, 12, 10))
        self.setLayout(self._layout)
        common.styled(self, role="box")

    def show_for(self, card: CardSummary) -> None:
        self.setVisible(bool(card.plan))
        if card.plan == self._shown:
            return
        self._shown = card.plan
        common.clear(self._layout)
        done, total = card_wording.plan_progress(card)
        self._layout.addWidget(common.label(tr("Plan · {done} of {total}", done=done, total=total), "caption"))
        unfinished = (at for at, item in enumerate(card.plan) if item.status in ("in_progress", "pending"))
        now = next(unfinished, len(card.plan))
        first = max(0, min(now - 2, len(card.plan) - PLAN_LINES))
        for item in card.plan[first : first + PLAN_LINES]:
            mark = common.label(*_MARKS.get(item.status, ("○", "muted")))
            mark.setFixedWidth(14)
            role = {"in_progress": "strong", "cancelled": "muted"}.get(item.status, "")
            self._layout.addLayout(common.row(mark, common.Line(item.content, role), gap=5))


class Needs(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._shown: object = None
        self.reason = TextView(role="warning", tallest=130)
        self.detail = TextView(role="code", tallest=130)
        self._beside, self._below = common.row(gap=6), common.stack(gap=4)
        buttons = common.row(self._beside, None)
        self.setLayout(common.stack(self.reason, self.detail, buttons, self._below, margins=(12, 10, 12, 10)))
        common.styled(self, role="notice")

    def show_for(self, card: CardSummary) -> None:
        self.setVisible(card.wait is not None)
        if card.wait is None or (card.id, card.reason, card.wait) == self._shown:
            return
        self._shown = (card.id, card.reason, card.wait)
        self.reason.set_text(sentence(card.reason or ""))
        self.detail.show_text(card.wait.detail)
        choices = card_choices.remedies(self._controller, card)
        are_long = width_of([choice.text for choice in choices]) > NEEDS_ROOM
        fill_buttons(self._beside, [] if are_long else choices, self.detail)
        common.clear(self._below)
        for choice in choices if are_long else []:
            button = common.button("", choice.do, name=choice.text)
            button.setLayout(common.stack(common.paragraph(choice.text), margins=(10, 6, 10, 6)))
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self._below.addWidget(button)
