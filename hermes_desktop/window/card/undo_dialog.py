"""Undoing a card's edits from the window, asking where someone else has edited too."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from agent.workspace.checkpoints import recording, restore
from board.cards import CardSummary
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr

Outcome = tuple[list[str], list[str]] | restore.Contested | None


def undo(
    controller: BoardController,
    parent: QWidget,
    card: CardSummary,
    first: int = 0,
    then: Callable[[], object] = bool,
    contested: restore.Choice = "ask",
) -> None:
    window = parent.window()

    def work() -> Outcome:
        try:
            return restore.undo(controller.store, controller.actions.actor, card.id, first, contested)
        except restore.Contested as found:
            return found

    def done(outcome: Outcome) -> None:
        if isinstance(outcome, restore.Contested):
            _Question(window, outcome.paths, partial(undo, controller, window, card, first, then)).open()
        elif outcome:
            then()
            controller.feed.read()
            controller.told.emit(
                f"{card_wording.undone(*outcome)} {sentence(recording.limits(controller.store, card))}".strip(), None
            )

    controller.aside(work, done)


class _Question(QDialog):
    def __init__(self, parent: QWidget, paths: list[str], go_on: Callable[[restore.Choice], None]) -> None:
        super().__init__(parent)

        def choose(choice: restore.Choice) -> None:
            self.accept()
            go_on(choice)

        about = tr(
            "Keep these as they are and undo the rest, or put them back too. Redo brings back what is overwritten."
        )
        keep = common.button(tr("Keep them"), partial(choose, "keep"), "primary")
        buttons = common.row(
            common.button(tr("Cancel"), self.reject),
            None,
            common.button(tr("Overwrite them"), partial(choose, "overwrite")),
            keep,
        )
        listed = TextView("\n".join(paths).encode(errors="replace").decode(), "code", tallest=200)
        heading = common.label(tr("These may not be the card's work alone"), "heading")
        self.setLayout(
            common.stack(
                heading, common.label(about, "muted", wrap=True), listed, None, buttons, gap=10, margins=(22,) * 4
            )
        )
        self.setWindowTitle(tr("Undo"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(500, 280)
