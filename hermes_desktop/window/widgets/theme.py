"""Colours and fonts, in light and dark."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template
from typing import cast

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette
from PySide6.QtWidgets import QApplication

import resources
from board.statuses import Status


@dataclass(frozen=True)
class Theme:
    canvas: str
    sidebar: str
    surface: str
    subtle: str
    border: str
    strong_border: str
    outline: str  # Of a field, which has to stand out at 3 to 1.
    text: str
    muted: str
    accent: str
    accent_hover: str
    on_accent: str
    tint: str
    notice: str
    amber: str
    purple: str
    green: str
    red: str
    added: str
    removed: str


LIGHT = Theme(
    canvas="#f5f6f8",
    sidebar="#eceef2",
    surface="#ffffff",
    subtle="#eceef2",
    border="#dfe2e8",
    strong_border="#bfc4cf",
    outline="#868d9c",
    text="#1c1e24",
    muted="#616877",
    accent="#4355d6",
    accent_hover="#3746b8",
    on_accent="#ffffff",
    tint="#e7eafb",
    notice="#fdf4e1",
    amber="#965800",
    purple="#7a3fc9",
    green="#14794a",
    red="#c0332b",
    added="#dff5e5",
    removed="#fde7e5",
)
DARK = Theme(
    canvas="#16171b",
    sidebar="#111215",
    surface="#1f2128",
    subtle="#2a2d36",
    border="#30333c",
    strong_border="#4a4f5c",
    outline="#6b7282",
    text="#e8e9ed",
    muted="#9da3b1",
    accent="#8b97ff",
    accent_hover="#a3acff",
    on_accent="#11131c",
    tint="#23273f",
    notice="#332a14",
    amber="#f0b35a",
    purple="#c29af7",
    green="#5bc894",
    red="#ff8f85",
    added="#17331f",
    removed="#3d1b1d",
)
STATUS_COLOURS = {Status.RUNNING: "accent", Status.BLOCKED: "amber", Status.REVIEW: "purple", Status.DONE: "green"}
_PALETTE = {
    QPalette.ColorRole.Window: "canvas",
    QPalette.ColorRole.Base: "surface",
    QPalette.ColorRole.AlternateBase: "subtle",
    QPalette.ColorRole.Button: "surface",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.Link: "accent",
    QPalette.ColorRole.Highlight: "accent",
    QPalette.ColorRole.HighlightedText: "on_accent",
}

_current: Theme | None = None


def colour(name: str) -> QColor:
    return QColor(getattr(_current or LIGHT, name))


def fill(painter: QPainter, box: QRect | QRectF, name: str, radius: float = 2) -> None:
    """Paint a rounded box in that colour."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(name))
    painter.drawRoundedRect(box, radius, radius)


def apply(choice: str) -> None:
    """Style the app as "light", "dark", or whichever the "system" uses."""
    global _current
    app = cast(QApplication, QApplication.instance())
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
    if _current is None:
        app.setStyle("Fusion")
        app.setWindowIcon(QIcon(str(resources.ROOT / "icons" / "app.svg")))
    if theme is not _current:
        _current = theme
        palette = QPalette(colour("surface"), colour("canvas"))
        for role, name in _PALETTE.items():
            palette.setColor(role, colour(name))
        app.setPalette(palette)
        names = asdict(theme) | {"icons": (resources.ROOT / "icons").as_posix()}
        app.setStyleSheet(Template(resources.text("theme.qss")).substitute(names))
        app.setFont(font())  # Last, since a style sheet brings back GNOME's fonts for buttons, labels and menus.


@cache
def font(size: int = 13, weight: int = 400, mono: bool = False) -> QFont:
    made = QFont()
    if mono:
        made.setFamilies(["SF Mono", "Menlo", "Cascadia Mono", "Consolas", "DejaVu Sans Mono", "monospace"])
        made.setStyleHint(QFont.StyleHint.Monospace)
    else:
        made.setFamilies(_interface_families())
        made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    made.setPixelSize(size)
    made.setWeight(QFont.Weight(weight))
    return made


@cache
def _interface_families() -> list[str]:
    for path in sorted((resources.ROOT / "fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))
    return ["Inter"]
