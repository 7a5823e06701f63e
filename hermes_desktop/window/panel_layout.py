"""Where the open card's panel goes in the window, and what that leaves for the sidebar and the toasts."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect

from hermes_desktop.window import sidebar
from hermes_desktop.window.card.side_panel import NARROWEST
from hermes_desktop.window.widgets import common

if TYPE_CHECKING:
    from hermes_desktop.window.main_window import MainWindow

_LEFT_FREE = 200  # Of the window, however wide the panel is dragged.


def arrange(window: "MainWindow") -> None:
    """The sidebar gives way before any column does; and where that is not enough, the panel lies over the board."""
    page, is_full, whole = window.inbox, window.is_full, window.width()
    width = max(NARROWEST, min(window.panel_width, whole - _LEFT_FREE))
    spare = whole - width - window.columns.narrowest()
    is_docked = window.shown_card() is not None and not page and spare >= 0
    window.sidebar.setVisible(not is_docked or spare >= sidebar.WIDTH + 100)
    window.row.setContentsMargins(0, 0, width if is_docked else 0, 0)
    place = QRect(whole - width, 0, width, window.height())
    if page:
        left = sidebar.WIDTH + page.list_width(whole - sidebar.WIDTH)
        place = QRect(left, 0, whole - left, window.height() - window.footer.sizeHint().height())
    for panel in window.panels:
        panel.show_place(is_full, not (page or is_full), page.position() if page else "")
        common.styled(panel, over=not (is_docked or page or is_full))
        panel.setGeometry(window.rect() if is_full else place)
    for covered in (window.sidebar, window.content):  # Or Tab would go through them.
        covered.setEnabled(not is_full)
    for toast in (window.toast, window.alarm):
        toast.place()


def dragged_width(window: "MainWindow", left: int) -> int:
    return max(NARROWEST, window.width() - max(left, _LEFT_FREE))


def toast_area(window: "MainWindow") -> QRect:
    left = 0 if window.sidebar.isHidden() else sidebar.WIDTH
    panel, bulk = window.shown_panel(), window.board.bulk
    if panel and (window.inbox or window.is_full or panel.x() - left < 400):
        return panel.geometry().adjusted(0, 0, 0, -70)  # Above its comment box.
    below = window.footer.height() + (bulk.sizeHint().height() if bulk.isVisible() else 0)
    return window.rect().adjusted(left, 0, -panel.width() if panel else 0, -below)
