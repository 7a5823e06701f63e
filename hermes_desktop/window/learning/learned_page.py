"""What the Skills and Memory pages share: they follow the files while they are on screen."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu

from agent.config import config_file
from board.db import events
from board.db.events import Event
from board.errors import Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.event_feed import has_any
from hermes_desktop.window.pages import Page
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

POLL_MS = 2000


class LearnedPage(Page):
    def __init__(self, controller: BoardController, invitation: str, switches: dict[str, str]) -> None:
        super().__init__(controller)
        self.field = common.field(invitation)
        self.field.textChanged.connect(self.refresh)
        self.menu = QMenu(self)
        self.options = common.button(tr("Options"))
        self.options.setMenu(self.menu)
        self._switches = {name: self.menu.addAction(tr(text)) for name, text in switches.items()}
        for name, action in self._switches.items():
            action.setCheckable(True)
            action.triggered.connect(partial(self._switch, name))
        self.menu.aboutToShow.connect(self._show_switches)
        self._syncing = common.timer(self, POLL_MS, controller.sync_files)

    def refresh(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self._controller.sync_files()
        self._syncing.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._syncing.stop()

    def configured(self) -> config_file.Config:
        try:
            return config_file.load(self._store.home)
        except Problem:
            return config_file.Config({})

    def _happened(self, news: list[Event]) -> None:
        kinds = (events.SkillChanged, events.MemoryChanged, events.SkillUsed, events.Moved, events.BoardChanged)
        if self.isVisible() and has_any(news, *kinds):
            self.refresh()

    def _show_switches(self) -> None:
        for name, action in self._switches.items():
            action.setChecked(bool(self.configured()[name]))

    def _switch(self, name: str, *_: bool) -> None:
        self._controller.run(lambda _: config_file.change(self._store.home, {name: self._switches[name].isChecked()}))
