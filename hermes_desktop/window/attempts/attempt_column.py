"""One attempt in a comparison: who worked it, its figures, its report and its diff."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from board.cards import Card, alternatives
from board.statuses import Status
from hermes_desktop.window import card_choices, operations
from hermes_desktop.window.card.changes_tab import Changes
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.button_row import fill_buttons
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import attempt_wording, card_wording
from hermes_desktop.wording.language import tr

NARROWEST = 370
DIFF_ROW = 4
_UNDER_WAY = (Status.READY, Status.RUNNING, Status.BLOCKED)
_STATE_ROLES = {Status.RUNNING: "active", Status.BLOCKED: "warning", Status.DONE: "good"}
_CHECK_ROLES = {"passed": "good", "failed": "bad", None: "muted"}


class AttemptColumn:
    """Its parts are cells of the comparison's grid, so that they line up with those of the other attempts."""

    def __init__(self, controller: BoardController, grid: QGridLayout, at: int) -> None:
        self._controller, self._grid, self._at = controller, grid, at
        self.card: Card | None = None
        self._choices: list[Choice] = []
        self.worker, self.state = common.Line(role="heading"), common.Line()
        self.figures: dict[str, common.Line] = {}
        self._figures, self._buttons = common.row(gap=10, margins=(12, 8, 12, 8)), common.row(gap=6)
        self.buttons = common.frame("", common.row(self._buttons, None))
        self.report, self.findings = TextView(markdown=True, tallest=110), TextView(role="bad", tallest=56)
        self.changes = Changes(controller)
        self._cells: list[QWidget] = [
            common.frame("", common.stack(self.worker, self.state, gap=2)),
            self.buttons,
            common.frame("box", self._figures),
            common.frame("", common.stack(self.findings, self.report, None, gap=4)),
            self.changes,
        ]
        for row, cell in enumerate(self._cells):
            grid.addWidget(cell, row, at)

    def show_for(self, card: Card | None) -> None:
        """With None, it takes no room."""
        self.card = card
        self._grid.setColumnStretch(self._at, 1 if card else 0)
        self._grid.setColumnMinimumWidth(self._at, NARROWEST if card else 0)
        for cell in self._cells:
            cell.setVisible(card is not None)
        if card is None:
            return
        self.worker.setText(f"#{card.id} · {attempt_wording.worker(card)}")
        common.styled(self.state, role=_STATE_ROLES.get(card.status, "muted")).setText(attempt_wording.state(card))
        self._offer(card)
        self.show_figures()
        self.findings.show_text("\n".join(line for line, is_good in card_wording.findings(card) if is_good is False))
        self.report.set_text(card.result or tr("No result yet." if card.status in _UNDER_WAY else "No result."))
        self.changes.show_for(card)

    def show_figures(self) -> None:
        if self.card is None:
            return
        store = self._controller.store
        for name, value in attempt_wording.figures(store, self.card).items():
            if name not in self.figures:
                self.figures[name] = common.named(common.Line(role="strong"), name)
                self._figures.addLayout(common.stack(common.label(name, "small"), self.figures[name], gap=1))
            self.figures[name].setText(value)
        common.styled(self.figures[tr("Check")], role=_CHECK_ROLES[attempt_wording.check_result(store, self.card)])

    def _offer(self, card: Card) -> None:
        """Buttons that say the same stay, and so does the focus."""
        controller, choices = self._controller, card_choices.moves(self._controller, card)
        if card.awaits_review and not (card.refusal or card.conflicts):
            accept = partial(operations.move, controller, card, Status.DONE)
            choices[0] = Choice(tr("Accept #{id}", id=card.id), accept, primary=True)
        if not card.accepted and alternatives.another_was_chosen(controller.store, card):
            choices = []
        choices = [*choices[:2], Choice(tr("Show card"), controller.opener(card.id))]
        is_same = [choice.text for choice in choices] == [choice.text for choice in self._choices]
        self._choices = choices
        if not is_same:
            fill_buttons(self._buttons, [replace(each, do=partial(self._do, at)) for at, each in enumerate(choices)])

    def _do(self, number: int) -> None:
        self._choices[number].do()
