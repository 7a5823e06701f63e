"""The files of a folder or a zip that skills are installed from. Only a link to a whole skill may lead out of it."""

import os
import re
import stat
import unicodedata
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from heapq import heappop, heappush
from pathlib import Path
from typing import Literal

from board import text
from board.errors import BadInput, unreadable
from board.translatable import Text
from skills.library import folders
from skills.library.folders import MAIN

MOST_ENTRIES = 100_000
MOST_LEVELS = 100  # Of a path in a zip, and of a link's target.
MOST_LINKS = 8  # On the way to one file in a zip.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)

Place = tuple[str, ...]  # The parts of a path from the collection's top.


@dataclass(frozen=True)
class Entry:
    """What a name leads to. "astray" is a link that leads out, nowhere or to clutter; "other" is a pipe or the like."""

    kind: Literal["file", "folder", "astray", "other"]
    place: Place = ()
    size: int = 0


class Collection(ABC):
    def __init__(self, shown: str) -> None:
        self.shown = shown
        self._walked = 0

    @abstractmethod
    def entries(self, folder: Place) -> dict[str, Entry]:
        """By name, without clutter."""

    @abstractmethod
    def read(self, file: Entry) -> bytes:
        """No more than one byte over its limit."""

    def linked_skill(self, path: Place) -> "Collection | None":
        """A whole skill elsewhere that this path is a link to, if such a link can be followed."""
        return None

    def skills(self, start: Place = ()) -> Iterator[tuple[Place, Entry | BadInput]]:
        """Each skill's folder once, and each place that cannot be searched. Hidden and linked ones come last."""
        waiting, seen = [(False, False, start, start)], set()
        while waiting:
            is_hidden, _, path, place = heappop(waiting)
            if place in seen:
                continue
            seen.add(place)
            try:
                entries = self.entries(place)
            except BadInput as error:
                yield path, error
                continue
            if any(folders.is_main(name) and entry.kind != "folder" for name, entry in entries.items()):
                yield path, Entry("folder", place)
                continue
            for name, entry in sorted(entries.items()):
                below = (*path, name)
                if entry.kind == "astray":
                    yield below, BadInput("It is a link to nothing inside the source", "give what it leads to instead")
                elif entry.kind == "folder" and place[: len(entry.place)] != entry.place:
                    heappush(waiting, (is_hidden or name.startswith("."), entry.place != below, below, entry.place))

    def files(self, skill: Place) -> tuple[dict[str, Entry], list[str]]:
        """A skill's files by their paths in it, and the paths that are left out."""
        taken: dict[str, Entry] = {}
        left = []
        waiting = [("", [skill])]
        while waiting and len(taken) <= folders.MOST_FILES:
            prefix, trail = waiting.pop()
            for name, entry in sorted(self.entries(trail[-1]).items()):
                self._walked += 1
                if self._walked > MOST_ENTRIES:  # A few links to folders can stand for any number of files.
                    raise _too_many(self.shown)
                path = _portable(prefix + name)
                if path and entry.kind == "file" and path not in taken:
                    taken[path] = entry
                elif path and entry.kind == "folder" and not _is_a_loop(entry.place, trail):
                    waiting.append((f"{prefix}{name}/", [*trail, entry.place]))
                else:
                    left.append(prefix + name)
        folders.check_sizes({path: entry.size for path, entry in taken.items()})
        if MAIN not in taken:
            raise BadInput("Its SKILL.md is a link", "put the file itself there")
        return dict(sorted(taken.items())), sorted(left)


class Folder(Collection):
    def __init__(self, top: Path, shown: str) -> None:
        super().__init__(shown)
        self._top = Path(os.path.realpath(top))

    def entries(self, folder: Place) -> dict[str, Entry]:
        path = self._top.joinpath(*folder)
        try:
            with os.scandir(path) as found:
                return {own.name: self._entry(own, folder) for own in found if not folders.is_clutter(own.name)}
        except OSError as error:
            raise unreadable(path, error) from error

    def read(self, file: Entry) -> bytes:
        return folders.read_file(self._top.joinpath(*file.place))

    def linked_skill(self, path: Place) -> Collection | None:
        """People link their skills from wherever they keep them: the folder, or each of its files."""
        main = Path(os.path.realpath(self._top.joinpath(*path, MAIN)))
        is_elsewhere = main.name == MAIN and not main.is_relative_to(self._top) and os.path.isfile(main)
        return Folder(main.parent, self.shown) if is_elsewhere else None

    def _entry(self, found: os.DirEntry[str], folder: Place) -> Entry:
        place = (*folder, found.name)
        try:
            if folders.is_link(found):
                place = Path(os.path.realpath(found, strict=True)).relative_to(self._top).parts
                if any(map(folders.is_clutter, place)):
                    return Entry("astray")
            facts = found.stat()
        except (OSError, ValueError):
            return Entry("astray")
        if stat.S_ISDIR(facts.st_mode):
            return Entry("folder", place)
        return Entry("file", place, facts.st_size) if stat.S_ISREG(facts.st_mode) else Entry("other")


