"""Taking skills from a folder, a zip or a git repository, and exporting them. Nothing of theirs is ever run."""

import os
import re
import stat
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from board import text
from board.errors import BadInput, unreadable, unwritable
from board.translatable import Text
from skills.library import document, folders, git_source
from skills.library.folders import MAIN, Files

LIMIT = 200_000_000  # All the skills of one source together.
MOST_ENTRIES = 100_000
MOST_LEVELS = 100  # Of a path in a zip.

Fetched = tuple[dict[str, Files], list[str]]
_Candidate = tuple[str, Callable[[], tuple[Files, list[str]]]]  # Where it is; its files and those left out.

_URL = re.compile(r"(https?|ssh|git)://[^\s/-]\S*|file://.+|\w[\w.-]*@\w[\w.-]*:[^\s:-]\S*")
_TAKEN_IN_PART = Text("{name} was taken without {files}; only plain files with portable names are copied.")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


def fetch(source: str) -> Fetched:
    """The skills by name, and a sentence for each skill or file that could not be taken."""
    source = source.strip().strip('"')
    path = text.user_path(source)
    if re.fullmatch(r"(github|gitlab)\.com/\S+", source) and not os.path.exists(path):
        source = f"https://{source}"
    if _URL.fullmatch(source):
        with git_source.zipped(source) as archive:
            return _from_zip(archive, git_source.shown(source))
    if source and os.path.isdir(path):
        return _gathered(source, _in_folder(path.resolve()))
    if not os.path.isfile(path):
        shown = git_source.shown(source)
        raise BadInput("“{source}” is not a folder, a zip, a SKILL.md or a git URL", "check its spelling", source=shown)
    if path.suffix.lower() == ".md":
        return _gathered(source, [(path.name, partial(_from_file, path.resolve()))])
    return _from_zip(path, source)


def export(skills: dict[str, Files], target: Path) -> None:
    """Write skills to a new `.zip`, or into a folder that has none of their names."""
    zipped = target.suffix.lower() == ".zip"
    paths = {f"{_safe(name)}/{folders.checked_path(p)}": data for name in skills for p, data in skills[name].items()}
    for place in [target] if zipped else [target / name for name in skills]:
        if os.path.lexists(place):
            raise BadInput("{path} is there already", "export to another place, or move it away first", path=place)
    if not zipped:
        for name, files in skills.items():
            folders.write(target, name, files)
        return
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _write_zip(paths, target)
    except OSError as error:
        raise unwritable(target, error, Text("check the path and free space")) from error


def _write_zip(paths: Files, target: Path) -> None:
    file = target.open("xb")
    try:
        with file, zipfile.ZipFile(file, "w") as archive:
            for path, data in paths.items():
                entry = zipfile.ZipInfo(path, time.localtime()[:6])
                entry.create_system = 3  # Unix, for which the mode counts.
                entry.external_attr = (stat.S_IFREG | (0o755 if data.startswith(b"#!") else 0o644)) << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    except BaseException:
        target.unlink()
        raise


def _gathered(source: str, candidates: Iterable[_Candidate]) -> Fetched:
    skills: dict[str, Files] = {}
    remarks: list[str] = []
    errors: list[BadInput] = []
    names, size = set(), 0
    for where, load in candidates:
        try:
            files, left = load()
            size += sum(map(len, files.values()))
            name = _safe(document.read(files[MAIN]).name)
            _refuse_clashes(files)
            if skills.get(name) == files:  # A collection may keep a copy for each agent.
                continue
            if _folded(name) in names:
                raise BadInput("Another skill there is also named {name}", "rename one of them", name=name)
        except BadInput as error:
            errors.append(BadInput("{where} was not taken: {why}", error.remedy, where=where, why=error.cause))
            remarks.append(str(errors[-1]))
        else:
            skills[name] = files
            names.add(_folded(name))
            if left:
                some = ", ".join(map(repr, left[:5])) + (Text(" and more") if left[5:] else "")
                remarks.append(Text(_TAKEN_IN_PART, name=name, files=some))
        _check_total(source, size)
    if skills:
        return skills, remarks
    if errors:
        raise errors[0]
    raise BadInput("{source} holds no SKILL.md", "give a skill, or a folder of skills", source=source)


