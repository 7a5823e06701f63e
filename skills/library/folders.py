"""Skills on disk: finding their folders, and reading and writing their files without leaving them."""

import hashlib
import os
import re
import stat
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from board.errors import BadInput, unreadable, unwritable
from board.text import replace_file
from board.translatable import Text

Files = dict[str, bytes]

MAIN = "SKILL.md"
MB = 1_000_000
FILE_LIMIT = 10 * MB
SKILL_LIMIT = 50 * MB
MOST_FILES = 2_000
DEEPEST = 8  # Folders from the root down to a skill.

_CLUTTER = re.compile(
    r"\.(git|hg|svn|venv|ds_store|(mypy|pytest|ruff)_cache)|__pycache__|__macosx|node_modules"
    r"|thumbs\.db|desktop\.ini|(\.writing-|\._|\.#).*|\..*\.sw[op]|.*~",
    re.IGNORECASE,
)
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?|git~\d", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[\x00-\x1f\x7f<>:"|?*\\\u202a-\u202e\ud800-\udfff]|[. ]\Z')
_UNSEEN = re.compile(r"[\u200c-\u200f\u206a-\u206f\ufeff]")  # Old macOS volumes ignore these in names.
_UNDECODED = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True)
class Found:
    folder: str
    stamp: str


def scan(root: Path, within: Path | None = None) -> list[Found]:
    """Every skill under the root, by folder. Links come last, so a skill is found once, under its own name.

    A link that leads out of `within` is not followed, but listed with no stamp.
    """
    home = os.path.realpath(root)
    found, seen = [], set()
    waiting = deque([("", home)])
    while waiting:
        folder, path = waiting.popleft()
        if path in seen:
            continue
        seen.add(path)
        if within and not Path(path).is_relative_to(within):
            found.append(Found(folder, ""))
            continue
        entries = _entries(path)
        if folder and _main(entries):
            found.append(Found(folder, _stamp(entries)))
        elif folder.count("/") < DEEPEST - 1:
            for entry in entries:
                if entry.name.startswith(".") or is_clutter(entry.name) or _UNDECODED.search(entry.name):
                    continue
                below = f"{folder}/{entry.name}" if folder else entry.name
                if _is_folder(entry):
                    waiting.appendleft((below, entry.path))
                elif is_link(entry) and not Path(path).is_relative_to(target := os.path.realpath(entry)):
                    waiting.append((below, target))
    return sorted(found, key=lambda skill: skill.folder)


def stamp(root: Path, folder: str) -> str | None:
    """What `scan` would say of one skill, or None if it is not there."""
    entries = _entries(_base(root, folder))
    return _stamp(entries) if _main(entries) else None


def is_skill(root: Path, folder: str) -> bool:
    return _main(_entries(_base(root, folder))) is not None


def read(root: Path, folder: str) -> Files:
    """A skill's files, but for clutter and those that `left_out` names."""
    base = Path(os.path.realpath(_base(root, folder)))
    try:
        taken, _ = _taken_and_left_out(base)
        if MAIN not in taken:
            remedy = Text("put one there, or link the whole folder")
            raise BadInput("{folder} has no SKILL.md that is a file inside it", remedy, folder=folder)
        check_sizes({path: source.stat().st_size for path, source in taken.items()})
    except OSError as error:
        raise unreadable(error.filename or base, error) from error
    return {path: read_file(source) for path, source in taken.items()}


def read_file(path: Path) -> bytes:
    """No more than one byte over the limit."""
    try:
        with open(path, "rb", opener=_without_waiting) as file:
            return file.read(FILE_LIMIT + 1) or b""
    except OSError as error:
        raise unreadable(path, error) from error


def left_out(root: Path, folder: str) -> list[str]:
    """Links that lead out of a skill or to a folder, pipes, and names that `checked_path` refuses."""
    return _taken_and_left_out(Path(os.path.realpath(_base(root, folder))), strict=False)[1]


def is_linked(root: Path, folder: str, top: Path | None = None) -> bool:
    """Whether its files lie outside the root, or outside a `top` above that."""
    main = _main(_entries(_base(root, folder)))
    return main is not None and not Path(os.path.realpath(main)).is_relative_to(os.path.realpath(top or root))


