"""The field for the cards that a card comes after."""

import re
from contextlib import suppress

from PySide6.QtWidgets import QLineEdit

from board import cards
from board.db.store import Store
from board.errors import BadInput
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.suggestions import Suggestions
from hermes_desktop.wording.language import sentence, tr

MOST_OFFERED = 20
MOST_NAMED = 5
_WORDS = re.compile(r"(?:^|,)\s*(?:#\d+\s+)*([^,]*)$")  # What follows the cards that are already named.


def card_numbers(typed: str) -> list[int]:
    if not re.fullmatch(r"[\s,#]*(\d{1,18}([\s,#]+|$))*", typed):
        raise BadInput("“Comes after” takes card numbers", "type part of a title, and pick the card from the list")
    return [int(number) for number in re.findall(r"\d+", typed)]


class AfterField(QLineEdit):
    """It holds card numbers. Words search the titles, and `titles` says which cards the numbers are."""

    def __init__(self, store: Store) -> None:
        super().__init__(placeholderText=tr("Search by title, or type #4"))
        self.card_id: int | None = None  # The card that is being edited.
        self._store, self._lines = store, common.stack(gap=2)
        self.titles, self.suggestions = common.frame("", self._lines), _Titles(store, self)
        self.titles.hide()
        self.textChanged.connect(self._name_the_cards)

    def named(self) -> list[int]:
        numbers = re.findall(r"(?<![^\s,#])\d{1,18}(?=[,#]|\s*$|\s+#)", self.text())
        return list(dict.fromkeys(map(int, numbers)))

    def _name_the_cards(self) -> None:
        lines = []
        for number in self.named()[:MOST_NAMED]:
            with suppress(BadInput):
                lines.append(common.Line(f"#{number} {cards.get(self._store, number).title}", "small"))
        common.fill(self._lines, lines)
        self.titles.setVisible(bool(lines))


class _Titles(Suggestions):
    def __init__(self, store: Store, field: AfterField) -> None:
        super().__init__(field, _WORDS)
        self._store, self._after = store, field

    def matches(self, typed: str) -> dict[str, str]:
        if re.fullmatch(r"[#\d\s]*", typed):  # Enter must not swap a number for a card with it in its title.
            return {}
        taken = {self._after.card_id, *self._after.named()}
        found = (card for card in cards.with_title(self._store, typed, MOST_OFFERED) if card.id not in taken)
        return {
            f"#{card.id} {card.title[:200]} · {sentence(card.status.column)} · {card.board}": f"#{card.id}, "
            for card in found
        }
