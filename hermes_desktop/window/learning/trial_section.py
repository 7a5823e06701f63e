"""A proposal's trial: its verdict, its table, and the controls that start and stop it."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QSizePolicy, QWidget

from agent.actions import trial_budget, trial_cards
from board import cards
from board.cards import CardSummary
from board.runs.spending import money
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.learning import evidence
from hermes_desktop.window.learning.replay_dialog import ReplayDialog
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import trial_wording
from hermes_desktop.wording.language import sentence, tr
from skills.proposals import cautions, trials
from skills.proposals.trials import Trial

_ROLES = {"better": "good", "worse": "bad", "same": "muted"}


class Results(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._layout, self._verdict = common.stack(gap=8), common.stack(gap=3, margins=(12, 9, 12, 9))
        self.verdict = common.frame("box", self._verdict)  # It stands above a diff of any length.
        self.setLayout(self._layout)

    def show_for(self, card: CardSummary) -> None:
        store = self._controller.store
        trial = trials.find(store, card.id)
        common.fill(self._verdict, [*(self._summary(trial) if trial else []), *self._offer(card)])
        parts = self._details(trial) if trial else []
        if not trial and card.kind == "skill" and card.status is Status.REVIEW:
            parts += [
                common.paragraph(sentence(str(why)), "small") for why in [trial_cards.obstacle(store, card)] if why
            ]
        common.fill(self._layout, parts)
        self.verdict.setVisible(bool(self._verdict.count()))
        self.setVisible(bool(parts))

    def _summary(self, trial: Trial) -> list[common.Part]:
        store = self._controller.store
        summary, speaks_for = trial_wording.verdict(store, trial)
        role = "active" if trial.is_open else {True: "good", False: "bad", None: "strong"}[speaks_for]
        below = trial_wording.progress(store, trial) if trial.is_open else trial_wording.rule(trial)
        return [common.paragraph(summary, role), common.paragraph(below, "small")]

    def _offer(self, card: CardSummary) -> list[common.Part]:
        if (offer := trial_budget.offer(self._controller.store, card)) is None:
            return []

        def answer(dollars: float | None) -> None:
            if self._controller.run(lambda actions: actions.skills.set_trial_budget(dollars)):
                self.show_for(cards.summary(self._controller.store, card.id))

        allow = tr("Allow {amount} a day", amount=money(offer.daily_budget))
        buttons = (
            common.button(allow, partial(answer, offer.daily_budget)),
            common.button(tr("Only when I ask"), partial(answer, None)),
        )
        return [common.paragraph(trial_wording.offer(offer.cost, offer.tokens)), 4, common.row(*buttons, None)]

    def _details(self, trial: Trial) -> list[common.Part]:
        parts: list[common.Part] = list(map(evidence.notice, trial_wording.cautions(trial)))
        if trial.planned:
            parts = [common.label(tr("Replays of past cards"), "caption"), *parts, self._table(trial)]
        if remarks := trial_wording.remarks(trial):
            parts.append(TextView(cautions.revealed(" ".join(remarks)), "small"))
        return parts

    def _table(self, trial: Trial) -> QFrame:
        """Each card has a line for its title, and one for its two sides, which open their replays."""
        grid = QGridLayout()
        grid.setContentsMargins(12, 9, 12, 10)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(0)
        for column, heading in enumerate((tr("Without it"), tr("With the change"))):
            grid.addWidget(common.label(heading, "small"), 0, column)
            grid.setColumnStretch(column, 1)
        for row in trial_wording.rows(self._controller.store, trial):
            grid.setRowMinimumHeight(grid.rowCount(), 7)
            grid.addWidget(evidence.link(row.title, self._controller.opener(row.card), ""), grid.rowCount(), 0, 1, 3)
            at = grid.rowCount()
            for column, side in enumerate(row.sides or ()):
                show = partial(self._open, trial, row, bool(column))
                cell: QWidget = evidence.link(f"{'✓' if side.passed else '✗'} {trial_wording.side(side)}", show)
                name = tr("With the change") if column else tr("Without it")
                grid.addWidget(common.named(cell, f"#{row.card}, {name}: {trial_wording.side(side)}"), at, column)
            if row.effect:
                role = "muted" if trial.is_stale else _ROLES[row.effect]
                grid.addWidget(common.label(tr(trial_wording.EFFECTS[row.effect]), role), at, 2)
            if row.note:
                grid.addWidget(common.paragraph(row.note, "small"), grid.rowCount(), 0, 1, 3)
        return common.frame("box", grid)

    def _open(self, trial: Trial, row: trial_wording.Row, has_change: bool) -> None:
        ReplayDialog(self.window(), trial, row.card, row.title, has_change).open()


class Controls(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._card, self._is_open = 0, False
        self.button, self.network = common.button("", self._pressed), QCheckBox(tr("Let the trial use the network"))
        self.button.setToolTip(tr("Replays past cards on copies: without this change, and with it."))
        self.network.setToolTip(tr("Its commands can then download packages, and also reach other services."))
        self.setLayout(common.row(self.button, self.network, None, gap=10))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_for(self, card: CardSummary) -> None:
        trial = trials.find(self._controller.store, card.id)
        self._is_open = bool(trial and trial.is_open)
        if card.id != self._card or self._is_open:
            self.network.setChecked(bool(trial and trial.network))
        self._card = card.id
        starting = tr("Run the trial again") if trial else tr("Run a trial")
        self.button.setText(tr("Stop the trial") if self._is_open else starting)
        self.network.setEnabled(not self._is_open)
        self.setVisible(self._is_open or not trial_cards.obstacle(self._controller.store, card))

    def _pressed(self) -> None:
        controller, network = self._controller, self.network.isChecked()
        if self._is_open:
            controller.run(lambda actions: actions.skills.stop_trial(self._card))
        elif operations.save_drafts(controller, self._card):
            controller.run(lambda actions: actions.skills.start_trial(self._card, network=network))