class Zip(Collection):
    def __init__(self, archive: zipfile.ZipFile, shown: str) -> None:
        super().__init__(shown)
        self._archive, self._members = archive, _listed(archive, shown)
        self._names: dict[Place, set[str]] = {(): set()}
        for place in self._members:
            for depth, name in enumerate(place):
                self._names.setdefault(place[:depth], set()).add(name)

    def entries(self, folder: Place) -> dict[str, Entry]:
        return {name: self._entry(folder, name) for name in self._names.get(folder, ())}

    def read(self, file: Entry) -> bytes:
        member, path = self._members[file.place], "/".join(file.place)
        # The other methods unpack all that they are given at once, whatever size the entry declares.
        if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            remedy = Text("unpack the zip and give the folder")
            raise BadInput("{path} is encrypted or packed in an unusual way", remedy, path=path)
        try:
            with self._archive.open(member) as opened:
                return opened.read(file.size + 1)
        except DAMAGE as error:
            raise BadInput("{path} is damaged in the zip", "download it again", path=path) from error

    def _entry(self, place: Place, name: str) -> Entry:
        """Links are resolved as a file system would, a part at a time."""
        ahead, links = [name], 0
        while ahead:
            part = ahead.pop()
            if place not in self._names or (part == ".." and not place):
                return Entry("astray")
            place = place[:-1] if part == ".." else (*place, part)
            if self._type(place) == stat.S_IFLNK:
                links += 1
                if links > MOST_LINKS or not (target := self._target(place)):
                    return Entry("astray")
                place, ahead = place[:-1], [*ahead, *(step for step in reversed(target) if step not in ("", "."))]
        if place not in self._members:
            return Entry("folder", place) if place in self._names else Entry("astray")
        if place in self._names:
            cause = Text("{source} holds the unsafe path {path}", source=self.shown, path=repr("/".join(place)[:100]))
            raise BadInput(cause, "get the skill from another source")
        is_plain = self._type(place) in (0, stat.S_IFREG)
        return Entry("file", place, self._members[place].file_size) if is_plain else Entry("other")

    def _type(self, place: Place) -> int:
        return stat.S_IFMT(self._members[place].external_attr >> 16) if place in self._members else 0

    def _target(self, link: Place) -> list[str]:
        """Empty unless it is a relative path of a fair length."""
        written = self.read(Entry("file", link, 4096)).decode(errors="replace")
        parts = unicodedata.normalize("NFC", written).split("/")
        return parts if parts[0] and len(parts) <= MOST_LEVELS else []


def _portable(path: str) -> str | None:
    with suppress(BadInput):
        return folders.checked_path(path)
    return None


def _is_a_loop(folder: Place, trail: list[Place]) -> bool:
    return any(passed[: len(folder)] == folder for passed in trail)


def _too_many(source: str) -> BadInput:
    cause = Text("{source} is over the limit of {most:,} files", source=source, most=MOST_ENTRIES)
    return BadInput(cause, "give only the skills' own folder")


def _listed(archive: zipfile.ZipFile, source: str) -> dict[Place, zipfile.ZipInfo]:
    """The files of a zip by the parts of their paths, without clutter."""
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES:
        raise _too_many(source)
    legacy = {entry: entry.orig_filename.encode("cp437") for entry in entries if not entry.flag_bits & 0x800}
    encoding = _name_encoding(legacy.values())
    listed = {}
    for entry in entries:
        name = (legacy[entry].decode(encoding, "replace") if entry in legacy else entry.filename).replace("\\", "/")
        parts = tuple(part for part in unicodedata.normalize("NFC", name).split("/") if part not in ("", "."))
        if ".." in parts or len(parts) > MOST_LEVELS or re.match(r"/.|[A-Za-z]:/", name):
            cause = Text("{source} holds the unsafe path {path}", source=source, path=repr(name[:100]))
            raise BadInput(cause, "get the skill from another source")
        if parts and not name.endswith("/") and not any(map(folders.is_clutter, parts)):
            listed[parts] = entry
    return listed


def _name_encoding(names: Iterable[bytes]) -> str:
    """A zip does not say which code page its names are in."""
    sample = b"\n".join({part: b"" for name in names for part in name.split(b"/") if not part.isascii()})
    try:
        encoding = text.decode(sample.replace(b"\0", b""))[1].encoding
    except text.NotText:
        return "cp850"
    western = encoding in ("cp1252", "latin-1")
    return "cp850" if western and re.search(rb"[\x80-\xa5]", sample) else encoding  # Windows zips in its DOS page.
