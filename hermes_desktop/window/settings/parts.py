"""What the Settings page is made of: titled groups of parts, each of which can be searched for."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QWidget

from agent.config.config_file import Config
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


class ErrorLine(QLabel):
    """It takes room only while it has something to say."""

    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setMinimumWidth(10)
        common.styled(self, role="bad").hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


class Group(QWidget):
    def __init__(self, section: str, title: str, parts: list[Part]) -> None:
        super().__init__()
        self.section, self.parts = section, parts
        self._title = common.label(title, "strong")
        box = common.frame("box", common.stack(*parts, gap=14, margins=(14, 12, 14, 12)))
        self.setLayout(common.stack(self._title, box, gap=6))
        self.hide()

    def show_matching(self, wanted: list[str], section_title: str) -> bool:
        """Show the parts that have all these words. False if none has."""
        around = f"{section_title} {self._title.text()}"
        found = [all(word in f"{around} {part.words}".casefold() for word in wanted) for part in self.parts]
        for part, matches in zip(self.parts, found, strict=True):
            part.setVisible(matches)
        self.setVisible(any(found))
        return any(found)
