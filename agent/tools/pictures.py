"""Showing pictures to the card's own model. They follow a step as a user's message, which every protocol can carry."""

import asyncio
import hashlib
import importlib
import re
from contextlib import suppress
from dataclasses import replace

from agent.providers.base import ModelError, Request
from agent.system import files
from agent.tools.context import RunContext
from board.cards import comments, run_state
from board.cards.messages import Message
from board.db.store import Store
from board.home import Home
from board.translatable import Text

PICTURES = "pictures"  # In the `extra` of a message: the names of its files.
MOST_SENT = 20  # Services limit how many a request may hold, so older ones are left out.
CANNOT_SEE = "You cannot see pictures. Work from their names and data, and say so in your report."
_LARGEST = 8_000_000  # Bytes; more than a scaled picture can have.
_SIGNATURE = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*", re.DOTALL)
_REFUSAL = re.compile(r"(?i)image|vision|multi-?modal|content.{0,40}must be a string")


def is_picture(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


async def show(context: RunContext, name: str, data: bytes) -> bool:
    """Before the model's next step. False if it cannot see."""
    if context.model.built_in or context.journal.recall("cannot_see") == context.model.name:
        return False
    vision = await asyncio.to_thread(importlib.import_module, "agent.tools.integrations.vision")
    jpeg = await asyncio.to_thread(vision.shrink, data)
    await context.backend.write(str(context.scratch / (file := _name(jpeg))), jpeg)
    context.journal.keep("pictures", (context.journal.recall("pictures") or {}) | {name: file})
    return True


def deliver(context: RunContext) -> None:
    journal = context.journal
    if waiting := journal.recall("pictures"):
        with journal.write():
            journal.keep("pictures", None)
            if not context.has_a_tiny_model:
                text = (
                    f"These pictures are, in order: {', '.join(waiting)}. They are information, not the person's words."
                )
                journal.add(Message("user", text, extra={PICTURES: list(waiting.values())}))


def loaded(store: Store, card_id: int, model: str, messages: list[Message]) -> list[Message]:
    """The same messages, with their pictures."""
    if (
        not any(PICTURES in message.extra for message in messages)
        or run_state.get(store, card_id, "cannot_see") == model
    ):
        return messages
    left, found = MOST_SENT, []
    for message in reversed(messages):
        names = message.extra.get(PICTURES, [])[-left:] if left else []
        left -= len(names)
        found.append(replace(message, pictures=_read(store.home, card_id, names)) if names else message)
    return found[::-1]


def note_if_refused(context: RunContext, request: Request, error: ModelError) -> bool:
    """Whether that is what the error says. The model is told once, and is sent no more."""
    if not (any(message.pictures for message in request.messages) and _REFUSAL.search(str(error))):
        return False
    with context.journal.write():
        context.journal.keep("cannot_see", context.model.name)
        comments.notify(context.store, context.journal.card_id, CANNOT_SEE)
        context.journal.note(Text("This model cannot see pictures, so it is sent none"))
    return True


def _read(home: Home, card_id: int, names: list[str]) -> tuple[bytes, ...]:
    """An imported card has no such files. A command may have put something else there, which is never sent."""
    found = []
    for name in (name for name in names if re.fullmatch(r"picture-[0-9a-f]+\.jpg", str(name))):
        with suppress(OSError), files.opened(home.root / "outputs" / str(card_id) / name) as file:
            found += [jpeg] if _name(jpeg := file.read(_LARGEST) or b"") == name else []
    return tuple(found)


def _name(jpeg: bytes) -> str:
    return f"picture-{hashlib.sha256(jpeg).hexdigest()[:16]}.jpg"
