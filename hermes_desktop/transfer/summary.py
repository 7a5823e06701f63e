"""What an import would bring, or has brought."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from hermes_desktop.wording.language import later

Progress = Callable[[float | None], None]  # Given the share that is done, if known. It may raise, to stop the work.

KINDS = {
    "boards": later("Boards"),
    "cards": later("Cards"),
    "links": later("Links"),
    "comments": later("Comments"),
    "attachments": later("Attachments"),
    "conversations": later("Conversations"),
    "schedules": later("Schedules"),
    "proposals": later("Proposals"),
    "templates": later("Templates"),
    "skills": later("Skills"),
    "memories": later("Memories"),
    "profiles": later("Profiles"),
    "settings": later("Settings"),
    "keys": later("Keys"),
}


@dataclass
class Summary:
    source: str = ""
    new: Counter[str] = field(default_factory=Counter)
    already_here: Counter[str] = field(default_factory=Counter)  # Or imported before, and removed since.
    notes: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def rows(self) -> list[tuple[str, int, int]]:
        found = [(name, self.new[kind], self.already_here[kind]) for kind, name in KINDS.items()]
        return [row for row in found if any(row[1:])]
