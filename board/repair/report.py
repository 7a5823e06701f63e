"""What a person is told after a state file has been repaired."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from board.repair.backups import Backup
from board.repair.rebuilder import NOT_FROM_A_BACKUP, Losses
from board.translatable import Text, join

_OF_CARDS = {
    "cards": Text("titles, columns and settings"),
    "card_texts": Text("bodies and results"),
    "labels": Text("labels"),
    "comments": Text("comments as the agent gets them"),
    "links": Text("prerequisites"),
    "alternatives": Text("links between alternatives"),
    "schedules": Text("schedules"),
    "proposals": Text("proposals"),
    **dict.fromkeys(("sessions", "messages", "calls", "run_state", "seen"), Text("conversations")),
    **dict.fromkeys(("attachments", "attachment_data"), Text("attachments")),
    **dict.fromkeys(("files", "edits", "clones"), Text("records of changed files")),
    **dict.fromkeys(("firings", "trials", "replays"), Text("records of runs")),
}
_OF_LESSONS = ("blobs", "skills", "skill_versions", "memory_versions", "curations")
_OF_THE_BOARD = {
    "boards": Text("boards' names and settings"),
    "templates": Text("templates"),
    "origins": Text("the record of what was imported"),
    "marks": Text("drafts and the window's layout"),
    **dict.fromkeys(("days", "spending"), Text("the record of spending")),
    "skill_uses": Text("skills' track records"),
    "people": Text("paired people"),
    "permissions": Text("standing permissions"),
    "holds": Text("a pause"),
    "timed_holds": Text("the times at which usage limits reset"),
    **dict.fromkeys(("letters", "letter_parts"), Text("messages still to be sent")),
    **dict.fromkeys(("jobs", "intents", "deliveries"), Text("reflections and approvals that were under way")),
    **dict.fromkeys(_OF_LESSONS, Text("the history of skills and memories")),
}


@dataclass(frozen=True)
class Report:
    kept: Path  # The folder that holds the original.
    backup: Backup | None
    losses: Losses

    def value(self) -> dict[str, Any]:
        return {
            "kept": str(self.kept),
            "backup": self.backup and str(self.backup.path),
            "lost": sorted(self.losses.lost),
            "incomplete": sorted(self.losses.incomplete),
            "doubtful": sorted(self.losses.doubtful),
            "events_lost": self.losses.events_lost,
            "unreadable": self.losses.unreadable,
            "text": self.text(),
        }

    def text(self) -> str:
        missing = list(_missing(self.losses))
        lines = [
            Text("The state file was damaged, and has been repaired. The original is kept in {path}.", path=self.kept)
        ]
        if self.backup and self.losses.rows_from_backup:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.backup.at))
            lines.append(Text("What could not be read was taken from the backup of {when}.", when=when))
        elif missing and not self.backup:
            lines.append(Text("There was no good backup."))
        lines += missing or [Text("Nothing is missing.")]
        if self.losses.incomplete or self.losses.doubtful:
            lines.append(Text("Of those cards, any that was under way is now in Backlog, and any schedule is paused."))
        return join("\n", lines)


def _missing(losses: Losses) -> Iterator[Text]:
    since_backup = [table for table in losses.unreadable if table not in NOT_FROM_A_BACKUP]
    if losses.lost:
        yield Text("These cards are lost: {cards}.", cards=numbers(losses.lost))
    if losses.incomplete:
        yield Text("These cards lack a part of what they had: {cards}.", cards=numbers(losses.incomplete))
    if losses.doubtful:
        what, cards = _named(since_backup, _OF_CARDS), numbers(losses.doubtful)
        yield Text("These cards may lack the latest of their {what}: {cards}.", what=what, cards=cards)
    if losses.events_lost:
        yield Text("Entries lost from the history: {count:,}.", count=losses.events_lost)
    if losses.of_the_board:
        yield Text("Of those, about boards, skills, pairing or engines: {count:,}.", count=losses.of_the_board)
    if what := _named(since_backup, _OF_THE_BOARD):
        yield Text("The latest changes to these may be missing: {what}.", what=what)
    if what := _named([table for table in losses.unreadable if table in NOT_FROM_A_BACKUP], _OF_THE_BOARD):
        yield Text("These may be missing, and are never taken from a backup: {what}.", what=what)


def numbers(card_ids: set[int]) -> str:
    """With neighbours as a range."""
    firsts, lasts = (sorted(card for card in card_ids if card + side not in card_ids) for side in (-1, 1))
    ranges = zip(firsts, lasts, strict=True)
    return ", ".join(f"#{first}–{last}" if last > first else f"#{first}" for first, last in ranges)


def _named(tables: list[str], names: dict[str, Text]) -> str:
    return join(", ", dict.fromkeys(names[table] for table in tables if table in names))
