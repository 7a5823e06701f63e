"""Between a folder and a git tree: reading one as the other, and making the folder follow a change of the tree."""

import filecmp
import os
import stat
import tempfile
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from agent.backends.base import name_paths
from agent.backends.local.folder_scan import SKIPPED
from agent.system import files
from agent.workspace import listing
from agent.workspace.copies.git import LINK, NOTHING, SUBMODULE, Change, Git
from agent.workspace.listing import Listing
from board.errors import Problem
from board.translatable import Text

LARGEST_TEXT = 50_000_000
_ENTRY = ".hermes-desktop-entry"  # Never a file. Git enters a nested repository once its index has a path in there.


def is_within(path: str, places: Collection[str]) -> bool:
    return path in places or any(folder in places for folder in listing.above(path))


def read(git: Git, index: Path, without: Collection[str], vet: Callable[[list[str]], object] | None = None) -> str:
    """A repository's working tree as it stands, but for what is ignored or generated.

    The files of repositories inside it count as its own. So do a submodule's if there is a `vet`, which only the
    person's folder has: it is shown the files that git has never read, and may raise.
    """
    root = git.folder
    with git.temporary_index(index) as indexed:
        for flag, paths in indexed.unwatched().items():  # A sparse checkout has not deleted what it leaves out.
            watched = [path for path in paths if flag != "skip-worktree" or os.path.lexists(f"{root}/{path}")]
            indexed.update_index(watched, f"--no-{flag}")
        # Git would run inside a submodule, with its settings, to see whether it has changed.
        links = {
            line.partition("\t")[2]: line
            for line in indexed.listed("ls-files", "--stage")
            if line.startswith(SUBMODULE)
        }
        indexed.update_index(links, "--force-remove")
        indexed("add", "--update")
        entered = [path for path in links if vet and os.path.lexists(f"{root}/{path}/.git")]
        closed = links.keys() - entered
        new = {*_untracked(indexed, {*without, *closed}), *(path for each in entered for path in _tracked(root, each))}
        if vet:
            vet(sorted(new))
        indexed.update_index(sorted(new), "--add", "--remove", "--replace")
        if closed:
            indexed("update-index", "-z", "--index-info", given="".join(f"{links[path]}\0" for path in closed))
        return indexed.write_tree()


def read_plain(git: Git, without: Collection[str], home: str = "") -> str:
    """A plain folder, into the index that `git` has. What cannot be read, or is not entered, stays as that has it."""
    listed, without = Listing(git.folder, home), set(without)
    found = {path: info.st_mode for path, info in listed.walk() if not stat.S_ISDIR(info.st_mode)}
    unseen = tuple(listed.left_out)
    git.update_index(
        [path for path in git.listed("ls-files") if not (path in found or path.startswith(unseen))], "--force-remove"
    )
    readable = (
        path
        for path, mode in found.items()
        if stat.S_ISLNK(mode) or (stat.S_ISREG(mode) and os.access(f"{git.folder}/{path}", os.R_OK))
    )
    git.update_index([path for path in readable if not is_within(path, without)], "--add", "--remove", "--replace")
    return git.write_tree()


def _untracked(indexed: Git, without: set[str]) -> list[str]:
    entries: list[str] = []
    while True:
        others = indexed.listed(
            "ls-files", "--others", "--exclude-standard", *(f"--exclude={name}/" for name in SKIPPED)
        )
        environments = {path.removesuffix("/pyvenv.cfg") for path in others if path.endswith("/pyvenv.cfg")}
        environments = {path for path in environments if listing.is_installed(f"{indexed.folder}/{path}")}
        others = [
            path for path in others if not (is_within(path.rstrip("/"), without) or is_within(path, environments))
        ]
        if not (nested := [path + _ENTRY for path in others if path.endswith("/") and path + _ENTRY not in entries]):
            indexed.update_index(entries, "--force-remove")
            return [path for path in others if not path.endswith("/")]
        entries += nested
        empty = indexed("hash-object", "--stdin")
        indexed.stage(Change(path, NOTHING, "100644", empty, empty) for path in nested)


def _tracked(root: str, submodule: str) -> list[str]:
    """Also those that the outer repository ignores."""
    paths = (f"{submodule}/{path}" for path in Git(f"{root}/{submodule}").listed("ls-files", "--recurse-submodules"))
    return [path for path in paths if os.path.isfile(f"{root}/{path}") or os.path.islink(f"{root}/{path}")]


@dataclass(frozen=True)
class Destination:
    """A folder that is to follow a change."""

    root: Path
    staging: Path  # Where the new files are made first.
    read_at: int | None = None  # When it was read: what differs since stops everything. With None, that is left be.
    protected: Collection[str] = ()
    like: Path | None = None  # A new file gets the permissions and times that it has there.
    replaced: Path | None = None  # What is overwritten or deleted is kept there.
    keeps_folders: bool = False  # Even those that have become empty.


