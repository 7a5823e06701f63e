"""The line above a board which says that its repository has skills to review."""

from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame
from shiboken6 import isValid

from agent.actions.cards import Actions
from board.db import events
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.event_feed import has_any
from hermes_desktop.window.widgets import common
from hermes_desktop.wording import repository_wording
from hermes_desktop.wording.language import tr
from skills.library import repository_notices, repository_skills
from skills.library.repository_skills import RepositorySkill

SOON_MS = 300


class RepositoryNotice(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._board_id: int | None = None
        self._news: list[RepositorySkill] = []
        self._is_looking = False
        self.text = common.Line()
        self.reviewer = common.button(tr("Review…"), self._review, "primary")
        self.dismisser = common.button(tr("Dismiss"), self._dismiss)
        line = common.row(self.text, self.reviewer, self.dismisser, gap=6, margins=(14, 8, 8, 8), grow=0)
        self.setLayout(common.stack(common.styled(common.frame("banner", line), tone="active"), margins=(18, 2, 16, 6)))
        self.hide()
        self._soon = common.timer(self, SOON_MS, self._look, once=True)
        controller.feed.happened.connect(self._happened)

    def show_for(self, board_id: int) -> None:
        self._board_id = board_id
        self.hide()
        self._soon.start()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._soon.start()
        return super().event(event)

    def _happened(self, news: list[events.Event]) -> None:
        kinds = (events.Created, events.Edited, events.BoardChanged, events.SkillChanged, events.LeftQueue)
        if has_any(news, *kinds) and not self._soon.isActive():
            self._soon.start()

    def _look(self) -> None:
        if self._is_looking:
            self._soon.start()
            return
        self._is_looking, finished = True, partial(setattr, self, "_is_looking", False)
        find, show = partial(_in_use, self._board_id), partial(self._show, self._board_id)
        self._controller.run(find, show, lambda _: None, finished, background=True)

    def _show(self, board_id: int | None, skills: list[RepositorySkill]) -> None:
        if isValid(self) and board_id == self._board_id:
            self._news = repository_notices.news(self._controller.store, "window", skills)
            self.text.setText(repository_wording.notice(self._news))
            self.setVisible(bool(self._news))

    def _review(self) -> None:
        from hermes_desktop.window.learning.repository_dialog import RepositoryDialog  # Not at the window's start.

        dialog = RepositoryDialog(self._controller, self.window(), self._board_id)
        dialog.finished.connect(self._look)
        dialog.open()

    def _dismiss(self) -> None:
        if self._controller.run(lambda actions: repository_notices.note_shown(actions.store, "window", self._news)):
            self.hide()
            self._controller.toast(tr("You can review them later, under Repository skills on the Skills page."))


def _in_use(board_id: int | None, actions: Actions) -> list[RepositorySkill]:
    from agent.actions import skills as skill_actions  # Not at the window's start.

    return repository_skills.in_folders(actions.store, skill_actions.folders_in_use(actions.store, board_id))