def linked_to(root: Path, folder: str) -> Path | None:
    """Where a skill that is linked in from elsewhere really is."""
    main = _main(_entries(_base(root, folder)))
    return Path(os.path.realpath(main)).parent if main and is_linked(root, folder) else None


def write(root: Path, folder: str, files: Files, remove: Iterable[str] = ()) -> None:
    """Bring these files to this content. Removing a skill that is a link takes away only the link."""
    base = _base(root, folder)
    files = {checked_path(path): data for path, data in files.items()}
    gone = {checked_path(path) for path in remove} - files.keys()
    check_sizes({path: len(data) for path, data in files.items()})
    try:
        if files and not base.is_dir():
            checked_path(folder)
        if MAIN in gone and not files and _leads_elsewhere(base):
            base.unlink()
            return
        main = _main(_entries(base))
        places = {path: base / (main.name if main and path == MAIN else path) for path in (*files, *gone)}
        changed = [path for path in files if not _holds(places[path], files[path])]
        for path in changed:
            _refuse_links(base, places[path])
        for path in gone:
            _refuse_links(base, places[path].parent)
        for path in sorted(gone, key=MAIN.__eq__):
            _remove(places[path], base if files else root)
        for path in sorted(changed, key=MAIN.__eq__):
            _put(places[path], files[path])
    except OSError as error:
        raise unwritable(base, error, Text("check its permissions and free space")) from error


def checked_path(path: str) -> str:
    """The path of a file within a skill, in its one spelling, if it is safe on Linux, macOS and Windows alike."""
    parts = [part for part in path.split("/") if part not in ("", ".")]
    shown = repr(path[:100])
    if not parts or path.startswith("/") or ".." in parts:
        raise BadInput("{path} is not a path inside the skill", "give one such as references/notes.md", path=shown)
    if any(_FORBIDDEN.search(part) or _DEVICE.fullmatch(part) for part in parts):
        raise BadInput(
            "{path} is not a name that every system allows", "use plain names, with / between folders", path=shown
        )
    if len(path) > 500 or any(len(part.encode()) > 255 for part in parts):
        raise BadInput("{path} is over the limit of 500 characters, or 255 bytes a name", "make it shorter", path=shown)
    if any(is_clutter(_UNSEEN.sub("", part)) for part in parts) or (parts[1:] and is_main(parts[0])):
        raise BadInput("{path} holds a name that is kept for other uses", "choose another", path=shown)
    return MAIN if is_main(parts[0]) else "/".join(parts)


