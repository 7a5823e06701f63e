"""This machine's side of a copied workspace. Nothing that comes from the far side is trusted."""

import io
import itertools
import os
import shutil
import stat
import sys
import tarfile
from contextlib import suppress
from pathlib import Path, PurePosixPath

from agent.backends.local import folder_scan


class LocalCopy:
    def __init__(self, workspace: str, home: Path) -> None:
        self.root, self._home = Path(workspace).resolve(), home.resolve()

    def allows(self, name: str) -> bool:
        """Whether this is a plain path in the workspace, through no link, and neither git's nor the app's."""
        parts = name.split("/")
        if any(part.lower().rstrip(". ") in ("", ".git", ".hg", ".svn", "git~1") for part in parts):
            return False
        if sys.platform == "win32" and ("\\" in name or ":" in name):
            return False
        path = self.root / name
        return os.path.realpath(path.parent) == str(path.parent) and not self._private(path)

    def files(self) -> dict[str, os.stat_result]:
        found = {}
        for entry in folder_scan.walk(str(self.root)):
            name = Path(entry.path).relative_to(self.root).as_posix()
            if (entry.is_file() or entry.is_symlink()) and self.allows(name):
                with suppress(OSError):
                    found[name] = entry.stat(follow_symlinks=False)
        return found

    def stamp(self, name: str) -> str:
        try:
            return stamp(os.lstat(self.root / name))
        except OSError:
            return ""

    def pack(self, names: list[str]) -> bytes:
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w", format=tarfile.PAX_FORMAT) as archive:
            for name in names:
                archive.inodes.clear()  # type: ignore[attr-defined]  # Or a second name for a file is sent as a link.
                with suppress(FileNotFoundError, PermissionError):
                    archive.add(self.root / name, name, recursive=False)
        return packed.getvalue()

    def unpack(self, packed: bytes, expected: dict[str, str], largest: int) -> dict[str, str]:
        """Put the expected files in place, given the stamps that ours had when last copied, and say where each went.

        One that has been changed here meanwhile stays as it is, and the far side's goes beside it.
        """
        placed = {}
        with tarfile.open(fileobj=io.BytesIO(packed), mode="r:") as archive:
            for member in archive:
                if (name := member.name) not in expected or not self.allows(name) or member.size > largest:
                    continue
                if member.isreg() and (file := archive.extractfile(member)):
                    content: bytes | str = file.read()
                elif member.issym() and self._stays_inside(name, member.linkname):
                    content = member.linkname
                else:
                    continue
                with suppress(OSError):
                    placed[name] = self._place(name, content, member.mode, expected[name])
        return placed

    def move_out(self, stamps: dict[str, str], trash: Path) -> list[str]:
        """Move the files that still have these stamps out of the workspace, to where they can be had back."""
        moved = []
        for name, known in stamps.items():
            if known and self.allows(name) and self.stamp(name) == known and not os.path.lexists(trash / name):
                with suppress(OSError):
                    (trash / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.move(self.root / name, trash / name)
                    moved.append(name)
                    for folder in PurePosixPath(name).parents[:-1]:
                        (self.root / folder).rmdir()  # Only if that has emptied it.
        return moved

    def _place(self, name: str, content: bytes | str, mode: int, known: str) -> str:
        if self.stamp(name) not in ("", known):
            spares = (f"{name}.remote{number if number > 1 else ''}" for number in itertools.count(1))
            places = itertools.chain([name], spares)
            name = next(place for place in places if not self.stamp(place) or self._holds(place, content))
            if self.stamp(name):
                return name
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".arriving-{os.urandom(6).hex()}")
        try:
            if isinstance(content, str):
                draft.symlink_to(content)
            else:
                with open(draft, "xb") as file:
                    draft.chmod(mode & 0o775 | 0o400)
                    file.write(content)
            os.replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)
        return name

    def _holds(self, name: str, content: bytes | str) -> bool:
        path = self.root / name
        if stat.S_ISREG(path.lstat().st_mode):
            return path.stat().st_size == len(content) and path.read_bytes() == content
        return path.is_symlink() and os.readlink(path) == content

    def _stays_inside(self, name: str, target: str) -> bool:
        # A ".." after a name could be turned outward by a link that arrives later.
        steps = list(itertools.dropwhile(lambda part: part == "..", PurePosixPath(target).parts))
        if ".." in steps or target.startswith("/") or "\\" in target:
            return False
        path = (self.root / name).parent / target
        ends = [Path(os.path.normpath(path)), Path(os.path.realpath(path))]
        return all(end.is_relative_to(self.root) and self.allows(end.relative_to(self.root).as_posix()) for end in ends)

    def _private(self, path: Path) -> bool:
        inner = self._home.is_relative_to(self.root)
        return inner and Path(str(path).casefold()).is_relative_to(str(self._home).casefold())


def stamp(info: os.stat_result) -> str:
    return f"{info.st_size} {info.st_mtime_ns} {info.st_mode}"
