"""Opening a card's files in the person's own programs."""

import os

from board.cards import CardSummary
from board.errors import Problem
from hermes_desktop.window.controller import BoardController
from hermes_desktop.window.results.card_folder import CardFolder
from hermes_desktop.window.widgets import common
from hermes_desktop.wording.language import tr

# Opening one of these would run it, and it was a model that wrote it.
_PROGRAMS = {".desktop", ".appimage", ".jar", ".app", ".command", ".terminal", ".pkg", ".deb", ".rpm", ".msi"}
_PROGRAMS |= {".exe", ".com", ".bat", ".cmd", ".scr", ".lnk", ".url", ".hta", ".vbs", ".wsf", ".reg", ".ps1"}
if os.name == "nt":
    _PROGRAMS |= {".py", ".pyw", ".js", ".sh"}


def open_path(controller: BoardController, card: CardSummary, name: str = "") -> None:
    """Open a card's file, or its folder, in the person's own program."""
    try:
        path = CardFolder.of(controller.store, card).path(name)
    except Problem as problem:
        controller.report(problem)
        return
    if path.suffix.lower() in _PROGRAMS or (os.name != "nt" and path.is_file() and os.access(path, os.X_OK)):
        controller.toast(tr("Opening {name} would run it, so its folder is shown instead.", name=path.name))
        path = path.parent
    if not common.open_file(path):
        controller.toast(tr("No program on this machine opens {path}.", path=path))
