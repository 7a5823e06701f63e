"""What the Settings page is made of: titled groups of parts, each of which can be searched for."""

from collections.abc import Callable
from itertools import starmap
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from agent.actions.cards import Actions
from agent.config.config_file import Config
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets import common


class Part(QWidget):
    changed = Signal()  # It stored something, or tried to.

    def __init__(self, *words: str) -> None:
        super().__init__()
        self.words = " ".join(words)

    def show_config(self, configured: Config) -> None:
        """Follow the settings as they now are on disk."""

    def save(self) -> bool:
        """Store what is typed. False if it cannot be stored."""
        return True


class ListPart(Part):
    """A part with a list, which is built again only when what it shows has changed."""

    def __init__(self, controller: BoardController, *words: str, gap: int = 4) -> None:
        super().__init__(*words)
        self._controller, self._home, self._list = controller, controller.home, common.stack(gap=gap)
        self._listed: object = None

    def _show_list(self, items: list[Any], line: Callable[..., common.Part]) -> None:
        """Each item is the arguments of `line`."""
        if items != self._listed:
            self._listed = items
            common.fill(self._list, starmap(line, items))

    def _change(self, work: Callable[[Actions], object], background: bool = False) -> bool:
        return self._controller.run(work, finished=self.changed.emit, background=background)


def described(about: str, *buttons: common.Part) -> QLayout:
    return common.row(common.paragraph(about, "small"), *buttons, grow=0)


def item_button(text: str, item: str, pressed: Callable[[], object]) -> QWidget:
    """One of a list's line, which a screen reader names with its item."""
    return common.button(text, pressed, "quiet", f"{text} {item}")


class Group(QWidget):
    def __init__(self, section: str, title: str, parts: list[Part]) -> None:
        super().__init__()
        self.section, self.parts = section, parts
        self._title = common.label(title, "strong")
        box = common.frame("box", common.stack(*parts, gap=14, margins=(14, 12, 14, 12)))
        self.setLayout(common.stack(self._title, box, gap=6))
        self.hide()

    def matching(self, wanted: list[str], section_title: str) -> list[Part]:
        """The parts that have all these words."""
        around = f"{section_title} {self._title.text()}"
        return [part for part in self.parts if all(word in f"{around} {part.words}".casefold() for word in wanted)]

    def show_only(self, parts: list[Part]) -> None:
        if parts:
            for part in self.parts:
                part.setVisible(part in parts)
        self.setVisible(bool(parts))
