"""The editor of one profile."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QLineEdit, QPlainTextEdit, QWidget

from agent.backends.base import NAMES
from agent.config import config_file, option_index, profiles
from board.errors import BadInput, Problem
from board.home import Home
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import sentence, tr

_GRANTS = ("variables", "files", "folders", "unasked")
_LINES = ("model", "reasoning_effort", "budget", "skills", "ssh_host", "docker_image", *_GRANTS)


class ProfileDialog(QDialog):
    def __init__(self, home: Home, name: str | None, parent: QWidget) -> None:
        """With no name, for a new profile."""
        profile = profiles.get(config_file.load(home), name)
        super().__init__(parent)
        self._home, self._is_new = home, name is None
        self.name = QLineEdit(name or "", placeholderText=tr("One word"))
        self.name.setEnabled(name is None)
        self.lines = {
            key: QLineEdit(
                option_index.shown(getattr(profile, key)), placeholderText=tr(option_index.OF_A_PROFILE[key].help)
            )
            for key in _LINES
        }
        self.instructions = QPlainTextEdit(profile.instructions or "")
        self.instructions.setFixedHeight(84)
        self.instructions.setTabChangesFocus(True)
        self.backend = QComboBox()
        for backend in dict.fromkeys([None, *NAMES, profile.backend]):
            self.backend.addItem(backend or tr("The default"), backend)
        self.backend.setCurrentIndex(max(self.backend.findData(profile.backend), 0))
        self.network = QCheckBox(tr("Commands may use the network"))
        self.network.setChecked(profile.network)
        self._shown = self._typed()
        titled = {
            key: common.titled(tr(option_index.OF_A_PROFILE[key].title), line) for key, line in self.lines.items()
        }
        form = common.stack(
            common.titled(tr("Name"), self.name),
            common.titled(tr("Standing instructions"), self.instructions),
            titled["model"],
            common.row(titled["reasoning_effort"], titled["budget"]),
            titled["skills"],
            common.row(common.titled(tr("Backend"), self.backend), titled["ssh_host"], titled["docker_image"]),
            self.network,
            *(titled[key] for key in _GRANTS),
            None,
            gap=10,
            margins=(0, 0, 8, 0),
        )
        self.error = common.label("", "bad", wrap=True)
        buttons = common.row(
            common.button(tr("Cancel"), self.reject),
            None,
            common.button(tr("Save"), self._save, "primary"),
            margins=(0, 0, 8, 0),
        )
        self.setLayout(
            common.stack(
                common.label(tr("Profile"), "heading"),
                common.Scroller(form),
                self.error,
                buttons,
                margins=(22, 22, 14, 22),
            )
        )
        self.setWindowTitle(tr("Profile"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(600, min(690, parent.window().height() - 40))

    def _typed(self) -> dict[str, str | bool | None]:
        others = {
            "instructions": self.instructions.toPlainText(),
            "backend": self.backend.currentData(),
            "network": self.network.isChecked(),
        }
        return {key: line.text().strip() for key, line in self.lines.items()} | others

    def _save(self) -> None:
        name = self.name.text().strip()
        changed = {key: value for key, value in self._typed().items() if value != self._shown[key]}
        try:
            if self._is_new:
                if not re.fullmatch(option_index.PROFILE_NAME, name) or name.casefold() in map(
                    str.casefold, profiles.names(config_file.load(self._home))
                ):
                    raise BadInput("A profile's name is one word that no other has", "choose another")
                changed["toolsets"] = "all"
            config_file.change(self._home, {f"profiles.{name}.{key}": value for key, value in changed.items()})
        except Problem as problem:
            self.error.setText(sentence(str(problem)))
        else:
            self.accept()
