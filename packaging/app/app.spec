# PyInstaller's recipe for all three systems. assemble.py runs it.
import sys
from importlib.metadata import distributions, version
from pathlib import Path

sys.path.insert(0, SPECPATH)
import contents
import notices

(our_modules, our_data), (modules, data) = contents.ours(), contents.theirs()
found = Analysis(
    [f"{SPECPATH}/entry.py"],
    pathex=[str(contents.ROOT)],
    hiddenimports=our_modules + modules,
    datas=our_data + data,
    excludes=contents.LEFT_OUT,
    module_collection_mode=dict.fromkeys(contents.AS_SOURCE_TOO, "pyz+py") | dict.fromkeys(contents.REPLACEABLE, "py"),
)
if lost := set(our_modules) - {name for name, *_ in found.pure}:
    sys.exit(f"These modules did not reach the bundle: {', '.join(sorted(lost))}")

scripts, binaries = found.scripts, found.binaries
datas = [each for each in found.datas if not contents.is_unused_data(each[0])]
if sys.platform == "linux":
    # This hook would load Qt in every command and child. Qt finds its plugins here without it.
    scripts = [each for each in scripts if each[0] != "pyi_rth_pyside6"]
    binaries, datas = ([each for each in toc if contents.is_carried(*each[:2])] for toc in (binaries, datas))
    if lost := contents.lost_plugins(place for place, *_ in binaries):
        sys.exit(f"These Qt plugins did not reach the bundle: {', '.join(lost)}")

our_folders = [Path(SPECPATH), Path(workpath), *(contents.ROOT / name for name in contents.OURS)]
try:
    text = notices.generate([*scripts, *found.pure, *binaries, *datas], distributions(), our_folders)
except notices.CannotShip as problems:
    sys.exit(str(problems))
(contents.ROOT / "build" / notices.NAME).write_text(text, encoding="utf-8")

archive = PYZ(found.pure)
icon = None if sys.platform == "linux" else str(contents.ROOT / "build" / "icons" / "512.png")
consoles = {"hermes-desktop": sys.platform != "darwin"}
if sys.platform == "win32":
    consoles["hermes-desktopw"] = False  # As pythonw is to python.
programs = [
    EXE(archive, scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name="hermes-desktop", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Hermes Desktop.app",
        icon=icon,
        bundle_identifier="app.hermes-desktop",
        version=version("hermes-desktop"),
        info_plist={"NSHighResolutionCapable": True},
    )
