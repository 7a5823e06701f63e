"""Undoing a card's edits from the window, asking where someone else has edited too."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from agent.actions.cards import Actions
from agent.workspace.checkpoints import recording, restore
from board.cards import CardSummary
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr

Outcome = tuple[list[str], list[str]] | restore.Contested


def undo(
    controller: BoardController,
    parent: QWidget,
    card: CardSummary,
    first: int = 0,
    then: Callable[[], object] = bool,
    contested: restore.Choice = "ask",
) -> None:
    window = parent.window()

    def work(actions: Actions) -> Outcome:
        try:
            return restore.undo(actions.store, actions.actor, card.id, first, contested)
        except restore.Contested as found:
            return found

    def done(outcome: Outcome) -> None:
        if isinstance(outcome, restore.Contested):
            _Question(window, outcome.paths, partial(undo, controller, window, card, first, then)).open()
        else:
            then()
            limits = sentence(recording.limits(controller.store, card))
            controller.toast(f"{card_wording.undone(*outcome)} {limits}".strip())

    controller.run(work, done, background=True)


class _Question(dialogs.Dialog):
    def __init__(self, parent: QWidget, paths: list[str], go_on: Callable[[restore.Choice], None]) -> None:
        super().__init__(parent, tr("Undo"))

        def choose(choice: restore.Choice) -> None:
            self.accept()
            go_on(choice)

        about = tr(
            "Keep these as they are and undo the rest, or put them back too. Redo brings back what is overwritten."
        )
        keep = common.button(tr("Keep them"), partial(choose, "keep"), "primary")
        overwrite = common.button(tr("Overwrite them"), partial(choose, "overwrite"))
        buttons = common.row(common.button(tr("Cancel"), self.reject), None, overwrite, keep)
        listed = TextView("\n".join(paths).encode(errors="replace").decode(), "code", tallest=200)
        self.heading.setText(tr("These files may include other changes"))
        self.lay_out(self.heading, common.paragraph(about, "muted"), listed, None, buttons, gap=10)
        self.resize(500, 280)
