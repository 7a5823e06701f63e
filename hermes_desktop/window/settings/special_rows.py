"""Rows for what is not one value in `config.yaml`: the chosen model, starting at login, signing in."""

import asyncio
from functools import partial

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QSystemTrayIcon

from agent.config import config_file
from agent.config.config_file import Config
from hermes_desktop import autostart
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.settings.layout import Part, described
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr


class ModelRow(Part):
    def __init__(self, controller: BoardController, names: list[str]) -> None:
        super().__init__(*names, tr("Service"), tr("Address"), tr("API key"), tr("Choose a model…"))
        self.name, self.where = common.Line(role="strong"), common.Line(role="small")
        self.chooser = common.button(tr("Choose a model…"), lambda: controller.model_requested.emit(0), "primary")
        self.setLayout(common.row(common.stack(self.name, self.where, gap=2), self.chooser, grow=0))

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
    def __init__(self, controller: BoardController) -> None:
        title, about = tr("Start at login"), tr("The app starts in the tray, so that schedules run.")
        super().__init__(title, about)
        self._controller, self._home = controller, controller.home
        if not QSystemTrayIcon.isSystemTrayAvailable():
            about = tr("This desktop has no tray, so closing the window quits.")
        self.box, self.error = common.check_box("", False, title), common.Message()
        self.box.setAccessibleDescription(about)
        self.box.clicked.connect(self._turn)
        default = common.label(tr("Default: {value}", value=tr("Off")), "small")
        heading = common.row(common.Line(title), default, None, gap=10)
        line = common.row(common.stack(heading, common.paragraph(about, "small"), gap=2), self.box, grow=0)
        self.setLayout(common.stack(line, self.error, gap=4))

    def show_config(self, configured: Config) -> None:
        self.box.setChecked(autostart.is_on(self._home))

    def _turn(self, on: bool) -> None:
        self._controller.run(
            lambda _: autostart.set_enabled(self._home, on), lambda _: self.error.say(""), self.error.say
        )
        self.box.setChecked(autostart.is_on(self._home))


class SpotifyRow(Part):
    _address_known = Signal(str)

    def __init__(self, controller: BoardController) -> None:
        about = tr("Opens Spotify in your browser, to let cards use your account.")
        super().__init__(tr("Sign in…"), about)
        self._controller, self.button = controller, common.button(tr("Sign in…"), self._sign_in)
        self._address_known.connect(self._open)
        self.setLayout(described(about, self.button))

    def _sign_in(self) -> None:
        from agent.tools.integrations import spotify_account

        self.button.setEnabled(False)
        home, show = self._controller.home, self._address_known.emit
        run = partial(self._controller.run, finished=lambda: self.button.setEnabled(True), background=True)
        run(lambda _: asyncio.run(spotify_account.sign_in(home, show)), self._signed_in)

    def _open(self, address: str) -> None:
        QDesktopServices.openUrl(QUrl(address))

    def _signed_in(self, _: object) -> None:
        self._controller.toast(tr("Signed in to Spotify."))
        self.changed.emit()
