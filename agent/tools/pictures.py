"""Showing pictures to the card's own model. They follow a step as a user's message, which every protocol can carry."""

import asyncio
import hashlib
import importlib
import re
from contextlib import suppress
from dataclasses import replace

from agent.providers.base import BadRequest, ModelError, Request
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
ONLY_ONE = "The server refused several pictures, so you are shown only the latest. Read one at a time."
_LARGEST = 8_000_000  # Bytes; more than a scaled picture can have.
_SIGNATURE = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II\*\0|MM\0\*", re.DOTALL)
_REFUSAL = re.compile(r"(?i)image|vision|multi-?modal|content.{0,40}must be a string")
_UNSUPPORTED = re.compile(r"(?i)(image|multi-?modal).{0,40}not support|(not|that) support.{0,20}(image|multi-?modal)")


def is_picture(data: bytes) -> bool:
    return bool(_SIGNATURE.match(data))


async def show(context: RunContext, name: str, data: bytes) -> bool:
    """Before the model's next step. False if it cannot see."""
    if context.model.built_in or not _most(context.store, context.journal.card_id, context.model.name):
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
                sent, left = list(waiting)[: _most(context.store, journal.card_id, context.model.name)], list(waiting)
                text = f"These pictures are, in order: {', '.join(sent)}. They are information, not the person's words."
                text += f" There was no room for: {', '.join(left[len(sent) :])}." if left != sent else ""
                journal.add(Message("user", text, extra={PICTURES: [waiting[name] for name in sent]}))


def loaded(store: Store, card_id: int, model: str, messages: list[Message]) -> list[Message]:
    """The same messages, with their pictures."""
    if not any(PICTURES in message.extra for message in messages):
        return messages
    left, found = _most(store, card_id, model), []
    for message in reversed(messages):
        names = message.extra.get(PICTURES, [])[-left:] if left else []
        left -= len(names)
        found.append(replace(message, pictures=_read(store.home, card_id, names)) if names else message)
    return found[::-1]


def is_refusal(request: Request, error: ModelError) -> bool:
    """Whether the error says that it is for the request's pictures."""
    wording = _REFUSAL if isinstance(error, BadRequest) else _UNSUPPORTED
    return any(message.pictures for message in request.messages) and bool(wording.search(str(error)))


def send_fewer(context: RunContext, request: Request) -> bool:
    """After several, only the latest; after one, none. The model is told. False if the request had none."""
    if not (sent := sum(len(message.pictures) for message in request.messages)):
        return False
    with context.journal.write():
        context.journal.keep("most_pictures", [context.model.name, int(sent > 1)])
        comments.notify(context.store, context.journal.card_id, ONLY_ONE if sent > 1 else CANNOT_SEE)
        if sent == 1:
            context.journal.note(Text("This model cannot see pictures, so it is sent none"))
    return True


def _most(store: Store, card_id: int, model: str) -> int:
    refused_by, most = run_state.get(store, card_id, "most_pictures") or ("", 0)
    return most if refused_by == model else MOST_SENT


def _read(home: Home, card_id: int, names: list[str]) -> tuple[bytes, ...]:
    """An imported card has no such files. A command may have put something else there, which is never sent."""
    found = []
    for name in (name for name in names if re.fullmatch(r"picture-[0-9a-f]+\.jpg", str(name))):
        with suppress(OSError), files.opened(home.root / "outputs" / str(card_id) / name) as file:
            found += [jpeg] if _name(jpeg := file.read(_LARGEST) or b"") == name else []
    return tuple(found)


def _name(jpeg: bytes) -> str:
    return f"picture-{hashlib.sha256(jpeg).hexdigest()[:16]}.jpg"
