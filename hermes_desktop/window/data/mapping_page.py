"""A page of the import preview: what each column, status or priority becomes, with a list to choose otherwise."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout

from hermes_desktop.transfer.mapping import AUTO, TARGETS, Choice, Kind, Match
from hermes_desktop.window.card.card_fields import Picker
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr, trn

LISTED = 150  # A column that is mistaken for the status can have as many values as rows.


class MappingPage(common.Scroller):
    chosen = Signal(Choice)

    def __init__(self, kind: Kind) -> None:
        self._grid, self._rest = QGridLayout(), common.label("", "muted")
        said = tr("Your changes are remembered for the same tool, or for a spreadsheet with the same headings.")
        about = common.paragraph(said, "muted")
        super().__init__(common.stack(about, self._grid, self._rest, None, gap=10, margins=(0, 10, 8, 4)))
        self._kind = kind
        self._rows: dict[str, _Row] = {}
        self._grid.setHorizontalSpacing(12)
        self._grid.setVerticalSpacing(6)
        self._grid.setColumnStretch(0, 1)

    def picker(self, name: str) -> QComboBox:
        return self._rows[name].picker

    def show_matches(self, matches: list[Match]) -> None:
        """While the names are the same, each row stays in its place and keeps the keyboard."""
        by_name = {match.name: match for match in matches}
        if len(self._rows) != min(len(matches), LISTED) or not self._rows.keys() <= by_name.keys():
            self._build(self._in_order(matches))
        for name, row in self._rows.items():
            row.show_match(by_name[name])
        more = len(matches) - LISTED
        common.show_text(self._rest, tr("and {count} more", count=f"{more:,}") if more > 0 else "")

    def _in_order(self, matches: list[Match]) -> list[Match]:
        if self._kind == "column":  # A tracker has dozens of columns that rightly stay in the description.
            return sorted(matches, key=lambda match: match.target in ("keep", "skip"))[:LISTED]
        return sorted(matches, key=lambda match: match.basis != "unknown")[:LISTED]

    def _build(self, matches: list[Match]) -> None:
        common.clear(self._grid)
        self._rows = {match.name: _Row(match.name) for match in matches}
        for line, (name, row) in enumerate(self._rows.items()):
            self._grid.addLayout(common.stack(row.name, row.example, gap=0), line, 0)
            self._grid.addWidget(row.basis, line, 1)
            self._grid.addWidget(row.picker, line, 2)
            row.picker.activated.connect(partial(self._choose, name))

    def _choose(self, name: str, index: int) -> None:
        self.chosen.emit(Choice(self._kind, name, self.picker(name).itemData(index)))


class _Row:
    def __init__(self, name: str) -> None:
        self.name, self.example, self.basis = common.Line(name[:200]), common.Line("", "small"), common.label()
        self.picker = common.named(Picker(), tr("What “{name}” becomes", name=name[:100]))
        self.picker.setFixedWidth(220)
        self.picker.setMaxVisibleItems(25)

    def show_match(self, match: Match) -> None:
        targets = [(target, tr(text)) for target, text in TARGETS[match.kind].items()]
        common.offer(
            self.picker, [*targets, *([(AUTO, tr("Forget my choice"))] if match.is_choice else [])], match.target
        )
        count = trn("{count} card", "{count} cards", match.rows)
        self.example.setText(f"{count} · {match.example}")
        said = {"unknown": tr("Not recognised"), "chosen": tr("Changed"), "remembered": tr("Remembered")}
        needs_a_look = match.basis == "unknown" and match.kind != "column"
        common.styled(self.basis, role="warning" if needs_a_look else "small").setText(said.get(match.basis, ""))
