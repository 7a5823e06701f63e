"""What is particular to one tool's CSV files."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from hermes_desktop.transfer.mapping import identity
from hermes_desktop.transfer.readers.spreadsheet import synonyms
from hermes_desktop.transfer.readers.spreadsheet.csv_table import Table
from hermes_desktop.transfer.readers.spreadsheet.synonyms import fold


@dataclass(frozen=True)
class Dialect:
    tool: str  # The person's choices are stored under it.
    source: str
    columns: dict[str, str] = field(default_factory=dict)  # Roles by folded heading, which go before the usual ones.
    statuses: dict[str, str] = field(default_factory=dict)  # By the tool's code, as are the priorities.
    priorities: dict[str, str] = field(default_factory=dict)
    has_two_due_dates: bool = False  # The first that a row has is used.
    rewrite: Callable[[Table, Path], Table] = lambda table, path: table  # Into one row for each card, in plain cells.

    def role(self, heading: str) -> tuple[str, int] | None:
        """With its rank: of two columns that could serve, the lower does."""
        if (name := fold(heading)) in self.columns:
            return self.columns[name], list(self.columns).index(name) - len(self.columns)
        return synonyms.role(heading)

    def status(self, cell: str) -> str | None:
        return self.statuses.get(_code(cell)) or synonyms.status(cell)

    def priority(self, cell: str) -> str | None:
        return self.priorities.get(_code(cell)) or synonyms.PRIORITIES.get(fold(cell))


def _code(cell: str) -> str:
    """Less what a spreadsheet makes of a number."""
    return identity(cell).replace("−", "-").removesuffix(".0")
