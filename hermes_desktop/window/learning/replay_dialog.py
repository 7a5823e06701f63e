"""One card's replays in a trial: for each, its steps, its result and its changes."""

from PySide6.QtWidgets import QWidget

from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.change_views import Lines
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import trial_wording
from hermes_desktop.wording.language import sentence, tr
from skills.proposals import cautions
from skills.proposals.replays import Run
from skills.proposals.trials import Trial


class ReplayDialog(dialogs.Dialog):
    def __init__(self, parent: QWidget, trial: Trial, card_id: int, title: str, has_change: bool) -> None:
        super().__init__(parent, tr("Replays of #{card}", card=card_id))
        replays = trial_wording.replays_of(trial, card_id)
        self.tabs = common.Tabs({})
        for replay, run in replays:
            self.tabs.addTab(_page(run), trial_wording.replay_name(replay))
        self.tabs.setCurrentIndex(next((at for at, (one, _) in enumerate(replays) if one.has_change == has_change), 0))
        close = common.row(None, common.button(tr("Close"), self.accept, "primary"), 8)
        self.lay_out(
            self.heading, common.Line(title.removeprefix(f"#{card_id} "), "muted"), self.tabs, close, scrolls=True
        )
        self.resize(680, 600)


def _page(run: Run) -> QWidget:
    parts: list[common.Part] = [
        TextView(cautions.revealed(trial_wording.judgement(run)), common.ROLES_BY_VERDICT[run.passed])
    ]
    if run.calls:
        parts.append(common.label(tr("Steps"), "caption"))
    for call in run.calls:
        lines: list[common.Part] = [TextView(cautions.revealed(sentence(call.title)), "bad" if call.failed else "")]
        lines += [TextView(cautions.revealed(call.output.strip()), "code")] if call.output.strip() else []
        parts.append(common.frame("box", common.stack(*lines, gap=4, margins=(10, 7, 10, 7))))
    if run.result:
        parts += [common.label(tr("Result"), "caption"), TextView(cautions.revealed(sentence(run.result)))]
    if run.diff:
        diff = common.stack(Lines(cautions.revealed(run.diff), "code"), margins=(1, 7, 1, 7))
        parts += [common.label(tr("Changes"), "caption"), common.frame("box", diff)]
    return common.Scroller(common.stack(*parts, None, margins=(0, 12, 8, 8)))
