"""One skill on the Skills page: reading it, editing it, its history, and its switches."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from agent.actions.cards import Actions
from board import text
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.learning.skill_history import SkillHistory
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.button_row import fill_buttons
from hermes_desktop.window.widgets.change_views import Editor, Preview
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import lesson_wording
from hermes_desktop.wording.language import sentence, tr
from skills.library import history, skill_index
from skills.library.folders import MAIN
from skills.library.skill_index import Skill
from skills.proposals import changes, proposals

READ, EDIT, HISTORY = range(3)
BLANK = """---
name: my-skill
description: Use when …
---
## When to Use

## Procedure
1.

## Pitfalls
- A rule, and its reason.

## Verification
"""


class SkillDetail(QFrame):
    created = Signal(str)
    export_requested = Signal(object)  # A list of names.

    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._seen = b""  # The SKILL.md that the editor's text was taken from.
        self.skill: Skill | None = None
        self.title, self.facts = common.Line(role="heading"), common.Line(role="small")
        self.about, self._files = TextView(tallest=70), common.Line(role="small")
        self.links = common.Line(role="small")
        self._buttons = common.row(gap=6)
        self.preview, self.editor, self.history = Preview(), Editor("SKILL.md"), SkillHistory(controller)
        saver = common.button(tr("Save"), self._save_and_read, "primary")
        saving = common.row(saver, common.button(tr("Discard"), self._discard), None)
        editing = common.frame("", common.stack(self.editor, saving, margins=(0, 12, 8, 0)))
        self.tabs = common.Tabs({tr("Skill"): self.preview, tr("Edit"): editing, tr("History"): self.history})
        head = (self.title, self.facts, self.about, self._files, self.links)
        parts = (*head, 2, common.row(self._buttons, None), self.tabs)
        self.setLayout(common.stack(*parts, gap=6, margins=(20, 4, 10, 14)))

    def show_skill(self, skill: Skill | None) -> None:
        """With None, a new one to be written. An unsaved edit stays in the editor."""
        store, self.skill = self._controller.store, skill
        data = skill_index.files(store, skill, [MAIN]).get(MAIN, b"") if skill else BLANK.encode()
        source = changes.readable(data)
        others = [path for path in history.tree_of(store, skill.id, skill.version) if path != MAIN] if skill else []
        self.title.setText(skill.name if skill else tr("New skill"))
        self.facts.setText(lesson_wording.facts(skill) if skill else tr("The description says when to use it."))
        self.about.set_text(sentence(skill.problem or "") or skill.description if skill else "")
        common.styled(self.about, role="bad" if skill and skill.problem else "").setVisible(bool(skill))
        common.show_text(self._files, tr("Other files: {paths}", paths=", ".join(others[:20])) if others else "")
        common.show_text(self.links, " · ".join(lesson_wording.links(store.home, skill)) if skill else "")
        is_removed = skill is not None and skill.state == "removed"
        self.preview.show_skill(source or (tr("It was removed. Its history has every version.") if is_removed else ""))
        if not self.editor.is_edited:
            self._seen = data
            self.editor.fill(text.unix(source or ""))
        self.history.show_for(skill.name if skill else "")
        can_edit = source is not None and not is_removed
        for tab, is_useful in ((EDIT, can_edit), (READ, skill), (HISTORY, skill)):
            self.tabs.setTabVisible(tab, bool(is_useful))
        fill_buttons(self._buttons, self._choices(skill) if skill else [])

    def save(self) -> bool:
        skill, typed = self.skill, self.editor.text
        if not self.editor.is_edited:
            return True

        def save(actions: Actions) -> None:
            if skill:
                actions.skills.edit_skill(skill.name, self._seen, typed)
                self.editor.fill(typed)
            else:
                name = actions.skills.create_skill(typed)
                self.editor.fill(typed)
                self.created.emit(name)

        if not (saved := self._controller.run(save)):
            self.tabs.setCurrentIndex(EDIT)
        return saved

    def _save_and_read(self) -> None:
        if self.save() and self.skill:
            self.tabs.setCurrentIndex(READ)

    def _discard(self) -> None:
        self.editor.fill("")
        self.show_skill(self.skill)

    def _choices(self, skill: Skill) -> list[Choice]:
        controller = self._controller

        def mark(label: str, **values: bool | str) -> Choice:
            return Choice(label, partial(controller.run, lambda actions: actions.skills.mark(skill.name, **values)))

        if skill.is_put_away:
            restore = partial(controller.run, lambda actions: actions.skills.restore(skill.name))
            return [Choice(tr("Restore"), restore, True)]
        in_review = proposals.open_ones(controller.store, skill.name)
        return [
            *(Choice(tr("Review #{card}", card=card_id), controller.opener(card_id), True) for card_id in in_review),
            mark(tr("Unpin") if skill.pinned else tr("Pin"), pinned=not skill.pinned),
            mark(tr("Turn off") if skill.enabled else tr("Turn on"), enabled=not skill.enabled),
            mark(tr("Archive"), state="archived"),
            Choice(tr("Export…"), partial(self.export_requested.emit, [skill.name])),
            Choice(tr("Open folder"), partial(common.open_file, skill_index.root(controller.home) / skill.folder)),
        ]
