"""The Memory page: what every card is told, file by file, and what was taken out."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from agent.actions import skills as skill_actions
from agent.actions.cards import Actions
from board.errors import Problem
from board.search import tokenizer
from hermes_desktop.window.card.composer import Composer
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.error_handler import message_of
from hermes_desktop.window.learning.learned_page import LearnedPage
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import later, sentence, tr
from skills import memory
from skills.proposals import cautions, decisions
from skills.proposals.changes import Change

RETIRED_SHOWN = 30
_SWITCHES = {
    "memory.write_approval": later("Ask me before a memory changes"),
    "memory.user_profile_enabled": later("Give cards the memories about me"),
    "memory.memory_enabled": later("Give cards the other memories"),
}


class Section(QFrame):
    """One memory file."""

    def __init__(self, controller: BoardController, file: str, title: str) -> None:
        super().__init__()
        self._controller, self._file = controller, file
        self._shown: object = None
        self._editing: str | None = None
        self._cap, self._query = 1, ""
        self.used, self._meter = common.label("", "small"), QProgressBar(textVisible=False)
        self._meter.setFixedWidth(90)
        self._entries, self._retired = common.stack(gap=6), common.stack(gap=6)
        self.editor = common.named(Composer(), tr("The memory"))
        self.editor.submitted.connect(self.save)
        cancel = common.button(tr("Cancel"), partial(self._edit, None))
        saving = common.row(common.button(tr("Save"), self.save, "primary"), cancel, None)
        self._edit_box = common.frame("", common.stack(self.editor, saving, gap=6))
        self._edit_box.hide()
        self._entries.addWidget(self._edit_box)
        self.adder = common.field(tr("Add a short fact, and press Enter"), tr("Add a memory: {title}", title=title))
        self.adder.returnPressed.connect(self._add)
        self.earlier = common.button("", role="quiet")
        self.earlier.setCheckable(True)
        retired = common.frame("", self._retired)
        retired.hide()
        self.earlier.toggled.connect(retired.setVisible)
        head = common.row(common.Line(title, "strong"), None, self.used, self._meter)
        self.setLayout(common.stack(head, self._entries, self.adder, common.row(self.earlier, None), retired, gap=6))

    def refresh(self, cap: int, query: str) -> None:
        store, self._cap, self._query = self._controller.store, cap, query
        try:
            held, trouble = memory.entries(store.home, self._file), ""
        except Problem as problem:
            held, trouble = [], message_of(problem)
        retired = memory.retired(store, self._file)
        if self._shown == (shown := (held, retired, cap, query, trouble, self._editing)):
            return
        self._shown, sent = shown, memory.fitting(held, cap)
        self.used.setText(tr("{used} of {cap} characters", used=f"{memory.size(held):,}", cap=f"{cap:,}"))
        self._meter.setValue(min(100 * memory.size(held) // cap, 100))
        self._entries.removeWidget(self._edit_box)
        common.clear(self._entries)
        matching, retired = _matching(held, query), _matching(retired, query)
        if trouble:
            self._entries.addWidget(TextView(trouble, "bad"))
        elif not matching:
            empty = tr("Nothing yet. Add a fact below, or keep one that the agent proposes.")
            self._entries.addWidget(common.paragraph(tr("No memory matches.") if held else empty, "muted"))
        if self._editing not in matching:
            self._entries.addWidget(self._edit_box)
        for entry in matching:
            choices = {tr("Edit"): partial(self._begin, entry), tr("Turn off"): partial(self._turn_off, entry)}
            remark = "" if entry in sent else tr("Over the limit, so cards do not get it")
            self._entries.addWidget(self._edit_box if entry == self._editing else _row(entry, choices, remark))
        common.fill(self._retired, map(self._retired_row, retired[:RETIRED_SHOWN]))
        self.earlier.setText(tr("Turned off or replaced: {count}", count=len(retired)))
        self.earlier.setVisible(bool(retired))

    def _retired_row(self, entry: str) -> QWidget:
        return _row(entry, {tr("Restore"): partial(self._change, None, entry)}, role="muted")

    def _change(self, old: str | None, new: str | None) -> bool:
        controller, offer = self._controller, None

        def change(actions: Actions) -> None:
            nonlocal offer
            try:
                actions.skills.change_memory(self._file, old, new)
            except decisions.Full:
                offer = Choice(tr("Raise the limit"), make_room)
                raise

        def make_room() -> None:
            wanted = Change("memory", self._file, dropped=[old] if old else [], added=[new or ""])
            controller.run(lambda actions: actions.skills.raise_cap(wanted), lambda _: self._change(old, new))

        def changed(_: None) -> None:
            if new == self.adder.text():
                self.adder.clear()
            if old == self._editing:
                self._edit(None)

        full = tr("This memory is full; turn one off, or shorten this one.")
        return controller.run(change, changed, lambda message: controller.toast(full if offer else message, offer))

    def _add(self) -> None:
        if self.adder.text().strip():
            self._change(None, self.adder.text())

    def _edit(self, entry: str | None) -> None:
        self._editing = entry
        self._edit_box.setVisible(entry is not None)
        self.editor.setPlainText(entry or "")
        self.refresh(self._cap, self._query)

    def _begin(self, entry: str) -> None:
        if self.save():
            self._edit(entry)
            self.editor.setFocus()

    def save(self) -> bool:
        return self._editing is None or self._change(self._editing, self.editor.toPlainText())

    def _turn_off(self, entry: str) -> None:
        if self._change(entry, None):
            undo = Choice(tr("Undo"), partial(self._change, None, entry))
            self._controller.toast(tr("Cards no longer get that memory."), undo)


def _matching(entries: list[str], query: str) -> list[str]:
    wanted = tokenizer.plain(query).casefold().split()
    return [entry for entry in entries if all(word in tokenizer.plain(entry).casefold() for word in wanted)]


def _row(entry: str, choices: Mapping[str, Callable[[], object]], remark: str = "", role: str = "") -> QWidget:
    remarks = [common.label(remark, "warning")] if remark else []
    texts = common.stack(TextView(cautions.revealed(entry), role), *remarks, gap=2)
    buttons = (common.button(text, do, "quiet") for text, do in choices.items())
    return common.frame("box", common.row(texts, *buttons, gap=4, margins=(12, 7, 8, 7), grow=0))


class MemoryPage(LearnedPage):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller, tr("Search memories"), _SWITCHES)
        self.sections: dict[str, Section] = {}
        self._list = common.stack(gap=22)
        self.field.setFixedWidth(240)
        heading = common.label(tr("Memory"), "heading")
        head = common.row(heading, None, self.field, self.options, gap=6, margins=(18, 14, 16, 4))
        about = tr("Short facts that every card gets when it starts. Changes reach running cards too.")
        column = common.frame("", common.stack(common.paragraph(about, "muted"), 8, self._list, None))
        column.setMaximumWidth(820)
        body = common.row(column, None, margins=(18, 6, 16, 16))
        body.setStretch(0, 1000)
        self.setLayout(common.stack(head, common.Scroller(body), gap=0))

    def refresh(self) -> None:
        caps = skill_actions.memory_limits(self.configured())
        for file, title in memory.files(self._store).items():
            if file not in self.sections:
                self.sections[file] = Section(self._controller, file, sentence(title))
                self._list.addWidget(self.sections[file])
            self.sections[file].refresh(caps.of(file), self.field.text())

    def save(self) -> bool:
        return all(section.save() for section in self.sections.values())
