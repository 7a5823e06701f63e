"""Output of any length: the model sees its head and tail, and the whole goes to a file that it can read."""

import re
from contextlib import suppress
from pathlib import Path

KEPT_BYTES = 50_000_000
_ESCAPES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|[()][0-9A-B]|[=>])")
_OVERWRITTEN = re.compile(r"(?m)^[^\n]*\r(?=[^\r\n])")
_NOTE_BYTES = 200


def readable(printed: str) -> str:
    """What a terminal would leave on the screen: no colour codes, and only the last state of a progress bar."""
    printed = _ESCAPES.sub("", printed).replace("\0", "")
    return _OVERWRITTEN.sub("", printed).replace("\r", "") if "\r" in printed else printed


class Output:
    def __init__(self, budget: int, path: Path) -> None:
        self._room = max(budget - _NOTE_BYTES - len(bytes(path)), 100)
        self._path = path
        self._head = bytearray()
        self._tail = bytearray()
        self._size = 0
        self._seen = 0
        self.held = b""  # What may be the start of a secret.

    def end(self) -> None:
        self.add(self.held)
        self.held = b""

    def add(self, data: bytes) -> None:
        before, self._size = self._size, self._size + len(data)
        if self._size > self._room and before < KEPT_BYTES:
            with suppress(OSError):  # On a full disk the model still gets the head and the tail.
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with self._path.open("wb" if before <= self._room else "ab") as file:
                    file.write((self._head if before <= self._room else b"") + data[: KEPT_BYTES - before])
        self._head += data[: self._room - len(self._head)]
        self._tail += data[-self._room :]
        del self._tail[: -self._room]

    def text(self) -> str:
        """From the start."""
        self._seen = self._size
        if self._size <= self._room:
            return _decoded(self._head)
        head, tail = self._head[: self._room * 2 // 5], self._tail[-(self._room * 3 // 5) :]
        return f"{_decoded(head)}\n{self._gap(self._size - len(head) - len(tail))}\n{_decoded(tail)}"

    def news(self) -> str:
        """Since the last call of this or of `text`."""
        unseen, self._seen = self._size - self._seen, self._size
        if unseen <= self._room:
            return _decoded(self._tail[len(self._tail) - unseen :])
        return f"{self._gap(unseen - self._room)}\n{_decoded(self._tail)}"

    def _gap(self, left_out: int) -> str:
        kept = "The whole text is" if self._size <= KEPT_BYTES else "The first 50 MB are"
        return f"[{left_out:,} bytes left out. {kept} in {self._path}]"


def _decoded(data: bytearray) -> str:
    return readable(data.decode(errors="replace"))
