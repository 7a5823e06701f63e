import asyncio
import os
from contextlib import nullcontext

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QPushButton

from board import cards
from hermes_desktop.window import event_loop
from hermes_desktop.window.card import side_panel
from hermes_desktop.window.engine_process import EngineProcess
from hermes_desktop.window.settings.model_dialog import ModelDialog
from hermes_desktop.window.window_factory import create_window
from hermes_desktop.wording import language
from tests.support import screen
from tests.support.bus import NO_BUS


@pytest.fixture(scope="session")
def qapp():
    """On a screen of its own where Xvfb is installed, else off screen."""
    with nullcontext() if screen.missing() else screen.xvfb() as display, pytest.MonkeyPatch.context() as patch:
        patch.setenv("QT_QPA_PLATFORM", "xcb" if display else "offscreen")
        patch.setenv("DISPLAY", display or "")
        for name in ("WAYLAND_DISPLAY", "XDG_CURRENT_DESKTOP", "QT_QPA_PLATFORMTHEME"):
            patch.delenv(name, raising=False)
        for bus in ("SESSION", "SYSTEM"):
            patch.setenv(f"DBUS_{bus}_BUS_ADDRESS", NO_BUS)
        app = QApplication([])
        yield app
        app.shutdown()


@pytest.fixture(autouse=True)
def _command_line_words_afterwards():
    yield
    language.set_in_window(False)


@pytest.fixture
def mouse(qapp):
    if screen.missing():
        assert not os.environ.get("CI"), "CI must drag for real."
        pytest.skip(f"Real drags need {' and '.join(screen.missing())}.")
    return screen


@pytest.fixture
def opened(monkeypatch):
    """What the window asks the desktop to open."""
    urls = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: urls.append(url.toString()) or True)
    return urls


class Driver:
    """The window, with ways to find things in it."""

    def __init__(self, window, store, qtbot):
        self.window, self._store, self._qtbot = window, store, qtbot

    @property
    def panel(self):
        return self.window.panel

    def column(self, status):
        return self.window.columns.by_status[status]

    def titles(self, status):
        return [card.title for card in self.column(status).list.cards.cards]

    def wait(self, condition, seconds=20):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=seconds * 1000)

    def settle(self):
        self._qtbot.wait(40)

    def wait_for(self, card, status, seconds=20):
        self.wait(lambda: self.column(status).list.cards.row_of(card.id) is not None, seconds)
        self._qtbot.wait(30)  # For the layout.

    def _place(self, card):
        view = self.column(cards.get(self._store, card.id).status).list
        row = view.cards.row_of(card.id)
        return view, view.visualRect(view.cards.index(row)), view.tiles.tile(view.cards.cards[row])

    def tile(self, card):
        """The words painted on a card."""
        return " ".join(self._place(card)[2].words)

    def at(self, card, choice=None):
        """A point on the screen: near the top of a card, or on one of its buttons."""
        view, box, tile = self._place(card)
        inside = next((each.center().toPoint() for each, it in tile.targets if it.text == choice), QPoint(40, 14))
        return view.viewport().mapToGlobal(box.topLeft() + inside)

    def bottom_of(self, status):
        column = self.column(status)
        return column.mapToGlobal(QPoint(column.width() // 2, column.height() - 60))

    def press(self, text, within=None):
        def shown():
            buttons = (within or self.panel).findChildren(QPushButton)
            return [button for button in buttons if button.text() == text and button.isVisible()]

        self._qtbot.wait(10)  # New buttons show on the next turn of the event loop.
        self.wait(shown)
        [button] = shown()
        button.click()


@pytest.fixture(scope="session")
def qt_loop(qapp):
    """One for all tests, because stopping it would quit the application for good."""
    loop = event_loop.attach(qapp, already_running=True)
    yield loop
    loop.stop()
    loop.close()


@pytest.fixture
def ui(qapp, qtbot, qt_loop, store, monkeypatch):
    monkeypatch.setattr(side_panel, "SECONDS_TO_SEE", 0)
    asyncio._set_running_loop(qt_loop)
    window = create_window(store)
    window.setGeometry(0, 0, 1280, 720)
    with qtbot.waitExposed(window):
        window.show()
    yield Driver(window, store, qtbot)
    for dialog in window.findChildren(ModelDialog):  # Its search would otherwise go on once the loop is put away.
        dialog._stop()
    window.close()
    window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    asyncio._set_running_loop(None)


@pytest.fixture
def engine(ui, home):
    child = EngineProcess(home, ui.window)
    child.start()
    yield child
    child.stop()


@pytest.fixture
def keys(ui, mouse):
    """Words that begin with a quote are typed; the others are keys."""
    ui.window.activateWindow()
    ui.wait(ui.window.isActiveWindow)

    def press(*words):
        for word in words:
            mouse.xdotool(*("type", word[1:]) if word.startswith("'") else ("key", word))
            ui.settle()

    return press
