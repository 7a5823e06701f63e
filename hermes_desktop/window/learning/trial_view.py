"""A proposal's trial: its table, and the controls that start and stop it."""

from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QSizePolicy

from agent.actions import trial_eligibility
from board.cards import CardSummary
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.learning import evidence
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import trial_wording
from hermes_desktop.wording.language import sentence, tr
from skills.proposals import cautions, trials
from skills.proposals.trials import Trial


class Results(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._layout = common.stack(gap=8)
        self.setLayout(self._layout)

    def show_for(self, card: CardSummary) -> None:
        store = self._controller.store
        is_in_question = card.kind == "skill" and card.source and card.status is Status.REVIEW
        common.clear(self._layout)
        if trial := trials.find(store, card.id):
            self._layout.addWidget(common.label(trial_wording.title(trial), "caption"))
            if trial.is_open:
                self._layout.addWidget(common.paragraph(trial_wording.progress(store, trial), "active"))
            for caution in trial_wording.cautions(trial):
                self._layout.addWidget(evidence.notice(caution))
            if trial.pairs:
                self._layout.addWidget(_table(trial))
                self._layout.addWidget(TextView(cautions.revealed(" ".join(trial_wording.remarks(trial))), "small"))
        elif is_in_question and (refusal := trial_eligibility.refusal(store, card)):
            self._layout.addWidget(common.paragraph(sentence(refusal), "small"))
        self.setVisible(bool(self._layout.count()))


def _table(trial: Trial) -> QFrame:
    grid = QGridLayout()
    grid.setContentsMargins(12, 9, 12, 10)
    grid.setHorizontalSpacing(22)
    grid.setVerticalSpacing(5)
    grid.setColumnStretch(0, 1)
    for column, heading in enumerate(trial_wording.headings(trial)):
        grid.addWidget(common.label(heading, "small"), 0, column)
    sides = (trial.before, trial.after)
    for at, (row, side, other) in enumerate(zip(trial_wording.rows(trial), sides, sides[::-1], strict=True), 1):
        is_sound = side.passed >= max(other.passed, 1)  # Failing cheaply is no merit.
        cells = [
            (row.name, ""),
            (row.check, {True: "good", False: "bad", None: ""}[row.is_good]),
            (row.steps, "strong" if is_sound and side.steps < other.steps else ""),
            (row.tokens, "strong" if is_sound and side.tokens < other.tokens else ""),
        ]
        for column, (text, role) in enumerate(cells):
            grid.addWidget(common.label(text, "muted" if trial.is_stale else role), at, column)
    return common.frame("box", grid)


class Controls(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._card, self._is_open = 0, False
        self.button, self.network = common.button("", self._pressed), QCheckBox(tr("Allow network access"))
        self.button.setToolTip(tr("Runs its card twice more, on copies: without this change, and with it."))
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
        self.setVisible(self._is_open or not trial_eligibility.refusal(self._controller.store, card))

    def _pressed(self) -> None:
        controller, network = self._controller, self.network.isChecked()
        if self._is_open:
            controller.run(lambda actions: actions.skills.stop_trial(self._card))
        elif operations.save_drafts(controller, self._card):
            controller.run(lambda actions: actions.skills.start_trial(self._card, network=network))
