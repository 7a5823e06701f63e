"""A command, and the keys and menus that are made of commands."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import later, tr

CARD, MOVE, BOARD, FOCUS, GO, APP = GROUPS = (
    later("Card"),
    later("Move a card"),
    later("Board"),
    later("Focus and selection"),
    later("Go to"),
    later("App"),
)
_ARROWS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Return": "Enter"}


@dataclass(frozen=True)
class Command:
    name: str
    group: str
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    applies: Callable[[], object] = lambda: True
    in_fields: bool = False  # Its keys work while the person is typing.
    repeats: bool = False  # For as long as its key is held.
    under: str = ""  # The submenu that it stands in.
    is_listed: bool = True  # In menus and the palette, and not only on the sheet.

    @property
    def title(self) -> str:
        return f"{self.under}: {self.text}" if self.under else self.text

    @property
    def hints(self) -> list[str]:
        native = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys)
        return ["+".join(_ARROWS.get(part, part) for part in key.split("+")) for key in native]


class Commands:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self.fixed: dict[str, Command] = {}
        self._by_key: dict[QKeySequence, Command] = {}
        self._passing: list[Callable[[], Iterable[Command]]] = []

    def add(self, fixed: Iterable[Command], passing: Callable[[], Iterable[Command]]) -> None:
        """`passing` gives those that depend on the moment, such as one for each board. They have no keys."""
        self._passing.append(passing)
        for command in fixed:
            self.fixed[command.name] = command
            for key in map(QKeySequence, command.keys):
                self._by_key[key] = command
                if command.in_fields:
                    if key.toString().endswith("Return"):  # The keypad has one too.
                        twin = QKeySequence(key.toString().replace("Return", "Enter"))
                        QShortcut(twin, self._window, partial(self.run, command.name), autoRepeat=False)
                    QShortcut(key, self._window, partial(self.run, command.name), autoRepeat=command.repeats)

    def run(self, name: str) -> None:
        if (command := self.fixed[name]).applies():
            command.run()

    def press(self, event: QKeyEvent, even_in_a_field: bool = False) -> None:
        """A key that no widget wanted."""
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        key = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else Qt.Key(event.key())
        if event.text().isprintable() and event.text().strip() and not event.text().isalpha():
            modifiers &= ~Qt.KeyboardModifier.ShiftModifier  # It took Shift to type that sign, on this keyboard.
        command, focused = self._by_key.get(QKeySequence(QKeyCombination(modifiers, key))), QApplication.focusWidget()
        is_typing = focused and not even_in_a_field and common.takes_typing(focused)
        if command and (key == Qt.Key.Key_Escape or not is_typing) and (command.repeats or not event.isAutoRepeat()):
            self.run(command.name)

    def available(self) -> list[Command]:
        every = chain(*(passing() for passing in self._passing), self.fixed.values())
        found = [command for command in every if command.is_listed and command.applies()]
        return sorted(found, key=lambda command: GROUPS.index(command.group))

    def menu(self, *groups: str) -> QMenu:
        """Of these groups; or of all, each in a submenu."""
        menu, available = QMenu(self._window), self.available()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for group in groups or GROUPS:
            if members := [command for command in available if command.group == group]:
                fill(menu if groups else menu.addMenu(tr(group)), members)
                if groups:
                    menu.addSeparator()
        return menu


def fill(menu: QMenu, commands: list[Command]) -> None:
    inner: dict[str, QMenu] = {"": menu}
    for command in sorted(commands, key=lambda command: bool(command.under)):
        if command.under not in inner:
            inner[command.under] = menu.addMenu(command.under)
        text = common.literal(" ".join(command.text.split())[:80])
        inner[command.under].addAction("\t".join([text, *command.hints[:1]]), command.run)
