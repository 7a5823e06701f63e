"""Which column of a table becomes which part of a card."""

import re
import unicodedata
from collections import defaultdict

from board.translatable import Text, texts
from hermes_desktop.transfer import csv_format
from hermes_desktop.transfer.readers.spreadsheet import synonyms
from hermes_desktop.transfer.readers.spreadsheet.csv_table import Table
from hermes_desktop.transfer.readers.spreadsheet.synonyms import fold

JIRA, LINEAR, GITHUB, OURS = texts("a Jira export", "a Linear export", "a GitHub issue list", "a board's CSV export")
_MEANINGS = {
    "id": "the reference", "category": "the status", "resolution": "the status", "done": "Done", "dropped": "Archived",
    "due": "the due date", "created": "the time of making", "moved": "the time of the last move",
    "after": "prerequisites", "labels": "labels", "comments": "comments",
}  # fmt: skip


class Columns:
    def __init__(self, table: Table) -> None:
        self.headings = table.headings
        self.by_name = {fold(heading): index for index, heading in reversed(list(enumerate(self.headings)))}
        self.source = GITHUB if table.is_from_gh else self._source()
        self.names = [_shown(heading) or f"Column {index}" for index, heading in enumerate(self.headings, 1)]
        ranked: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for index, heading in enumerate(self.headings):
            if found := synonyms.role(heading):
                ranked[found[0]].append((found[1], index))
        self.of = {role: [min(candidates)[1]] for role, candidates in ranked.items()}
        self.of |= {role: [index for _, index in ranked[role]] for role in synonyms.REPEATED if role in ranked}
        if "title" not in self.of:
            self.of["title"] = self.of.pop("body")
        if self.source == LINEAR:
            self.of["board"] = [self.by_name["team"]]
        for role in ("body", "result") if self.source == OURS else ():
            more = fold(self.headings[self.of[role][0]] + csv_format.CONTINUED)
            self.of[role] += [index for index, heading in enumerate(self.headings) if fold(heading) == more]
        used = {index for indexes in self.of.values() for index in indexes}
        self.others = [index for index in range(len(self.headings)) if index not in used]
        self.is_korean = any(re.search("[가-힣]", heading) for heading in self.headings)

    def notes(self, filled: set[int]) -> list[str]:
        """Of the columns that hold anything."""
        matched = (
            f"{self.names[indexes[0]]} → {_MEANINGS.get(role, f'the {role}')}"
            for role, indexes in sorted(self.of.items(), key=lambda item: item[1])
            if filled.intersection(indexes)
        )
        kept = dict.fromkeys(self.names[index] for index in self.others if index in filled)
        return [f"Columns: {', '.join(matched)}.", *([f"Kept in each card's body: {', '.join(kept)}."] if kept else [])]

    def _source(self) -> str:
        names = set(self.by_name)
        if names >= set(map(fold, csv_format.HEADINGS)):
            return OURS
        if names & {"issuekey", "이슈키"}:
            return JIRA
        if names >= {"id", "team", "title"} and names & {"cyclenumber", "cyclename", "parentissue"}:
            return LINEAR
        return GITHUB if names >= {"title", "url", "assignees"} else Text("a spreadsheet")


def _shown(heading: str) -> str:
    """The same in whatever case it was typed."""
    name = unicodedata.normalize("NFKC", heading).lower().replace("_", " ")
    name = re.sub(r"^custom field \((.+)\)$", r"\1", name).strip(" :*").capitalize()
    return re.sub(r"(?i)\b(id|url|uuid|sla|qa|pr|eta|utc)\b", lambda found: found[0].upper(), name)
