"""What goes into the bundle. Packages go in whole, since no analysis sees what they find by name as they run."""

import re
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path, PurePath

ROOT = Path(__file__).resolve().parents[2]
OURS = ("hermes_desktop", "agent", "skills", "board", "resources")

_FOR_BUILDING = re.compile(
    r"pip|setuptools|wheel|hatchling|editables|trove.classifiers|packaging|pluggy|tomlkit"
    r"|pyinstaller.*|altgraph|macholib|pefile",
    re.IGNORECASE,
)
# Large, and with hooks in PyInstaller that take what is needed.
_HOOKED = re.compile(r"pyside6.*|shiboken6|numpy|pillow|cryptography|lxml|pywin32", re.IGNORECASE)
_UNUSED_FOLDERS = {"..", "__pycache__", "__pyinstaller", "tests", "test"}
_UNUSED_ENDINGS = {".pyc", ".pyi", ".pyx", ".pxd", ".c", ".h", ".cpp", ".pth", ".typed"}
_LIBRARY = re.compile(r"\.(so(\.\d+)*|dylib|dll|pyd)$")
# These list their own source files to find their plugins, or open paths beside them.
AS_SOURCE_TOO = ("apprise", "docx")
# These are under the LGPL, so they stay outside the program's archive, as files that a person can replace.
REPLACEABLE = ("PySide6", "shiboken6", "telegram", "pynput", "Xlib")
LEFT_OUT = [
    *("tkinter", "readline", "curses", "setuptools", "pkg_resources", "pip", "PySide6.QtNetwork"),
    *("PyInstaller", "_pyinstaller_hooks_contrib"),  # Under the GPL, apart from what they add to a bundle themselves.
    *("PIL._avif", "PIL._imagingft", "PIL._imagingtk"),  # We read no AVIF, and Pillow draws no text for us.
]

# Linux. The desktop's libraries must match its drivers and settings, so they are its own. These are Python's, and a
# few small ones that desktops often lack.
_CARRIED = re.compile(
    r"lib(python|ssl|crypto|sqlite3|ffi|bz2|lzma|mpdec|gomp|xcb-(cursor|icccm|image|keysyms|render-util|util))[\d.]"
)
_UNUSED_QT = re.compile(
    r"PySide6/Qt/plugins/(egldeviceintegrations|generic|xcbglintegrations|wayland-graphics-integration-client)/"
    r"|libq(gtk3|eglfs|linuxfb|minimalegl|vkkhrdisplay|vnc|pdf|tvirtualkeyboardplugin)\.so"
    r"|libQt6(Egl|Network|OpenGL|Qml|Quick|Pdf|VirtualKeyboard)"
)
# patchelf has rewritten these, after which `strip` can break them.
_PATCHED = re.compile(r"numpy|PIL|PySide6|shiboken6|.*\.libs")
# A Wayland window needs all of these. On GNOME it draws its own title bar, by one of the last two.
_WAYLAND_PLUGINS = ("libqwayland.so", "libxdg-shell.so", "libadwaita.so", "libbradient.so")


def ours() -> tuple[list[str], list[tuple[str, str]]]:
    """Module names, and data as (file, folder in the bundle)."""
    files = [file.relative_to(ROOT) for name in OURS for file in sorted((ROOT / name).rglob("*")) if file.is_file()]
    files = [file for file in files if "__pycache__" not in file.parts]
    code = {file for file in files if file.suffix == ".py" and file.parts[0] != "resources"}  # Its scripts are text.
    data = [(str(ROOT / file), str(file.parent)) for file in files if file not in code]
    return ["resources", *sorted(_modules(code))], data


def theirs() -> tuple[list[str], list[tuple[str, str]]]:
    """The same for all that is installed, with metadata and licences."""
    modules, data = [], []
    for each in distributions():
        if not _FOR_BUILDING.fullmatch(each.name):
            files = list(_wanted(each))
            modules += _modules(files)
            plain = [file for file in files if file.suffix != ".py" and not _LIBRARY.search(file.name)]
            data += [(str(each.locate_file(file)), str(file.parent)) for file in plain]
    return modules, data


def is_carried(place: str, source: str) -> bool:
    """Linux: whether a library or link that the analysis found stays in the bundle."""
    is_the_systems = source.startswith(("/lib", "/usr/lib")) and "/" not in place
    return not _UNUSED_QT.search(place) and (not is_the_systems or bool(_CARRIED.match(place)))


def is_unused_data(place: str) -> bool:
    """Playwright's own viewers; and Qt's translations, except the base one for each language that we have."""
    file = PurePath(place)
    if file.is_relative_to("playwright/driver/package/lib/vite"):
        return True
    used = {f"qtbase_{language.name}" for language in (ROOT / "resources" / "translations").glob("*.qm")}
    return file.parts[0] == "PySide6" and file.suffix == ".qm" and file.name not in used


def can_be_stripped(place: PurePath) -> bool:
    """Linux: whether it is native code that works without its debugging symbols."""
    return not _PATCHED.fullmatch(place.parts[0]) and (place.name == "node" or bool(_LIBRARY.search(place.name)))


def lost_plugins(places: Iterable[str]) -> list[str]:
    """Linux: the plugins for X11 and Wayland that are not among the bundle's files."""
    return sorted({"libqxcb.so", *_WAYLAND_PLUGINS} - {PurePath(place).name for place in places})


def _wanted(installed: Distribution) -> Iterator[PurePath]:
    for file in installed.files or []:
        if file.parts[0].endswith(".dist-info"):
            if file.name not in ("RECORD", "direct_url.json"):  # These name paths on the machine that builds.
                yield file
        elif not (
            _HOOKED.fullmatch(installed.name) or _UNUSED_FOLDERS & {*file.parts} or file.suffix in _UNUSED_ENDINGS
        ):
            yield file


def _modules(files: Iterable[PurePath]) -> Iterator[str]:
    for file in files:
        parts = [*file.parent.parts, file.name.partition(".")[0]]
        if file.suffix in (".py", ".so", ".pyd") and all(re.fullmatch(r"\w+", part) for part in parts):
            yield ".".join(parts).removesuffix(".__init__")
