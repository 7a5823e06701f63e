"""Chats: cards that rest in Backlog between turns, and reach Done when they end. Like `Actions`, it needs no engine."""

from collections.abc import Callable
from dataclasses import replace

from agent.actions.boards import existing_folder
from agent.actions.transaction import BaseActions
from board import cards, remedies
from board.cards import Card, CardSummary, boards, comments, live, run_state, running_commands, transcripts, workflow
from board.cards.messages import Message
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.runs import jobs
from board.statuses import Status
from board.translatable import Text

UNTITLED = Text("New chat")
TITLE_CHARACTERS = 80
INTERRUPTED = "The person interrupted this. If it had started, it may have done all, some or none of its work."
CUT_SHORT = "[Interrupted]"


class ChatActions(BaseActions):
    def begin(self, toolsets: tuple[str, ...] | None = None, folder: str | None = None) -> Card:
        store, settings = self.store, self._new_settings(toolsets, in_place=True)
        with store.write():
            board, folder = boards.every(store)[0].id, existing_folder(folder)
            made = cards.create(store, self.actor, UNTITLED, board=board, folder=folder, settings=settings, kind="chat")
            cards.set_apart(store, made, False)
        return cards.get(store, made)

    def get(self, card_id: int) -> Card:
        if not (card := cards.get(self.store, card_id)).is_chat:
            raise BadInput("Card {id} is not a chat", remedies.SEE_CHATS, id=card_id)
        return card

    def name_after(self, card: Card, comment: str) -> None:
        if card.title == UNTITLED:
            words = " ".join(comment[:1_000].split()) or UNTITLED
            title = words if len(words) <= TITLE_CHARACTERS else f"{words[: TITLE_CHARACTERS - 1]}…"
            cards.edit(self.store, Actor.RULE, card, title=title)

    def stop(self, card_id: int) -> Card:
        """Interrupt it. What it had begun to say is kept; what it had meant to do is not done later."""
        store = self.store
        with self._transaction(card_id) as card:
            partial = "".join(piece.text for piece in live.after(store, 0, card_id) if piece.kind == "text")
            running_commands.mark_for_kill(store, card_id=card_id)
            if card.status in (Status.READY, Status.RUNNING, Status.BLOCKED):
                workflow.move(store, card, Status.BACKLOG, self.actor)
                for child in (child for child in cards.children(store, card_id) if child.outcome is None):
                    workflow.move(store, child, Status.ARCHIVED, Actor.RULE)
                transcripts.abandon_calls(store, card_id, self.actor, INTERRUPTED)
            if partial.strip() and (session := transcripts.session(store, card_id)):
                transcripts.add_message(store, card_id, session.id, Message("assistant", f"{partial} {CUT_SHORT}"))
        return cards.get(store, card_id)

    def end(self, card_id: int) -> None:
        from agent.config import config_file  # It brings YAML, which most commands have no use for.

        store = self.store
        reflects = config_file.load(store.home).learning_reflect
        with self._transaction(card_id) as card:
            if card.status not in (Status.DONE, Status.ARCHIVED):
                target = Status.DONE if comments.all_from_person(store, card_id) else Status.ARCHIVED
                workflow.move(store, self.stop(card_id), target, self.actor)
                if reflects:
                    plan_reflection(store, card_id, lambda since: any(message.is_answer for message in since))

    def choose_toolsets(self, card_id: int, toolsets: tuple[str, ...]) -> None:
        with self._as_person(Text("change a chat's tools")):
            if (card := self.get(card_id)).status is Status.RUNNING:
                raise BadInput("It is in the middle of a turn", "wait for that, or use /stop first")
            settings = replace(card.settings, toolsets=toolsets, own_toolsets=True, turned_on=())
            cards.set_tools(self.store, card_id, settings)


def waiting_card(store: Store, card: CardSummary) -> CardSummary | None:
    """The chat, or a subagent of its, if one waits for the person."""
    sql = "SELECT id FROM cards WHERE root = ? AND status = 'blocked' AND outcome IS NULL"
    child = None if card.wait or not card.subagents else store.value(sql, card.id)
    return cards.summary(store, child) if child else card if card.wait else None


def can_teach(card: CardSummary, session: transcripts.Session) -> bool:
    """A model that is too small to be offered the tools for lessons still has its tasks reflected on."""
    return session.can_propose or (not card.is_chat and "skills" in (card.settings.toolsets or ()))


def plan_reflection(store: Store, card_id: int, is_due: Callable[[list[Message]], bool]) -> None:
    """Store the job, if the messages since the last reflection call for another."""
    session = transcripts.session(store, card_id)
    if session is None or not can_teach(cards.summary(store, card_id), session):
        return
    last = run_state.get(store, card_id, "reflected")
    since = transcripts.messages(store, card_id, int(last or 0) + 1)
    if is_due(since):
        run_state.put(store, card_id, "reflected", since[-1].id)
        jobs.add(store, "reflect", card_id, session=session.id, last=since[-1].id, focus="")
