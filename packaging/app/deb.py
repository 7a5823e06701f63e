"""The Debian package: the app's folder under /opt, a command, a desktop entry, icons and the manual."""

import shutil
import subprocess
from pathlib import Path

import notices
from contents import ROOT

NAME = "hermes-desktop"
# What no library's header names.
ALSO_NEEDED = "bubblewrap, ca-certificates"
CONTROL = """\
Package: hermes-desktop
Version: {version}
Architecture: {architecture}
Maintainer: Hermes Desktop
Installed-Size: {kilobytes}
Depends: {depends}, git
Recommends: python3, xdg-utils, fonts-noto-cjk, fonts-noto-color-emoji
Suggests: chromium, espeak-ng, ffmpeg, openssh-client, podman
Section: utils
Priority: optional
Description: Kanban board whose cards an agent works
 Write a card and drag it to Ready: the agent works it in a sandbox, shows
 its progress, and leaves the result for review.
"""


def build(folder: Path, work: Path, version: str) -> Path:
    stage = work / "deb"
    shutil.rmtree(stage, ignore_errors=True)
    shutil.copytree(folder, stage / "opt" / NAME, symlinks=True)
    icons = {f"{each.stem}x{each.stem}": each for each in (work / "icons").glob("*.png")}
    icons["scalable"] = ROOT / "resources" / "icons" / "app.svg"
    shared = {f"icons/hicolor/{size}/apps/{NAME}{file.suffix}": file for size, file in icons.items()}
    shared[f"applications/{NAME}.desktop"] = Path(__file__).with_name(f"{NAME}.desktop")
    manual = [*ROOT.glob("*.md"), ROOT / "LICENSE", *filter(Path.is_file, (ROOT / "docs").rglob("*"))]
    shared |= {f"doc/{NAME}/{file.relative_to(ROOT)}": file for file in manual}
    for place, file in shared.items():
        shutil.copyfile(file, _room_for(stage / "usr" / "share" / place))
    terms = b"\n".join((folder / name).read_bytes() for name in ("LICENSE", notices.NAME))
    _room_for(stage / "usr" / "share" / "doc" / NAME / "copyright").write_bytes(terms)
    _room_for(stage / "usr" / "bin" / NAME).symlink_to(f"/opt/{NAME}/{NAME}")

    files = [each for each in stage.rglob("*") if each.is_file() and not each.is_symlink()]
    (stage / "DEBIAN").mkdir()  # By this, dpkg-shlibdeps tells the package's own libraries.
    architecture = _output("dpkg", "--print-architecture")
    control = CONTROL.format(
        version=version,
        architecture=architecture,
        kilobytes=sum(each.stat().st_size // 1024 + 1 for each in files),
        depends=f"{ALSO_NEEDED}, {_libraries(files, work)}",
    )
    (stage / "DEBIAN" / "control").write_text(control)
    subprocess.run(["chmod", "-R", "u=rwX,go=rX", stage], check=True)  # Whatever the builder's umask.
    package = folder.with_name(f"{NAME}_{version}_{architecture}.deb")
    _output("dpkg-deb", "--root-owner-group", "-Zxz", "--build", stage, package)
    shutil.rmtree(stage)
    return package


def _libraries(files: list[Path], work: Path) -> str:
    """The packages, with versions, that hold what the bundle links to and does not carry."""
    programs = list(filter(_is_elf, files))
    _room_for(work / "debian" / "control").touch()  # dpkg-shlibdeps expects to be in a source package.
    private = sorted({f"-l{each.parent}" for each in programs})
    said = _output("dpkg-shlibdeps", "-O", "--ignore-missing-info", "--warnings=0", *private, *programs, cwd=work)
    return said.removeprefix("shlibs:Depends=")


def _is_elf(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(4) == b"\x7fELF"


def _room_for(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def _output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()
