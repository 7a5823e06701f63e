"""The boxes around a card's activity: its plan, what it needs from the person, and where they write."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QPushButton, QSizePolicy, QWidget

from board.cards import CardSummary, PlanItem
from board.statuses import Status
from hermes_desktop.window.card import card_actions
from hermes_desktop.window.card.attachment_input import TextBox
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.button_row import width_of
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr

PLAN_LINES = 6
NEEDS_ROOM = 360
_MARKS = {"completed": ("✓", "good"), "in_progress": ("●", "active"), "cancelled": ("×", "muted")}


def fill_buttons(layout: QLayout, choices: list[Choice], after: QWidget | None = None) -> list[QPushButton]:
    """They follow `after` in the order of Tab. If an old one has the keyboard, that goes back to the window."""
    if (focused := QApplication.focusWidget()) and layout.indexOf(focused) >= 0:
        focused.window().setFocus()
    common.clear(layout)
    buttons = [common.button(choice.text, choice.do, "primary" if choice.primary else "") for choice in choices]
    for button in buttons:
        layout.addWidget(button)
        if after:
            QWidget.setTabOrder(after, button)
            after = button
    return buttons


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
        now = next(
            (at for at, item in enumerate(card.plan) if item.status in ("in_progress", "pending")), len(card.plan)
        )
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
        self.detail.set_text(card.wait.detail)
        self.detail.setVisible(bool(card.wait.detail))
        choices = card_actions.remedies(self._controller, card)
        are_long = width_of([choice.text for choice in choices]) > NEEDS_ROOM
        fill_buttons(self._beside, [] if are_long else choices, self.detail)
        common.clear(self._below)
        for choice in choices if are_long else []:
            button = common.button("", choice.do)
            button.setAccessibleName(choice.text)
            button.setLayout(common.stack(common.label(choice.text, wrap=True), margins=(10, 6, 10, 6)))
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self._below.addWidget(button)


class Composer(TextBox):
    """Enter sends, and Shift+Enter starts a new line."""

    submitted = Signal()

    def __init__(self) -> None:
        super().__init__(takes_files=False)
        self.setAccessibleName(tr("Comment"))
        self.setProperty("submits", True)
        self.setFixedHeight(64)

    def show_for(self, card: CardSummary) -> None:
        hint = tr("Tell the agent something. It reads this before its next step.")
        if card.timing:
            hint = tr("What you say here is told to every later run.")
        elif card.wait and card.wait.kind == "question":
            hint = tr("Type your answer, and press Enter.")
        elif card.status is Status.REVIEW:
            hint = tr("Say what to change, then press Send back.")
        self.setPlaceholderText(hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            self.submitted.emit()
        else:
            super().keyPressEvent(event)
