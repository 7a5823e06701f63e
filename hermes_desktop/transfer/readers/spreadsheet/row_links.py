"""Prerequisites between the rows of a table, which name each other by ID or by title."""

import re
from collections import defaultdict
from typing import NamedTuple

from board.statuses import Status
from hermes_desktop.transfer.mapping import identity
from hermes_desktop.transfer.records import Entry, Records, links_closing_a_cycle

SEPARATORS = re.compile(r"[,;|\n]")
_MOST_PARTS = 6  # Into which separators can split a title that is still found in a list.


class _Link(NamedTuple):
    line: int
    role: str
    column: str
    cell: str


def plain(reference: str) -> str:
    """So that #007 and 7.0 are both 7."""
    return re.sub(r"^#?0*(?=\w)|\.0$", "", identity(reference))


class Links:
    """A card waits for those that block it, and a parent for its subtasks, unless they are cancelled or wait for it."""

    def __init__(self, records: Records, parents: dict[int, int]) -> None:
        """`parents` has those that are known by their lines."""
        self._records, self._parents = records, parents
        self._entries: dict[int, Entry] = {}
        self._references: list[tuple[str, int]] = []
        self._wanted: list[_Link] = []
        self._by_reference: dict[str, list[int]] = defaultdict(list)
        self._by_title: dict[str, list[int]] = defaultdict(list)

    def add_row(self, line: int, entry: Entry, *references: str) -> None:
        self._entries[line] = entry
        self._references += [(reference, line) for reference in set(references) if reference]

    def add_link(self, line: int, role: str, column: str, cell: str) -> None:
        self._wanted.append(_Link(line, role, column, cell))

    def resolve(self) -> dict[str, list[int]]:
        """Returns, by column, the lines whose parent or blocked task is no single row. The body names those."""
        if not self._wanted:
            return {}
        for reference, line in self._references:
            self._by_reference[plain(reference)].append(line)
        for line, entry in self._entries.items():
            self._by_title[_title(entry.title)].append(line)
        after: dict[int, dict[int, None]] = defaultdict(dict)
        parents: dict[int, int] = {}
        missing: dict[str, list[int]] = defaultdict(list)
        for line, role, column, cell in self._wanted:
            for name in [cell] if role == "parent" else self._names(cell):
                is_known = role == "parent" and self._parents.get(line) in self._entries
                found = [self._parents[line]] if is_known else self._find(name)
                if len(found) != 1 and role == "after":
                    why = "which several rows are called" if found else "which no row names"
                    self._records.left_out.append(
                        f"That “{self._entries[line].title}” waits for “{name[:100]}”, {why}."
                    )
                elif len(found) != 1:
                    missing[column].append(line)
                elif role == "parent":
                    parents.setdefault(line, found[0])
                elif role == "after":
                    after[line][found[0]] = None
                else:
                    after[found[0]][line] = None
        for child, parent in parents.items():
            self._entries[child].board = self._entries[child].board or self._entries[parent].board
            if self._entries[child].status is not Status.ARCHIVED and parent not in after[child]:
                after[parent][child] = None
        self._set(after)
        return {column: list(dict.fromkeys(lines)) for column, lines in missing.items()}

    def _find(self, name: str) -> list[int]:
        return self._by_reference.get(plain(name)) or self._by_title.get(_title(name), [])

    def _names(self, cell: str) -> list[str]:
        """A title may itself hold a separator, so the longest run of parts that names a row is taken."""
        parts, names, start = SEPARATORS.split(cell), [], 0
        while start < len(parts):
            ends = range(min(len(parts), start + _MOST_PARTS), start + 1, -1)
            end = next((end for end in ends if _title(",".join(parts[start:end])) in self._by_title), start + 1)
            names.append(",".join(parts[start:end]).strip())
            start = end
        return list(filter(None, names))

    def _set(self, after: dict[int, dict[int, None]]) -> None:
        entries = {self._entries[line].key: self._entries[line] for line in sorted(after)}
        for line, earlier in after.items():
            self._entries[line].after = [self._entries[other].key for other in earlier]
        for key, link in links_closing_a_cycle({key: entry.after[::-1] for key, entry in entries.items()}):
            (entry := entries[key]).after.remove(link)
            self._records.left_out.append(f"A prerequisite of “{entry.title}”, with which it would wait for itself.")


def _title(title: str) -> str:
    return ",".join(part.strip() for part in SEPARATORS.split(plain(title)))
