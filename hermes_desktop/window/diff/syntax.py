"""The colours of code. A file is read from its top, so a line inside a long string is known to be one."""

import posixpath
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from PySide6.QtCore import QObject, Signal

Run = tuple[int, int, str]  # A start, an end, and a colour of the theme.
LONGEST_LINE = 5_000  # A file with a longer one is generated, and might keep a lexer busy for minutes.
AHEAD = 200  # Lines that are coloured beyond the last one on screen.
TURN_SECONDS = 0.1
_COLOURS = {
    "Keyword": "purple",
    "Operator.Word": "purple",
    "Literal.String": "amber",
    "Literal.Number": "accent",
    "Comment": "muted",
    "Name.Function": "accent",
    "Name.Class": "accent",
    "Name.Tag": "accent",
    "Generic.Heading": "accent",
    "Generic.Subheading": "accent",
}


class Colouring:
    """Of one side of a file, as far down as it has been needed."""

    def __init__(self, path: str, lines: list[str]) -> None:
        self._done: list[tuple[Run, ...]] = []
        self._rest = _runs(path, lines)
        self._is_finished = False

    def of(self, line: int) -> tuple[Run, ...] | None:
        """None if it has not got that far."""
        is_finished = self._is_finished  # Read first, as another thread may be adding the last lines.
        return self._done[line] if line < len(self._done) else () if is_finished else None

    def advance(self, to: int, deadline: float) -> None:
        for runs in self._rest:
            self._done.append(runs)
            if len(self._done) > to or time.monotonic() > deadline:
                return
            if len(self._done) % 10 == 0:
                time.sleep(0.0001)  # Or the window's thread would wait 5 ms each time that it needs the interpreter.
        self._is_finished = True


class Colourer(QObject):
    """Advances colourings on another thread, a short turn at a time."""

    advanced = Signal()
    _returned = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_busy = False
        self._returned.connect(self._end_turn)

    def want(self, lines: dict[Colouring, int]) -> None:
        if lines and not self._is_busy:
            self._is_busy = True
            threading.Thread(target=self._take_turn, args=[lines], daemon=True).start()

    def _take_turn(self, lines: dict[Colouring, int]) -> None:
        try:
            for colouring, line in lines.items():
                colouring.advance(line + AHEAD, time.monotonic() + TURN_SECONDS)
        finally:
            with suppress(RuntimeError):  # The window has closed.
                self._returned.emit()

    def _end_turn(self) -> None:
        self._is_busy = False
        self.advanced.emit()


def _runs(path: str, lines: list[str]) -> Iterator[tuple[Run, ...]]:
    from pygments.lexers import get_lexer_for_filename  # It takes a tenth of a second, which a start need not.

    if max(map(len, lines), default=0) > LONGEST_LINE:
        return
    try:
        lexer = get_lexer_for_filename(posixpath.basename(path), stripnl=False)
    except ValueError:  # No language is known by that name.
        return
    if lexer.name == "Markdown":  # After a fence that it does not know, such as MyST's, it takes the prose for code.
        return
    runs, column = list[Run](), 0
    for kind, token in lexer.get_tokens("\n".join(lines) + "\n"):
        colour = _colour(kind)
        for at, piece in enumerate(token.split("\n")):
            if at:
                yield tuple(runs)
                runs, column = [], 0
            if colour and piece:
                runs.append((column, column + len(piece), colour))
            column += len(piece)


@cache
def _colour(kind: Any) -> str | None:
    return next((colour for name, colour in _COLOURS.items() if str(kind).startswith(f"Token.{name}")), None)
