"""A card's fields, for writing a new card and for editing one. The rare ones are folded away."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QMenu, QSizePolicy, QWidget

from agent.config import config_file, option_index, profiles
from agent.config.options.model import EFFORTS
from board import cards
from board.cards import Card, boards, plans
from board.cards.run_settings import OUR_AGENT
from board.db.store import Store
from board.errors import Problem
from hermes_desktop.window.card.after_field import AfterField, card_numbers
from hermes_desktop.window.card.agent_box import offer_agents
from hermes_desktop.window.card.attachment_input import TextBox
from hermes_desktop.window.card.badges import PRIORITIES
from hermes_desktop.window.card.card_fields import Attached, DueField, LabelCompleter, Picker, names
from hermes_desktop.window.card.file_completer import FileCompleter
from hermes_desktop.window.card.model_box import ModelBox, OpenPicker
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.dialogs import FILES, FOLDER, file_dialog
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import tr
from skills.library import skill_index

SKILLS_OFFERED = 20
_OF_THE_MODEL = ("model_name", "reasoning_effort")
_LINES = ("title", "due", "labels", "folder", "after", "max_cost", "check", "base", "skills", *_OF_THE_MODEL)
_PICKS = ("priority", "board", "agent", "profile", "in_place")
_RARE = ("after", "max_cost", "check", "skills", "agent", "profile", "in_place", "accepts_steps", *_OF_THE_MODEL)


_READERS: dict[str, Callable[[str], Any]] = {
    "labels": names,
    "skills": names,
    "folder": lambda typed: typed.strip() or None,
    "check": lambda typed: typed.strip() or None,
    "base": lambda typed: typed.strip() or None,
    "after": card_numbers,
    "max_cost": option_index.amount,
}


def as_typed(fields: dict[str, Any]) -> dict[str, Any]:
    """From what `Actions` takes to what the form shows, for every field."""
    typed: dict[str, Any] = {name: option_index.shown(fields.get(name)) for name in (*_LINES, "body")}
    typed |= {name: fields.get(name) for name in _PICKS}
    typed["skills"] = ", ".join(fields.get("skills") or ())
    typed["after"] = card_wording.numbers(fields.get("after", []))
    return typed | {"accepts_steps": bool(fields.get("accepts_steps"))}


def offer_profiles(box: QComboBox, store: Store, none: str, current: str | None) -> None:
    try:
        known = profiles.names(config_file.load(store.home))
    except Problem:
        known = []
    offered = dict.fromkeys([*known, *filter(None, [current])])
    common.offer(box, [(None, none), *((name, profiles.title(name)) for name in offered)], current)


class CardForm(common.Scroller):
    edited = Signal()
    entered = Signal()  # Enter, in a field of one line.

    def __init__(self, controller: BoardController, *further: QWidget) -> None:
        self._store, self._is_new, self._is_linked = controller.store, True, False
        self._workspace: str | None = None
        self._make_fields()
        self.title_files, self.body_files = (
            FileCompleter(controller, field, self.working_folder) for field in (self.title, self.body)
        )
        self.models, self.efforts = ModelBox(controller), OpenPicker(tr("Default"), EFFORTS)
        self.model_name, self.reasoning_effort = self.models.line, self.efforts.line
        self.attached = Attached(controller)
        self._pinner = common.button(tr("Choose…"), self._offer_skills, name=tr("Choose a skill"))
        self.folder_chooser = common.button(tr("Choose…"), self._choose_folder, name=tr("Choose a folder"))
        self.more = common.button("", lambda: self.unfold(self.rare.isHidden()), "quiet")
        titled, halves = common.titled, common.halves
        rare = common.stack(
            titled(tr("Agent"), self.agent),
            halves(titled(tr("Model"), self.models), titled(tr("Reasoning effort"), self.efforts)),
            halves(titled(tr("Comes after"), self.after), titled(tr("Budget"), self.max_cost)),
            self.after.titles,
            halves(titled(tr("Check"), self.check), titled(tr("Base branch"), self.base)),
            halves(titled(tr("Profile"), self.profile), titled(tr("Workspace"), self.in_place)),
            titled(tr("Pinned skills"), self.skills, self._pinner),
            self.accepts_steps,
            gap=10,
        )
        self.rare = common.frame("", rare)
        layout = common.stack(
            self.title,
            self.body,
            self.attached,
            halves(titled(tr("Priority"), self.priority), titled(tr("Due"), self.due, self.due.opener)),
            halves(titled(tr("Labels"), self.labels), titled(tr("Board"), self.board)),
            titled(tr("Folder"), self.folder, self.folder_chooser),
            common.row(self.more, None, common.button(tr("Attach files…"), self._choose_files, "quiet")),
            self.rare,
            *further,
            gap=10,
            margins=(0, 0, 8, 0),
            grow=1,
        )
        super().__init__(layout)
        self._skill_menu = QMenu(self)
        self._shown = self.typed()
        self.unfold(False)
        for name in _LINES:
            line: QLineEdit = getattr(self, name)
            line.setAcceptDrops(False)  # A file that is dropped here is attached.
            line.textChanged.connect(self.edited)
            line.returnPressed.connect(self.entered)
        for signal in (self.body.textChanged, self.accepts_steps.toggled, self.attached.changed):
            signal.connect(self.edited)
        for name in _PICKS:
            getattr(self, name).currentIndexChanged.connect(self.edited)
        self.after.textEdited.connect(self._linked)
        self.board.activated.connect(self._follow_board)
        self.agent.activated.connect(self._follow_board)
        self.body.offered.connect(self.attached.take)

    def _make_fields(self) -> None:
        self.title = common.styled(common.field(tr("What needs doing?"), tr("Title")), role="strong")
        self.body = common.named(TextBox(), tr("Details"))
        self.body.setPlaceholderText(tr("Anything that the agent should know, in Markdown. Type @ to name a file."))
        self.body.setMinimumHeight(84)
        self.body.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.due, self.folder = DueField(), QLineEdit()
        self.labels = QLineEdit(placeholderText=tr("Separate with commas"))
        self._completer = LabelCompleter(self.labels)
        self.check, self.base = QLineEdit(), QLineEdit()
        self.skills = QLineEdit(placeholderText=tr("Skills that the agent always loads"))
        self.after = AfterField(self._store)
        self.max_cost = QLineEdit(placeholderText=tr("Dollars"))
        self.accepts_steps = QCheckBox(tr("Review only the last step of this plan"))
        self.accepts_steps.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.priority, self.board, self.profile, self.in_place = Picker(), Picker(), Picker(), Picker()
        self.agent = Picker()
        common.offer(
            self.priority, [(None, tr("No priority")), *((name, tr(text)) for name, text in PRIORITIES.items())]
        )
        common.offer(self.in_place, [(None, tr("Board default")), (False, tr("On a copy")), (True, tr("In place"))])

    @property
    def is_edited(self) -> bool:
        return bool(self.edits())

    @property
    def to_attach(self) -> list[str]:
        return self.attached.waiting

    def working_folder(self) -> str | None:
        """Where the card will work, if that is known yet."""
        inherited = self._board_settings().folder if self._is_new else self._workspace
        return self.folder.text().strip() or inherited

    def typed(self) -> dict[str, Any]:
        typed = {name: getattr(self, name).text() for name in _LINES}
        typed |= {name: getattr(self, name).currentData() for name in _PICKS}
        return typed | {"body": self.body.toPlainText(), "accepts_steps": self.accepts_steps.isChecked()}

    def edits(self) -> dict[str, Any]:
        """The fields that the person has changed, as they typed them."""
        return {name: value for name, value in self.typed().items() if value != self._shown[name]}

    def changes(self) -> dict[str, Any]:
        """The same, as `Actions` takes them. A field that was left alone is not written back."""
        return {name: _READERS[name](value) if name in _READERS else value for name, value in self.edits().items()}

    def fill(self, card: Card | None, edits: dict[str, Any] | None = None, board: str | None = None) -> None:
        """Show a card, or a blank one on that board, with the person's unsaved edits over it."""
        fields: dict[str, Any] = {"board": board}
        if card:
            fields = vars(card.settings) | vars(card) | {"accepts_steps": plans.is_accepting(self._store, card.id)}
        stored, edits = as_typed(fields), edits or {}
        self._is_linked = bool(edits.get("after"))
        self._is_new = card is None  # Only a new card takes its board's folder.
        self._workspace, self.after.card_id = (card.workspace, card.id) if card else (None, None)
        offer_profiles(self.profile, self._store, tr("Board default"), None)
        offer_agents(self.agent, self._store.home, tr("Board default"), None)
        known = dict.fromkeys([*(other.name for other in boards.every(self._store)), *filter(None, [board])])
        common.offer(self.board, ((name, name) for name in known))
        self.put(stored | edits)
        self._shown = self.typed() | {name: stored[name] for name in edits}  # A field may tidy what it is given.
        self.attached.show_for(card)
        self.edited.emit()

    def put(self, typed: dict[str, Any]) -> None:
        """A field that already says so is left alone, and keeps its cursor."""
        now = self.typed()
        for name, value in typed.items():
            if value == now[name]:
                continue
            field = getattr(self, name)
            if name in _LINES:
                field.setText(value)
                field.setCursorPosition(0)
            elif name in _PICKS:
                if name == "profile":
                    offer_profiles(field, self._store, tr("Board default"), value)
                elif name == "agent":
                    offer_agents(field, self._store.home, tr("Board default"), value)
                field.setCurrentIndex(next((at for at in range(field.count()) if field.itemData(at) == value), 0))
            elif name == "body":
                field.setPlainText(value)
            else:
                field.setChecked(value)
        self._follow_board()

    def unfold(self, shown: bool | None = None) -> None:
        """By default, only if one of the rare fields is set."""
        if shown is None:
            typed = self.typed()
            shown = any(typed[name] for name in _RARE) or typed["in_place"] is not None
        self.rare.setVisible(shown)
        self.more.setText(f"▾ {tr('Fewer options')}" if shown else f"▸ {tr('More options')}")

    def focus(self, name: str) -> None:
        field: QWidget = getattr(self, name)
        if name in (*_RARE, "base"):
            self.unfold(True)
        field.setFocus(Qt.FocusReason.OtherFocusReason if name == "labels" else Qt.FocusReason.ShortcutFocusReason)
        if name == "labels":
            self.labels.end(False)
        self.ensureWidgetVisible(field)

    def _chosen_board(self) -> boards.Board | None:
        return next((board for board in boards.every(self._store) if board.name == self.board.currentData()), None)

    def _board_settings(self) -> boards.Settings:
        return boards.settings(self._store, on.id) if (on := self._chosen_board()) else boards.Settings()

    def _follow_board(self) -> None:
        on, settings = self._chosen_board(), self._board_settings()
        self._completer.known.setStringList(cards.labels_on(self._store, on.id) if on else [])
        self.folder.setPlaceholderText((settings.folder if self._is_new else None) or tr("A new folder of its own"))
        self.check.setPlaceholderText(settings.check or tr("Such as pytest"))
        self.models.offer_ours((self.agent.currentData() or settings.agent) in (None, OUR_AGENT))
        self.base.setPlaceholderText(settings.base or tr("The current branch"))

    def _linked(self, typed: str) -> None:
        """A new plan runs through by itself, unless the person then says otherwise."""
        if not self._shown["after"] and bool(typed.strip()) != self._is_linked:
            self._is_linked = not self._is_linked
            self.accepts_steps.setChecked(self._is_linked or self._shown["accepts_steps"])

    def _offer_skills(self) -> None:
        """Those nearest to what the card says, first."""
        near = skill_index.relevant(self._store, f"{self.title.text()} {self.body.toPlainText()}", SKILLS_OFFERED)
        self._skill_menu.clear()
        for skill in list(dict.fromkeys(near + skill_index.usable(self._store, SKILLS_OFFERED)))[:SKILLS_OFFERED]:
            self._skill_menu.addAction(common.literal(skill.name), partial(self._pin, skill.name))
        if self._skill_menu.isEmpty():
            self._skill_menu.addAction(tr("No skills yet")).setEnabled(False)
        self._skill_menu.popup(self._pinner.mapToGlobal(self._pinner.rect().bottomLeft()))

    def _pin(self, name: str) -> None:
        self.skills.setText(", ".join(dict.fromkeys([*names(self.skills.text()), name])))

    def _choose_folder(self) -> None:
        file_dialog(self, tr("The card's folder"), FOLDER, self.folder.setText, self.folder.text()).open()

    def _choose_files(self) -> None:
        file_dialog(self, tr("Attach files"), FILES, self.attached.add, self.folder.text()).open()
