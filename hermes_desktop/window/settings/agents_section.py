"""The other agents: which are installed, and how to install the rest."""

from functools import partial

from PySide6.QtWidgets import QApplication, QLayout

from agent.backends.local import environment
from agent.config import agents
from agent.config.config_file import Config
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings.layout import ListPart, described, item_button
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr


class AgentList(ListPart):
    def __init__(self, controller: BoardController) -> None:
        about = tr(
            "A coding agent that you have installed can work cards in place of Hermes. Choose it on a card, a board or"
            " a profile. Add any other that speaks the Agent Client Protocol under “agents” in config.yaml."
        )
        super().__init__(controller, about, "ACP", *(agent.title for agent in agents.KNOWN.values()), gap=8)
        self._path: str | None = None
        self.setLayout(common.stack(described(about), self._list, gap=10))

    def show_config(self, configured: Config) -> None:
        """The login shell is asked for its PATH only once the list is seen."""
        if self._path:
            found = agents.every(configured).values()
            self._show_list([(agent, agent.program(self._path)) for agent in found], self._line)
        elif self._path is None and self.isVisible():
            self._path = ""
            self._controller.run(lambda _: environment.path(), self._found, background=True)

    def showEvent(self, event: object) -> None:
        if self._path is None:
            self.changed.emit()

    def _found(self, path: str) -> None:
        self._path = path
        self.changed.emit()

    def _line(self, agent: agents.Agent, program: str | None) -> QLayout:
        title, state = common.Line(agent.title, "strong"), tr("Installed") if program else tr("Not installed")
        title.setFixedWidth(110)
        (shown := common.Line(state, "good" if program else "muted")).setFixedWidth(100)
        line = common.row(title, shown, common.Line(program or agent.install or agent.command, "small"), grow=2)
        if agent.install and not program:
            copy = partial(QApplication.clipboard().setText, agent.install)
            line.addWidget(item_button(tr("Copy"), agent.install, copy))
        return line
