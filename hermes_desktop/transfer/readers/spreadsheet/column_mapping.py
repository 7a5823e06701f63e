"""Which column of a table becomes which part of a card."""

import re
import unicodedata
from collections import defaultdict

from hermes_desktop.transfer import csv_format
from hermes_desktop.transfer.readers.spreadsheet import synonyms
from hermes_desktop.transfer.readers.spreadsheet.csv_table import Table
from hermes_desktop.transfer.readers.spreadsheet.synonyms import fold

JIRA, LINEAR, GITHUB, OURS = "a Jira export", "a Linear export", "a GitHub issue list", "a board's CSV export"
_MEANINGS = {
    "id": "the reference", "category": "the status", "resolution": "the status", "done": "Done", "dropped": "Archived",
    "due": "the due date", "created": "the time of making", "moved": "the time of the last move",
    "after": "prerequisites", "labels": "labels", "comments": "comments",
}  # fmt: skip


class Columns:
    def __init__(self, table: Table) -> None:
        self.headings = table.headings
        self.by_name = {fold(each): index for index, each in reversed(list(enumerate(self.headings)))}
        self.source = GITHUB if table.is_from_gh else self._source()
        self.names = [_shown(each) or f"Column {index}" for index, each in enumerate(self.headings, 1)]
        ranked: dict[str, list[tuple[int, int]]] = defaultdict(list)
        for index, heading in enumerate(self.headings):
            if found := synonyms.role(heading):
                ranked[found[0]].append((found[1], index))
        self.of = {
            role: [index for _, index in each] if role in synonyms.REPEATED else [min(each)[1]]
            for role, each in ranked.items()
        }
        if "title" not in self.of:
            self.of["title"] = self.of.pop("body")
        if self.source == LINEAR:
            self.of["board"] = [self.by_name["team"]]
        for role in ("body", "result") if self.source == OURS else ():
            more = fold(self.headings[self.of[role][0]] + csv_format.CONTINUED)
            self.of[role] += [index for index, each in enumerate(self.headings) if fold(each) == more]
        used = {index for each in self.of.values() for index in each}
        self.others = [index for index in range(len(self.headings)) if index not in used]
        self.is_korean = any(re.search("[가-힣]", each) for each in self.headings)

    def notes(self, filled: set[int]) -> list[str]:
        """Of the columns that hold anything."""
        matched = (
            f"{self.names[each[0]]} → {_MEANINGS.get(role, f'the {role}')}"
            for role, each in sorted(self.of.items(), key=lambda item: item[1])
            if filled.intersection(each)
        )
        kept = dict.fromkeys(self.names[index] for index in self.others if index in filled)
        return [f"Columns: {', '.join(matched)}.", *[f"Kept in each card's body: {', '.join(kept)}."] * bool(kept)]

    def _source(self) -> str:
        names = set(self.by_name)
        if names >= set(map(fold, csv_format.HEADINGS)):
            return OURS
        if names & {"issuekey", "이슈키"}:
            return JIRA
        if names >= {"id", "team", "title"} and names & {"cyclenumber", "cyclename", "parentissue"}:
            return LINEAR
        return GITHUB if names >= {"title", "url", "assignees"} else "a spreadsheet"


def _shown(heading: str) -> str:
    """The same in whatever case it was typed."""
    name = (
        re.sub(r"^custom field \((.+)\)$", r"\1", unicodedata.normalize("NFKC", heading).lower().replace("_", " "))
        .strip(" :*")
        .capitalize()
    )
    return re.sub(r"(?i)\b(id|url|uuid|sla|qa|pr|eta|utc)\b", lambda found: found[0].upper(), name)
