"""The editor of one profile."""

import re
from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from agent.backends.base import NAMES
from agent.config import config_file, option_index, profiles
from board.errors import BadInput
from hermes_desktop.window.card.agent_box import offer_agents
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings import titles
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import tr

_GRANTS = ("hosts", "variables", "files", "folders", "unasked")
_LINES = ("model", "reasoning_effort", "budget", "skills", "ssh_host", "docker_image", *_GRANTS)


class ProfileDialog(dialogs.Dialog):
    def __init__(self, controller: BoardController, name: str | None, parent: QWidget) -> None:
        """With no name, for a new profile."""
        profile, options = profiles.get(config_file.load(controller.home), name), option_index.OF_A_PROFILE
        super().__init__(parent, tr("Profile"))
        self._home, self._is_new = controller.home, name is None
        self.name = QLineEdit(name or "", placeholderText=tr("One word"))
        self.name.setEnabled(name is None)
        shown = {key: option_index.shown(getattr(profile, key)) for key in _LINES}
        self.lines = {key: QLineEdit(shown[key], placeholderText=tr(options[key].help)) for key in _LINES}
        self.instructions = QPlainTextEdit(profile.instructions or "")
        self.instructions.setFixedHeight(84)
        self.instructions.setTabChangesFocus(True)
        backends = {
            backend: titles.backend(backend) if backend else tr("Default")
            for backend in [None, *NAMES, profile.backend]
        }
        self.backend = common.offer(QComboBox(), backends.items(), profile.backend)
        self.agent = QComboBox()
        offer_agents(self.agent, self._home, tr("Default"), profile.agent)
        self.network = common.check_box(tr("Commands may use the network"), profile.network)
        self._shown = self._typed()
        titled = {key: common.titled(tr(options[key].title), line) for key, line in self.lines.items()}
        fields: tuple[common.Part, ...] = (
            common.titled(tr("Name"), self.name),
            common.titled(tr("Standing instructions"), self.instructions),
            common.halves(common.titled(tr("Agent"), self.agent), titled["model"]),
            common.row(titled["reasoning_effort"], titled["budget"]),
            titled["skills"],
            common.row(common.titled(tr("Backend"), self.backend), titled["ssh_host"], titled["docker_image"]),
            self.network,
            *(titled[key] for key in _GRANTS),
        )
        form = common.Scroller(common.stack(*fields, None, gap=10, margins=(0, 0, 8, 0)))
        self.error = common.paragraph("", "bad")
        save = partial(controller.run, lambda _: self._save(), lambda _: self.accept(), self.error.setText)
        cancel, saver = common.button(tr("Cancel"), self.reject), common.button(tr("Save"), save, "primary")
        saver.setDefault(True)
        self.lay_out(
            self.heading, form, self.error, common.row(cancel, None, saver, margins=(0, 0, 8, 0)), scrolls=True
        )
        self.resize(600, min(690, parent.window().height() - 40))

    def _typed(self) -> dict[str, str | bool | None]:
        typed: dict[str, str | bool | None] = {key: line.text().strip() for key, line in self.lines.items()}
        typed["instructions"] = self.instructions.toPlainText()
        typed["agent"] = self.agent.currentData()
        return typed | {"backend": self.backend.currentData(), "network": self.network.isChecked()}

    def _save(self) -> None:
        name = self.name.text().strip()
        changed = {key: value for key, value in self._typed().items() if value != self._shown[key]}
        if self._is_new:
            taken = map(str.casefold, profiles.names(config_file.load(self._home)))
            if not re.fullmatch(option_index.PROFILE_NAME, name) or name.casefold() in taken:
                raise BadInput("A profile's name is one word that no other has", "choose another")
            changed["toolsets"] = "all"
        config_file.change(self._home, {f"profiles.{name}.{key}": value for key, value in changed.items()})
