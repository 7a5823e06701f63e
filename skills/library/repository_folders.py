"""Where a repository keeps skills of its own, and reading them as they are on disk."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from board.errors import BadInput, Problem
from board.translatable import Text
from skills.library import document, folders, sync
from skills.library.folders import Files

ROOTS = (".agents/skills", ".claude/skills")  # Of two skills with one name, the first counts.
MOST_SKILLS = 500
LIMIT = 100 * folders.MB  # All the skills of one base together.


@dataclass(frozen=True)
class OnDisk:
    base: Path  # The folder that holds the roots.
    root: str
    folder: str  # Relative to its root.
    name: str
    description: str = ""
    files: Files = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    problem: str | None = None

    @property
    def path(self) -> Path:
        return self.base / self.root / self.folder


def bases(folder: str) -> list[Path]:
    """Of this folder and those above it in its repository, the ones that have a root. The nearest comes first."""
    start = Path(folder)
    top = _top(start)
    within = [place for place in (start, *start.parents) if place.is_relative_to(top)]
    return [place for place in within if any(os.path.isdir(place / root) for root in ROOTS)]


def has(base: Path, folder: str) -> bool:
    return any(folders.is_skill(base / root, folder) for root in ROOTS)


def read_all(base: Path, known: Iterable[str]) -> list[OnDisk]:
    """With the `known` folders, even where a scan would pass over them, as it does a second link to one skill."""
    top, room = Path(os.path.realpath(_top(base))), LIMIT
    found: list[OnDisk] = []
    for root in (root for root in ROOTS if os.path.isdir(base / root)):
        if not Path(os.path.realpath(base / root)).is_relative_to(top):
            found.append(OnDisk(base, root, "", root, problem=str(_leads_out(base / root))))
            continue
        scanned = {skill.folder for skill in folders.scan(base / root, within=top)}
        for folder in sorted(scanned | {folder for folder in known if folders.is_skill(base / root, folder)}):
            if len(found) >= MOST_SKILLS or room < 0:
                found.append(OnDisk(base, root, folder, folder, problem=str(_too_many())))
            else:
                found.append(_read(top, base, root, folder))
                room -= sum(map(len, found[-1].files.values()))
    return found


def _top(folder: Path) -> Path:
    """A folder that is in no repository is its own top."""
    return next((place for place in (folder, *folder.parents) if os.path.lexists(place / ".git")), folder)


def _read(top: Path, base: Path, root: str, folder: str) -> OnDisk:
    path = base / root / folder
    if not Path(os.path.realpath(path)).is_relative_to(top) or folders.is_linked(base / root, folder, top):
        return OnDisk(base, root, folder, path.name, problem=str(_leads_out(path)))
    files, read, problem = sync.read_folder(base / root, folder, complete=True)
    if read is None:
        return OnDisk(base, root, folder, path.name, files=files, problem=problem)
    if len(read.name) > document.LONGEST_NAME or not read.name.isprintable():
        unfit = BadInput("Its name is too long or has hidden characters", "use up to 64 letters, digits or hyphens")
        return OnDisk(base, root, folder, path.name, read.description, files, problem=str(unfit))
    try:
        return OnDisk(
            base, root, folder, read.name, read.description, files, folders.left_out(path.parent, path.name), problem
        )
    except Problem as changed_meanwhile:
        return OnDisk(base, root, folder, read.name, problem=str(changed_meanwhile))


def _leads_out(path: Path) -> BadInput:
    remedy = Text("put a copy there, or install it as a skill of your own")
    return BadInput("{name} is a link that leads out of the repository", remedy, name=path.name)


def _too_many() -> BadInput:
    cause = Text(
        "The repository is over the limit of {most} skills or {mb} MB", most=MOST_SKILLS, mb=LIMIT // folders.MB
    )
    return BadInput(cause, "keep fewer in it")
