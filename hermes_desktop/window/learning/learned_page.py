"""What the Skills and Memory pages share: they follow the files while they are on screen."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QPushButton

from agent.config import config_file
from board.db import events
from board.db.events import Event
from board.errors import Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

LOOK_MS = 2000


class LearnedPage(QFrame):
    def __init__(self, controller: BoardController, invitation: str, switches: dict[str, str]) -> None:
        super().__init__()
        self.controller = controller
        self.field = QLineEdit(placeholderText=invitation)
        self.field.setAccessibleName(invitation)
        self.field.textChanged.connect(self.refresh)
        self.menu = QMenu(self)
        self.options: QPushButton = common.button(tr("Options"))
        self.options.setMenu(self.menu)
        self._switches = {name: self.menu.addAction(tr(text)) for name, text in switches.items()}
        for name, action in self._switches.items():
            action.setCheckable(True)
            action.triggered.connect(partial(self._switch, name))
        self.menu.aboutToShow.connect(self._show_switches)
        self._looking = QTimer(self, interval=LOOK_MS)
        self._looking.timeout.connect(controller.look_at_files)
        controller.feed.happened.connect(self._happened)

    def refresh(self) -> None:
        raise NotImplementedError

    def save(self) -> bool:
        """Store what is being edited. False if that failed, and the person has been told why."""
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self.controller.look_at_files()
        self._looking.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._looking.stop()

    def configured(self) -> config_file.Config:
        try:
            return config_file.load(self.controller.store.home)
        except Problem:
            return config_file.Config({})

    def _happened(self, news: list[Event]) -> None:
        if self.isVisible() and any(
            isinstance(
                each, events.SkillChanged | events.MemoryChanged | events.SkillUsed | events.Moved | events.BoardChanged
            )
            for each in news
        ):
            self.refresh()

    def _show_switches(self) -> None:
        for name, action in self._switches.items():
            action.setChecked(bool(self.configured()[name]))

    def _switch(self, name: str, *_: bool) -> None:
        self.controller.act(
            lambda _: config_file.change(self.controller.store.home, {name: self._switches[name].isChecked()})
        )
