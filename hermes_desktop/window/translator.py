"""Choosing the window's language, through Qt's translations."""

from functools import cache, partial

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFont

import resources
from hermes_desktop.wording import language

FOLDER = resources.ROOT / "translations"
# Each language but English, with the fonts for its script. The system's own pick may be a Japanese or a serif face.
FONTS = {"ko": ["Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans CJK KR", "Noto Sans KR", "NanumGothic"]}
_FAMILIES = ("Inter", "monospace")  # Those of the theme, which lack that script.

_current = "en"
_installed: list[QTranslator] = []
_originals: dict[str, set[str]] = {}  # The English of each translation that has been used.


def apply(choice: str) -> bool:
    """Speak "en", "ko", or whichever the "system" prefers. True if the language changed."""
    global _current
    wanted = _meant_by(choice)
    QLocale.setDefault(_locale(wanted))
    if wanted == _current:
        return False
    _current = wanted
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    for family in _FAMILIES:
        QFont.removeSubstitutions(family)
    language.install(str)
    _originals.clear()
    if wanted != "en":
        _install(wanted)
    return True


def would_change(choice: str) -> bool:
    return _meant_by(choice) != _current


def in_english(shown: str) -> list[str]:
    """The texts that were translated to this one. There are none while the language is English."""
    return sorted(_originals.get(shown, ()))


def preferred(tags: list[str]) -> str:
    """The first of these languages that we speak, else English."""
    codes = (tag.replace("_", "-").partition("-")[0].lower() for tag in tags)
    return next((code for code in codes if code == "en" or code in FONTS), "en")


def _meant_by(choice: str) -> str:
    return preferred(QLocale.system().uiLanguages() if choice == "system" else [choice])


def _translate(translator: QTranslator, context: str, english: str) -> str:
    if translation := translator.translate(context, english):
        _originals.setdefault(translation, set()).add(english)
    return translation or english


def _locale(code: str) -> QLocale:
    """The system's, with its region's habits, if that is of this language."""
    system = QLocale.system()
    return system if system.name().partition("_")[0] == code else QLocale(code)


def _install(code: str) -> None:
    ours, qts = QTranslator(), QTranslator()
    ours.load(str(FOLDER / f"{code}.qm"))
    qts.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    for translator in (ours, qts):
        QCoreApplication.installTranslator(translator)
        _installed.append(translator)
    for family in _FAMILIES:
        QFont.insertSubstitutions(family, FONTS[code])
    language.install(cache(partial(_translate, ours, "window")), partial(_translate, ours, "stored"))
