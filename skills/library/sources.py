"""Taking skills from a folder, a zip or a git repository, and exporting them. Nothing of theirs is ever run."""

import os
import re
import stat
import time
import unicodedata
import zipfile
from contextlib import suppress
from pathlib import Path

from board import text
from board.errors import BadInput, unwritable
from board.translatable import Text
from skills.library import document, folders, frontmatter, git_source
from skills.library.collection import DAMAGE, Collection, Folder, Place, Zip
from skills.library.folders import MAIN, Files

LIMIT = 200_000_000  # All the skills of one source together.

Fetched = tuple[dict[str, Files], list[str]]

_URL = re.compile(r"(https?|ssh|git)://[^\s/-]\S*|file://.+|\w[\w.-]*@\w[\w.-]*:[^\s:-]\S*")
_TAKEN_IN_PART = Text(
    "{name} was taken without {files}; only plain files inside the source, with portable names, are copied."
)
_NOT_FETCHED = Text("The submodule {path} was not fetched. If it has skills, give its own URL.")
_HOLDS_OTHERS = Text("{name} holds other skills, which became its files: {files}. Give their folders to install them.")


def fetch(source: str) -> Fetched:
    """The skills by name, and a sentence for each skill or file that could not be taken."""
    source = source.strip().strip('"')
    path = text.user_path(source)
    if re.fullmatch(r"(github|gitlab)\.com/\S+", source) and not os.path.exists(path):
        source = f"https://{source}"
    if _URL.fullmatch(source):
        with git_source.zipped(source) as zipped:
            skills, remarks = _from_zip(zipped.path, git_source.shown(source), zipped.name, zipped.start)
        return skills, remarks + [Text(_NOT_FETCHED, path=submodule) for submodule in zipped.submodules]
    if source and os.path.isdir(path):
        return _gathered(Folder(path, source), path.resolve().name)
    if not os.path.isfile(path):
        shown = git_source.shown(source)
        raise BadInput("“{source}” is not a folder, a zip, a SKILL.md or a git URL", "check its spelling", source=shown)
    if path.suffix.lower() == ".md":
        return _from_file(path.resolve(), source)
    return _from_zip(path, source, path.stem)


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


def _gathered(collection: Collection, top_name: str, start: Place = ()) -> Fetched:
    skills: dict[str, Files] = {}
    remarks: list[str] = []
    errors: list[BadInput] = []
    names, size = set(), 0
    for path, found in collection.skills(start):
        try:
            if linked := collection.linked_skill(path):
                listed, left = linked.files(())
            elif isinstance(found, BadInput):
                raise found
            else:
                listed, left = collection.files(found.place)
            size += sum(entry.size for entry in listed.values())
            files = {inside: (linked or collection).read(entry) for inside, entry in listed.items()}
            if frontmatter.OPENING.match(document.text_of(files[MAIN])):
                files[MAIN] = document.completed(files[MAIN], path[-1] if path else top_name)
            name = _safe(document.read(files[MAIN]).name)
            _refuse_clashes(files)
            if skills.get(name) != files:  # A collection may keep a copy for each agent.
                if _folded(name) in names:
                    raise BadInput("Another skill there is also named {name}", "rename one of them", name=name)
                skills[name] = files
                names.add(_folded(name))
                remarks += _remarks(name, files, left)
        except BadInput as error:
            where = "/".join(path) or collection.shown
            errors.append(BadInput("{where} was not taken: {why}", error.remedy, where=where, why=error.cause))
            remarks.append(str(errors[-1]))
        _check_total(collection.shown, size)
    if skills:
        return skills, remarks
    if errors:
        raise errors[0]
    raise BadInput("{source} holds no SKILL.md", "give a skill, or a folder of skills", source=collection.shown)


def _remarks(name: str, files: Files, left: list[str]) -> list[str]:
    inner = [path for path in files if path != MAIN and folders.is_main(path.rpartition("/")[2])]
    return [
        Text(remark, name=name, files=", ".join(map(repr, paths[:5])) + (Text(" and more") if paths[5:] else ""))
        for remark, paths in ((_TAKEN_IN_PART, left), (_HOLDS_OTHERS, inner))
        if paths
    ]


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


def _from_file(path: Path, source: str) -> Fetched:
    """Its whole folder if that is the skill's own. In another, such as Downloads, only the files that it names."""
    folder, main = path.parent, folders.read_file(path)
    skill = document.read(main)
    if folders.is_main(path.name) and _folded(skill.name) == _folded(folder.name):
        return _gathered(Folder(folder, source), folder.name)
    named = set(re.findall(r"\b(?:references|scripts|assets|templates)/[\w./-]*\w", skill.body))
    there = [name for name in sorted(named) if os.path.isfile(folder / name) and ".." not in name.split("/")]
    beside = [name for name in there if (folder / name).resolve() == folder / name]
    folders.check_sizes({name: (folder / name).stat().st_size for name in beside})
    files = {MAIN: main} | {folders.checked_path(name): folders.read_file(folder / name) for name in beside}
    _refuse_clashes(files)
    return {_safe(skill.name): files}, _remarks(skill.name, files, [name for name in there if name not in beside])


def _from_zip(path: Path, source: str, top_name: str, start: Place = ()) -> Fetched:
    try:
        archive = zipfile.ZipFile(path)
    except DAMAGE as error:
        remedy = Text("give a zip, a folder, a SKILL.md or a git URL")
        raise BadInput("{source} cannot be read as a zip", remedy, source=source) from error
    with archive:
        return _gathered(Zip(archive, source), top_name, start)
