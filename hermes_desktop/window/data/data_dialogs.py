"""Asking before what cannot be undone, and telling what happened to the state file."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from agent.actions.cards import Actions
from board.cards import CardSummary
from board.db import key_values
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common, dialogs
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import sentence, tr


class Notice(dialogs.Dialog):
    """A heading and a text. With choices, the first button cancels and has the keyboard."""

    def __init__(self, parent: QWidget, heading: str, text: str, *choices: Choice) -> None:
        super().__init__(parent.window(), "Hermes Desktop")
        self.text = TextView(text, tallest=360)
        closer = common.button(tr("Cancel") if choices else tr("Close"), self.reject)
        buttons = [common.button(choice.text, partial(self._choose, choice.do)) for choice in choices]
        line = common.row(closer, None, *buttons) if choices else common.row(None, closer)
        self.lay_out(common.Line(heading, "heading"), self.text, None, line, gap=12)
        self.resize(580, min(170 + 20 * (text.count("\n") + len(text) // 150), 520))
        closer.setFocus()

    def _choose(self, do: Callable[[], object]) -> None:
        self.accept()
        do()


def report_problems(controller: BoardController, window: QWidget, alarm: Callable[[str], None]) -> None:
    from board.repair import disk_usage

    def warn(warning: str | None) -> None:
        if warning:
            alarm(sentence(warning))

    store = controller.store
    if report := key_values.get(store, key_values.REPAIR_REPORT):
        notice = Notice(window, tr("The state file was repaired"), sentence(report))
        notice.finished.connect(lambda: controller.run(lambda _: key_values.remove(store, key_values.REPAIR_REPORT)))
        notice.open()
    controller.run(lambda _: disk_usage.warning(store.home), warn, background=True)


def remove(controller: BoardController, parent: QWidget, card: CardSummary) -> None:

    def go_on(only_conversation: bool) -> None:
        def work(actions: Actions) -> None:
            actions.remove(card.id, only_conversation)

        controller.run(work, lambda _: controller.toast(tr("Deleted permanently.")), background=True)

    about = tr(
        "Its conversation, its subagents, its attachments and the folder that the app made for it go too."
        " This cannot be undone. Backups that were made earlier still hold it."
    )
    has_conversation = card.usage.steps and not card.is_chat
    choices = [Choice(tr("Only its conversation"), partial(go_on, True))] if has_conversation else []
    heading = tr("Delete #{id} permanently? {title}", id=card.id, title=card.title)
    Notice(parent, heading, about, *choices, Choice(tr("Delete permanently"), partial(go_on, False))).open()
