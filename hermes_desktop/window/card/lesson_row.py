"""In a card's activity: a lesson that it proposed, and what has become of that."""

from PySide6.QtWidgets import QFrame

from board import cards
from board.db.events import Event
from board.statuses import Status
from hermes_desktop.window import card_choices
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.button_row import fill_buttons
from hermes_desktop.window.widgets.change_views import Diff
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording.language import sentence, tr
from skills.proposals import cautions, proposals


class LessonRow(QFrame):
    def __init__(self, controller: BoardController, card_id: int) -> None:
        super().__init__()
        self._controller, self._card_id = controller, card_id
        self._kind, self.state = common.label("", "kind"), common.label("", "small")
        self._text, self._diff, self._buttons = TextView(), Diff(), common.row(gap=6)
        head, foot = common.row(self._kind, None, self.state), common.row(self._buttons, None)
        self.setLayout(common.stack(head, self._text, self._diff, foot, gap=6, margins=(12, 10, 12, 10)))
        common.styled(self, role="box")
        controller.feed.happened.connect(self._happened)
        self._show()

    def _happened(self, news: list[Event]) -> None:
        if any(event.card == self._card_id for event in news):
            self._show()

    def _show(self) -> None:
        controller = self._controller
        card, proposal = cards.summary(controller.store, self._card_id), proposals.get(controller.store, self._card_id)
        self._kind.setText(sentence(proposal.caption).upper())
        self._text.set_text(cautions.revealed(proposal.change.added[0]) if proposal.change.added else card.title)
        put_away = tr("Rejected") if proposal.rejected else tr("Queued") if proposal.behind else tr("Archived")
        undecided = put_away if card.status is Status.ARCHIVED else tr("Awaits your review")
        self.state.setText(tr("Kept") if proposal.applied else undecided)
        is_in_review = card.status is Status.REVIEW
        is_offered = is_in_review and proposal.evidence.asked and not proposals.warnings(controller.store, proposal)
        self._diff.setVisible(is_offered and proposal.action != "add")
        if not self._diff.isHidden():
            self._diff.show_change(proposals.current(controller.store, proposal))
        opener = Choice(tr("Review…") if is_in_review else tr("Open"), controller.opener(card.id))
        fill_buttons(
            self._buttons, [*card_choices.keep_or_reject(controller, card), opener] if is_offered else [opener]
        )
