"""Files that a person put on a card. They are kept in the state file, and the agent is given copies."""

import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from board import limits
from board.db import events
from board.db.events import Actor
from board.db.store import Store, clean
from board.errors import BadInput, unreadable
from board.translatable import Text


@dataclass(frozen=True)
class Attachment:
    id: int
    name: str
    size: int
    given: bool


def read(path: Path, home: Path) -> bytes:
    try:
        if not path.is_file():
            cause = Text("{path} is not a file" if path.exists() else "{path} does not exist", path=path)
            raise BadInput(cause, "choose a file to attach")
        if path.stat().st_size > limits.ATTACHMENT_BYTES:
            raise BadInput("{path} is over the limit of 100 MB", "name its path on the card instead", path=path)
        if any(path.samefile(own) for own in home.glob("state.db*")):  # Closing it would drop this process's locks.
            raise BadInput("The state file cannot be attached to one of its own cards", "attach a copy")
        return path.read_bytes()
    except OSError as error:
        raise unreadable(path, error, Text("check its permissions")) from error


def add(store: Store, actor: Actor, card_id: int, name: str, data: bytes) -> None:
    """A name that is taken gets a number."""
    wanted = Path(re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", clean(name)))
    taken = {attachment.name.casefold() for attachment in of(store, card_id)}
    numbered = (wanted.with_stem(f"{wanted.stem} {number}").name for number in range(2, len(taken) + 3))
    name = next(option for option in (wanted.name, *numbered) if option.casefold() not in taken)
    made = store.insert("attachments", card_id=card_id, name=name, size=len(data))
    store.insert("attachment_data", id=made, data=data, crc=zlib.crc32(data))
    events.append(store, card_id, actor, events.Attached(name=name))


def remove(store: Store, actor: Actor, card_id: int, name: str) -> None:
    """A copy that the agent was given stays where it is."""
    for attachment_id in store.column("SELECT id FROM attachments WHERE card_id = ? AND name = ?", card_id, name):
        store.execute("DELETE FROM attachment_data WHERE id = ?", attachment_id)
        store.execute("DELETE FROM attachments WHERE id = ?", attachment_id)
        events.append(store, card_id, actor, events.Edited(was={"attachments": name}))


def copy(store: Store, source: int, target: int) -> None:
    for attachment in of(store, source):
        add(store, Actor.RULE, target, attachment.name, data(store, attachment))


def of(store: Store, card_id: int) -> list[Attachment]:
    rows = store.rows("SELECT id, name, size, given FROM attachments WHERE card_id = ? ORDER BY id", card_id)
    return [Attachment(*row) for row in rows]


def data(store: Store, attachment: Attachment) -> bytes:
    return bytes(store.value("SELECT data FROM attachment_data WHERE id = ?", attachment.id))


def mark_given(store: Store, attachment: Attachment) -> None:
    store.update("attachments", attachment.id, given=True)
