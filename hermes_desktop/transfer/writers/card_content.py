"""What an exported card shows, for the Markdown file and the HTML report alike."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from board.cards import Card, CardSummary, transcripts
from board.cards.messages import Call
from board.db import events
from board.db.store import Store
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import later, sentence, tr

CHANGES = {"made": later("made"), "changed": later("changed"), "deleted": later("deleted")}
_OUTPUT_CHARACTERS = 20_000


@dataclass(frozen=True)
class Post:
    who: str
    at: float
    text: str
    is_comment: bool


@dataclass(frozen=True)
class Note:
    at: float
    text: str
    media: str | None = None  # The path of a picture, sound or video that a tool made.


def activity(store: Store, card: Card) -> Iterator[Post | Note | Call]:
    """In order, and without the closing answer, which is the card's result."""
    happened, seen = events.after(store, 0, card.id), set()
    messages = [event for event in happened if isinstance(event, events.MessageAdded) and event.text.strip()]
    last = messages[-1] if messages else None
    for event in happened:
        if isinstance(event, events.Commented | events.MessageAdded):
            is_result = event is last and not card.is_chat and event.text.strip() == (card.result or "").strip()
            if event.text.strip() and not is_result:
                speaker = tr(card_wording.SPEAKERS[event.actor])
                yield Post(speaker, event.at, event.text, isinstance(event, events.Commented))
        elif isinstance(event, events.CallUpdated) and event.call not in seen:
            seen.add(event.call)
            yield transcripts.call(store, event.call)
        elif isinstance(event, events.Note) and (path := event.media):
            yield Note(event.at, tr("Made {name}", name=path.replace("\\", "/").rpartition("/")[2]), path)
        elif text := card_wording.activity_line(event):
            yield Note(event.at, text)


def facts(card: CardSummary) -> list[tuple[str, str]]:
    found = [
        (tr("Priority"), card.priority and tr(card.priority.capitalize())),
        (tr("Due"), card.due),
        (tr("Schedule"), card.timing and card.timing.typed),
        (tr("After"), card_wording.numbers(card.after)),
        (tr("Created"), when(card.created_at)),
        (tr("Steps"), f"{card.usage.steps:,}" if card.usage.steps else None),
        (tr("Usage"), card_wording.usage(card.usage)),
    ]
    return [(name, str(value)) for name, value in found if value]


def findings(card: CardSummary) -> list[tuple[str, bool | None]]:
    """With why it waits, if it does."""
    waiting: list[tuple[str, bool | None]] = [(sentence(card.reason), None)] if card.reason else []
    return waiting + card_wording.findings(card)


def when(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"


def ending(call: Call) -> str:
    """How it ended and how long it took, where either is worth saying."""
    state = tr("failed") if call.failed and not call.title else "" if call.state == "finished" else tr("not finished")
    took = call.finished_at - call.started_at if call.started_at and call.finished_at else 0
    return " · ".join(filter(None, (state, card_wording.duration(took) if took >= 0.1 else "")))


def arguments(call: Call) -> str:
    try:
        named = json.loads(call.arguments).items()
    except (ValueError, AttributeError, RecursionError):
        return shortened(call.arguments)
    dumps = json.JSONEncoder(ensure_ascii=False).encode
    return shortened("\n".join(f"{name}: {value if isinstance(value, str) else dumps(value)}" for name, value in named))


def shortened(text: str) -> str:
    if len(text) <= _OUTPUT_CHARACTERS:
        return text
    gap = tr("{count} characters are left out", count=f"{len(text) - _OUTPUT_CHARACTERS:,}")
    return f"{text[: _OUTPUT_CHARACTERS // 2]}\n[… {gap} …]\n{text[-_OUTPUT_CHARACTERS // 2 :]}"
