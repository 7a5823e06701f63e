"""Placing windows, which Wayland leaves to the compositor."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

ACTIVATION_MS = 500  # How long a compositor gets to give the window the focus.


def is_wayland() -> bool:
    return QApplication.platformName().startswith("wayland")


def bring_to_front(window: QWidget) -> None:
    """Wayland raises a window only with an activation token, which many trays do not give, so it may be reopened."""
    if window.isVisible() and is_wayland():
        QTimer.singleShot(ACTIVATION_MS, window, partial(_reopen_if_behind, window))
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


def _reopen_if_behind(window: QWidget) -> None:
    has_dialog = QApplication.activeModalWidget() is not None  # It would be left behind, and still block the window.
    focused = QApplication.focusWindow()  # Qt can go on naming a window that was left on another workspace.
    if window.isVisible() and not (focused and focused.isExposed()) and not has_dialog:
        window.hide()
        window.show()
