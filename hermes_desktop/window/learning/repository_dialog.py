"""Reading the skills of a repository, and allowing or declining them. What is allowed is what is on screen."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QWidget
from shiboken6 import isValid

from agent.actions import skills as skill_actions
from agent.actions.cards import Actions
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.learning.skill_list import Row, SkillList
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.change_views import Lines
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import repository_wording
from hermes_desktop.wording.language import sentence, tr
from skills.library import repository_notices, repository_skills
from skills.library.repository_skills import RepositorySkill
from skills.proposals import cautions, repository_review
from skills.proposals.repository_review import Review

_COLOURS = {"new": "accent", "changed": "amber", "allowed": "green"}


class RepositoryDialog(dialogs.Dialog):
    def __init__(self, controller: BoardController, parent: QWidget, board_id: int | None = None) -> None:
        """For the folders of one board, or else of all."""
        super().__init__(parent, tr("Repository skills"))
        self._controller = controller
        self.skills: list[RepositorySkill] = []
        self._reviews: list[Review] = []
        self.list, self.status = SkillList(), common.Message()
        self.list.setFixedWidth(270)
        self.title, self._path = common.Line(role="strong"), common.Line(role="small")
        self.notes = TextView(role="warning", tallest=110)
        self.files = common.named(QComboBox(), tr("File"))
        self.files.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.text, self.diff = TextView(role="code"), Lines(role="code")
        self._scroller = common.Scroller(common.stack(self.text, self.diff, None, margins=(10, 8, 10, 8)))
        self._page = common.frame("box", common.stack(self._scroller, margins=(1, 1, 1, 1)))
        self.allower = common.button(tr("Allow"), partial(self._decide_on_one, True), "primary")
        self.decliner = common.button(tr("Decline"), partial(self._decide_on_one, False))
        head = common.row(common.stack(self.title, self._path, gap=2), self.decliner, self.allower, gap=6, grow=0)
        detail = common.stack(head, self.notes, self.files, self._page, None)
        detail.setStretchFactor(self._page, 100)
        self._body = common.frame("", common.row(self.list, detail, gap=14, grow=1))
        self.all_allower = common.button(tr("Allow all"), partial(self._decide_on_all, True))
        self.all_decliner = common.button(tr("Decline all"), partial(self._decide_on_all, False))
        about = tr("A skill tells the agent what to do. Those that you allow go to the cards of their own repository.")
        buttons = common.row(self.all_allower, self.all_decliner, None, common.button(tr("Close"), self.reject), gap=6)
        middle = common.stack(self.status, self._body, None)
        middle.setStretchFactor(self._body, 100)
        self.lay_out(self.heading, common.paragraph(about, "muted"), 4, middle, buttons)
        self.resize(900, 580)
        self.list.currentRowChanged.connect(self._show_skill)
        self.files.currentIndexChanged.connect(self._show_file)
        self._list(0)
        self.status.say(tr("Looking…"), "muted")
        controller.run(partial(_read, board_id), self._loaded, self._refuse, background=True)

    def _loaded(self, found: list[tuple[RepositorySkill, Review]]) -> None:
        if not isValid(self):
            return
        self.skills, self._reviews = [skill for skill, _ in found], [review for _, review in found]
        self.status.say("" if found else repository_wording.none_found(), "muted")
        self._list(next((at for at, skill in enumerate(self.skills) if skill.is_waiting), 0))
        self.list.setFocus()
        self._controller.run(lambda actions: repository_notices.note_shown(actions.store, "window", self.skills))

    def _refuse(self, message: str) -> None:
        if isValid(self):
            self.status.say(message)

    def _list(self, current: int) -> None:
        has_several = len({skill.found.base for skill in self.skills}) > 1
        self.list.show_rows([_row(skill, has_several) for skill in self.skills], current)
        self._body.setVisible(bool(self.skills))
        for button in (self.all_allower, self.all_decliner):
            button.setVisible(any(skill.is_waiting for skill in self.skills))
        if self.skills:
            self._show_skill(self.list.currentRow())

    def _show_skill(self, at: int) -> None:
        skill, review = self.skills[at], self._reviews[at]
        self.title.setText(cautions.revealed(skill.name))
        self._path.setText(cautions.revealed(f"{skill.found.base.name}/{skill.found.root}/{skill.found.folder}"))
        notes = [*repository_wording.remarks(skill), *map(sentence, review.warnings)]
        common.styled(self.notes, role="bad" if skill.found.problem else "warning")
        self.notes.show_text(cautions.revealed("\n".join(notes)))
        self.allower.setEnabled(skill.state != "allowed" and not skill.found.problem)
        self.decliner.setEnabled(skill.state not in ("declined", "unusable"))
        changes = [("", tr("What has changed"))] if review.diff and skill.state == "changed" else []
        common.offer(self.files, [*changes, *((path, cautions.revealed(path)) for path in review.texts)])
        for part in (self.files, self._page):
            part.setVisible(bool(review.texts))
        self._show_file()

    def _show_file(self) -> None:
        review, path = self._reviews[self.list.currentRow()], self.files.currentData()
        self.text.show_text(review.texts.get(path, ""))
        self.diff.show_text(review.diff if path == "" else "")
        self._scroller.verticalScrollBar().setValue(0)

    def _decide_on_one(self, allow: bool) -> None:
        self._decide([self.list.currentRow()], allow)

    def _decide_on_all(self, allow: bool) -> None:
        self._decide([at for at, skill in enumerate(self.skills) if skill.is_waiting], allow)

    def _decide(self, rows: list[int], allow: bool) -> None:
        def show(decided: list[RepositorySkill]) -> None:
            for at, skill in zip(rows, decided, strict=True):
                self.skills[at] = skill
            self.status.say("")
            self.list.setFocus()
            self._list(self.list.currentRow())

        chosen = [self.skills[at] for at in rows]
        self._controller.run(lambda actions: actions.skills.decide_on(chosen, allow), show, self._refuse)


def _read(board_id: int | None, actions: Actions) -> list[tuple[RepositorySkill, Review]]:
    store = actions.store
    found = repository_skills.in_folders(store, skill_actions.folders_in_use(store, board_id))
    return [(skill, repository_review.of(store, skill)) for skill in found]


def _row(skill: RepositorySkill, with_folder: bool) -> Row:
    found = skill.found
    name = cautions.revealed(f"{found.name} · {found.base.name}" if with_folder else found.name)
    about, is_off = sentence(found.problem or "") or found.description, skill.state in ("declined", "unusable")
    colour = _COLOURS.get(skill.state, "muted")
    return Row(name, repository_wording.state(skill), colour, about, bool(found.problem), is_off)
