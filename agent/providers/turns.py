"""A stored conversation as strict servers want it. Each change depends only on what came before, so caches hold."""

import hashlib
import re
from base64 import b64encode
from typing import Any

from board.cards.messages import Message

ECHO = "echo"  # The key in `Message.extra` of what goes back to the model that wrote the message, and to no other.
NOTHING = "(empty)"  # For text that may not be blank.

_NOTED = Message("assistant", "Noted.")
_GO_ON = Message("user", "Go on.")


def _alternating(messages: list[Message], results_are_user: bool) -> list[Message]:
    """With a fixed message between two of one role, and with the user or a result last."""
    turns: list[Message] = []
    last = "assistant"
    for message in messages:
        if message.role == last:
            turns.append(_NOTED if last == "user" else _GO_ON)
        turns.append(message)
        last = ("user" if results_are_user else "tool") if message.calls else message.role
    return [*turns, _GO_ON] if last == "assistant" else turns


def prepared(
    messages: list[Message], author: str, afresh: bool = False, results_are_user: bool = False
) -> list[tuple[Message, dict[str, Any]]]:
    """The messages to send, each with its echo: what its author needs back.

    A request is sent `afresh`, with none of it, when a signature was rejected. Its reply says so, and from then on
    whatever came before that reply stays out.
    """
    found = []
    for message in reversed(_alternating(messages, results_are_user)):
        echo = message.extra.get(ECHO) or {}
        echo = echo if not afresh and echo.get("author") == author else {}
        found.append((message, echo))
        afresh = afresh or bool(echo.get("afresh"))
    return found[::-1]


def extra(author: str, afresh: bool, **fields: Any) -> dict[str, Any]:
    """The `Message.extra` that `prepared` reads."""
    echo = {name: value for name, value in (fields | {"afresh": afresh}).items() if value}
    return {ECHO: echo | {"author": author}} if echo else {}


def valid_ref(ref: str, form: re.Pattern[str] | None) -> str:
    """A call's id, or a stand-in of nine letters and digits if it came from a provider with other rules."""
    if form is None or form.fullmatch(ref):
        return ref
    return hashlib.sha256(ref.encode(errors="replace")).hexdigest()[:9]


def filled(text: str) -> str:
    return NOTHING if not text or text.isspace() else text


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


def mark_cache(messages: list[dict[str, Any]]) -> None:
    """Mark the end of this request, to write the cache, and the ends of the two before, to be sure of reading it."""
    ends = [len(messages) - 1]
    for place in range(len(messages) - 1, 0, -1):
        if messages[place]["role"] == "assistant" and len(ends) < 3:
            ends.append(place - 1)
    for place in ends:
        mark(messages[place]["content"])


def mark(blocks: list[dict[str, Any]]) -> None:
    blocks[-1]["cache_control"] = {"type": "ephemeral"}
