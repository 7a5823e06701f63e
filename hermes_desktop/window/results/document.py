"""Markdown as a document: prose at a readable width, with the card's pictures, and tables that scroll by themselves."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFrame

from board.errors import Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.results import pictures
from hermes_desktop.window.results.card_folder import CardFolder
from hermes_desktop.window.results.document_parts import Prose, Sources, Table
from hermes_desktop.window.widgets import common
from hermes_desktop.window.widgets.text_view import SHOWN
from hermes_desktop.wording.language import tr

PARTS_AT_ONCE = 30
MOST_PICTURE_BYTES = 300_000_000  # Decoded, for one document. Further pictures are links.
_FENCE = re.compile(r"\s*(?:[-*+] |\d+\. )?(`{3,}(?!.*`)|~{3,})")
_RULE = re.compile(r"(?=.*\|)\|? *:?-+:? *(\| *:?-+:? *)*\|?")
_DEFINITION = re.compile(r"(?m)^ {0,3}\[[^]\n]{1,100}]: *\S+.*$")


class Document(QFrame):
    file_chosen = Signal(str)

    def __init__(self, controller: BoardController) -> None:
        super().__init__()
        self._controller = controller
        self.text = ""
        self.parts: list[Prose] = []
        self._sources: Sources | None = None
        self._rest: list[tuple[type[Prose], str]] = []
        self._column = common.stack(gap=12)
        self.more = common.button(tr("Show more"), self._show_more, "link")
        self.more.hide()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # Or its parts could not follow it in the order of Tab.
        self.setLayout(common.stack(self._column, common.row(self.more, None)))

    def show_text(self, text: str, folder: CardFolder, name: str = "") -> None:
        """`name` is the file that holds the text, from which its links start."""
        self.text = text
        self._sources = Sources(folder, name, "\n".join(_DEFINITION.findall(text)[:200]))
        self._rest, self.parts = list(_split(text)), []
        common.clear(self._column)
        self._show_more()

    def _show_more(self) -> None:
        if (sources := self._sources) is None:
            return
        length, first = 0, len(self.parts)
        while self._rest and length < SHOWN and len(self.parts) < first + PARTS_AT_ONCE:
            kind, text = self._rest.pop(0)
            part = kind(text, sources)
            part.file_chosen.connect(self.file_chosen)
            part.pictures_wanted.connect(self._load_pictures)
            self._column.addWidget(part)
            self.setTabOrder(self.parts[-1] if self.parts else self, part)
            self.parts.append(part)
            length += len(text) * (2 if kind is Table else 1)  # Cells take longer to lay out.
        self.more.setVisible(bool(self._rest))
        self._load_pictures()

    def _load_pictures(self) -> None:
        if (sources := self._sources) and (names := sources.take_wanted()):
            room = MOST_PICTURE_BYTES - sum(picture.sizeInBytes() for picture in sources.pictures.values() if picture)
            self._controller.run(
                lambda _: _read_pictures(sources.folder, names, room), partial(self._loaded, sources), background=True
            )

    def _loaded(self, sources: Sources, found: dict[str, QImage | None]) -> None:
        sources.pictures |= found
        for part in self.parts if sources is self._sources else ():
            part.show_pictures()


def _read_pictures(folder: CardFolder, names: list[str], room: int) -> dict[str, QImage | None]:
    found: dict[str, QImage | None] = dict.fromkeys(names)
    for name in names:
        if room > 0:
            with suppress(Problem):  # It becomes a link, and its preview gives the reason.
                found[name] = picture = pictures.read(folder, name)
                room -= picture.sizeInBytes()
    return found


def _split(text: str) -> Iterator[tuple[type[Prose], str]]:
    """Into tables and what is between them. A long stretch of either is cut between rows or paragraphs."""
    kind, fence, length = Prose, "", 0
    held: list[str] = []

    def part(lines: list[str]) -> Iterator[tuple[type[Prose], str]]:
        if (joined := "\n".join(lines)).strip():
            yield kind, textwrap.dedent(joined)

    for line in text.split("\n"):
        is_long, length = length > SHOWN // 2, length + len(line) + 1
        if kind is Table and ("|" not in line or is_long):
            yield from part(held)
            kind, held, length = (Table, held[:2], 0) if "|" in line else (Prose, [], 0)
        if mark := _FENCE.match(line):
            fence = mark[1] if not fence else "" if line.strip().startswith(fence) else fence
        elif kind is Prose and not fence and held and "|" in held[-1] and _RULE.fullmatch(line.strip("> \t\r")):
            yield from part(held[:-1])
            kind, held, length = Table, held[-1:], 0
        elif kind is Prose and not fence and length > SHOWN // 2 and not line.strip():
            yield from part(held)
            held, length = [], 0
        held.append(line)
    yield from part(held)
