"""Walking through JSON that is too large to hold, one member or item at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from board import limits
from board.errors import BadInput
from board.translatable import Text

EXPORT_AGAIN = Text("copy it or export it again")
LONGEST = 300_000_000  # Characters of one value: room for the largest attachment.
_CUT_SHORT = Text("it ends too early")
_MARGIN = 40  # A value or an error this near the end of what has been read may only be cut short.
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_DECODER = json.JSONDecoder()


class Stream:
    def __init__(self, file: TextIO, name: str, chunk: int = 1 << 20) -> None:
        self._file, self._name, self._chunk = file, name, chunk
        self._text, self._at, self._lines = "", 0, 0

    def members(self) -> Iterator[str]:
        """The names in an object. The caller reads each one's value before it asks for the next."""
        for _ in self._parts("{}"):
            if self._next() != '"':
                raise self._invalid(Text("a name was expected") if self._next() else _CUT_SHORT)
            name = self.value()
            self._take(":")
            yield name

    def items(self) -> Iterator[Any]:
        return (self.value() for _ in self._parts("[]"))

    def value(self) -> Any:
        self._next()
        while True:
            try:
                found, end = _DECODER.raw_decode(self._text, self._at)
            except RecursionError as error:
                raise limits.too_deep(self._name) from error
            except json.JSONDecodeError as error:
                may_go_on = error.msg.startswith("Unterminated") or error.pos > len(self._text) - _MARGIN
                if not (may_go_on and self._read_on()):
                    raise self._invalid(_CUT_SHORT if may_go_on else error.msg, error.pos) from error
            except ValueError as error:
                raise self._invalid(Text("a number has thousands of digits")) from error
            else:
                if end < len(self._text) - _MARGIN or not self._read_on():
                    self._at = end
                    return found

    def end(self) -> None:
        if self._next():
            raise self._invalid(Text("something follows its end"))

    def _parts(self, brackets: str) -> Iterator[None]:
        self._take(brackets[0])
        if self._next() == brackets[1]:
            self._at += 1
            return
        yield
        while self._take(f",{brackets[1]}") == ",":
            yield

    def _take(self, signs: str) -> str:
        if not (sign := self._next()) or sign not in signs:
            raise self._invalid(Text("{sign} was expected", sign=" or ".join(signs)) if sign else _CUT_SHORT)
        self._at += 1
        return sign

    def _next(self) -> str:
        """The next character that is not a space; none at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_on():
                return ""
        self._at = found.start()
        return found[0]

    def _read_on(self) -> bool:
        if (held := len(self._text) - self._at) > LONGEST:
            raise self._invalid(Text("one value is over the limit of 300 MB"))
        if more := self._file.read(max(self._chunk, held)):
            self._lines += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _invalid(self, why: str, at: int | None = None) -> BadInput:
        name, line = self._name, self._lines + self._text.count("\n", 0, self._at if at is None else at) + 1
        return BadInput("{name} is not valid JSON at line {n:,} ({why})", EXPORT_AGAIN, name=name, n=line, why=why)
