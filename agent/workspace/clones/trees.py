"""Between a folder and a git tree: reading one as the other, and making the folder follow a change of the tree."""

import filecmp
import os
import stat
import tempfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path, PurePosixPath

from agent.backends.base import name_paths
from agent.backends.local.folder_scan import SKIPPED
from agent.workspace.clones.git import LINK, NOTHING, SUBMODULE, Change, Git
from board import text
from board.errors import Problem
from board.translatable import Text


def is_within(path: str, places: Collection[str]) -> bool:
    return any(f"{path}/".startswith(f"{place}/") for place in places)


def read(git: Git, index: Path, without: Collection[str]) -> str:
    """The working tree as it stands, but for what is ignored or generated, and for repositories inside it."""
    with git.temporary_index(index) as indexed:
        for flag, paths in indexed.unwatched().items():
            indexed("update-index", f"--no-{flag}", "-z", "--stdin", given=paths)
        # Git would run inside a submodule, with its settings, to see whether it has changed.
        submodules = [entry for entry in indexed.listed("ls-files", "--stage") if entry.startswith(SUBMODULE)]
        if inner := [entry.partition("\t")[2] for entry in submodules]:
            indexed("update-index", "--force-remove", "-z", "--stdin", given="\0".join(inner) + "\0")
        indexed("add", "--update")
        others = indexed.listed(
            "ls-files", "--others", "--exclude-standard", *(f"--exclude={name}/" for name in SKIPPED)
        )
        environments = (path.removesuffix("/pyvenv.cfg") for path in others if path.endswith("/pyvenv.cfg"))
        left_out = [*without, *inner, *environments]
        if new := [path for path in others if not (path.endswith("/") or is_within(path, left_out))]:
            indexed("update-index", "--add", "--remove", "--replace", "-z", "--stdin", given="\0".join(new) + "\0")
        if submodules:
            indexed("update-index", "-z", "--index-info", given="\0".join(submodules) + "\0")
        return indexed("write-tree")


def write(git: Git, before: str, after: str, read_at: int | None, protected: Collection[str] = ()) -> None:
    """Each file is replaced in one step. `read_at` is when `before` was read: what differs from it stops everything.

    With None, whatever is in the way is left as it is.
    """
    root = Path(git.folder)
    changes = [change for change in git.changes(before, after) if SUBMODULE not in (change.old_mode, change.new_mode)]
    gone = {change.path for change in changes if change.new_mode == NOTHING}
    with git.temporary_index() as indexed, tempfile.TemporaryDirectory() as staging:
        indexed("read-tree", after)
        wanted = "".join(f"{change.path}\0" for change in changes if change.path not in gone)
        indexed("checkout-index", f"--prefix={Path(staging).as_posix()}/", "-z", "--stdin", given=wanted)
        blocked = [
            change.path
            for change in changes
            if is_within(change.path, protected) or _is_in_the_way(root, change, gone, Path(staging), read_at)
        ]
        if blocked and read_at is not None:
            cause = Text("It would overwrite {paths}, which git does not hold as it now is", paths=name_paths(blocked))
            raise Problem(cause, "move that away, then try again")
        try:
            for change in sorted(changes, key=lambda change: change.path not in gone):
                if read_at is not None and _was_saved(root, change, read_at):
                    path, remedy = name_paths([change.path]), Text("accept it again")
                    raise Problem(
                        "{path} was saved meanwhile, so only some of the card's files were written", remedy, path=path
                    )
                if change.path not in blocked:
                    _keep_line_ends(git, root / change.path, change, Path(staging, change.path))
                    _put(root, change, Path(staging, change.path))
        except OSError as error:
            cause = Text("{path} cannot be written ({why})", path=error.filename, why=error.strerror)
            raise Problem(cause, "fix that, then try again") from error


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
        is_renamed = any(path.casefold() == change.path.casefold() and _is_same(root / path, target) for path in gone)
        is_there = target.is_file() and change.new_mode != LINK and filecmp.cmp(target, staging / change.path, False)
        return not (is_renamed or is_there)
    held = (path for path in target.rglob("*") if path.is_symlink() or not path.is_dir())
    return any(path.relative_to(root).as_posix() not in gone for path in held)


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
