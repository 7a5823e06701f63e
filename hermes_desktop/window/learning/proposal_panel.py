"""An open proposal, reviewed like a pull request."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QPushButton

from board import cards
from board.cards import Card
from board.db import events
from board.db.events import Event
from board.errors import BadInput
from board.statuses import Status
from hermes_desktop.window import operations
from hermes_desktop.window.card.side_panel import SidePanel
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.learning import evidence, trial_section
from hermes_desktop.window.learning.skill_history import SkillHistory
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.button_row import fill_buttons
from hermes_desktop.window.widgets.change_views import Diff, Editor, Preview
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import lesson_wording
from hermes_desktop.wording.language import sentence, tr
from skills.library import document, skill_index
from skills.library.folders import MAIN
from skills.proposals import changes, decisions, proposals
from skills.proposals.changes import Change

CHANGES, PREVIEW, EDIT, HISTORY = range(4)


class ProposalPanel(SidePanel):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller)
        self._editing: Change | None = None  # What the editor's text was taken from.
        self.kind, self.title = common.Line(role="kind"), TextView(role="heading", tallest=90)
        self.about, self.state = TextView(tallest=60), TextView(role="muted", tallest=70)
        self.diff, self.room, self.preview = Diff(), evidence.MemoryUsage(controller), Preview()
        self.editor, self.history = Editor(tr("The proposed text")), SkillHistory(controller)
        self.trial, self.trying = trial_section.Results(controller), trial_section.Controls(controller)
        self.composer.setPlaceholderText(tr("Say what to change, or why you reject it."))
        self._warnings, self._case, self._buttons = common.stack(), common.stack(gap=10), common.row(gap=6)

        parts = (self._warnings, self.trial.verdict, self.diff, self.room, self.trial, self._case, None)
        overview = common.Scroller(common.stack(*parts, gap=10, margins=(0, 12, 8, 8)))
        buttons = common.button(tr("Save"), self._save_and_show), common.button(tr("Discard"), self._discard)
        editing = common.frame("", common.stack(self.editor, common.row(*buttons, None), margins=(0, 12, 8, 4)))
        self.tabs = common.Tabs(
            {tr("Changes"): overview, tr("Preview"): self.preview, tr("Edit"): editing, tr("History"): self.history}
        )
        head = (self._top(self.kind), self.title, self.about, self.state)
        foot = common.stack(self.composer, common.row(self._buttons, None), self.trying, margins=(0, 0, 8, 0))
        self.setLayout(common.stack(*head, self.tabs, foot, gap=6, margins=(18, 12, 10, 16)))
        controller.feed.happened.connect(self._happened)

    def _open(self, card: Card | None) -> None:
        if card:
            self.tabs.setCurrentIndex(CHANGES)
            self._show(card)
            self._controller.sync_files()

    def save(self) -> bool:
        card, seen, text = self.card, self._editing, self.editor.text
        if card is None or seen is None or not self.editor.is_edited:
            return True
        if saved := self._controller.run(lambda actions: actions.skills.rewrite(card.id, seen, text)):
            self._discard()
        else:
            self.tabs.setCurrentIndex(EDIT)
        return saved

    def say_yes(self) -> None:
        if (card := self.card) and card.status is Status.REVIEW:
            self._ask_for_changes(card) if self.composer.toPlainText().strip() else self._approve(card)

    def say_no(self) -> None:
        if self.card and self.card.status is Status.REVIEW:
            self._reject(self.card)

    def _save_and_show(self) -> None:
        if self.save():
            self.tabs.setCurrentIndex(CHANGES)

    def _discard(self) -> None:
        if self.card:
            self.editor.fill("")
            self._show(cards.get(self._controller.store, self.card.id))

    def _happened(self, news: list[Event]) -> None:
        if (card := self.card) and any(
            event.card == card.id
            or isinstance(event, events.SkillChanged | events.MemoryChanged | events.HoldChanged)
            or (isinstance(event, events.Moved) and event.card == card.source)
            for event in news
        ):
            self._show(cards.get(self._controller.store, card.id))

    def _show(self, card: Card) -> None:
        store, self.card = self._controller.store, card
        proposal = proposals.get(store, card.id)
        change = proposals.current(store, proposal)
        heading, detail = lesson_wording.heading(store, proposal)
        self.kind.setText(" · ".join(filter(None, [heading.upper(), detail, f"#{card.id}"])))
        self.title.set_text(card.title)
        source, about = self._skill(change) if card.kind == "skill" else ("", "")
        reason = card.reason or ""
        state = tr("Rejected. {reason}", reason=reason) if proposal.rejected else sentence(reason)
        self.about.show_text(about)
        self.state.show_text(tr("Applied") if proposal.applied else state)
        trouble = tr("Conflict: {reason}", reason=sentence(change.conflict)) if change.conflict else card.warning
        warnings = filter(None, [trouble, *proposals.warnings(store, proposal)])
        common.fill(self._warnings, map(evidence.notice, map(sentence, warnings)))  # Above a diff of any length.
        self.diff.show_change(change)
        self.room.show_for(card, change)
        self.trial.show_for(card)
        common.fill(self._case, evidence.case(self._controller, card, proposal))
        self.preview.show_skill(source)
        editable = decisions.text_of(change) if card.status is Status.REVIEW else None
        if not self.editor.is_edited:
            self._editing = change
            self.editor.fill(editable or "")
        if card.kind == "skill":
            self.history.show_for(change.name)
        has_history = card.kind == "skill" and bool(self.history.rows)
        for tab, is_useful in ((PREVIEW, source), (EDIT, editable or self.editor.is_edited), (HISTORY, has_history)):
            self.tabs.setTabVisible(tab, bool(is_useful))
        self._offer(card, self._choices(card, can_revise=editable is not None))

    def _offer(self, card: Card, choices: list[Choice]) -> None:
        """A button that says the same keeps the keyboard."""
        focused, is_undecided = self.window().focusWidget(), card.status in (Status.REVIEW, Status.READY)
        focused_text = (
            focused.text() if isinstance(focused, QPushButton) and self._buttons.indexOf(focused) >= 0 else None
        )
        if focused and not is_undecided and (focused is self.composer or self.trying.isAncestorOf(focused)):
            self.window().setFocus()
        self.trying.show_for(card)
        self.composer.setVisible(is_undecided)
        for button in fill_buttons(self._buttons, choices, self.composer):
            if button.text() == focused_text:
                button.show()
                button.setFocus()

    def _skill(self, change: Change) -> tuple[str, str]:
        """Its text as it would be, and its description."""
        skill = skill_index.find(store := self._controller.store, change.name)
        source = (
            changes.readable(change.after[MAIN]) if MAIN in change.after else skill and skill_index.text(store, skill)
        )
        with suppress(BadInput):
            return source or "", document.read((source or "").encode()).description
        return source or "", ""

    def _choices(self, card: Card, can_revise: bool) -> list[Choice]:
        move = partial(operations.move, self._controller, card)
        if card.status is not Status.REVIEW:
            text = {Status.READY: tr("Stop revising"), Status.DONE: tr("Undo")}.get(card.status, tr("Restore"))
            return [Choice(text, partial(move, Status.REVIEW))]
        approve = Choice(tr("Keep") if card.kind == "memory" else tr("Approve"), partial(self._approve, card), True)
        revising = [Choice(tr("Ask for changes"), partial(self._ask_for_changes, card))] if can_revise else []
        return [approve, *revising, Choice(tr("Reject"), partial(self._reject, card))]

    def _approve(self, card: Card) -> None:
        given_up = self.room.given_up
        operations.review(self._controller, card, lambda actions: actions.approve(card.id, given_up), Status.DONE)

    def _reject(self, card: Card) -> None:
        self._discard()
        operations.move(self._controller, card, Status.ARCHIVED)

    def _ask_for_changes(self, card: Card) -> None:
        self.composer.setFocus()
        operations.move(self._controller, card, Status.READY)
