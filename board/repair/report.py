"""What a person is told after a state file has been mended."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from board.repair.backups import Backup
from board.repair.rebuilder import NOT_FROM_A_BACKUP, Losses
from board.translatable import Text

_OF_CARDS = {
    "cards": Text("titles, columns and settings"),
    "card_texts": Text("bodies and results"),
    "labels": "labels",
    "comments": Text("comments as the agent gets them"),
    "links": "prerequisites",
    "schedules": "schedules",
    "proposals": "proposals",
    **dict.fromkeys(("sessions", "messages", "calls", "run_state", "seen"), "conversations"),
    **dict.fromkeys(("attachments", "attachment_data"), "attachments"),
    **dict.fromkeys(("files", "edits", "clones"), Text("records of changed files")),
    **dict.fromkeys(("firings", "trials"), Text("records of runs")),
}
_OF_THE_BOARD = {
    "boards": Text("boards' names and settings"),
    "templates": "templates",
    "origins": Text("the record of what was imported"),
    "marks": Text("drafts and the window's layout"),
    **dict.fromkeys(("days", "spending"), Text("the record of spending")),
    "skill_uses": Text("skills' track records"),
    "people": Text("paired people"),
    "permissions": Text("standing permissions"),
    "holds": "a pause",
    "timed_holds": Text("the times at which usage limits reset"),
    **dict.fromkeys(("letters", "letter_parts"), Text("messages still to be sent")),
    **dict.fromkeys(("jobs", "intents", "deliveries"), Text("reflections and approvals that were under way")),
    **dict.fromkeys(
        ("blobs", "skills", "skill_versions", "memory_versions", "curations"),
        Text("the history of skills and memories"),
    ),
}


@dataclass(frozen=True)
class Report:
    kept: Path  # The folder that holds the original.
    backup: Backup | None
    account: Losses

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
        lines: list[str] = [
            Text("The state file was damaged, and has been mended. The original is kept in {kept}.", kept=self.kept)
        ]
        if self.backup and account.rows_from_backup:
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.backup.at))
            lines.append(Text("What could not be read was taken from the backup of {when}.", when=when))
        elif losses and not self.backup:
            lines.append(Text("There was no good backup."))
        lines += losses or [Text("Nothing is missing.")]
        if account.incomplete or self.account.doubtful:
            lines.append(Text("Of those cards, any that was under way is now in Backlog, and any schedule is paused."))
        return "\n".join(lines)

    def _losses(self) -> list[str]:
        account = self.account
        whole = [name for name in account.unreadable if name in NOT_FROM_A_BACKUP]
        since = [name for name in account.unreadable if name not in whole]
        theirs, others = _named(since, _OF_CARDS), _named(since, _OF_THE_BOARD)
        said = {
            Text("These cards are lost: {numbers}.", numbers=numbers(account.lost)): account.lost,
            Text(
                "These cards lack a part of what they had: {numbers}.", numbers=numbers(account.incomplete)
            ): account.incomplete,
            Text(
                "These cards may lack the latest of their {theirs}: {numbers}.",
                theirs=theirs,
                numbers=numbers(account.doubtful),
            ): account.doubtful,
            Text("Entries lost from the history: {lost:,}.", lost=account.events_lost): account.events_lost,
            Text(
                "Of those, about boards, skills, pairing or engines: {board:,}.", board=account.of_the_board
            ): account.of_the_board,
            Text("The latest changes to these may be missing: {others}.", others=others): others,
            Text(
                "These may be missing, and are never taken from a backup: {named}.", named=_named(whole, _OF_THE_BOARD)
            ): whole,
        }
        return [line for line, applies in said.items() if applies]


def numbers(card_ids: set[int]) -> str:
    """With neighbours as a range."""
    firsts, lasts = (sorted(each for each in card_ids if each + side not in card_ids) for side in (-1, 1))
    return ", ".join(f"#{first}" + f"–{last}" * (last > first) for first, last in zip(firsts, lasts, strict=True))


def _named(tables: list[str], names: dict[str, str]) -> str:
    return ", ".join(dict.fromkeys(names[each] for each in tables if each in names))
