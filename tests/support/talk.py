"""Conversations written straight to the board, with no model."""

import json

from board.cards import transcripts
from board.cards.messages import Call, Message
from board.db.events import Actor


def session(store, card, first=0):
    values = dict.fromkeys(("reason", "system", "opening", "workspace"), "")
    return store.insert(
        "sessions", card_id=card.id, model={"name": ""}, window=8192, tools=[], at=0, first=first, **values
    )


def say(store, card, text, calls=(), role="assistant"):
    with store.write(durable=False):
        current = transcripts.session(store, card.id)
        message = Message(role, text, list(calls))
        transcripts.add_message(store, card.id, current.id if current else session(store, card), message)
    return message


def use(store, card, tool, result, **arguments):
    call = Call("ref", tool, json.dumps(arguments))
    with store.write(durable=False):
        message = say(store, card, "", [call])
        transcripts.finish_call(store, card.id, call, Actor.AGENT, result)
    return message
