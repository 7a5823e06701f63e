"""A skill's versions, each with its change, its track record, and the way back to it."""

import time
from functools import partial

from PySide6.QtWidgets import QFrame

from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.change_views import Diff
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording import card_wording, lesson_wording
from hermes_desktop.wording.language import sentence, tr
from skills.library import history, skill_index, track_record
from skills.library.skill_index import Skill
from skills.proposals import changes

PAGE = 20
CARDS_LINKED = 6


class VersionRow(QFrame):
    def __init__(
        self, controller: BoardController, skill: Skill, version: history.Version, track: track_record.Record | None
    ) -> None:
        super().__init__()
        self._controller, self._skill, self._number = controller, skill, version.number
        self.diff = Diff()
        self.diff.hide()
        self._toggle = common.button(tr("Show changes"), self.toggle, "link")
        is_latest = version.number == skill.version
        back_to = version.number - is_latest
        back = common.button(tr("Revert") if is_latest else tr("Restore this version"), partial(self._revert, back_to))
        title = tr("Version {number} · now" if is_latest else "Version {number}", number=version.number)
        why = common.Line(f"{sentence(version.why)} · {card_wording.ago(time.time() - version.at)}", "small")
        head = common.row(common.stack(common.label(title, "strong"), why, gap=2), back, grow=0)
        if not (back_to or version.card):
            back.hide()
        linked = track.cards[-CARDS_LINKED:] if track else []
        links = [common.button(f"#{card_id}", controller.opener(card_id), "link") for card_id in linked]
        self.track = common.paragraph(lesson_wording.track(track), "muted")
        foot = common.row(self._toggle, None, *links)
        self.setLayout(common.stack(head, self.track, foot, self.diff, gap=4, margins=(12, 10, 12, 8)))
        common.styled(self, role="box")

    def toggle(self) -> None:
        if opening := self.diff.isHidden():
            self.diff.show_change(changes.of_version(self._controller.store, self._skill, self._number))
        self.diff.setVisible(opening)
        self._toggle.setText(tr("Hide changes") if opening else tr("Show changes"))

    def _revert(self, number: int) -> None:
        controller, skill = self._controller, self._skill
        if controller.run(lambda actions: actions.skills.revert(skill.name, number)):
            undo = partial(controller.run, lambda actions: actions.skills.revert(skill.name, skill.version))
            reverted = tr("Restored {name} to version {number}.", name=skill.name, number=number)
            removed = tr("{name} is removed, as before its first version.", name=skill.name)
            controller.toast(reverted if number else removed, Choice(tr("Undo"), undo))


class SkillHistory(common.Scroller):
    def __init__(self, controller: BoardController) -> None:
        self._list = common.stack()
        self._more = common.button(tr("Show earlier"), self._show_more, "link")
        super().__init__(common.stack(self._list, self._more, None, margins=(0, 12, 8, 8)))
        self._controller, self._name, self._wanted = controller, "", PAGE
        self._shown: object = None
        self.rows: list[VersionRow] = []

    def show_for(self, name: str) -> None:
        store = self._controller.store
        self._name, self._wanted = name, self._wanted if name == self._name else PAGE
        skill = skill_index.find(store, name)
        versions, records = (history.versions(store, skill.id), track_record.of(store, skill)) if skill else ([], {})
        if self._shown == (shown := (name, len(versions), records, self._wanted)):
            return
        self._shown = shown
        row, listed = partial(VersionRow, self._controller), versions[: self._wanted]
        self.rows = [row(skill, version, records.get(version.number)) for version in listed if skill]
        common.fill(self._list, self.rows)
        self._more.setVisible(len(versions) > self._wanted)
        if self.rows:
            self.rows[0].toggle()

    def _show_more(self) -> None:
        self._wanted += PAGE
        self.show_for(self._name)
