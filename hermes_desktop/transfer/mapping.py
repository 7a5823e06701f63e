"""What a source's columns, statuses and priorities become, and the person's choices, which are remembered."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from board.db import key_values
from board.db.store import Store
from board.errors import BadInput
from board.statuses import Status
from hermes_desktop.wording.language import later

Kind = Literal["column", "status", "priority"]
Basis = Literal["recognised", "chosen", "remembered", "unknown"]

AUTO = "auto"  # As a choice, it forgets the remembered one.
TARGETS: dict[Kind, dict[str, str]] = {
    "column": {
        "title": later("Title"), "body": later("Description"), "id": later("ID"), "status": later("Status"),
        "category": later("Status category"), "resolution": later("Resolution"),
        "done": later("Done, if ticked or dated"), "archived": later("Archived, if ticked or dated"),
        "board": later("Board"), "labels": later("Labels"), "priority": later("Priority"), "due": later("Due date"),
        "created": later("Date created"), "moved": later("Date updated"), "comments": later("Comments"),
        "after": later("Blocked by"), "blocks": later("Blocks"), "parent": later("Parent task"),
        "result": later("Result"), "keep": later("Keep in the description"), "skip": later("Leave out"),
    },
    "status": {
        "label": later("Backlog, with a label"), "backlog": later("Backlog"), "done": later("Done"),
        "archived": later("Archived"),
    },
    "priority": {
        "urgent": later("Urgent"), "high": later("High"), "medium": later("Medium"), "low": later("Low"),
        "none": later("No priority"), "keep": later("Keep in the description"),
    },
}  # fmt: skip
_IF_UNKNOWN: dict[Kind, str] = {"column": "keep", "status": "label", "priority": "keep"}
_STORED = "import_mapping"


@dataclass(frozen=True)
class Choice:
    kind: Kind
    name: str
    target: str

    def __post_init__(self) -> None:
        if self.target not in (targets := [*TARGETS[self.kind], AUTO]):
            name, target, names = self.name, self.target, ", ".join(targets)
            raise BadInput(
                "“{name}” cannot become “{target}”", "choose from {names}", name=name, target=target, names=names
            )


@dataclass(slots=True)
class Match:
    """What one name in the source became."""

    kind: Kind
    name: str
    target: str
    basis: Basis
    rows: int = 0  # That have it. For a column, those in which it is filled.
    example: str = ""
    outcomes: Counter[Status] = field(default_factory=Counter)  # For a status, where its cards went.

    @property
    def is_choice(self) -> bool:
        return self.basis in ("chosen", "remembered")

    @property
    def status(self) -> Status:
        return Status.BACKLOG if self.target == "label" else Status(self.target)

    def count(self, title: str, outcome: Status | None = None) -> None:
        self.rows, self.example = self.rows + 1, self.example or title[:200]
        if outcome:
            self.outcomes[outcome] += 1


def status_of(matches: list[Match], is_done: bool, is_archived: bool) -> Status:
    """Where a card goes, given its statuses and whether the source has marked it done or archived.

    What the source has archived stays so. Otherwise the person's choice decides, and without one any sign of an end.
    """
    if is_archived:
        return Status.ARCHIVED
    if choices := [match for match in matches if match.is_choice]:
        return min(choices, key=lambda match: match.basis == "remembered").status
    statuses = {match.status for match in matches}
    if Status.ARCHIVED in statuses:
        return Status.ARCHIVED
    return Status.DONE if is_done or Status.DONE in statuses else Status.BACKLOG


@lru_cache(4096)
def identity(name: str) -> str:
    """Case and spacing make no difference. Signs do, as between the priorities A+ and A-."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Mapping:
    """For one reading of one source. Choices are remembered for each tool, so Jira's do not apply to Trello."""

    def __init__(self, choices: Iterable[Choice] = (), store: Store | None = None) -> None:
        self._chosen = {(choice.kind, identity(choice.name)): choice for choice in choices}
        self._stored = _load(store) if store else {}
        self._key = ""
        self._targets: dict[tuple[Kind, str], str] = {}  # The person's, with the latest last.
        self._matches: dict[tuple[Kind, str], Match] = {}

    @property
    def matches(self) -> list[Match]:
        return [match for kind in TARGETS for match in self._matches.values() if match.kind == kind and match.rows]

    @property
    def named_columns(self) -> set[str]:
        """Headings that the person has named, now or before, by which a row of headings can be found."""
        earlier = (name for choices in self._stored.values() for name in choices.get("column", ()))
        return {*earlier, *(name for kind, name in self._chosen if kind == "column")}

    @property
    def has_choices(self) -> bool:
        return not self._matches.keys().isdisjoint(self._chosen)

    def start(self, tool: str, headings: Iterable[str] = ()) -> None:
        """A reader calls this as soon as it knows whose file it has. Plain spreadsheets differ by their `headings`."""
        self._key = "\n".join([tool, *sorted(set(map(identity, headings)))])
        stored = self._stored.get(self._key, {})
        self._targets = {
            (kind, name): target
            for kind, targets in TARGETS.items()
            for name, target in stored.get(kind, {}).items()
            if target in targets and (kind, name) not in self._chosen
        }
        self._targets |= {key: choice.target for key, choice in self._chosen.items() if choice.target != AUTO}

    def match(self, kind: Kind, name: str, usual: str | None) -> Match:
        """`usual` is what the reader would make of the name, if it knows it."""
        if (key := (kind, identity(name))) not in self._matches:
            basis: Basis = "recognised" if usual else "unknown"
            if key in self._targets:
                basis = "chosen" if key in self._chosen else "remembered"
            self._matches[key] = Match(kind, name, self._targets.get(key) or usual or _IF_UNKNOWN[kind], basis)
        return self._matches[key]

    def recency(self, match: Match) -> int:
        """Of two choices that conflict, the one with the higher number was made later."""
        return list(self._targets).index((match.kind, identity(match.name)))

    def settle_statuses(self) -> list[str]:
        """After the last card, make each status show where its cards went. The notes tell what one target cannot."""
        notes = []
        for match in (match for match in self.matches if match.outcomes):
            outcomes, is_overruled = match.outcomes.most_common(), match.status not in match.outcomes
            if is_overruled:
                match.target = outcomes[0][0].value
            if len(outcomes) > 1 or (is_overruled and match.basis != "unknown"):
                places = ", ".join(f"{count:,} in {status.column}" for status, count in outcomes)
                notes.append(f"Other fields also decide where cards with “{match.name[:60]}” go: {places}.")
        return notes

    def check_all_used(self) -> None:
        """A name that was typed and is not in the source is most likely misspelled."""
        for choice in (choice for key, choice in self._chosen.items() if key not in self._matches):
            names = ", ".join([match.name[:60] for match in self.matches if match.kind == choice.kind][:50])
            if names:
                raise BadInput("The source has no “{name}”", "choose from {names}", name=choice.name, names=names)
            raise BadInput("The source has no “{name}”", "import it without that choice", name=choice.name)

    def remember(self, store: Store) -> None:
        """Within a write."""
        if not self.has_choices:
            return
        stored = _load(store)
        for (kind, name), choice in self._chosen.items():
            if (kind, name) in self._matches:
                targets = stored.setdefault(self._key, {}).setdefault(kind, {})
                targets.pop(name, None)
                if choice.target != AUTO:
                    targets[name] = choice.target
        key_values.put(store, _STORED, json.dumps(stored))


def _load(store: Store) -> dict[str, dict[str, dict[str, str]]]:
    """Targets by tool (for a plain spreadsheet, with its headings), kind and name."""
    return dict(json.loads(key_values.get(store, _STORED) or "{}"))
