"""What a person should be told of, whichever way it reaches them."""

from collections import Counter
from dataclasses import dataclass
from datetime import time
from typing import Literal

from agent.config import config_file
from board import cards
from board.cards import CardSummary
from board.db import events, key_values
from board.db.events import Event
from board.db.store import Store
from board.errors import Problem
from board.statuses import Status
from hermes_desktop.wording.language import later, sentence, tr, trn

Kind = Literal["needs_you", "failure", "review", "proposal"]
HEADINGS: dict[Kind, str] = {  # The most pressing first.
    "needs_you": later("Needs you"),
    "failure": later("Failed"),
    "review": later("Ready for review"),
    "proposal": later("New proposal"),
}
LISTED = 4  # Cards that a folded notice names.
_FAILURES = ("failure", "model", "account", "check")
_UNMARKED = 10_000  # Events of no interest that a restart may have to pass over again.
# A card's last move, if it was not a person's; and what a schedule said, unless a person has moved its card since.
_NEWS = """
id > ? AND NOT imported AND CASE kind
    WHEN 'moved' THEN actor IN ('agent', 'rule') AND json_extract(data, '$.to') IN ('blocked', 'review')
        AND NOT EXISTS (SELECT 1 FROM events AS later
            WHERE later.card_id = events.card_id AND later.id > events.id AND later.kind = 'moved')
    WHEN 'note' THEN json_extract(data, '$.notify') IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM events AS later
            WHERE later.card_id = events.card_id AND later.id > events.id AND later.kind = 'moved')
    WHEN 'schedule' THEN json_extract(data, '$.notify') IN ('needs_you', 'failure')
        AND NOT (json_extract(data, '$.notify') = 'failure'
            AND EXISTS (SELECT 1 FROM schedules WHERE schedules.id = card_id AND state != 'failing'))
        AND NOT EXISTS (SELECT 1 FROM events AS later
            WHERE later.card_id = json_extract(events.data, '$.open') AND later.id > events.id
            AND later.kind = 'moved' AND later.actor = 'person')
END ORDER BY id
"""


@dataclass(frozen=True)
class Notice:
    kind: Kind
    card: int  # The one to open.
    title: str
    text: str

    @property
    def heading(self) -> str:
        return f"{tr(HEADINGS[self.kind])}: {self.title}"


class Reader:
    """Gives each notice once, across restarts too. Each way of telling has a reader with a name of its own."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._mark = store, f"notices.{name}"
        self._read = self._marked = int(key_values.get(store, self._mark) or 0)

    def is_quiet(self, now: time) -> bool:
        if not (hours := settings(self._store).notifications_quiet_hours):
            return False
        start, end = map(time.fromisoformat, hours.split("-"))
        return start <= now < end if start <= end else not end <= now < start

    def take(self, now: time, watched: int | None = None) -> list[Notice]:
        """What is new and still so, the most pressing first. In quiet hours it is kept for later."""
        if self.is_quiet(now):
            return []
        with self._store.snapshot():
            last, news = events.last_id(self._store), events.select(self._store, _NEWS, self._read)
            found = [notice for event in news if (notice := self._notice(event))]
        if found or last - self._marked > _UNMARKED:
            key_values.put(self._store, self._mark, str(last))
            self._marked = last
        self._read = last
        configured = settings(self._store)
        wanted = {notice.card: notice for notice in found if configured[f"notifications.{notice.kind}"]}
        wanted.pop(watched or 0, None)
        return sorted(wanted.values(), key=lambda notice: list(HEADINGS).index(notice.kind))

    def _notice(self, event: Event) -> Notice | None:
        card = cards.summary(self._store, event.card or 0)
        if isinstance(event, events.Note) and event.notify:
            return Notice(event.notify, event.open or card.id, line(card.title, 70), line(sentence(event.text), 200))
        if card.outcome is not None or card.is_delivering:  # A subagent that has ended is its parent's concern.
            return None
        if card.is_chat and card.settings.origin != "desktop":  # It is answered where it is held.
            return None
        text = sentence(card.reason) if card.reason else card.excerpt
        if card.wait and card.wait.kind == "approval":
            text = f"{text} {card.wait.detail}"
        return Notice(kind_of(card), card.id, line(card.title, 70), line(text, 200))


def may_matter(event: Event) -> bool:
    """Whether a reader is worth asking after this event."""
    if isinstance(event, events.Moved):
        return event.target in (Status.BLOCKED, Status.REVIEW)
    return isinstance(event, events.Note) and event.notify is not None


def fold(notices: list[Notice]) -> tuple[str, str]:
    """One heading and one text for any number of notices."""
    if len(notices) == 1:
        return notices[0].heading, notices[0].text
    counts = Counter(notice.kind for notice in notices)
    lines = [notice.heading if len(counts) > 1 else notice.title for notice in notices[:LISTED]]
    more = [tr("and {count} more", count=f"{len(notices) - LISTED:,}")] if len(notices) > LISTED else []
    return ", ".join(tally(kind, count) for kind, count in counts.items()), "\n".join(lines + more)


def tally(kind: Kind, count: int) -> str:
    return {
        "needs_you": trn("{count} needs you", "{count} need you", count),
        "failure": tr("{count} failed", count=f"{count:,}"),
        "review": tr("{count} ready for review", count=f"{count:,}"),
        "proposal": trn("{count} new proposal", "{count} new proposals", count),
    }[kind]


def line(text: str, most: int) -> str:
    """The start of a text, on one line and without control characters."""
    whole = " ".join("".join(char if char >= " " else " " for char in text[: most * 10]).split())
    return whole if len(whole) <= most else f"{whole[: most - 1].rstrip()}…"


def settings(store: Store) -> config_file.Config:
    """The defaults, if `config.yaml` is broken: cards then fail, and that has to be told."""
    try:
        return config_file.load(store.home)
    except Problem:
        return config_file.Config({})


def kind_of(card: CardSummary) -> Kind:
    if card.status is Status.REVIEW:
        return "proposal" if card.kind in (*cards.PROPOSALS, "recurring") else "review"
    return "failure" if card.wait and card.wait.kind in _FAILURES else "needs_you"
