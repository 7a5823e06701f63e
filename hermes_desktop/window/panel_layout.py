"""Where the open card's panel goes in the window, and whether that leaves room for the sidebar."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, QSize

from hermes_desktop.window import sidebar
from hermes_desktop.window.card.side_panel import NARROWEST

_LEFT_FREE = 200  # Of the window, however wide the panel is dragged.


@dataclass(frozen=True)
class Layout:
    panel: QRect
    margin: int = 0  # What the board gives up on its right. With none, the panel lies over it.
    has_sidebar: bool = True


def beside_the_board(window: QSize, wanted: int, columns: int, is_open: bool) -> Layout:
    """The sidebar gives way before any column does; and where that is not enough, the panel lies over the board."""
    width = allowed_width(window, wanted)
    panel, spare = QRect(window.width() - width, 0, width, window.height()), window.width() - width - columns
    return Layout(panel, width, spare >= sidebar.WIDTH + 100) if is_open and spare >= 0 else Layout(panel)


def beside_a_list(window: QSize, list_width: int, footer: int) -> Layout:
    left = sidebar.WIDTH + list_width
    return Layout(QRect(left, 0, window.width() - left, window.height() - footer))


def allowed_width(window: QSize, wanted: int) -> int:
    return max(NARROWEST, min(wanted, window.width() - _LEFT_FREE))