def write(git: Git, before: str, after: str, to: Destination) -> None:
    """Each file is replaced in one step."""
    root, read_at = to.root, to.read_at
    changes = [change for change in git.changes(before, after) if SUBMODULE not in (change.old_mode, change.new_mode)]
    gone = {change.path for change in changes if change.new_mode == NOTHING}
    with git.temporary_index() as indexed, tempfile.TemporaryDirectory(dir=to.staging) as staging:
        indexed("read-tree", after)
        wanted = "".join(f"{change.path}\0" for change in changes if change.path not in gone)
        indexed("checkout-index", f"--prefix={Path(staging).as_posix()}/", "-z", "--stdin", given=wanted)
        blocked = [
            change.path
            for change in changes
            if is_within(change.path, to.protected) or _is_in_the_way(root, change, gone, Path(staging), read_at)
        ]
        if blocked and read_at is not None:
            cause = Text("It would overwrite {paths}, which it has not seen as it now is", paths=name_paths(blocked))
            raise Problem(cause, "move that away, then try again")
        try:
            for change in _in_order(changes, gone):
                if read_at is not None and _was_saved(root, change, read_at):
                    path, remedy = name_paths([change.path]), Text("accept it again")
                    raise Problem(
                        "{path} was saved meanwhile, so only some of the card's files were written", remedy, path=path
                    )
                if change.path not in blocked:
                    _keep_line_ends(git, root / change.path, change, Path(staging, change.path))
                    _put(to, change, Path(staging, change.path))
        except OSError as error:
            cause = Text("{path} cannot be written ({why})", path=error.filename or root, why=error.strerror)
            raise Problem(cause, "fix that, then try again") from error


def _in_order(changes: list[Change], gone: set[str]) -> list[Change]:
    """Deletions come last, so that a moved file is always somewhere; but first, where they make way."""
    written = {change.path.casefold() for change in changes if change.path not in gone}
    folders = {folder for change in changes if change.path not in gone for folder in listing.above(change.path)}
    folded = {folder.casefold() for folder in folders}

    def rank(change: Change) -> int:
        path = change.path.casefold()
        is_recased = any(folder.casefold() in folded and folder not in folders for folder in listing.above(change.path))
        return 1 if change.path not in gone else 0 if is_within(path, written) or path in folded or is_recased else 2

    return sorted(changes, key=rank)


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
    if max(target.stat().st_size, staged.stat().st_size) > LARGEST_TEXT:
        return
    now, new = target.read_bytes(), staged.read_bytes()
    if b"\r\n" in now and b"\r" not in new and git.raw("cat-file", "blob", change.old) == now.replace(b"\r\n", b"\n"):
        staged.write_bytes(new.replace(b"\n", b"\r\n"))


def _is_same(one: Path, other: Path) -> bool:
    return os.path.lexists(one) and os.path.samestat(one.lstat(), other.lstat())


def _put(to: Destination, change: Change, staged: Path) -> None:
    target = to.root / change.path
    if to.replaced and change.old_mode != NOTHING and os.path.lexists(target):
        _set_aside(target, to.replaced / change.path)
    if change.new_mode == NOTHING:
        target.unlink(missing_ok=True)
        with suppress(OSError):
            for parent in () if to.keeps_folders else PurePosixPath(change.path).parents[:-1]:
                (to.root / parent).rmdir()
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.is_symlink() or (staged.is_symlink() and target.is_file()):
        target.unlink()
    elif target.is_dir():
        for folder, _, _ in os.walk(target, topdown=False):
            os.rmdir(folder)
    if staged.is_symlink():
        target.symlink_to(os.readlink(staged))
    elif target.exists():
        mode = stat.S_IMODE(target.stat().st_mode)
        if change.old_mode != change.new_mode:  # Git knows only whether a file can be run; the rest of its mode stays.
            mode = mode | (mode & 0o444) >> 2 if change.new_mode == "100755" else mode & ~0o111
        files.replace(target, staged, mode)
    else:
        model = to.like / change.path if to.like else staged
        info = (model if model.is_file() and not model.is_symlink() else staged).stat()
        os.utime(staged, ns=(info.st_atime_ns, info.st_mtime_ns))
        files.replace(target, staged, info.st_mode & 0o777, keeps_time=True)


def _set_aside(file: Path, kept: Path) -> None:
    """A second name costs no room, but needs the same disk, and must not lead to a file that goes on changing."""
    kept.parent.mkdir(parents=True, exist_ok=True)
    if not file.is_symlink() and file.stat().st_nlink == 1:
        with suppress(OSError):
            return os.link(file, kept)
    if file.is_symlink():
        return files.copy_entry(file, kept)
    return files.replace(kept, file, file.stat().st_mode & 0o777, keeps_time=True)
