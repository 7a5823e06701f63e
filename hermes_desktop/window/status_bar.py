"""The line under the board: what is working, what today has cost, the model, and Pause all."""

from functools import partial

from PySide6.QtWidgets import QFrame

from agent.actions.cards import Actions
from agent.config import budget, config_file
from board.cards import holds
from board.errors import Problem
from board.runs import jobs, leases, spending
from board.runs.spending import money
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr, trn


class StatusBar(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller, self._dot, self.state = controller, common.Dot("muted"), common.Line(role="small")
        self.today = common.button("", role="quiet")
        self.model = common.button("", partial(controller.model_requested.emit, 0), "quiet")
        self.pause = common.button("", partial(controller.run, toggle_pause), "quiet")
        parts = (self._dot, self.state, self.today, None, self.model, self.pause)
        self.setLayout(common.row(*parts, gap=7, margins=(18, 4, 12, 4)))
        common.styled(self, role="footer")
        self._again = common.timer(self, 1000, self.refresh, once=True)
        controller.feed.happened.connect(self.refresh)

    def refresh(self) -> None:
        store = self._controller.store
        working, held = leases.slots_taken(store), holds.every(store)
        state = trn("{count} agent working", "{count} agents working", working) if working else tr("Idle")
        if not working and jobs.any_taken(store, "trial"):
            state = tr("Trying a proposed skill")
        elif not working and jobs.is_reflecting(store):
            state = tr("Looking for lessons")
            self._again.start()  # One that finds nothing may end with no event.
        if timed := holds.timed(store):
            state = f"{state} · {card_wording.waiting(timed)}" if working else card_wording.waiting(timed)
        if "paused" in held:
            pausing = trn(
                "Pausing: {count} agent is finishing a step", "Pausing: {count} agents are finishing a step", working
            )
            state = pausing if working else tr("Paused")
        self.state.setText(state if "paused" in held or not held else sentence(next(iter(held.values()))))
        self._dot.set_colour("amber" if held else "green" if working else "amber" if timed else "muted")
        self.pause.setText(tr("Resume") if "paused" in held else tr("Pause all"))
        configured = config_file.Config({})
        try:
            configured = config_file.load(store.home)
            model = card_wording.model(configured.model().name)
        except config_file.NoModel:
            model = tr("Choose a model")
        except Problem:
            model = tr("config.yaml needs fixing")
        self.model.setText(common.literal(model[:40]))
        self.today.setText(_today(spending.today(store), configured))


def toggle_pause(actions: Actions) -> None:
    actions.resume() if holds.is_paused(actions.store) else actions.pause()


def _today(day: spending.Day, configured: config_file.Config) -> str:
    most = budget.of_day(day, configured)[0]
    if day.unpriced and not day.cost:
        return tr("Today {tokens}, price unknown", tokens=card_wording.tokens(day.tokens))
    spent = tr("at least {cost}", cost=money(day.cost)) if day.unpriced else money(day.cost)
    return tr("Today {spent} of {most}", spent=spent, most=money(most))
