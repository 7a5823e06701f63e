"""Comments on lines of a card's diff. They are drafts until the card is sent back, and then go as one comment."""

import posixpath
from dataclasses import asdict, dataclass, replace

from board import limits
from board.cards import comments, copies, run_state
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.translatable import Text

QUOTED_CHARACTERS = 200


@dataclass(frozen=True)
class LineComment:
    path: str
    line: int  # From 1.
    is_old: bool  # It is on the file as it was before the change.
    code: str  # The `quote` of the line.
    version: str  # Names the file's content at the time, from which the line can be followed.
    text: str = ""
    id: int = 0  # 0 until it is stored.
    is_sent: bool = False


def quote(line: str) -> str:
    return limits.shortened(line.strip(), QUOTED_CHARACTERS)


def every(store: Store, card_id: int) -> list[LineComment]:
    return [LineComment(**stored) for stored in run_state.get(store, card_id, "line_comments") or []]


def drafts(store: Store, card_id: int) -> list[LineComment]:
    return [comment for comment in every(store, card_id) if not comment.is_sent]


def save(store: Store, card_id: int, comment: LineComment) -> LineComment:
    """Change a draft's text. If there is no such draft, as when it has been sent meanwhile, add one."""
    if not comment.text.strip():
        raise BadInput("The comment is empty", "write a few words")
    limits.text(comment.text, Text("comment"))
    stored = {other.id: other for other in every(store, card_id)}
    if comment.id in stored and not stored[comment.id].is_sent:
        saved = replace(stored[comment.id], text=comment.text)
    else:
        saved = replace(comment, id=max(stored, default=0) + 1, is_sent=False)
        events.append(store, card_id, Actor.PERSON, events.DiffChanged())
    _put(store, card_id, list((stored | {saved.id: saved}).values()))
    return saved


def delete(store: Store, card_id: int, draft_id: int) -> None:
    _put(store, card_id, [comment for comment in every(store, card_id) if comment.is_sent or comment.id != draft_id])
    events.append(store, card_id, Actor.PERSON, events.DiffChanged())


def send(store: Store, card_id: int) -> None:
    if not (waiting := sorted(drafts(store, card_id), key=lambda draft: (draft.path, draft.line))):
        return
    copy = copies.find(store, card_id)
    comments.add(store, card_id, Actor.PERSON, "\n\n".join(_quoted(draft, copy) for draft in waiting))
    _put(store, card_id, [replace(comment, is_sent=True) for comment in every(store, card_id)])


def were_sent_as(store: Store, card_id: int, text: str) -> bool:
    """Whether that comment on the card is one that `send` has made."""
    copy = copies.find(store, card_id)
    return any(text.startswith(_quoted(comment, copy)) for comment in every(store, card_id) if comment.is_sent)


def _quoted(comment: LineComment, copy: copies.Copy | None) -> str:
    """A diff's paths start at the top of the repository, and the model's at the card's folder."""
    path = posixpath.relpath(f"/{comment.path}", f"/{copy.inner}") if copy else comment.path
    heading = f"{path}, {'old line' if comment.is_old else 'line'} {comment.line}:"
    code = f"\n> {comment.code}" if comment.code else ""
    return f"{heading}{code}\n\n{comment.text.strip()}"


def _put(store: Store, card_id: int, listed: list[LineComment]) -> None:
    run_state.put(store, card_id, "line_comments", [asdict(comment) for comment in listed])