def check_sizes(sizes: dict[str, int]) -> None:
    if len(sizes) > MOST_FILES:
        raise BadInput("The skill is over the limit of {most:,} files", "keep fewer in it", most=MOST_FILES)
    for path, size in sizes.items():
        if size > FILE_LIMIT:
            raise BadInput(
                "{path} is over the limit of {mb} MB a file", "keep it elsewhere", path=path, mb=FILE_LIMIT // MB
            )
    if sum(sizes.values()) > SKILL_LIMIT:
        raise BadInput("The skill is over the limit of {mb} MB", "keep large files elsewhere", mb=SKILL_LIMIT // MB)


def is_main(name: str) -> bool:
    return name.lower() == "skill.md"


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that tools leave about, and so no part of a skill."""
    return _CLUTTER.fullmatch(name) is not None


def is_link(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_symlink() or (os.name == "nt" and _leads_elsewhere(Path(entry)))
    except OSError:
        return False


def _base(root: Path, folder: str) -> Path:
    """A folder that the user made may have any name that their system allows, as long as it is under the root."""
    relative = Path(folder)
    if not relative.parts or relative.anchor or ".." in relative.parts or "\0" in folder:
        raise BadInput(
            "{path} is not a folder inside the skills folder", "give the skill's own", path=repr(folder[:100])
        )
    return root / relative


def _entries(path: str | Path, strict: bool = False) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(path) as entries:
            return list(entries)
    except OSError:
        if strict:
            raise
        return []


def _main(entries: list[os.DirEntry[str]]) -> os.DirEntry[str] | None:
    mains = [entry for entry in entries if is_main(entry.name) and not _is_folder(entry)]
    return min(mains, key=lambda entry: (entry.name != MAIN, entry.name), default=None)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir(follow_symlinks=False) and not is_link(entry)
    except OSError:
        return False


def _leads_elsewhere(path: Path) -> bool:
    """Whether this is a symbolic link, or a junction on Windows."""
    try:
        facts = path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return stat.S_ISLNK(facts.st_mode) or getattr(facts, "st_reparse_tag", 0) == 0xA0000003


def _twin(entries: list[os.DirEntry[str]]) -> Path | None:
    """The skill that a linked SKILL.md belongs to. Tools that manage dotfiles link each file to its like there."""
    target = Path(os.path.realpath(main)) if (main := _main(entries)) and is_link(main) else None
    return target.parent if target and is_main(target.name) else None


def _is_a_twin(entry: os.DirEntry[str], twin: Path | None, prefix: str) -> bool:
    return twin is not None and os.path.isdir(entry) and Path(os.path.realpath(entry)) == twin / prefix / entry.name


def _walk(entries: list[os.DirEntry[str]], strict: bool = False) -> Iterator[tuple[str, os.DirEntry[str]]]:
    """All that is not a folder or clutter. It stops one past the limit, so a huge folder costs no more."""
    waiting, count, twin = [("", entries)], 0, _twin(entries)
    while waiting:
        prefix, entries = waiting.pop()
        for entry in entries:
            if is_clutter(entry.name):
                continue
            if _is_folder(entry) or (is_link(entry) and _is_a_twin(entry, twin, prefix)):
                waiting.append((f"{prefix}{entry.name}/", _entries(entry.path, strict)))
                continue
            yield prefix + entry.name, entry
            if (count := count + 1) > MOST_FILES:
                return


def _stamp(entries: list[os.DirEntry[str]]) -> str:
    lines = []
    for path, entry in _walk(entries):
        try:
            facts = entry.stat()
            lines.append(f"{path}/{facts.st_size}/{facts.st_mtime_ns}/{facts.st_ctime_ns}")
        except OSError:
            lines.append(path)
    return hashlib.blake2b("\0".join(sorted(lines)).encode(errors="replace"), digest_size=12).hexdigest()


def _taken_and_left_out(base: Path, strict: bool = True) -> tuple[dict[str, Path], list[str]]:
    entries = _entries(base, strict)
    main = _main(entries)
    listed = dict(_walk(entries, strict))
    check_sizes(dict.fromkeys(listed, 0))
    taken, left = {}, []
    twin = _twin(entries) or base
    for path, entry in sorted(listed.items()):
        source = Path(os.path.realpath(entry))
        inside = source.is_relative_to(base) and not any(map(is_clutter, source.relative_to(base).parts))
        inside = inside or (source.parent == twin and is_main(source.name) if entry is main else source == twin / path)
        with suppress(BadInput):
            if inside and source.is_file() and (entry is main or not is_main(path)):
                taken[checked_path(path)] = source
                continue
        left.append(path)
    return taken, left


def _without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _refuse_links(base: Path, path: Path) -> None:
    while path != base:
        if _leads_elsewhere(path):
            cause = Text("{path} is a link, and nothing is written through one", path=path)
            raise BadInput(cause, "put a real copy in its place")
        path = path.parent


def _put(path: Path, data: bytes) -> None:
    missing = [parent for parent in path.parents if not parent.exists()]
    path.parent.mkdir(parents=True, exist_ok=True)
    fresh = 0o755 if data.startswith(b"#!") else 0o644
    replace_file(path, data, stat.S_IMODE(path.stat().st_mode) if path.exists() else fresh)
    for written in (path, *missing):
        _sync(written.parent)


def _remove(path: Path, keep: Path) -> None:
    """Delete a file, and the folders below `keep` that this leaves empty."""
    if path.is_dir() and not path.is_symlink():  # A write that is being repeated has put a folder in its place.
        return
    with suppress(FileNotFoundError, NotADirectoryError):
        path.unlink()
    folder = path.parent
    with suppress(OSError):
        while folder != keep and not _leads_elsewhere(folder):
            with suppress(FileNotFoundError):
                folder.rmdir()
            folder = folder.parent
    _sync(folder)


def _sync(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot sync one.
        descriptor = os.open(folder, os.O_RDONLY | getattr(os, "O_DIRECTORY", 0))
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
