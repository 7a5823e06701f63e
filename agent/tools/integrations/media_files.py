"""Keeping a picture, sound or video that a tool made, where the card and the person can find it."""

import asyncio
import hashlib
import re
from pathlib import Path

import filetype  # type: ignore[import-untyped]

from agent.backends.base import ConnectionLost
from agent.tools.context import Context
from board import cards
from board.cards import subagents
from board.db import events
from board.db.events import Actor
from board.errors import Problem, ToolError
from board.translatable import Text


async def save(context: Context, name: str, data: bytes, wanted: str = "") -> str:
    """Returns its path for the model: `wanted`, if given. The type comes from the bytes, and never from `name`."""
    found = filetype.guess(data) if data else None
    if found is None or not found.mime.startswith(("image/", "audio/", "video/")):
        raise ToolError("What came back is not a picture, a sound or a video; try again.")
    stem = re.sub(r"[^\w-]+", "-", Path(name).stem)[:40].strip("-") or "media"
    kept = context.scratch / f"{stem}-{hashlib.sha256(data).hexdigest()[:8]}.{found.extension}"
    await asyncio.to_thread(_write, kept, data)
    store, path = context.store, str(kept)
    ancestry = subagents.ancestry(store, context.journal.card_id)
    if wanted or cards.summary(store, ancestry[-1]).folder is None:  # A person's folder gets only what was asked for.
        path = wanted or f"media/{kept.name}"
        if wanted and filetype.get_type(ext=Path(wanted).suffix[1:].lower().replace("jpeg", "jpg")) is not found:
            path = f"{wanted}.{found.extension}"
        await context.watch_files()
        try:
            await context.backend.write(path, data, "" if wanted else None)
        except ConnectionLost:
            raise
        except Problem:  # It may have been paid for, so it still shows on the card.
            path = f"{path} could not be written, or exists already; the file is at {kept}"
        await context.note_files()
    note = events.Note(text=Text("Saved {path}", path=kept), media=str(kept), type=found.mime)
    with context.journal.write():
        for card_id in ancestry:
            events.append(store, card_id, Actor.AGENT, note)
    return path


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise ToolError(f"{path.name} could not be saved ({error.strerror}); check the disk's free space.") from error
