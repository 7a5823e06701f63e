"""Starting and ending the window."""

import builtins
import ctypes
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from board.errors import Problem
from board.home import Home
from hermes_desktop.window.single_instance import SingleInstance


def open_window(home: Home, hidden: bool = False) -> int:
    """With `hidden`, start in the tray. If the home has a window already, raise that one instead."""
    _check_the_desktop()
    with closing(SingleInstance(home)) as instance:
        if instance.acquire(raise_other=not hidden):
            _run(home, instance, hidden)
    return 0


def _run(home: Home, instance: SingleInstance, hidden: bool) -> None:
    gc.disable()  # For good: see `garbage_collection`.
    _load_pyside()
    from PySide6.QtCore import QFileSystemWatcher, QTimer
    from PySide6.QtWidgets import QApplication

    from hermes_desktop.window import event_loop, garbage_collection
    from hermes_desktop.window.application import Application
    from hermes_desktop.window.widgets import ime

    app = QApplication(["hermes-desktop"])
    app.setApplicationName("Hermes Desktop")
    app.setDesktopFileName("hermes-desktop")  # On Wayland, the desktop finds the name and the icon by this.
    app.setQuitOnLastWindowClosed(False)
    with closing(event_loop.attach(app)) as loop:
        ime.guard(app)
        with _failure_shown():
            application = Application(home, loop)
        application.ended.connect(app.exit)
        app.commitDataRequest.connect(lambda _: application.window.save())  # A logout is coming.

        def answer() -> None:
            if instance.answer():
                application.window.reveal()

        watcher, regularly = QFileSystemWatcher(), QTimer(interval=2000)  # The system may have no watch to spare.
        watcher.addPath(str(instance.folder))
        watcher.directoryChanged.connect(answer)
        regularly.timeout.connect(answer)
        regularly.timeout.connect(application.check_state_file)
        regularly.start()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: app.exit())
        if hidden:
            application.window.controller.sync_files()
        else:
            application.window.reveal()
        QTimer.singleShot(50, application.engine.start)  # After the first paint.
        garbage_collection.take_over(app)
        loop.run_forever()
        watcher.blockSignals(True)  # From here on, a new launch waits to take this one's place.
        regularly.stop()
        application.close()
        event_loop.drain(loop)
    with _failure_shown():
        if application.failure:
            raise application.failure


def _load_pyside() -> None:
    """Without its import hook, which reads the source of every later module, to serve `from __feature__ import`."""
    plain_import = builtins.__import__
    import_module("PySide6.QtWidgets")
    builtins.__import__ = plain_import


@contextmanager
def _failure_shown() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QMessageBox

        if not (sys.stderr and sys.stderr.isatty()):  # Started from an icon, there is nowhere else to say it.
            box = QMessageBox(QMessageBox.Icon.Critical, "Hermes Desktop", str(problem))
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.exec()
        raise


def _check_the_desktop() -> None:
    """Without a screen, or one of its libraries, Qt would abort the process. It uses the first platform that works."""
    default = "wayland;xcb" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    platforms = (os.environ.get("QT_QPA_PLATFORM") or default).split(";")
    if sys.platform != "linux" or not {"wayland", "xcb"}.issuperset(platforms):
        return
    missing = [_missing_library(platform) for platform in platforms if _has_a_screen(platform)]
    if not missing:
        raise Problem("There is no screen to open the window on", 'work a card here with `hermes-desktop run "TITLE"`')
    if all(missing):
        raise Problem("The window needs the system library {library}", "install its package", library=missing[0])


def _has_a_screen(platform: str) -> bool:
    if platform == "xcb":
        return bool(os.environ.get("DISPLAY"))
    return Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY") or "wayland-0").exists()


def _missing_library(platform: str) -> str | None:
    qt = find_spec("PySide6")
    if qt and qt.origin:
        plugin = Path(qt.origin).parent / "Qt" / "plugins" / "platforms" / f"libq{platform}.so"
        try:
            if plugin.exists():
                ctypes.CDLL(str(plugin))
        except OSError as error:
            return str(error.__cause__ or error).partition(":")[0]  # A bundle wraps the error in one of its own.
    return None
