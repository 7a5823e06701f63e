"""Printing. What users, models and tools wrote is shown as text: it cannot move the cursor or change the terminal."""

import json
import re
import sys
from argparse import Namespace
from typing import Any

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def answer(arguments: Namespace, value: Any, text: str) -> None:
    """A command's result, on standard output."""
    if arguments.json:
        print(json.dumps(value, ensure_ascii=False), flush=True)
    elif text:
        print(plain(text), flush=True)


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
