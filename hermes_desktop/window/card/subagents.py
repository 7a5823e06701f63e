"""A card's subagents, each of which can be opened, stopped or retried."""

import textwrap
from functools import partial

from PySide6.QtWidgets import QFrame, QSizePolicy

from board import cards
from board.cards import CardSummary, Subagent
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.plain_text import plain
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr


def mark(child: Subagent) -> tuple[str, str]:
    """A sign for its state, and the sign's colour."""
    if child.outcome:
        signs = {"result": ("✓", "green"), "failed": ("×", "red"), "timeout": ("×", "red")}
        return signs.get(child.outcome, ("–", "muted"))
    return {Status.RUNNING: ("●", "accent"), Status.BLOCKED: ("?", "amber")}.get(child.status, ("○", "muted"))


class Row(QFrame):
    def __init__(self, controller: BoardController, card_id: int) -> None:
        super().__init__()
        self._controller, self._card_id = controller, card_id
        self._status: Status | None = None
        self.title = common.button("", controller.opener(card_id), "link")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.state, self._progress = common.Line(role="small"), common.paragraph("", "muted")
        self._dot, self._buttons = common.Dot("muted"), common.row()
        words = common.stack(self.title, self._progress, common.row(self._dot, self.state, gap=6), gap=2)
        self.setLayout(common.row(words, self._buttons, margins=(12, 7, 10, 9), grow=0))
        common.styled(self, role="box")

    def refresh(self, child: Subagent) -> None:
        card = cards.summary(self._controller.store, self._card_id)
        self.title.setText(common.literal(card.title))
        facts = [card_wording.subagent(child).capitalize(), f"#{card.id}", card_wording.usage(card.usage)]
        self.state.setText(" · ".join(filter(None, facts)))
        progress = sentence(card.step or card.reason or "") or (
            plain(card.excerpt) if card.status is Status.DONE else ""
        )
        self._dot.set_colour(mark(child)[1])
        self._progress.setText(textwrap.shorten(progress[:400], 200, placeholder="…"))
        self._progress.setVisible(bool(progress))
        if card.status is not self._status:
            self._status = card.status
            common.clear(self._buttons)
            if card.status is not Status.DONE:
                has_ended = card.outcome or card.status is Status.BACKLOG
                text, target = (tr("Retry"), Status.READY) if has_ended else (tr("Stop"), Status.BACKLOG)
                self._buttons.addWidget(common.button(text, partial(operations.move, self._controller, card, target)))


class Subagents(common.Scroller):
    def __init__(self, controller: BoardController) -> None:
        self._list = common.stack()
        super().__init__(common.stack(self._list, None, margins=(0, 12, 8, 8)))
        self._controller = controller
        self._parent: int | None = None
        self.rows: dict[int, Row] = {}

    def show_for(self, card: CardSummary, changed: set[int | None]) -> None:
        if card.id != self._parent:
            self._parent, self.rows = card.id, {}
            common.clear(self._list)
        for child in card.subagents:
            if is_new := child.id not in self.rows:
                self.rows[child.id] = Row(self._controller, child.id)
                self._list.addWidget(self.rows[child.id])
            if is_new or child.id in changed:
                self.rows[child.id].refresh(child)
