"""The panel's tab in which a card is edited."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from board import cards
from board.cards import Card
from board.errors import Problem
from hermes_desktop.window import operations
from hermes_desktop.window.card.card_form import CardForm
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.drafts import Draft
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.button_row import fill_buttons
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording.language import tr


class Details(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._card: Card | None = None
        self._offered: list[str] = []
        self._buttons, holder = common.row(gap=2), QWidget()
        holder.setLayout(common.row(self._buttons, None))
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.form = CardForm(controller, holder)
        self._saver = common.button(tr("Save"), self.save, "primary")
        self._discarder = common.button(tr("Discard"), self._read_again)
        self._scheduler = common.button(tr("Schedule…"), self._edit_schedule)
        saving = common.row(self._saver, self._discarder, None, self._scheduler, gap=6, margins=(0, 0, 8, 0))
        self.setLayout(common.stack(self.form, saving, gap=10, margins=(0, 12, 0, 0)))
        self._draft = Draft(controller, self, self.form.edits)
        self.form.edited.connect(self._draft.touch)
        self.form.entered.connect(self.save)

    def open(self, card: Card | None) -> None:
        self._draft.close()
        self._card = card
        if card:
            self.form.fill(card, self._draft.open(f"details:{card.id}"))
            self.form.unfold()
            self.form.verticalScrollBar().setValue(0)
            self.form.body.document().clearUndoRedoStacks()

    def show_for(self, card: Card, choices: list[Choice]) -> None:
        self._card = card
        self._scheduler.setVisible(not card.parent)
        if self._offered != (offered := [choice.text for choice in choices]):
            self._offered = offered
            fill_buttons(self._buttons, choices, self.form.accepts_steps, "quiet")

    def save(self) -> bool:
        if self._card is None or not self.form.is_edited:
            return True
        try:
            changes = self.form.changes()
        except Problem as problem:
            self._controller.report(problem)
            return False
        if saved := operations.edit(self._controller, self._card.id, (), **changes):
            self._read_again()
        return saved

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A field passes on the Enter that saved it, which would mean something else to the window."""
        event.setAccepted(event.key() in common.ENTER)

    def _edit_schedule(self) -> None:
        if self._card:
            operations.edit_schedule(self._controller, self._card)

    def _read_again(self) -> None:
        if self._card:
            self.form.fill(cards.get(self._controller.store, self._card.id))
            self._draft.store()
