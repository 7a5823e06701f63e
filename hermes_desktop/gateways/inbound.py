"""What comes in from a platform. One transaction notes that it was received, acts on it, and posts the reply."""

import logging

from agent.actions.cards import Actions
from board import cards
from board.db.events import Actor
from board.db.store import StateError, Store
from board.errors import BadInput, Problem
from board.messaging import outbox, pairing
from board.messaging.outbox import OutgoingMessage
from board.messaging.pairing import Person
from board.statuses import Status
from hermes_desktop.chat_input import ChatInput
from hermes_desktop.gateways import render
from hermes_desktop.gateways.base import Incoming

log = logging.getLogger(__name__)

ONLY_TEXT = "Only text is read here; attach files to a card in the app."


def receive(store: Store, platform: str, incoming: Incoming) -> None:
    person = pairing.at(store, f"{platform}:{incoming.user}")
    if person is None:
        _pair(store, platform, incoming)
        return
    actions = Actions(store, Actor.PERSON, platform, delivers=False, address=person.address)
    try:
        with actions.skills.changing() if incoming.button else store.write():
            if _note_if_new(store, person, incoming):
                _act(actions, person, incoming)
    except StateError:
        raise
    except Exception as error:
        if not isinstance(error, Problem):
            log.exception("A message could not be acted on")
        with store.write():  # All that it had done is undone, so this is its whole effect.
            _note_if_new(store, person, incoming)
            outbox.post(store, person.address, str(error) if isinstance(error, Problem) else "That went wrong.")


def _pair(store: Store, platform: str, incoming: Incoming) -> None:
    """A stranger gets no answer, and leaves no trace, unless they bring the code."""
    if incoming.button is None and pairing.looks_like_a_code(incoming.text):
        with store.write():
            if pairing.redeem(store, incoming.text):
                person = pairing.add(store, platform, incoming.user, incoming.name, incoming.chat, incoming.ref)
                _note_if_new(store, person, incoming)
                commands = ChatInput(Actions(store, origin=platform)).submit("/help").text
                outbox.post(store, person.address, f"Paired. Write to chat, or use a command:\n\n{commands}")


def _note_if_new(store: Store, person: Person, incoming: Incoming) -> bool:
    if (is_new := pairing.is_new_message(store, person.platform, incoming.ref)) and incoming.button is None:
        pairing.record_message(store, person, incoming.ref, incoming.chat)
    return is_new


def _act(actions: Actions, person: Person, incoming: Incoming) -> None:
    store = actions.store
    about = outbox.answered_by(store, person.address, incoming.reply_to) if incoming.reply_to else None
    if incoming.button is not None:
        answer = _press(actions, person, incoming.button)
    elif not incoming.text.strip():
        answer = ONLY_TEXT
    elif about and about.card and not cards.summary(store, about.card).is_chat and incoming.text[0] not in "/!":
        answer = _reply(actions, about, incoming.text)
    else:
        answer = _talk(actions, person, incoming.text) or (ONLY_TEXT if incoming.has_files else "")
    if answer:
        outbox.post(store, person.address, answer)


def _talk(actions: Actions, person: Person, text: str) -> str:
    talk = ChatInput(actions, person.card_id)
    reply = talk.submit(text)
    pairing.set_card(actions.store, person, talk.card_id)
    if reply.card is None:
        return reply.text
    render.post_card(actions.store, person.address, reply.card)
    return ""


def _press(actions: Actions, person: Person, data: str) -> str:
    number, _, at = data.partition(":")
    is_number = number.isascii() and number.isdigit() and len(number) < 18
    message = outbox.find(actions.store, int(number)) if is_number else None
    offers = {str(place): offer for place, offer in enumerate(message.offers)} if message else {}
    if not (message and message.card and message.address == person.address and at in offers):
        raise BadInput("That is no longer open")
    card = cards.get(actions.store, message.card)
    can_stop = offers[at].action == Status.BACKLOG and card.status in (Status.READY, Status.RUNNING, Status.BLOCKED)
    if render.stamp(card) != message.stamp and not can_stop:
        raise BadInput("That is no longer open. `show {id}`, as a command, tells how #{id} stands", id=card.id)
    return render.press(actions, card, offers[at])


def _reply(actions: Actions, about: OutgoingMessage, text: str) -> str:
    """A card from elsewhere may have tools that this platform has not, so from here it only gets answers."""
    assert about.card is not None
    card = cards.get(actions.store, about.card)
    if card.wait and card.wait.kind == "question":
        if render.stamp(card) != about.stamp:
            raise BadInput("#{id} has asked something else since", "reply to that", id=card.id)
        actions.comment(card.id, text)
        return f"#{card.id} has your answer."
    if not card.is_proposal and card.settings.origin != actions.origin:
        raise BadInput("#{id} asks nothing now. It was not added from here, so comment on it in the app", id=card.id)
    actions.comment(card.id, text)
    if card.status is Status.REVIEW and not card.timing:
        actions.move(card.id, Status.READY)
        return f"Sent #{card.id} back with that."
    return f"Added that to #{card.id}."