def _check_total(source: str, size: int) -> None:
    if size > LIMIT:
        cause = Text("The skills in {source} are over the limit of {mb} MB", source=source, mb=LIMIT // folders.MB)
        raise BadInput(cause, "take fewer at once")


def _safe(name: str) -> str:
    with suppress(BadInput):
        plain = "/" not in name and not name.startswith(".") and name.isprintable() and not folders.is_main(name)
        if plain and len(name) <= document.LONGEST_NAME:
            return folders.checked_path(name)
    remedy = Text("name the skill with up to 64 letters, digits or hyphens")
    raise BadInput("{name} cannot be a folder's name", remedy, name=repr(name[:100]))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _refuse_clashes(files: Files) -> None:
    """Paths that are one and the same on macOS or Windows, or that are both a file and a folder."""
    taken = {_folded(path[: slash.start()]) for path in files for slash in re.finditer("/", path)}
    for path in files:
        if _folded(path) in taken:
            cause = Text("{path} has the same name as another file or folder, but for letter case", path=path)
            raise BadInput(cause, "rename one")
        taken.add(_folded(path))


def _in_folder(root: Path) -> list[_Candidate]:
    def load(parent: Path, folder: str) -> tuple[Files, list[str]]:
        return folders.read(parent, folder), folders.left_out(parent, folder)

    if root.name and folders.stamp(root.parent, root.name):
        return [(root.name, partial(load, root.parent, root.name))]
    found = folders.scan(root) or folders.scan(root, with_hidden=True)  # Such as .agents/skills, or skills/.curated.
    return [(skill.folder, partial(load, root, skill.folder)) for skill in found]


def _from_file(path: Path) -> tuple[Files, list[str]]:
    """Its whole folder if that is the skill's own. In another, such as Downloads, only the files that it names."""
    files = {MAIN: _bytes(path)}
    skill, folder = document.read(files[MAIN]), path.parent
    if folders.is_main(path.name) and _folded(skill.name) == _folded(folder.name):
        return _in_folder(folder)[0][1]()
    named = set(re.findall(r"\b(?:references|scripts|assets|templates)/[\w./-]*\w", skill.body))
    beside = [name for name in sorted(named) if os.path.isfile(folder / name)]
    beside = [name for name in beside if (folder / name).resolve() == folder / name]
    folders.check_sizes({name: (folder / name).stat().st_size for name in beside})
    return files | {folders.checked_path(name): _bytes(folder / name) for name in beside}, []


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(folders.FILE_LIMIT + 1)
    except OSError as error:
        raise unreadable(path, error, Text("check its permissions")) from error


def _from_zip(path: Path, source: str) -> Fetched:
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE as error:
        remedy = Text("give a zip, a folder, a SKILL.md or a git URL")
        raise BadInput("{source} cannot be read as a zip", remedy, source=source) from error
    with archive:
        return _gathered(source, _in_zip(archive, source))


def _in_zip(archive: zipfile.ZipFile, source: str) -> Iterator[_Candidate]:
    entries = _listed(archive, source)
    homes = {parts[:-1] for parts in entries if folders.is_main(parts[-1])}
    homes = {home for home in homes if not any(part.startswith(".") for part in home)} or homes
    members: dict[tuple[str, ...], dict[str, zipfile.ZipInfo]] = {}
    for parts, entry in sorted(entries.items()):
        depth = next((depth for depth in range(len(parts)) if parts[:depth] in homes), None)
        if depth is not None:
            members.setdefault(parts[:depth], {})["/".join(parts[depth:])] = entry
    sizes = [sum(entry.file_size for entry in own.values()) for own in members.values()]
    _check_total(source, sum(size for size in sizes if size <= folders.SKILL_LIMIT))
    for home, own in members.items():
        yield "/".join(home) or source, partial(_unpacked, archive, own)


def _listed(archive: zipfile.ZipFile, source: str) -> dict[tuple[str, ...], zipfile.ZipInfo]:
    """The files of a zip by the parts of their paths, without clutter."""
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES:
        cause = Text("{source} is over the limit of {most:,} files", source=source, most=MOST_ENTRIES)
        raise BadInput(cause, "give only the skills' own folder")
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


def _unpacked(archive: zipfile.ZipFile, entries: dict[str, zipfile.ZipInfo]) -> tuple[Files, list[str]]:
    folders.check_sizes({path: entry.file_size for path, entry in entries.items()})
    files: Files = {}
    left = []
    for path, entry in entries.items():
        try:
            key = folders.checked_path(path)
        except BadInput:
            key = ""
        if not key or key in files or stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
            left.append(path)
            continue
        # The other methods unpack all that they are given at once, whatever size the entry declares.
        if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            remedy = Text("unpack the zip and give the folder")
            raise BadInput("{path} is encrypted or packed in an unusual way", remedy, path=path)
        try:
            with archive.open(entry) as file:
                files[key] = file.read(entry.file_size + 1)
        except _DAMAGE as error:
            raise BadInput("{path} is damaged in the zip", "download it again", path=path) from error
    if MAIN not in files:
        raise BadInput("Its SKILL.md is a link", "put the file itself there")
    return files, left
