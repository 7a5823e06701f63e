"""Choosing the agent and the model for another attempt at a card."""

from PySide6.QtWidgets import QLineEdit, QWidget

from agent.actions import attempts, card_model
from agent.actions.cards import Actions
from agent.backends.local import environment
from agent.config import agents, config_file
from board.cards import CardSummary
from board.cards.run_settings import OUR_AGENT
from hermes_desktop.window.card.card_fields import Picker
from hermes_desktop.window.card.model_box import ModelBox
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording import attempt_wording
from hermes_desktop.wording.language import tr


class TryDialog(dialogs.Dialog):
    """It is reused, as a list of agents or models may arrive after it has closed."""

    def __init__(self, controller: BoardController, parent: QWidget) -> None:
        super().__init__(parent, tr("Try with another agent"), is_reused=True)
        self._controller, self._card_id = controller, 0
        self.about, self.error = common.Line(role="muted"), common.Message()
        self.agent, self.model = Picker(), ModelBox(controller)
        self.agents_model = common.named(QLineEdit(placeholderText=tr("Default")), tr("Model"))  # Ours are not its.
        self.agent.currentIndexChanged.connect(self._follow_the_agent)
        self.starter = common.button(tr("Start"), self._start, "primary")
        self.starter.setDefault(True)
        how = tr("A new card gets the same task and a copy of its own. You then compare the results, and accept one.")
        self.lay_out(
            self.heading,
            self.about,
            common.paragraph(how),
            common.halves(
                common.titled(tr("Agent"), self.agent), common.titled(tr("Model"), self.model, self.agents_model)
            ),
            self.error,
            common.row(None, common.button(tr("Cancel"), self.reject), self.starter),
            gap=10,
        )
        self.setMinimumWidth(520)

    def begin(self, card: CardSummary) -> None:
        self._card_id = card.id
        self.about.setText(f"#{card.id} · {attempt_wording.worker(card)} · {card.title}")
        self.error.say("")
        for field in (self.model.line, self.agents_model):
            field.clear()
        if self._controller.run(lambda actions: self._offer_agents(actions, card)):
            self._controller.run(_missing_agents, self._mark_missing, background=True)
            self.open()
            self.agent.setFocus()

    def _offer_agents(self, actions: Actions, card: CardSummary) -> None:
        configured = config_file.load(actions.store.home)
        names = ((name, agents.title(name)) for name in (OUR_AGENT, *agents.every(configured)))
        common.offer(self.agent, names, card_model.agent_of(actions.store, configured, card))

    def _mark_missing(self, names: list[str]) -> None:
        for name in names:
            self.agent.setItemText(self.agent.findData(name), tr("{agent} (not installed)", agent=agents.title(name)))

    def _follow_the_agent(self) -> None:
        is_ours = self.agent.currentData() == OUR_AGENT
        self.model.setVisible(is_ours)
        self.agents_model.setVisible(not is_ours)

    def _start(self) -> None:
        agent = self.agent.currentData()
        model = (self.model.line if agent == OUR_AGENT else self.agents_model).text()
        if self._controller.run(
            lambda actions: attempts.start(actions, self._card_id, agent, model), None, self.error.say
        ):
            self.accept()
            self._controller.comparison_requested.emit(self._card_id)


def _missing_agents(actions: Actions) -> list[str]:
    """It blocks, to ask the login shell for its PATH."""
    path = environment.path()
    return [
        name for name, agent in agents.every(config_file.load(actions.store.home)).items() if not agent.program(path)
    ]
