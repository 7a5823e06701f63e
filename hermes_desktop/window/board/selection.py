"""Which cards of the board the person is pointing at."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal


class Selection(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.focused: int | None = None  # Where the keyboard is. It stays with a card that moves.
        self.opened: int | None = None
        self.picked: dict[int, None] = {}

    def focus(self, card_id: int | None) -> None:
        self.focused = card_id
        self.changed.emit()

    def open(self, card_id: int | None) -> None:
        self.opened = card_id
        self.focus(card_id or self.focused)

    def pick(self, card_ids: Iterable[int]) -> None:
        self.picked |= dict.fromkeys(card_ids)
        self.changed.emit()

    def toggle(self, card_id: int) -> None:
        if self.picked.pop(card_id, True):
            self.picked[card_id] = None
        self.focus(card_id)

    def keep(self, shown: Iterable[int]) -> None:
        """Pick no card but these, and in their order."""
        if (kept := [card_id for card_id in shown if card_id in self.picked]) != list(self.picked):
            self.picked = dict.fromkeys(kept)
            self.changed.emit()

    def clear(self) -> None:
        self.picked = {}
        self.changed.emit()
