"""Between a folder and a git tree: reading one as the other, and making the folder follow a change of the tree."""

import filecmp
import os
import stat
import tempfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path, PurePosixPath

from agent.backends.local.folder_scan import SKIPPED
from agent.workspace.clones.git import LINK, NOTHING, SUBMODULE, Change, Git
from board import text
from board.errors import Problem
from board.translatable import Text


class WouldOverwrite(Problem):
    def __init__(self, paths: list[str]) -> None:
        super().__init__(
            "It would overwrite {named}, which git does not hold as it now is",
            "move that away, then try again",
            named=named(paths),
        )


def named(paths: list[str]) -> str:
    return os.fsencode(", ".join(paths[:5])).decode(errors="replace") + Text(
        " and {count:,} more", count=len(paths) - 5
    ) * (len(paths) > 5)


def is_within(path: str, places: Collection[str]) -> bool:
    return any(f"{path}/".startswith(f"{each}/") for each in places)


def read(git: Git, index: Path, without: Collection[str]) -> str:
    """The working tree as it stands, but for what is ignored or generated, and for repositories inside it."""
    with git.aside(index) as own:
        for flag, paths in own.unwatched().items():
            own("update-index", f"--no-{flag}", "-z", "--stdin", given=paths)
        # Git would run inside a submodule, with its settings, to see whether it has changed.
        submodules = [each for each in own.listed("ls-files", "--stage") if each.startswith(SUBMODULE)]
        if inner := [each.partition("\t")[2] for each in submodules]:
            own("update-index", "--force-remove", "-z", "--stdin", given="\0".join(inner) + "\0")
        own("add", "--update")
        others = own.listed("ls-files", "--others", "--exclude-standard", *(f"--exclude={each}/" for each in SKIPPED))
        left_out = [
            *without,
            *inner,
            *(each.removesuffix("/pyvenv.cfg") for each in others if each.endswith("/pyvenv.cfg")),
        ]
        if new := [each for each in others if not (each.endswith("/") or is_within(each, left_out))]:
            own("update-index", "--add", "--remove", "--replace", "-z", "--stdin", given="\0".join(new) + "\0")
        if submodules:
            own("update-index", "-z", "--index-info", given="\0".join(submodules) + "\0")
        return own("write-tree")


def write(git: Git, before: str, after: str, read_at: int | None, protected: Collection[str] = ()) -> None:
    """Each file is replaced in one step. `read_at` is when `before` was read: what differs from it stops everything.

    With None, whatever is in the way is left as it is.
    """
    root = Path(git.folder)
    changes = [each for each in git.changes(before, after) if SUBMODULE not in (each.old_mode, each.new_mode)]
    gone = {each.path for each in changes if each.new_mode == NOTHING}
    with git.aside() as own, tempfile.TemporaryDirectory() as staging:
        own("read-tree", after)
        wanted = "".join(f"{each.path}\0" for each in changes if each.path not in gone)
        own("checkout-index", f"--prefix={Path(staging).as_posix()}/", "-z", "--stdin", given=wanted)
        blocked = [
            each.path
            for each in changes
            if is_within(each.path, protected) or _is_in_the_way(root, each, gone, Path(staging), read_at)
        ]
        if blocked and read_at is not None:
            raise WouldOverwrite(blocked)
        try:
            for change in sorted(changes, key=lambda each: each.path not in gone):
                if read_at is not None and _was_saved(root, change, read_at):
                    raise Problem(
                        "{named} was saved meanwhile, so only some of the card's files were written",
                        "accept it again",
                        named=named([change.path]),
                    )
                if change.path not in blocked:
                    _keep_line_ends(git, root / change.path, change, Path(staging, change.path))
                    _put(root, change, Path(staging, change.path))
        except OSError as error:
            raise Problem(
                "{filename} cannot be written ({why})",
                "mend that, then try again",
                filename=error.filename,
                why=error.strerror,
            ) from error


def _is_in_the_way(root: Path, change: Change, gone: set[str], staging: Path, read_at: int | None) -> bool:
    for parent in reversed(PurePosixPath(change.path).parents[:-1]):
        if str(parent) in gone:
            return False
        if (root / parent).is_symlink() or (root / parent).is_file():
            return True
    if not os.path.lexists(target := root / change.path):
        return False
    if change.old_mode != NOTHING:
        return read_at is not None and _was_saved(root, change, read_at)
    if target.is_symlink() or not target.is_dir():
        is_renamed = any(each.casefold() == change.path.casefold() and _is_same(root / each, target) for each in gone)
        is_there = target.is_file() and change.new_mode != LINK and filecmp.cmp(target, staging / change.path, False)
        return not (is_renamed or is_there)
    held = (each for each in target.rglob("*") if each.is_symlink() or not each.is_dir())
    return any(each.relative_to(root).as_posix() not in gone for each in held)


def _was_saved(root: Path, change: Change, since: int) -> bool:
    path = root / change.path
    return change.old_mode != NOTHING and os.path.lexists(path) and path.lstat().st_ctime_ns >= since


def _keep_line_ends(git: Git, target: Path, change: Change, staged: Path) -> None:
    """Where git turns a file's CRLF into LF as it reads it, the file itself goes on having CRLF."""
    if {change.old_mode, change.new_mode} & {NOTHING, LINK} or target.is_symlink() or not target.is_file():
        return
    now, new = target.read_bytes(), staged.read_bytes()
    if b"\r\n" in now and b"\r" not in new and git.raw("cat-file", "blob", change.old) == now.replace(b"\r\n", b"\n"):
        staged.write_bytes(new.replace(b"\n", b"\r\n"))


def _is_same(one: Path, other: Path) -> bool:
    return os.path.lexists(one) and os.path.samestat(one.lstat(), other.lstat())


def _put(root: Path, change: Change, staged: Path) -> None:
    target = root / change.path
    if change.new_mode == NOTHING:
        target.unlink(missing_ok=True)
        with suppress(OSError):
            for parent in PurePosixPath(change.path).parents[:-1]:
                (root / parent).rmdir()
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.is_symlink() or (staged.is_symlink() and target.is_file()):
        target.unlink()
    elif target.is_dir():
        for folder, _, _ in os.walk(target, topdown=False):
            os.rmdir(folder)
    if staged.is_symlink():
        target.symlink_to(os.readlink(staged))
        return
    mode = stat.S_IMODE((target if target.exists() else staged).stat().st_mode)
    if change.old_mode != change.new_mode:  # Git knows only whether a file can be run; the rest of its mode stays.
        mode = mode | (mode & 0o444) >> 2 if change.new_mode == "100755" else mode & ~0o111
    text.replace_file(target, staged.read_bytes(), mode)
