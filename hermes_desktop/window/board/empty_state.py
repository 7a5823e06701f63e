"""What an empty board says: on a first run, the way to a first finished card; later, one quiet line."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy

from agent.actions.cards import Actions
from agent.config import config_file
from board import cards
from board.cards.boards import Board
from board.db import events
from board.db.events import Event
from board.errors import Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import later, tr

LOOK_MS = 500  # For a model that is chosen elsewhere.
# A button's words, and its card. The cards stay in English, which is all that the smallest model reads.
EXAMPLES = {
    later("Write a greeting"): "Write the word hello to greeting.txt",
    later("Start a to-do list"): 'Write "buy milk" to todo.txt',
    later("Make a folder"): "Make a folder named notes",
}


class EmptyState(QFrame):
    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self._board: Board | None = None
        self.chooser = common.button(tr("Choose a model…"), lambda: controller.model_requested.emit(0), "primary")
        words = common.stack(
            common.label(tr("No model is chosen yet"), "strong"),
            common.label(
                tr("A model does the work on your cards. The built-in one needs no account."), "muted", wrap=True
            ),
            gap=2,
        )
        line = common.row(words, self.chooser, margins=(14, 12, 14, 12))
        line.setStretch(0, 1)
        self.no_model = common.frame("box", line)

        self.field = QLineEdit(placeholderText=tr("What should the agent do?"))
        self.field.setAccessibleName(tr("Your first card"))
        self.field.returnPressed.connect(self._start_typed)
        self.examples = [common.button(tr(text), partial(self._start, title)) for text, title in EXAMPLES.items()]
        starter = common.button(tr("Start"), self._start_typed, "primary")
        self.first = common.frame(
            "box",
            common.stack(
                common.row(common.label(tr("Your first card"), "strong"), 4, self.field, starter),
                common.row(common.label(tr("Or start an example:"), "muted"), *self.examples, None),
                margins=(14, 12, 14, 12),
            ),
        )
        self.hint = common.Line(tr("This board is empty. Press N to add a card."), "muted")
        self.broken = common.Line(tr("The settings cannot be read. Open Settings to see why."), "warning")
        self.setLayout(common.stack(self.no_model, self.first, self.hint, self.broken, gap=0, margins=(18, 6, 16, 4)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()
        self._regularly = QTimer(self, interval=LOOK_MS)
        self._regularly.timeout.connect(self._refresh)
        controller.feed.happened.connect(self._happened)
        controller.settings_changed.connect(self._refresh)

    def show_for(self, board: Board) -> None:
        self._board = board
        self._refresh()

    def _happened(self, news: list[Event]) -> None:
        if any(
            isinstance(event, events.Created | events.Moved | events.Edited | events.BoardChanged) for event in news
        ):
            self._refresh()

    def _refresh(self) -> None:
        used = {board for board, _ in cards.counts(self._controller.store)}
        if self._board is None or self._board.id in used:
            self._regularly.stop()
            self.hide()
            return
        try:
            has_model = config_file.load(self._controller.store.home).has_model
            wanted = self.no_model if not has_model else self.hint if used else self.first
        except Problem:
            has_model, wanted = False, self.broken
        for each in (self.no_model, self.first, self.hint, self.broken):
            each.setVisible(each is wanted)
        if has_model:
            self._regularly.stop()
        else:
            self._regularly.start()
        self.show()

    def _start_typed(self) -> None:
        if not self.field.text().strip():
            self.field.setFocus()
        elif self._start(self.field.text()):
            self.field.clear()

    def _start(self, title: str) -> bool:
        made: list[int] = []

        def add(actions: Actions) -> None:
            assert self._board
            made.append(actions.add(title, board=self._board.name, ready=True).id)

        if self._controller.act(add):
            self._controller.open_requested.emit(made[0])
        return bool(made)
