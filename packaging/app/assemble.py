"""Builds the app's folder in dist/, and then this system's installer. `make package` runs it in its environment."""

import compileall
import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from py_compile import PycInvalidationMode

import contents
import deb
import notices
from contents import ROOT

HERE, BUILD, DIST = Path(__file__).parent, ROOT / "build", ROOT / "dist"
FOLDER = DIST / "hermes-desktop"
VERSION = version("hermes-desktop")
STEM = f"hermes-desktop-{VERSION}-{platform.system()}-{platform.machine()}".lower()
ICON_SIZES = (16, 24, 32, 48, 64, 128, 256, 512)


def draw_icons(folder: Path) -> None:
    from PySide6.QtGui import QGuiApplication, QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    app = QGuiApplication(["icons", "-platform", "offscreen"])
    folder.mkdir(parents=True, exist_ok=True)
    for size in ICON_SIZES:
        image = QImage(size, size, QImage.Format.Format_ARGB32)
        image.fill(0)
        with QPainter(image) as painter:
            QSvgRenderer(str(ROOT / "resources" / "icons" / "app.svg")).render(painter)
        image.save(str(folder / f"{size}.png"))
    app.shutdown()


def compile_replaceable(inside: Path) -> None:
    """The app writes no bytecode as it runs. This is checked against its source, so a replaced file takes effect."""
    for name in contents.REPLACEABLE:
        compileall.compile_dir(inside / name, ddir=name, quiet=2, invalidation_mode=PycInvalidationMode.CHECKED_HASH)


def for_linux() -> Path:
    inside = FOLDER / "_internal"
    files = [file for file in inside.rglob("*") if file.is_file() and not file.is_symlink()]
    native = [file for file in files if contents.can_be_stripped(file.relative_to(inside))]
    subprocess.run(["strip", "--strip-unneeded", *native], check=True)
    return deb.build(FOLDER, BUILD, VERSION) if shutil.which("dpkg-deb") else FOLDER


def for_macos() -> Path:
    """Untried."""
    stage, image = BUILD / "dmg", DIST / f"{STEM}.dmg"
    shutil.rmtree(stage, ignore_errors=True)
    subprocess.run(["ditto", DIST / "Hermes Desktop.app", stage / "Hermes Desktop.app"], check=True)
    for name in ("LICENSE", notices.NAME):
        shutil.copy(FOLDER / name, stage)
    (stage / "Applications").symlink_to("/Applications")
    options = ["-volname", "Hermes Desktop", "-srcfolder", stage, "-format", "UDZO", "-ov"]
    subprocess.run(["hdiutil", "create", *options, image], check=True)
    return image


def for_windows() -> Path:
    """Untried. An installer where Inno Setup is installed, and otherwise a zip."""
    usual = os.path.expandvars(r"%ProgramFiles(x86)%\Inno Setup 6\ISCC.exe")
    if not (compiler := shutil.which("iscc") or shutil.which(usual)):
        return Path(shutil.make_archive(str(DIST / STEM), "zip", DIST, FOLDER.name))
    subprocess.run([compiler, "/Q", f"/DVersion={VERSION}", f"/O{DIST}", f"/F{STEM}", HERE / "windows.iss"], check=True)
    return DIST / f"{STEM}.exe"


def main() -> int:
    draw_icons(BUILD / "icons")
    options = ["--noconfirm", "--log-level", "WARN", "--distpath", DIST, "--workpath", BUILD / "pyinstaller"]
    try:
        print("Building the app; this takes a few minutes.", flush=True)
        subprocess.run([sys.executable, "-P", "-m", "PyInstaller", *options, HERE / "app.spec"], check=True)
        shutil.copy(ROOT / "LICENSE", FOLDER)
        shutil.copy(BUILD / notices.NAME, FOLDER)
        compile_replaceable(FOLDER / "_internal")
        made = {"darwin": for_macos, "win32": for_windows}.get(sys.platform, for_linux)()
    except subprocess.CalledProcessError:
        print("The build failed, for the reason above; fix that and run this again.", file=sys.stderr)
        return 1
    print(f"Built {made.relative_to(ROOT)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
