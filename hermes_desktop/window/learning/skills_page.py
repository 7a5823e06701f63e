"""The Skills page: browse, search, install, export, and the curator."""

from functools import partial
from operator import attrgetter
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from agent.actions.cards import Actions
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.learning import skill_detail
from hermes_desktop.window.learning.install_dialog import InstallDialog
from hermes_desktop.window.learning.learned_page import LearnedPage
from hermes_desktop.window.learning.repository_dialog import RepositoryDialog
from hermes_desktop.window.learning.skill_list import SkillList
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording import lesson_wording
from hermes_desktop.wording.language import later, tr, trn
from skills.library import skill_index

_SWITCHES = {
    "learning.reflect": later("Look for lessons after a run"),
    "skills.write_approval": later("Ask me before a skill changes"),
    "curator.enabled": later("Run the curator weekly"),
    "curator.consolidate": later("Let the curator propose merges"),
}


_is_put_away = attrgetter("is_put_away")


class SkillsPage(LearnedPage):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller, tr("Search skills"), _SWITCHES)
        self._is_writing_anew = False
        self.list, self.detail = SkillList(), skill_detail.SkillDetail(controller)
        self.installing, self.empty = InstallDialog(controller, self), common.paragraph("", "muted", centred=True)
        self.menu.addSeparator()
        self.menu.addAction(tr("Run the curator now"), self._curate)
        self.menu.addAction(tr("Roll back the curator's last run"), self._roll_back)
        self.menu.addAction(tr("Export all…"), partial(self._export, []))
        installer = common.button(tr("Install…"), self.installing.open)
        self.reviewer = common.button(tr("Repository skills…"), lambda: RepositoryDialog(controller, self).open())
        buttons = (self.options, self.reviewer, installer, common.button(tr("New skill"), self._begin, "primary"))
        head = common.row(common.label(tr("Skills"), "heading"), None, *buttons, gap=6, margins=(18, 14, 16, 10))
        side = common.frame("", common.stack(self.field, self.list, margins=(18, 0, 12, 10)))
        side.setFixedWidth(300)
        body = common.row(side, common.frame("", common.stack(self.detail, self.empty)), gap=0, grow=1)
        self.setLayout(common.stack(head, body, gap=0))
        self.list.chosen.connect(self.choose)
        self.detail.created.connect(self._show)
        self.detail.export_requested.connect(self._export)
        self.installing.installed.connect(self._installed)

    def refresh(self) -> None:
        store, query = self._store, self.field.text().strip()
        found = skill_index.search(store, query) if query else sorted(skill_index.every(store), key=_is_put_away)
        shown = skill_index.find(store, self.detail.skill.name) if self.detail.skill else None
        if not (self._is_writing_anew or self.detail.editor.is_edited or shown in found):
            shown = found[0] if found else None
        self.list.show_skills(found, shown.name if shown else None)
        self.detail.show_skill(shown)
        self.detail.setVisible(shown is not None or self._is_writing_anew)
        self.empty.setVisible(self.detail.isHidden())
        none_yet = tr("No skills yet. The agent proposes them as it works; you can also write or install one.")
        self.empty.setText(tr("No skill matches. Try fewer words.") if query else none_yet)

    def save(self) -> bool:
        return self.detail.save()

    def choose(self, name: str | None) -> None:
        """A skill, or with None a new one. An edit that cannot be saved keeps its skill open."""
        if self.detail.save():
            self._show(name)
        else:
            self.refresh()

    def _show(self, name: str | None) -> None:
        self._is_writing_anew = name is None
        self.detail.skill = skill_index.find(self._store, name) if name else None
        self.refresh()
        if name is None or self.detail.tabs.currentIndex() == skill_detail.EDIT:
            self.detail.tabs.setCurrentIndex(skill_detail.READ if name else skill_detail.EDIT)

    def _begin(self) -> None:
        self.choose(None)
        self.detail.editor.setFocus()

    def _installed(self, names: list[str]) -> None:
        self._controller.toast(trn("Installed {count} skill.", "Installed {count} skills.", len(names)))
        self.field.clear()
        if names:
            self.choose(names[0])

    def _curate(self) -> None:
        def curate(actions: Actions) -> None:
            done, roll_back = actions.skills.curate(), Choice(tr("Roll back"), self._roll_back)
            self._controller.toast(lesson_wording.curation(done), roll_back if done.stale or done.cards else None)

        self._controller.run(curate)

    def _roll_back(self) -> None:
        if self._controller.run(lambda actions: actions.skills.roll_back_curation()):
            self._controller.toast(tr("The curator's last run is rolled back."))

    def _export(self, names: list[str]) -> None:
        export, name = partial(self.export, names), f"{names[0] if names else 'skills'}.zip"
        dialog = dialogs.file_dialog(self, tr("Export skills"), dialogs.NEW_FILE, export, name, "Zip (*.zip)")
        dialog.setDefaultSuffix("zip")
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # An export never overwrites.
        dialog.open()

    def export(self, names: list[str], path: str) -> None:
        def export(actions: Actions) -> str:
            count = len(actions.skills.export(names, Path(path)))
            return trn("Wrote {count} skill to {path}.", "Wrote {count} skills to {path}.", count, path=path)

        self._controller.run(export, self._controller.toast, background=True)
