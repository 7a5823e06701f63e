"""Builds the app's folder in dist/, and then this system's installer. `make package` runs it in its environment."""

import os
import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import deb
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


def for_linux() -> Path:
    return deb.build(FOLDER, BUILD, VERSION) if shutil.which("dpkg-deb") else FOLDER


def for_macos() -> Path:
    """Untried."""
    stage, image = BUILD / "dmg", DIST / f"{STEM}.dmg"
    shutil.rmtree(stage, ignore_errors=True)
    subprocess.run(["ditto", DIST / "Hermes Desktop.app", stage / "Hermes Desktop.app"], check=True)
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
        made = {"darwin": for_macos, "win32": for_windows}.get(sys.platform, for_linux)()
    except subprocess.CalledProcessError:
        print("The build failed, for the reason above; fix that and run this again.", file=sys.stderr)
        return 1
    print(f"Built {made.relative_to(ROOT)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
