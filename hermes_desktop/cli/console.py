"""Printing. What users, models and tools wrote is shown as text: it cannot move the cursor or change the terminal."""

import json
import re
import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from board.errors import Problem
from board.translatable import Text

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_HELD_IN_MEMORY = 16_000_000  # Bytes. Longer output waits in a temporary file.
_dumps = json.JSONEncoder(ensure_ascii=False).encode


def plain(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def answer(arguments: Namespace, value: Any, text: str) -> None:
    """A command's result, on standard output."""
    if arguments.json:
        print(_dumps(value), flush=True)
    elif text:
        print(plain(text), flush=True)


def json_list(values: Iterable[Any]) -> Iterator[str]:
    """What `answer` prints for a list, a value at a time."""
    yield "["
    for number, value in enumerate(values):
        yield f"{', ' if number else ''}{_dumps(value)}"
    yield "]\n"


def lines(texts: Iterable[str], if_none: str) -> Iterator[str]:
    shown = (plain(f"{text}\n") for text in texts)
    yield next(shown, f"{if_none}\n")
    yield from shown


@contextmanager
def held_back() -> Iterator[Callable[[Iterable[str]], None]]:
    """For a long result, which is printed once the block has ended, and not at all if that fails.

    A reader that takes its time, such as a pager, then keeps no transaction open.
    """
    with tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY, "w+", encoding="utf-8", errors="replace", newline="") as held:

        def write(pieces: Iterable[str]) -> None:
            try:
                for piece in pieces:  # With `writelines`, it would all be in memory first.
                    held.write(piece)
                held.flush()
            except OSError as error:
                with suppress(OSError):  # It tries again to write what it has.
                    held.close()
                cause = Text("{path} cannot be written ({why})", path=tempfile.tempdir or "TMPDIR", why=error.strerror)
                raise Problem(cause, Text("check the folder and its free space")) from error

        yield write
        held.seek(0)
        shutil.copyfileobj(held, sys.stdout)


def note(text: str) -> None:
    """An error or a remark, on standard error."""
    print(plain(text), file=sys.stderr, flush=True)


def is_interactive(arguments: Namespace) -> bool:
    return not arguments.json and bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: str) -> str:
    print(plain(question), end=" ", file=sys.stderr, flush=True)
    return input().strip()


def confirm(question: str) -> bool:
    return ask(f"{question} [y/N]").lower() in ("y", "yes")


def ask_secret(what: str) -> str:
    """Never from the arguments, which other programs can see."""
    import getpass  # Few commands need it.

    return getpass.getpass(f"{what}: ") if sys.stdin.isatty() else sys.stdin.readline()


def pick(question: str, choices: list[str]) -> int:
    """The index of the choice; Enter takes the first."""
    for number, choice in enumerate(choices, 1):
        note(f"  {number}. {choice}")
    while (given := ask(f"{question} [1]") or "1") not in map(str, range(1, len(choices) + 1)):
        note(f"Type a number from 1 to {len(choices)}.")
    return int(given) - 1


class StatusLine:
    """A line that rewrites itself in a terminal, and is left out of logs."""

    def __init__(self) -> None:
        self._shown = False

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{plain(text)[:78]}", end="", file=sys.stderr, flush=True)
            self._shown = True

    def clear(self) -> None:
        if self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
            self._shown = False
