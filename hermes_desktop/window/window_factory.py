"""Making the main window, with its commands and the layout that it was left in."""

from functools import partial

from board.db.store import Store
from hermes_desktop.window import saved_layout
from hermes_desktop.window.commands.card_commands import CardCommands
from hermes_desktop.window.commands.window_commands import WindowCommands
from hermes_desktop.window.main_window import MainWindow


def create_window(store: Store) -> MainWindow:
    window = MainWindow(store)
    for group in (CardCommands(window), WindowCommands(window)):
        window.commands.add(group.fixed(), group.passing)
    saved_layout.restore(window)
    window.layout_changed.connect(partial(saved_layout.remember, window))
    window.setFocus()
    return window
