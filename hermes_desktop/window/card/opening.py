"""Opening a card's folder in the person's editor or terminal, and its dev server in their browser."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QProcess, QUrl
from PySide6.QtGui import QDesktopServices

from agent.backends.local import environment
from agent.workspace import dev_server
from board.cards import CardSummary, network
from board.db import events
from hermes_desktop.window.card import file_list
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.widgets.common import Choice
from hermes_desktop.wording import card_wording
from hermes_desktop.wording.language import tr

_EDITORS = ("code", "cursor", "zed", "zeditor", "codium", "subl", "idea", "pycharm", "webstorm", "kate")
_IN_A_TERMINAL = ("vi", "vim", "nvim", "nano", "hx", "helix", "micro", "kak", "ed", "joe")
_TERMINALS = (
    "xdg-terminal-exec",
    "x-terminal-emulator",
    "ptyxis",
    "gnome-terminal",
    "konsole",
    "foot",
    "kitty",
    "xterm",
)


class Opener(QObject):
    def __init__(self, controller: BoardController, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._awaited = 0  # The card whose server is starting.
        controller.feed.happened.connect(self._happened)

    def choices(self, card: CardSummary) -> Iterator[Choice]:
        if dev_server.can_start(self._controller.store, card):
            yield Choice(tr("Open in browser"), partial(self._serve, card))
        yield from self._ways(card)[:2] if card.files else ()

    def further(self, card: CardSummary) -> list[Choice]:
        return self._ways(card)[2 if card.files else 0 :]

    def _ways(self, card: CardSummary) -> list[Choice]:
        ways = [
            Choice(tr("Open in editor"), partial(self._start, card, True)),
            Choice(tr("Open a terminal"), partial(self._start, card, False)),
            Choice(tr("Open folder"), partial(file_list.open_path, self._controller, card)),
        ]
        return ways if card.workspace else []

    def _start(self, card: CardSummary, is_editor: bool) -> None:
        folder = card.workspace or ""
        if not os.path.isdir(folder):
            self._controller.toast(tr("{path} is no longer there.", path=folder))
        elif (command := _editor(folder) if is_editor else _terminal(folder)) is None:
            name, text = "VISUAL" if is_editor else "TERMINAL", tr("No such program was found. Name yours in {name}.")
            self._controller.toast(
                text.format(name=name), Choice(tr("Open folder"), partial(file_list.open_path, self._controller, card))
            )
        elif not QProcess.startDetached(command[0], command[1:], folder)[0]:
            self._controller.toast(tr("No program on this machine opens {path}.", path=folder))

    def _serve(self, card: CardSummary) -> None:
        self._awaited = card.id
        self._controller.toast(tr("Starting its dev server…"))
        self._controller.run(lambda actions: dev_server.serve(actions.store, card), background=True)

    def _happened(self, news: list[events.Event]) -> None:
        has_news = any(isinstance(event, events.SandboxChanged) and event.card == self._awaited for event in news)
        if has_news and (servers := network.servers(self._controller.store, self._awaited)):
            self._awaited = 0
            QDesktopServices.openUrl(QUrl(card_wording.server_address(servers[min(servers)])))


def _editor(folder: str) -> list[str] | None:
    named = (words for name in ("VISUAL", "EDITOR") if (words := _named_by(name)))
    own = [words[:1] + [word for word in words[1:] if word not in ("-w", "--wait")] for words in named]
    found = _first_installed([words for words in own if os.path.basename(words[0]) not in _IN_A_TERMINAL], _EDITORS)
    return found and [*found, folder]


def _terminal(folder: str) -> list[str] | None:
    if sys.platform == "darwin":
        return ["open", "-a", "Terminal", folder]
    if sys.platform == "win32":
        return _first_installed([["wt", "-d", "."]], ("conhost",))
    return _first_installed([words] if (words := _named_by("TERMINAL")) else [], _TERMINALS)


def _named_by(variable: str) -> list[str]:
    with suppress(ValueError):
        return shlex.split(os.environ.get(variable, ""), posix=os.name == "posix")
    return []


def _first_installed(own: list[list[str]], usual: tuple[str, ...]) -> list[str] | None:
    """By its full path, so that no program in the card's folder can answer to its name."""
    for name, *arguments in (*own, *([name] for name in usual)):
        if (program := shutil.which(name, path=environment.path())) and os.path.isabs(program):
            return [program, *arguments]
    return None
