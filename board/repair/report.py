"""What a person is told after a state file has been mended."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from board.repair.backups import Backup
from board.repair.rebuilder import NOT_FROM_A_BACKUP, Account

_OF_CARDS = {
    "cards": "titles, columns and settings",
    "card_texts": "bodies and results",
    "labels": "labels",
    "comments": "comments as the agent gets them",
    "links": "prerequisites",
    "schedules": "schedules",
    "proposals": "proposals",
    **dict.fromkeys(("sessions", "messages", "calls", "run_state", "seen"), "conversations"),
    **dict.fromkeys(("attachments", "attachment_data"), "attachments"),
    **dict.fromkeys(("files", "edits", "clones"), "records of changed files"),
    **dict.fromkeys(("firings", "trials"), "records of runs"),
}
_OF_THE_BOARD = {
    "boards": "boards' names and settings",
    "templates": "templates",
    "origins": "the record of what was imported",
    "marks": "drafts and the window's layout",
    **dict.fromkeys(("days", "spending"), "the record of spending"),
    "skill_uses": "skills' track records",
    "people": "paired people",
    "permissions": "standing permissions",
    "holds": "a pause",
    "timed_holds": "the times at which usage limits reset",
    **dict.fromkeys(("letters", "letter_parts"), "messages still to be sent"),
    **dict.fromkeys(("jobs", "intents", "deliveries"), "reflections and approvals that were under way"),
    **dict.fromkeys(
        ("blobs", "skills", "skill_versions", "memory_versions", "curations"), "the history of skills and memories"
    ),
}


@dataclass(frozen=True)
class Report:
    kept: Path  # The folder that holds the original.
    backup: Backup | None
    account: Account

    def value(self) -> dict[str, Any]:
        return {
            "kept": str(self.kept),
            "backup": self.backup and str(self.backup.path),
            "lost": sorted(self.account.lost),
            "incomplete": sorted(self.account.incomplete),
            "doubtful": sorted(self.account.doubtful),
            "events_lost": self.account.events_lost,
            "unreadable": self.account.unreadable,
            "text": self.text(),
        }

    def text(self) -> str:
        account, losses = self.account, self._losses()
        lines = [f"The state file was damaged, and has been mended. The original is kept in {self.kept}."]
        if self.backup and account.rows_from_backup:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.backup.at))
            lines.append(f"What could not be read was taken from the backup of {when}.")
        elif losses and not self.backup:
            lines.append("There was no good backup.")
        lines += losses or ["Nothing is missing."]
        if account.incomplete or self.account.doubtful:
            lines.append("Of those cards, any that was under way is now in Backlog, and any schedule is paused.")
        return "\n".join(lines)

    def _losses(self) -> list[str]:
        account = self.account
        whole = [name for name in account.unreadable if name in NOT_FROM_A_BACKUP]
        since = [name for name in account.unreadable if name not in whole]
        theirs, others = _named(since, _OF_CARDS), _named(since, _OF_THE_BOARD)
        said = {
            f"These cards are lost: {numbers(account.lost)}.": account.lost,
            f"These cards lack a part of what they had: {numbers(account.incomplete)}.": account.incomplete,
            f"These cards may lack the latest of their {theirs}: {numbers(account.doubtful)}.": account.doubtful,
            f"Entries lost from the history: {account.events_lost:,}.": account.events_lost,
            f"Of those, about boards, skills, pairing or engines: {account.of_the_board:,}.": account.of_the_board,
            f"The latest changes to these may be missing: {others}.": others,
            f"These may be missing, and are never taken from a backup: {_named(whole, _OF_THE_BOARD)}.": whole,
        }
        return [line for line, applies in said.items() if applies]


def numbers(card_ids: set[int]) -> str:
    """With neighbours as a range."""
    firsts, lasts = (sorted(each for each in card_ids if each + side not in card_ids) for side in (-1, 1))
    return ", ".join(f"#{first}" + f"–{last}" * (last > first) for first, last in zip(firsts, lasts, strict=True))


def _named(tables: list[str], names: dict[str, str]) -> str:
    return ", ".join(dict.fromkeys(names[each] for each in tables if each in names))
