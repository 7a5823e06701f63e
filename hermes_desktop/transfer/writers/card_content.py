"""What there is to tell of a card, for the Markdown file and the HTML report alike."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from board.cards import Card, CardSummary, transcripts
from board.cards.messages import Call
from board.db import events
from board.db.events import Event
from board.db.store import Store
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import later, sentence, tr

CHANGES = {"made": later("made"), "changed": later("changed"), "deleted": later("deleted")}
_OUTPUT_CHARACTERS = 20_000


@dataclass(frozen=True)
class Said:
    who: str
    at: float
    text: str
    is_comment: bool


@dataclass(frozen=True)
class Note:
    at: float
    text: str
    media: str | None = None  # The path of a picture, sound or video that a tool made.


def activity(store: Store, card: Card) -> Iterator[Said | Note | Call]:
    """In order, and without the closing answer, which is the card's result."""
    happened, seen = events.after(store, 0, card.id), set()
    last = next(
        (each for each in reversed(happened) if isinstance(each, events.MessageAdded) and each.text.strip()), None
    )
    for event in happened:
        if isinstance(event, events.Commented | events.MessageAdded):
            is_result = event is last and not card.is_chat and event.text.strip() == (card.result or "").strip()
            if event.text.strip() and not is_result:
                yield Said(
                    tr(card_wording.SPEAKERS[event.actor]), event.at, event.text, isinstance(event, events.Commented)
                )
        elif isinstance(event, events.CallUpdated) and event.call not in seen:
            seen.add(event.call)
            yield transcripts.call(store, event.call)
        elif text := _note(event):
            yield Note(event.at, text, event.media if isinstance(event, events.Note) else None)


def _note(event: Event) -> str | None:
    if isinstance(event, events.Note) and event.media:
        return tr("Made {name}", name=event.media.replace("\\", "/").rpartition("/")[2])
    if isinstance(event, events.Note) and event.text:
        return sentence(event.text)
    if isinstance(event, events.SkillUsed):
        return tr("Uses the skill {skill}, version {version}", skill=event.skill, version=event.version)
    if isinstance(event, events.Attached):
        return tr("Attached {name}", name=event.name)
    if isinstance(event, events.SessionOpened):
        return card_wording.session(event)
    return card_wording.move(event) if isinstance(event, events.Moved) else None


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
    spelled = ((name, each if isinstance(each, str) else json.dumps(each, ensure_ascii=False)) for name, each in named)
    return shortened("\n".join(f"{name}: {each}" for name, each in spelled))


def shortened(text: str) -> str:
    if len(text) <= _OUTPUT_CHARACTERS:
        return text
    gap = tr("{count} characters are left out", count=f"{len(text) - _OUTPUT_CHARACTERS:,}")
    return f"{text[: _OUTPUT_CHARACTERS // 2]}\n[… {gap} …]\n{text[-_OUTPUT_CHARACTERS // 2 :]}"
