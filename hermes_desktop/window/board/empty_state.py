"""What an empty board says: on a first run, the way to a first finished card; later, one quiet line."""

from functools import partial

from PySide6.QtWidgets import QFrame, QSizePolicy

from agent.config import budget, config_file
from board import cards
from board.cards.boards import Board
from board.db import events
from board.db.events import Event
from board.errors import Problem
from board.runs import spending
from hermes_desktop.window.board.sandbox_notice import SandboxNotice
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.event_feed import has_any
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import later, sentence, tr

POLL_MS = 500  # For a model that is chosen elsewhere.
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
        about = common.paragraph(tr("A model does the work on your cards. The built-in one needs no account."), "muted")
        words = common.stack(common.label(tr("No model is chosen yet"), "strong"), about, gap=2)
        self.no_model = common.frame("box", common.row(words, self.chooser, margins=(14, 12, 14, 12), grow=0))

        self.field = common.field(tr("What should the agent do?"), tr("Your first card"))
        self.field.returnPressed.connect(self._start_typed)
        self.examples = [common.button(tr(text), partial(self._start, title)) for text, title in EXAMPLES.items()]
        starter = common.button(tr("Start"), self._start_typed, "primary")
        typed = common.row(common.label(tr("Your first card"), "strong"), 4, self.field, starter)
        examples = common.row(common.label(tr("Or start an example:"), "muted"), *self.examples, None)
        self.budgets = common.paragraph("", "muted")
        self.first = common.frame("box", common.stack(typed, examples, self.budgets, margins=(14, 12, 14, 12)))
        self.no_sandbox = SandboxNotice(controller)
        self.hint = common.Line(tr("This board is empty. Press N to add a card."), "muted")
        self.broken = common.Line(tr("The settings cannot be read. Open Settings to see why."), "warning")
        self.setLayout(
            common.stack(
                self.no_model, self.first, self.hint, self.broken, self.no_sandbox, gap=8, margins=(18, 6, 16, 4)
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()
        self._regularly = common.timer(self, POLL_MS, self._refresh)
        controller.feed.happened.connect(self._happened)
        controller.settings_changed.connect(self._refresh)

    def show_for(self, board: Board) -> None:
        self._board = board
        self._refresh()

    def _happened(self, news: list[Event]) -> None:
        if has_any(news, events.Created, events.Moved, events.Edited, events.BoardChanged):
            self._refresh()

    def _refresh(self) -> None:
        used = {board for board, _ in cards.counts(self._controller.store)}
        if self._board is None or self._board.id in used:
            self._regularly.stop()
            self.hide()
            return
        try:
            has_model = (configured := config_file.load(self._controller.home)).has_model
            is_hosted = has_model and spending.is_hosted(configured.model())
            common.show_text(self.budgets, sentence(budget.describe(configured)) if is_hosted else "")
            self.no_sandbox.show_if(
                not used and configured.terminal_backend == "auto" and not configured.terminal_allow_unisolated
            )
            can_work = has_model or self._has_another_agent(configured)
            wanted = self.no_model if not can_work else self.hint if used else self.first
        except Problem:
            has_model, wanted = False, self.broken
        for widget in (self.no_model, self.first, self.hint, self.broken):
            widget.setVisible(widget is wanted)
        if has_model:
            self._regularly.stop()
        else:
            self._regularly.start()
        self.show()

    def _has_another_agent(self, configured: config_file.Config) -> bool:
        from agent.actions.card_model import has_another_agent  # Only a board with no model waits for this import.

        assert self._board
        return has_another_agent(self._controller.store, configured, self._board.id)

    def _start_typed(self) -> None:
        if not self.field.text().strip():
            self.field.setFocus()
        elif self._start(self.field.text()):
            self.field.clear()

    def _start(self, title: str) -> bool:
        assert self._board
        controller, board = self._controller, self._board.name
        return controller.run(
            lambda actions: actions.add(title, board=board, ready=True).id, controller.open_requested.emit
        )
