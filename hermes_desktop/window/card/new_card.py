"""The dialog for a new card. A half-written one is kept when it is closed."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QWidget

from agent.actions.cards import Actions
from board.cards import templates
from hermes_desktop.window.card import attachment_input
from hermes_desktop.window.card.card_form import CardForm, as_typed
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.drafts import Draft
from hermes_desktop.window.placement import is_wayland
from hermes_desktop.window.schedules.when_field import WhenField
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.wording.language import tr

WIDTH, FOLDED, UNFOLDED = 580, 500, 820


class NewCard(dialogs.Dialog):
    added = Signal(int)

    def __init__(self, controller: BoardController, parent: QWidget) -> None:
        super().__init__(parent, tr("New card"), is_reused=True)
        self._controller, self._board = controller, ""
        self._template: dict[str, Any] = {}  # The fields of the one that it was started from.
        self.repeats, self.when = QCheckBox(tr("Repeat it, or start it later")), WhenField()
        self.form = CardForm(controller, self.repeats, self.when)
        self.error = common.Message()
        run = partial(controller.run, success=self._added, failure=self.error.say)
        self.add = common.button("", lambda: run(partial(self._add, False)))
        self.start = common.button("", lambda: run(partial(self._add, True)), "primary")
        self.add.setDefault(True)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.start.click)
        self.templates = QMenu(self)
        self._chooser = common.button(f"{tr('Template')} ▾", self._offer_templates, "quiet")
        self.clearer = common.button(tr("Clear"), self._clear, "quiet")
        closer = common.button(tr("Close"), self.reject)
        top = common.row(self.heading, None, self._chooser, margins=(0, 0, 8, 4))
        buttons = common.row(closer, self.clearer, None, self.add, self.start, margins=(0, 4, 8, 0))
        self.setLayout(common.stack(top, self.form, self.error, buttons, gap=6, margins=(22, 18, 14, 18)))
        self.setAcceptDrops(True)
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(True)  # Enter presses the one that has the focus.
        self.resize(WIDTH, FOLDED)
        self._show_when(False)
        self._draft, self._is_restored = Draft(controller, self, self._typed), False
        for signal in (self.form.edited, self.repeats.toggled, self.when.text.textChanged, self.when.zone.textChanged):
            signal.connect(self._draft.touch)
        self.repeats.toggled.connect(self._show_when)
        self.repeats.clicked.connect(self._repeat_clicked)
        self.form.more.clicked.connect(self._fit)

    def begin(
        self, board: str, scheduled: bool = False, template: str | None = None, attach: Iterable[str] = ()
    ) -> None:
        draft = self._typed() if self._is_restored else self._draft.open("new") or {}
        self._board, self._is_restored = board, True
        self._restore(draft)
        self.form.attached.add(list(attach))
        self.repeats.setChecked(scheduled or self.repeats.isChecked())
        if template is not None:
            self._start_from(template)
        self._fit()
        if parent := self.parentWidget():  # Qt centres it only the first time.
            self.move(parent.window().geometry().center() - self.rect().center())
        self.open()
        self.form.focus("title")
        self.form.title.end(False)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        attachment_input.welcome(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if attachment_input.welcome(event):
            self.form.attached.take(event.mimeData())

    def _typed(self) -> dict[str, Any]:
        when = [self.when.text.text(), self.when.zone.text()] if self.repeats.isChecked() else []
        draft = {
            "fields": self.form.edits(),
            "attach": self.form.to_attach,
            "when": when if when and when[0] else [],
            "template": self._template,
        }
        return {name: value for name, value in draft.items() if value}

    def _restore(self, draft: dict[str, Any]) -> None:
        self._template, self.form.attached.waiting = draft.get("template", {}), draft.get("attach", [])
        self.form.fill(None, draft.get("fields"), self._board)
        self.form.unfold()
        self.when.text.clear()
        self.repeats.setChecked("when" in draft)
        for field, text in zip((self.when.text, self.when.zone), draft.get("when", []), strict=False):
            field.setText(text)
        self.error.say("")

    def _clear(self) -> None:
        self.form.attached.forget(self.form.to_attach)
        self._restore({})
        self._draft.store()
        self.form.title.setFocus()

    def _offer_templates(self) -> None:
        for old in self.templates.findChildren(QMenu):
            old.deleteLater()
        self.templates.clear()
        if known := templates.every(self._controller.store):
            removing = QMenu(tr("Remove a template"), self.templates)
            for name in known:
                self.templates.addAction(common.literal(name), partial(self._start_from, name))
                removing.addAction(common.literal(name), partial(self._remove, name))
            self.templates.addSeparator()
            self.templates.addMenu(removing)
        else:
            self.templates.addAction(tr("None yet. Open a card, and choose Save as template.")).setEnabled(False)
        self.templates.popup(self._chooser.mapToGlobal(self._chooser.rect().bottomLeft()))

    def _start_from(self, name: str) -> None:
        """It takes the place of an earlier template, but of nothing that the person typed."""
        self._controller.run(lambda actions: templates.get(actions.store, name), self._take_template, self.error.say)

    def _take_template(self, fields: dict[str, Any]) -> None:
        earlier = as_typed(self._template)
        own = {field for field, value in self.form.edits().items() if value != earlier[field]} | {"board"}
        self._template = fields
        self.form.put({field: value for field, value in as_typed(fields).items() if field not in own})
        self.form.unfold()
        self._draft.touch()
        self._fit()

    def _remove(self, name: str) -> None:
        if self._controller.run(lambda actions: actions.boards.remove_template(name)):
            self.error.say(tr("Removed the template “{name}”.", name=name), "muted")

    def _show_when(self, repeats: bool) -> None:
        if repeats and not self.when.text.text():
            self.when.fill(None)
        self.when.setVisible(repeats)
        self.add.setText(tr("Schedule it") if repeats else tr("Add to Backlog"))
        self.start.setText(tr("Schedule, and run now") if repeats else tr("Add and start"))

    def _repeat_clicked(self, repeats: bool) -> None:
        if repeats:
            self.when.text.setFocus()
        self._fit()

    def _fit(self) -> None:
        """As tall as its fields need, within the window; beyond that they scroll."""
        parent, is_long = self.parentWidget(), self.repeats.isChecked() or not self.form.rare.isHidden()
        room = max(FOLDED, parent.window().height() - 40) if parent else UNFOLDED
        self.resize(self.width(), min(UNFOLDED if is_long else self._folded_height(), room))
        if self.isVisible():
            if is_wayland():  # It cannot move up there, so it grows only into the room below it.
                self.resize(self.width(), min(self.height(), (room + FOLDED) // 2))
            self.move(self.x(), max(0, min(self.y(), self.screen().availableGeometry().bottom() - self.height() - 30)))
        is_wanted = self.form.title.text() or self.focusWidget() is self.when.text  # Else the title stays in sight.
        if self.repeats.isChecked() and is_wanted:
            QTimer.singleShot(0, self, lambda: self.form.ensureWidgetVisible(self.when, 0, 0))

    def _folded_height(self) -> int:
        """It depends on the language, as some scripts have taller lines."""
        self.ensurePolished()
        fields = self.form.widget()
        assert fields is not None
        return max(FOLDED, self.sizeHint().height() - self.form.sizeHint().height() + fields.sizeHint().height() + 6)

    def _add(self, ready: bool, actions: Actions) -> int:
        fields: dict[str, Any] = {"title": "", "board": self._board} | self.form.changes()
        if "toolsets" in self._template:
            fields["toolsets"] = tuple(self._template["toolsets"])
        if self.repeats.isChecked():
            fields["schedule"] = {"typed": self.when.text.text(), "zone": self.when.zone.text()}
        return actions.add(**fields, attach=self.form.to_attach, ready=ready).id

    def _added(self, card_id: int) -> None:
        self._clear()
        self.accept()
        self.added.emit(card_id)
