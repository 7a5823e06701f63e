"""Which column of a table becomes which part of a card."""

import re
import unicodedata
from collections import defaultdict

from hermes_desktop.transfer import csv_format
from hermes_desktop.transfer.mapping import Mapping, Match
from hermes_desktop.transfer.readers.spreadsheet import synonyms
from hermes_desktop.transfer.readers.spreadsheet.csv_table import Table
from hermes_desktop.transfer.readers.spreadsheet.dialects import OURS, Dialect
from hermes_desktop.transfer.readers.spreadsheet.synonyms import fold

_REPEATED = ("labels", "comments", "after", "blocks", "parent", "archived", "keep", "skip")
_ALSO_IN_BODY = ("blocks", "parent", "keep")
_MEANINGS = {
    "id": "the reference", "category": "the status", "resolution": "the status", "done": "Done", "archived": "Archived",
    "due": "the due date", "created": "the time of making", "moved": "the time of the last move",
    "after": "prerequisites", "blocks": "the cards that wait for it", "labels": "labels", "comments": "comments",
}  # fmt: skip
_CUSTOM_FIELD = re.compile(r"^(?:custom field|campo personalizado|champs? personnalisés?) \((.+)\)$")


class Columns:
    def __init__(self, table: Table, dialect: Dialect, mapping: Mapping) -> None:
        self.headings = table.headings
        self.by_name = {fold(heading): index for index, heading in reversed(list(enumerate(self.headings)))}
        self.names = [_shown(heading) or f"Column {index}" for index, heading in enumerate(self.headings, 1)]
        usual = [dialect.role(heading) for heading in self.headings]
        self._matches = [
            mapping.match("column", heading or name, found and found[0])
            for heading, name, found in zip(self.headings, self.names, usual, strict=True)
        ]
        ranked: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for index, (match, found) in enumerate(zip(self._matches, usual, strict=True)):
            rank = -1000 - mapping.recency(match) if match.is_choice else found[1] if found else 0
            ranked[match.target].append((rank, index))
        self.of = {role: [min(candidates)[1]] for role, candidates in ranked.items()}
        self.of |= {role: [index for _, index in ranked[role]] for role in _REPEATED if role in ranked}
        if dialect.has_two_due_dates and "due" in ranked:
            self.of["due"] = [index for _, index in sorted(ranked["due"])]
        if "title" not in self.of and "body" in self.of and not self._matches[self.of["body"][0]].is_choice:
            self.of["title"] = self.of.pop("body")
        for role in (role for role in ("body", "result") if dialect is OURS and role in self.of):
            more = fold(self.headings[self.of[role][0]] + csv_format.CONTINUED)
            self.of[role] += [index for index, heading in enumerate(self.headings) if fold(heading) == more]
        self._roles = {index: role for role, indexes in self.of.items() for index in indexes if role != "keep"}
        self.others = [index for index in range(len(self.headings)) if self._roles.get(index, "keep") in _ALSO_IN_BODY]
        self.is_korean = any(re.search("[가-힣]", heading) for heading in self.headings)
        self.language = table.language or synonyms.language(self.headings)
        self._filled: set[int] = set()
        self._complete_matches(table)

    def notes(self) -> list[str]:
        """Of the columns that hold anything."""
        matched = dict.fromkeys(
            f"{self.names[index]} → {_MEANINGS.get(role, f'the {role}')}"
            for index, role in sorted(self._roles.items())
            if index in self._filled and role != "skip"
        )
        kept = dict.fromkeys(self.names[index] for index in sorted(self._filled - self._roles.keys()))
        return [f"Columns: {', '.join(matched)}.", *([f"Kept in each card's body: {', '.join(kept)}."] if kept else [])]

    def left_out(self) -> list[str]:
        skipped = dict.fromkeys(self.names[index] for index in self.of.get("skip", ()) if index in self._filled)
        return [f"Columns that are set to be left out: {', '.join(skipped)}."] if skipped else []

    def _complete_matches(self, table: Table) -> None:
        """With what each heading came to, as two cannot both be the title, and with what its column holds."""
        for index, match in reversed(list(enumerate(self._matches))):
            role = self._roles.get(index, "keep")
            if not match.is_choice and role != "keep":
                match.basis = "recognised"
            match.target = role
            self._count(table, index, match)

    def _count(self, table: Table, index: int, match: Match) -> None:
        if cells := [row[index] for _, row in table.rows if index < len(row) and row[index].strip()]:
            self._filled.add(index)
            match.rows, match.example = max(match.rows, len(cells)), " ".join(cells[0][:200].split())


def _shown(heading: str) -> str:
    """The same in whatever case it was typed."""
    name = unicodedata.normalize("NFKC", heading).lower().replace("_", " ")
    name = _CUSTOM_FIELD.sub(r"\1", name).strip(" :*").capitalize()
    return re.sub(r"(?i)\b(id|url|uuid|sla|qa|pr|eta|utc)\b", lambda found: found[0].upper(), name)
