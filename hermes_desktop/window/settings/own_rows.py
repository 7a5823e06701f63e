"""Rows for what is not one value in `config.yaml`: the chosen model, starting at login, signing in."""

import asyncio

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QSystemTrayIcon

from agent.config import config_file
from agent.config.config_file import Config
from board.errors import Problem
from board.home import Home
from hermes_desktop import autostart
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings.parts import ErrorLine, Part
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import sentence, tr


class ModelRow(Part):
    def __init__(self, controller: BoardController, names: list[str]) -> None:
        super().__init__(*names, tr("Service"), tr("Address"), tr("API key"), tr("Choose a model…"))
        self.name, self.where = common.Line(role="strong"), common.Line(role="small")
        self.chooser = common.button(tr("Choose a model…"), lambda: controller.model_requested.emit(0), "primary")
        line = common.row(common.stack(self.name, self.where, gap=2), self.chooser)
        line.setStretch(0, 1)
        self.setLayout(line)

    def show_config(self, configured: Config) -> None:
        try:
            model = configured.model()
        except config_file.NoModel:
            self.name.setText(tr("No model is chosen yet"))
            self.where.setText(tr("Cards wait until there is one."))
        else:
            self.name.setText(model.name)
            self.where.setText(tr("Runs on this machine.") if model.built_in else model.base_url)


class LoginRow(Part):
    def __init__(self, home: Home) -> None:
        title, about = tr("Start at login"), tr("The app starts in the tray, so that schedules run.")
        super().__init__(title, about)
        self._home = home
        if not QSystemTrayIcon.isSystemTrayAvailable():
            about = tr("This desktop has no tray, so closing the window quits.")
        self.box, self.error = QCheckBox(), ErrorLine()
        self.box.setAccessibleName(title)
        self.box.setAccessibleDescription(about)
        self.box.clicked.connect(self._turn)
        default = common.label(tr("Default: {value}", value=tr("Off")), "small")
        heading = common.row(common.Line(title), default, None, gap=10)
        line = common.row(common.stack(heading, common.label(about, "small", wrap=True), gap=2), self.box)
        line.setStretch(0, 1)
        self.setLayout(common.stack(line, self.error, gap=4))

    def show_config(self, configured: Config) -> None:
        self.box.setChecked(autostart.is_on(self._home))

    def _turn(self, on: bool) -> None:
        try:
            autostart.turn(self._home, on)
        except Problem as problem:
            self.error.say(sentence(str(problem)))
        else:
            self.error.say("")
        self.box.setChecked(autostart.is_on(self._home))


class SpotifyRow(Part):
    _address_known = Signal(str)

    def __init__(self, controller: BoardController) -> None:
        about = tr("Opens Spotify in your browser, to let cards use your account.")
        super().__init__(tr("Sign in…"), about)
        self._controller, self.button = controller, common.button(tr("Sign in…"), self._sign_in)
        self._address_known.connect(self._open)
        line = common.row(common.label(about, "small", wrap=True), self.button)
        line.setStretch(0, 1)
        self.setLayout(line)

    def _sign_in(self) -> None:
        from agent.tools.integrations import spotify_account

        self.button.setEnabled(False)
        home, show = self._controller.store.home, self._address_known.emit
        self._controller.aside(lambda: asyncio.run(spotify_account.sign_in(home, show)), self._ended)

    def _open(self, address: str) -> None:
        QDesktopServices.openUrl(QUrl(address))

    def _ended(self, place: str | None) -> None:
        self.button.setEnabled(True)
        if place:
            self._controller.told.emit(tr("Signed in to Spotify."), None)
            self.changed.emit()
