"""A record, outside the state file, of which card each event belonged to. It tells what a damaged file has lost.

Event N is the Nth number of four bytes: its card's id plus two, 1 if it had no card, `REMOVED` if it is not
meant to be there, and 0 if nothing is known, as in a stretch that never reached the disk.
"""

import os
from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from board.home import Home

WIDTH = 4
REMOVED = 0xDE1E7ED0
Rows = Iterable[Sequence[int | None]]
_FLAGS = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)


def path(home: Home) -> Path:
    return home.root / "state.witness"


def last(home: Home) -> int:
    try:
        return path(home).stat().st_size // WIDTH
    except OSError:
        return 0


def extend(home: Home, events_after: Callable[[int], Rows]) -> None:
    """It is not synced: it may know less than the state file, and never more."""
    known = last(home)
    numbers = array("I")
    for event, card in events_after(known):
        assert event is not None
        numbers.extend([REMOVED] * (event - known - 1 - len(numbers)) + [1 if card is None else card + 2])
    if numbers:
        _write(home, known, numbers)


def read(home: Home) -> dict[int, int | None]:
    """Each event's card."""
    return {at: code - 2 if code > 1 else None for at, code in enumerate(_numbers(home), 1) if code not in (0, REMOVED)}


def removed(home: Home) -> set[int]:
    return {at for at, code in enumerate(_numbers(home), 1) if code == REMOVED}


def mark_removed(home: Home, events: Iterable[int]) -> None:
    """They were removed on purpose."""
    known = last(home)
    for event in events:
        if event <= known:
            _write(home, event - 1, array("I", [REMOVED]))


def forget(home: Home) -> None:
    path(home).unlink(missing_ok=True)


def _numbers(home: Home) -> "array[int]":
    numbers = array("I")
    with suppress(OSError):
        data = path(home).read_bytes()
        numbers.frombytes(data[: len(data) // WIDTH * WIDTH])
    return numbers


def _write(home: Home, at: int, numbers: "array[int]") -> None:
    with suppress(OSError), open(os.open(path(home), _FLAGS, 0o600), "r+b", buffering=0) as file:
        file.seek(at * WIDTH)
        file.write(numbers.tobytes())
