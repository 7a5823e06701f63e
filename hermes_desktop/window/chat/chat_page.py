"""The Chat page: the latest chats, and the open one."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from agent.actions import chats as chat_actions
from board import cards
from board.cards import CardSummary
from board.cards.live import Piece
from board.db import events
from board.db.events import Event, has_import
from board.statuses import Status
from hermes_desktop.chat_input import ChatInput, Reply
from hermes_desktop.window.card.activity import Activity
from hermes_desktop.window.card.composer import Composer
from hermes_desktop.window.card.plan_and_needs import Needs
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.drafts import Draft
from hermes_desktop.window.event_feed import has_any
from hermes_desktop.window.pages import Page
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import TextView
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import sentence, tr

LISTED = 200
WIDEST = 820
_MARKS = {Status.BLOCKED: "! ", Status.RUNNING: "● "}


class ChatPage(Page):
    def __init__(self, controller: BoardController) -> None:
        super().__init__(controller)
        self.talk = ChatInput(controller.actions)
        self.activity: Activity | None = None
        self._listed: list[tuple[int, str]] = []
        self._about = 0  # The card that the last command's reply is about.
        self._is_temporary = False  # The reply says why a message waits, which holds until the chat goes on.
        self.chats = common.named(QListWidget(), tr("Chats"))
        self.chats.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.chats.setFixedWidth(190)
        self.chats.currentRowChanged.connect(self._picked)
        self.facts = common.Line(role="small")
        self._details = common.button(tr("Files and details"), self._show_details, "quiet")
        hint = tr("Ask something, or say what to do. /help lists the commands.")
        self._empty = common.paragraph(hint, "muted", centred=True)
        self._transcript = common.stack(self._empty, gap=0)
        self.reply = TextView(tallest=230)
        self._opener = common.button(tr("Open"), lambda: controller.open_requested.emit(self._about))
        self._notice = common.frame("box", common.row(self.reply, self._opener, margins=(12, 8, 10, 8), grow=0))
        self.needs, self.composer = Needs(controller), common.named(Composer(), tr("Message"))
        self.composer.submitted.connect(self.send)
        self._draft = Draft(controller, self, self.composer.toPlainText)
        self.composer.textChanged.connect(self._draft.touch)
        self.stopper = common.button(tr("Stop"), partial(self._submit, "/stop"))
        buttons = common.stack(None, self.stopper, common.button(tr("Send"), self.send, "primary"), gap=4)
        column = common.stack(self._transcript, self._notice, self.needs, common.row(self.composer, buttons), grow=0)
        (middle := common.frame("", column)).setMaximumWidth(WIDEST)
        heading, new = common.label(tr("Chat"), "heading"), common.button(tr("New chat"), self.start_anew)
        head = common.row(heading, 8, self.facts, self._details, new, margins=(18, 14, 16, 8), grow=2)
        body = common.row(self.chats, middle, 0, gap=14, margins=(14, 0, 16, 14))
        self.setLayout(common.stack(head, body, gap=0))
        controller.feed.streamed.connect(self._streamed)
        own = (chat for chat in cards.chats(controller.store, LISTED) if chat.settings.origin == "desktop")
        self.choose(next((chat.id for chat in own if chat.status is not Status.DONE), None))

    def begin(self) -> None:
        self.composer.setFocus()

    def shown_card(self) -> int | None:
        return self.talk.card_id

    def choose(self, card_id: int | None) -> None:
        self.talk.card_id = card_id
        self._notice.hide()
        self._open()

    def forget(self, gone: set[int]) -> None:
        self.choose(None if self.talk.card_id in gone else self.talk.card_id)

    def start_anew(self) -> None:
        self._submit("/new")
        self._notice.hide()
        self.begin()

    def send(self) -> None:
        if (line := self.composer.toPlainText()).strip():
            self._submit(line, is_typed=True)

    def _submit(self, line: str, is_typed: bool = False) -> None:
        before = self.talk.card_id
        self._controller.run(lambda _: self.talk.submit(line), partial(self._show_reply, line, is_typed, before))

    def _show_reply(self, line: str, is_typed: bool, before: int | None, reply: Reply) -> None:
        if is_typed:
            self.composer.clear()
            self._draft.store()
        if self.talk.card_id != before:
            self._open()
        elif self.activity:
            self.activity.follow()
        self._about, self._is_temporary = reply.card or 0, not line.lstrip().startswith("/")
        self.reply.set_text(reply.text)
        self._opener.setVisible(bool(self._about) and not self._is_temporary)
        self._notice.setVisible(bool(reply.text) and is_typed)

    def _open(self) -> None:
        if self.activity:
            common.discard(self.activity)
        self._draft.close()
        self.composer.setPlainText(self._draft.open(f"chat:{self.talk.card_id or 0}") or "")
        self.composer.moveCursor(QTextCursor.MoveOperation.End)
        card = cards.get(self._store, self.talk.card_id) if self.talk.card_id else None
        self.activity = Activity(self._controller, card) if card else None
        if self.activity:
            self._transcript.addWidget(self.activity, 1)
        self._empty.setVisible(card is None)
        self._show(card)
        self._show_list()

    def _show(self, card: CardSummary | None) -> None:
        asker = card and chat_actions.waiting_card(self._store, card)
        self.needs.show_for(asker) if asker else self.needs.hide()
        is_asked = asker and asker.wait and asker.wait.kind == "question"
        hint = tr("Type your answer, and press Enter.") if is_asked else tr("Write a message")
        self.composer.setPlaceholderText(hint)
        self.stopper.setVisible(bool(card and card.status in (Status.READY, Status.RUNNING, Status.BLOCKED)))
        self._details.setVisible(card is not None)
        self.facts.setText(_facts(card) if card else "")

    def _show_list(self) -> None:
        found = cards.chats(self._store, LISTED)
        titles = [(chat.id, _MARKS.get(chat.status, "") + _title(chat)) for chat in found]
        self.chats.blockSignals(True)
        if titles != self._listed:
            self._listed = titles
            self.chats.clear()
            for _, title in titles:
                (item := QListWidgetItem(title, self.chats)).setSizeHint(QSize(0, 30))
                item.setToolTip(common.tip(title))
        self.chats.setCurrentRow(next((at for at, chat in enumerate(found) if chat.id == self.talk.card_id), -1))
        self.chats.blockSignals(False)
        self.chats.setVisible(bool(found))

    def _picked(self, row: int) -> None:
        if row >= 0:
            self.choose(self._listed[row][0])

    def _show_details(self) -> None:
        self._controller.open_requested.emit(self.talk.card_id)

    def _happened(self, news: list[Event]) -> None:
        if self.activity and self.talk.card_id:
            own = [event for event in news if event.card == self.talk.card_id]
            if own or has_any(news, events.Moved, events.HoldChanged):
                self.activity.update_card(card := cards.get(self._store, self.talk.card_id), own)
                self._show(card)
                has_started = any(isinstance(event, events.Moved) and event.target is Status.RUNNING for event in own)
                if self._is_temporary and has_started:
                    self._notice.hide()
        known = {card_id for card_id, _ in self._listed}
        of_listed = [event for event in news if event.card in known]
        if has_import(news) or has_any(news, events.Created) or has_any(of_listed, events.Moved, events.Edited):
            self._show_list()

    def _streamed(self, pieces: list[Piece]) -> None:
        if self.activity:
            self.activity.stream(pieces)


def _title(card: CardSummary) -> str:
    return sentence(card.title) if card.title == chat_actions.UNTITLED else card.title


def _facts(card: CardSummary) -> str:
    platform = card.settings.address and card.settings.origin.capitalize()
    run = [card_wording.model_of(card), card_wording.isolation(card), card_wording.usage(card.usage)]
    return " · ".join(filter(None, [f"#{card.id}", platform, *run]))
