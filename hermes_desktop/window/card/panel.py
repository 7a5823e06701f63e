"""The open card."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from agent.actions.cards import Actions
from agent.config import budget, config_file, profiles
from board import cards
from board.cards import Card, boards, line_comments, plans
from board.cards.live import Piece
from board.cards.merge_queue import Options
from board.cards.run_settings import RunSettings
from board.db import events
from board.db.events import Event
from board.errors import Problem
from board.runs import edits
from board.schedules import schedules
from board.statuses import Status
from hermes_desktop.window import card_choices, operations, undo_history
from hermes_desktop.window.attempts.notice import AlternativesNotice
from hermes_desktop.window.card import attachment_input
from hermes_desktop.window.card.access import Access
from hermes_desktop.window.card.activity import Activity
from hermes_desktop.window.card.changes_tab import Changes
from hermes_desktop.window.card.check_banner import CheckBanner
from hermes_desktop.window.card.details_tab import Details
from hermes_desktop.window.card.file_completer import FileCompleter
from hermes_desktop.window.card.opening import Opener
from hermes_desktop.window.card.plan_and_needs import Needs, Plan
from hermes_desktop.window.card.side_panel import WIDE, WIDTH, SidePanel
from hermes_desktop.window.card.subagents import Subagents
from hermes_desktop.window.card.template_dialog import TemplateDialog
from hermes_desktop.window.card.undo_dialog import undo
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.data import data_dialogs
from hermes_desktop.window.event_feed import has_any
from hermes_desktop.window.results.result_tab import ResultTab
from hermes_desktop.window.schedules.summary_and_history import History, Summary
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.button_row import ButtonRow
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr, trn

RESULT, CHANGES, ACTIVITY, SUBAGENTS, RUNS, DETAILS = range(6)
ROOM_FOR_A_DIFF = 900


class Panel(SidePanel):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller)
        self.activity: Activity | None = None

        self.facts = common.Line(role="small")
        self.title = TextView(role="heading", tallest=66)
        self.usage = common.Line(role="small")
        self.buttons = ButtonRow(WIDTH - 36, self._further)
        self.ways = self.buttons.menu
        self.plan, self.needs, self.access = Plan(), Needs(controller), Access(controller)
        self.banner, self._opener = CheckBanner(controller), Opener(controller, self)
        self.alternatives = AlternativesNotice(controller)
        self.result, self.subagents = ResultTab(controller), Subagents(controller)
        self.details, self.changes = Details(controller), Changes(controller)
        self.form = self.details.form
        self._activity_tab = common.stack(common.stack(self.plan, margins=(0, 0, 8, 0)), gap=0)
        self.schedule, self.runs = Summary(controller), History(controller)
        pages: dict[str, QWidget] = {
            tr("Result"): self.result,
            tr("Changes"): self.changes,
            tr("Activity"): common.frame("", self._activity_tab),
            tr("Subagents"): self.subagents,
            tr("Runs"): common.Scroller(common.stack(self.runs, None, margins=(0, 12, 8, 8))),
            tr("Details"): self.details,
        }
        self.tabs = common.Tabs(pages)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.tabs.tabBarClicked.connect(self._tab_clicked)

        top = self._top(self.facts)
        self._foot = common.frame("", common.stack(self.needs, self.composer, margins=(0, 0, 8, 0)))
        self._head = common.stack(
            common.stack(self.title, self.usage, gap=2), self.buttons, margins=(0, 0, 8, 2), grow=0
        )
        banner = common.stack(self.alternatives, self.banner, gap=6, margins=(0, 0, 8, 0))
        parts = (top, self._head, self.access, self.schedule, banner, self.tabs, self._foot)
        self.setLayout(common.stack(*parts, gap=6, margins=(18, 12, 10, 16), grow=parts.index(self.tabs)))
        self.setAcceptDrops(True)
        self.composer.takes_files = True
        self.composer.offered.connect(self.form.attached.take)
        FileCompleter(
            controller, self.composer, lambda: (self.card.workspace or self.card.folder) if self.card else None
        )
        self.changes.drafts_changed.connect(lambda: self._offer(self.card) if self.card else None)
        controller.feed.happened.connect(self._happened)
        controller.feed.streamed.connect(self._streamed)

    def _open(self, card: Card | None) -> None:
        if self.activity:
            common.discard(self.activity)
        self.activity = None
        self.details.open(card)
        if card:
            self.activity = Activity(self._controller, card)
            self._activity_tab.addWidget(self.activity, 1)
            self.tabs.setTabVisible(RESULT, _has_ended(card))
            self.tabs.setCurrentIndex(DETAILS if self.form.is_edited else RESULT if _has_ended(card) else ACTIVITY)
            self._show(card, {child.id for child in card.subagents})

    def show_step(self, call_id: int) -> None:
        if self.activity:
            self.tabs.setCurrentIndex(ACTIVITY)
            self.activity.reveal(call_id)

    def edit_field(self, name: str) -> None:
        if self.card:
            self.tabs.setCurrentIndex(DETAILS)
            self.form.focus(name)

    def save(self) -> bool:
        if not (saved := self.details.save()):
            self.tabs.setCurrentIndex(DETAILS)
        return saved

    def send(self) -> bool:
        is_unseen = self.tabs.currentIndex() != ACTIVITY and self.composer.toPlainText().strip()
        if (sent := super().send()) and is_unseen and self.card:
            self._controller.toast(tr("Added your comment to #{id}.", id=self.card.id))
        return sent

    def say_yes(self) -> None:
        if (card := self.card) is None or not self.changes.comments.save():
            return
        if card.is_delivering or card.status not in (Status.REVIEW, Status.BLOCKED):
            return
        if card.wait and card.wait.kind == "question":
            self.composer.setFocus()
            self.send()
        elif self.composer.toPlainText().strip() or card_choices.has_comments(self._controller, card):
            self.say_no() if card.wait and card.wait.is_a_request else self.send_back()
        else:
            (card_choices.remedies(self._controller, card) or card_choices.moves(self._controller, card))[0].do()

    def take_typing(self, event: QKeyEvent) -> None:
        if self.card and self.tabs.currentIndex() == DETAILS and event.text().strip():
            self.tabs.setCurrentIndex(RESULT if _has_ended(self.card) else ACTIVITY)
        super().take_typing(event)

    def say_no(self) -> None:
        if (card := self.card) and card.wait and card.wait.is_a_request:
            operations.deny(self._controller, card)
        elif (
            card
            and card.status in (Status.REVIEW, Status.BLOCKED)
            and operations.save_drafts(self._controller, card.id)
        ):
            self.reject()

    def send_back(self) -> None:
        if self.card and not self.card.timing:
            operations.move(self._controller, self.card, Status.READY)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.card:
            self._offer(self.card)

    def reject(self) -> None:
        """Archive the open card, having first undone what it left in a folder of the person's."""
        if self.card is None or not self.save():
            return
        if self._controller.actions.undoes_on_rejection(self.card):
            undo(self._controller, self, self.card, then=partial(self._archive_undone, self.card))
        else:
            operations.move(self._controller, self.card, Status.ARCHIVED)

    def _archive_undone(self, card: Card) -> None:
        """Undoing this brings back its files too."""
        controller, first = self._controller, edits.last_undo(self._controller.store, card.id)
        archive = undo_history.move(card.id, Status.ARCHIVED)

        def reject(actions: Actions) -> undo_history.Step | None:
            return partial(bring_back, back) if (back := archive(actions)) else None

        def bring_back(back: undo_history.Step, actions: Actions) -> None:
            back(actions)
            if first:
                undo(controller, self, card, first)

        operations.undoable(controller, [reject], lambda _: tr("Rejected #{id}.", id=card.id))

    def duplicate(self) -> None:
        def copied(copy: int) -> None:
            self._controller.open_requested.emit(copy)
            self._controller.toast(tr("#{copy} is a copy of #{id}.", copy=copy, id=card_id))

        if self.card and self.save():
            card_id = self.card.id
            self._controller.run(lambda actions: actions.duplicate(card_id).id, copied)

    def save_as_template(self) -> None:
        if self.card and self.save():
            TemplateDialog(self._controller, self.card, self.window()).open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        attachment_input.welcome(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if self.card and attachment_input.welcome(event):
            attachment_input.take(self._controller, self.card, event.mimeData())

    def _happened(self, news: list[Event]) -> None:
        if self.card is None or self.activity is None:
            return
        own, changed = [event for event in news if event.card == self.card.id], {event.card for event in news}
        has_runs_news = self.card.timing and has_any(news, events.Moved)
        has_lost_one = self.card.alternatives and has_any(news, events.Removed)
        if (
            own or has_runs_news or has_lost_one or self.card.subagents or self.card.status is Status.READY
        ):  # These follow other cards.
            card = cards.get(self._controller.store, self.card.id)
            self.activity.update_card(card, own)
            if has_any(own, events.Edited, events.Moved, events.Linked, events.Attached):
                self.form.fill(card, self.form.edits())
            self._show(card, changed)

    def _streamed(self, pieces: list[Piece]) -> None:
        if self.activity:
            self.activity.stream(pieces)

    def _show(self, card: Card, changed: set[int | None]) -> None:
        self.card = card
        settings = card.settings
        facts = [
            f"#{card.id}",
            tr("Subagent") if card.parent else tr("Run of #{id}", id=card.run_of) if card.run_of else None,
            tr("Chat") if card.is_chat else sentence(card.status.column),
            card.board,
            card_wording.base(card),
            card_wording.model_of(card),
            settings.profile and profiles.title(settings.profile),
            card_wording.isolation(card),
        ]
        self.facts.setText(" · ".join(filter(None, facts)))
        self.title.set_text(card.title)
        common.show_text(self.usage, card_wording.usage(card.usage, self._budget(settings)))
        self.schedule.setVisible(bool(card.timing))
        self.tabs.setTabVisible(RUNS, bool(card.timing))
        has_changes = card.files or card.has_copy or edits.last_id(self._controller.store, card.id)
        self.tabs.setTabVisible(CHANGES, bool(has_changes) and not card.parent)
        if self.tabs.currentIndex() == CHANGES:
            self.changes.show_for(card)
        self.tabs.setTabVisible(
            RESULT, _has_ended(card) or (bool(card.result or card.files) and not (card.timing or card.is_chat))
        )
        self.details.show_for(card, self._card_menu(card))
        if card.timing:
            self.schedule.show_for(schedule := schedules.get(self._controller.store, card.id))
            self.runs.show_for(schedule)
        self._offer(card)
        for part in (self.plan, self.alternatives, self.banner, self.needs, self.access, self.composer):
            part.show_for(card)
        self._activity_tab.setContentsMargins(0, 12 if card.plan else 0, 0, 0)
        self._activity_tab.setSpacing(6 if card.plan else 0)
        self.subagents.show_for(card, changed)
        self.tabs.setTabText(CHANGES, tr("Changes {count}", count=card.files) if card.files else tr("Changes"))
        self.tabs.setTabText(SUBAGENTS, tr("Subagents {count}", count=len(card.subagents)))
        self.tabs.setTabVisible(SUBAGENTS, bool(card.subagents))
        if self.tabs.currentIndex() == RESULT:
            self.result.show_for(card)

    def _offer(self, card: Card) -> None:
        choices = card_choices.moves(self._controller, card)
        if card.parent:
            choices.append(Choice(tr("Back to #{id}", id=card.parent), self._controller.opener(card.parent)))
        if (
            card.status in (Status.REVIEW, Status.BLOCKED)
            and card.kind == "task"
            and not (card.is_delivering or card.parent)
        ):
            choices.insert(2 if card.status is Status.REVIEW else 1, Choice(tr("Reject"), self.reject))
        if card.status is Status.REVIEW and (count := len(line_comments.drafts(self._controller.store, card.id))):
            wide = trn("Send back with {count} comment", "Send back with {count} comments", count)
            text = wide if self.width() >= WIDE else f"{tr('Send back')} ({count})"
            choices = [  # It stands out, as accepting leaves them unsent.
                replace(choice, text=text, primary=True)
                if isinstance(choice, card_choices.SendBack)
                else replace(choice, primary=False)
                for choice in choices
            ]
        if card.status in (Status.BACKLOG, Status.DONE) and card.kind == "task" and not (card.parent or card.after):
            choices.append(Choice(tr("Schedule…"), partial(operations.edit_schedule, self._controller, card)))
        choices += self._opener.choices(card)
        if card_choices.can_try_again(self._controller, card):
            attempt = partial(self._controller.attempt_requested.emit, card.id)
            choices.append(Choice(tr("Try with another agent…"), attempt))
        if card.usage.steps and card.status in (Status.REVIEW, Status.DONE) and not card.parent:
            refine = partial(self._controller.run, lambda actions: actions.skills.refine(card.id))
            choices.append(Choice(tr("Look for lessons"), refine))
        is_wide = self.width() >= WIDE
        self.buttons.room = min(self.width() - 300, 720) if is_wide else self.width() - 36
        self.buttons.offer(choices)
        self._head.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)
        self.buttons.setFixedWidth(self.buttons.needed if is_wide else self.buttons.room)

    def _tab_clicked(self, index: int) -> None:
        if index == CHANGES and self.width() < ROOM_FOR_A_DIFF:
            self.fill_requested.emit(True)

    def _further(self) -> list[list[Choice]]:
        controller, card = self._controller, self.card
        if card is None:
            return []
        if not (card.awaits_review and card.has_copy):
            return [self._opener.further(card), self._card_menu(card)]
        ways = [
            Choice(sentence(text), partial(self._accept, Options(mode)))
            for mode, text in (boards.ACCEPTING.items() if card.branch else ())
        ]
        if not plans.passes_on(controller.store, card):
            ways.insert(
                0, Choice(tr("Accept with changes…"), partial(controller.acceptance_requested.emit, card.id, False))
            )
        update = Choice(tr("Update with my latest changes"), partial(operations.update_copy, controller, card))
        return [self._opener.further(card), ways, [update], self._card_menu(card)]

    def _accept(self, options: Options) -> None:
        if card := self.card:
            self._controller.run(lambda actions: actions.accepting.accept(card.id, options))

    def _card_menu(self, card: Card) -> list[Choice]:
        choices = []
        if not (card.parent or card.is_chat):
            choices = [Choice(tr("Duplicate"), self.duplicate), Choice(tr("Save as template…"), self.save_as_template)]
        if card.status is not Status.ARCHIVED:
            choices.append(Choice(tr("Archive"), self._archive))
        if not card.parent:
            choices.append(
                Choice(tr("Delete permanently…"), partial(data_dialogs.remove, self._controller, self, card))
            )
        return choices

    def _budget(self, settings: RunSettings) -> float | None:
        try:
            return budget.of_card(settings, config_file.load(self._controller.home))[0]
        except Problem:
            return settings.max_cost

    def _tab_changed(self) -> None:
        self._foot.setVisible(self.tabs.currentIndex() != DETAILS)
        if (
            self.edge.isHidden()
            and self._foot.isVisible()
            and not self.isAncestorOf(self.window().focusWidget() or self.window())
        ):
            self.composer.setFocus()  # It stands beside the Inbox, or fills the window.
        if self.card and self.tabs.currentIndex() == CHANGES:
            self.changes.invalidate()
            self.changes.show_for(self.card)
        if self.card and self.tabs.currentIndex() == RESULT:
            self.result.show_for(self.card)

    def _archive(self) -> None:
        if self.card and self.save():
            operations.move(self._controller, self.card, Status.ARCHIVED)
            self.close_requested.emit()


def _has_ended(card: Card) -> bool:
    is_over = card.status in (Status.REVIEW, Status.DONE, Status.ARCHIVED)
    return is_over and bool(card.result or card.verdict) and not (card.timing or card.is_chat)
