"""A card's bare repository in the home, which no command can reach, and in which we compare and merge."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from agent.config import keys
from agent.workspace.copies import partial_writes, trees
from agent.workspace.copies.git import NOTHING, OURS, SUBMODULE, Change, Git
from board.cards.copies import Copy
from board.errors import Problem
from board.home import Home

UNCOMMITTED = "Work that was uncommitted when the card started"  # A commit's message.
MOST_COMMITS = 200
FINAL = "final"  # In its folder: the small repository that is left once the copy has been removed.
_CARRIED = r"^core\.(autocrlf|eol|excludesfile|filemode)$"
_RAW = "* -filter -text -ident !eol !merge !working-tree-encoding\n"
_FOR_A_PLAIN_FOLDER = "[core]\nautocrlf = false\ncompression = 1\n[merge]\ndirectoryRenames = false\n"


class Commit(NamedTuple):
    tree: str
    message: str


@contextmanager
def locked(home: Home, original: str, waits: bool = True, what: str = "repository") -> Iterator[None]:
    """Lock a folder of the person's, or else `what` belongs to it, against other cards and processes."""
    name = hashlib.sha256(os.fsencode(original)).hexdigest()[:24]
    with FileLock(home.folder("run") / f"{what}-{name}.lock", blocking=waits):
        yield


def copy_settings(theirs: Git, to: Git) -> None:
    """What decides how files are read, and none of what runs programs."""
    for entry in filter(None, (theirs.maybe("config", "-z", "--local", "--get-regexp", _CARRIED) or "").split("\0")):
        name, _, value = entry.partition("\n")
        to("config", "--", name, value or "true")
    info = to.path("info")
    info.mkdir(exist_ok=True)
    (info / "attributes").write_text("* -filter\n")  # A filter would run on this machine, among the card's files.
    with suppress(FileNotFoundError):
        shutil.copyfile(theirs.path("info/exclude"), info / "exclude")


def start_for(git: Git, copy: Copy, theirs: str, result: str) -> str:
    """What the card's changes count from. Those that were left uncommitted may have been thrown away since."""
    is_there = copy.merged and (copy.is_committed or git.merge(copy.base, theirs, result).conflicts)
    return copy.merged if copy.merged and is_there else copy.base


def ref_of(branch: str) -> str:
    return branch if branch == "HEAD" else f"refs/heads/{branch}"


def folder_of(home: Home, copy: Copy) -> Path:
    return home.root / "vaults" / Path(copy.root).name


class BareRepository:
    def __init__(self, home: Home, copy: Copy, delivers: bool = False) -> None:
        """Unless it `delivers`, Git LFS stores nothing of the card's in the person's repository."""
        self._home, self._copy, self._delivers = home, copy, delivers
        self.folder = folder_of(home, copy) / (FINAL if copy.final else "")
        self.index = self.folder / "start.index"
        self.git = Git(str(self.folder), {"GIT_DIR": str(self.folder)})
        self.card = self.working_in(copy.root)
        self.theirs = Git(copy.original) if copy.branch else self.working_in(copy.original)
        # The person's repository and settings, with whatever is written going to the bare repository.
        self.redirected = self.theirs.with_env(GIT_OBJECT_DIRECTORY=str(self.folder / "objects"))

    def working_in(self, folder: str) -> Git:
        return Git(folder, {"GIT_DIR": str(self.folder), "GIT_WORK_TREE": folder})

    @property
    def protected(self) -> list[str]:
        """The app's home, if it lies in the person's folder."""
        home, top = self._home.root.resolve(), self._copy.original
        return [home.relative_to(top).as_posix()] if home.is_relative_to(top) else []

    @property
    def lent(self) -> dict[str, str]:
        """The variables with which another repository's git can read these objects too."""
        return {"GIT_ALTERNATE_OBJECT_DIRECTORIES": f'"{self.folder.as_posix()}/objects"'}

    def create(self) -> None:
        self.folder.mkdir(parents=True)
        kind = self.theirs("rev-parse", "--show-object-format") if self._copy.branch else "sha1"
        self.git("init", "--quiet", "--bare", "--template=", f"--object-format={kind}")
        if self._copy.branch is None:
            (self.folder / "info").mkdir()
            (self.folder / "info/attributes").write_text(_RAW)
            with (self.folder / "config").open("a") as settings:
                settings.write(_FOR_A_PLAIN_FOLDER)
            return
        (self.folder / "objects/info/alternates").write_bytes(os.fsencode(self._copy.objects[0]) + b"\n")
        with suppress(FileNotFoundError):
            shutil.copyfile(self.theirs.path("shallow"), self.folder / "shallow")
        copy_settings(self.theirs, self.git)

    def checked_out(self) -> str | None:
        """The person's current branch."""
        if self._copy.branch is None:
            return None
        return (self.theirs.maybe("symbolic-ref", "--quiet", "HEAD") or "").removeprefix("refs/heads/") or None

    def tip_of(self, branch: str | None) -> str | None:
        return self.theirs.commit_of(ref_of(branch)) if branch else None

    def their_files(self, vet: Callable[[list[str]], object] = lambda paths: None) -> str:
        without = [*self._copy.copied, *self.protected]
        if self._copy.branch:
            return trees.read(self.redirected, self.theirs.path("index"), without, vet)
        with self.theirs.temporary_index(self.index) as indexed:
            return trees.read_plain(indexed, without, os.path.realpath(self._home.root))

    def holds(self, branch: str, commit: str) -> bool:
        return self.theirs.maybe("merge-base", "--is-ancestor", commit, ref_of(branch)) is not None

    def starting_point(self, vet: Callable[[list[str]], object] = lambda paths: None) -> tuple[str, str]:
        """The head and the base to work from now: the folder as it stands, unless it has left the card's target."""
        if self._copy.branch is None:
            return (
                base := self.git.with_env(**OURS).commit(
                    partial_writes.taken_back(self.git, self.their_files()), "The folder"
                )
            ), base
        if self._copy.target != self.checked_out() and (tip := self.tip_of(self._copy.target)):
            return tip, tip
        head, tree = self.theirs("rev-parse", "HEAD"), partial_writes.taken_back(self.git, self.their_files(vet))
        if tree == self.git.tree_of(head):
            return head, head
        base = self.git.with_env(**OURS).commit(tree, UNCOMMITTED, head)
        self.git.send(self.git, [base], head, even_borrowed=True)  # Their git prunes what was only ever staged.
        return head, base

    def submodules(self, head: str, base: str) -> list[str]:
        """Those whose files the base has as ordinary ones."""
        changes = self.git.changes(head, base) if head != base else []
        return [change.path for change in changes if change.old_mode == SUBMODULE]

    def result(self) -> str:
        """The card's files as they are now, which is what its diff shows and what accepting delivers."""
        copy = self._copy
        if copy.final:
            return copy.final
        for folder in (copy.original, copy.root):
            if not os.path.isdir(folder):
                raise Problem("The folder {folder} does not exist", "restore it, then try again", folder=folder)
        if copy.branch:
            tree = trees.read(self.card, self.index, [*copy.copied, *copy.dependencies])
        else:
            with self.card.temporary_index(self.index) as indexed:
                tree = trees.read_plain(indexed, [*copy.copied, *copy.dependencies])
        return self.fit_to_deliver(copy.base, tree)

    def fit_to_deliver(self, start: str, tree: str) -> str:
        """A tree that was made in a copy: with only the changes since `start` that are its own, and those cleaned."""
        changes = self.git.changes(start, tree)
        kept = self._cleaned(list(filter(self._is_its_own, changes)))
        return tree if kept == changes else self.git.changed(start, kept)

    def import_bundle(self, bundle: bytes, base: str) -> str | None:
        """The last commit of a bundle, if it descends from that one."""
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "bundle")).write_bytes(bundle)
            tip = (self.git.maybe("bundle", "unbundle", str(path)) or "").partition(" ")[0]
        is_ours = tip.isalnum() and self.git.maybe("merge-base", "--is-ancestor", base, tip) is not None
        return tip if is_ours else None

    def commits(self, result: str) -> list[Commit]:
        """The card's own, oldest first, cut down to the files of its diff. None, if one holds a copied secret."""
        base, found = self._copy.base, []
        final = {change.path: change.new for change in self.git.changes(base, result)}
        secrets = [os.fsencode(key) for path in self._copy.dotenvs for key in keys.in_file(self._home, Path(path))]
        for tree, message in self._log():
            changes = self.git.changes(base, tree)
            kept = [change for change in changes if change.path in final and change.new_mode != SUBMODULE]
            unseen = (change.new for change in kept if change.new_mode != NOTHING and change.new != final[change.path])
            texts = [os.fsencode(message), *(self.git.raw("cat-file", "blob", blob) for blob in unseen if secrets)]
            if any(secret in text for secret in secrets for text in texts):
                return []
            found.append(Commit(self.git.changed(base, self._cleaned(kept)), message))
        return found

    def subjects(self) -> list[str]:
        return [message.partition("\n")[0] for _, message in self._log()]

    def recent_subjects(self, commit: str, count: int) -> list[str]:
        """Of the person's own commits."""
        options = ("--no-merges", "--no-show-signature", "--format=%s", f"-{count}")
        return [subject[:100] for subject in self.theirs.listed("log", *options, commit, "--")]

    def _log(self) -> list[Commit]:
        if self._copy.tip is None:
            return []
        stretch = f"{self._copy.base}..{self._copy.tip}"
        options = ("--first-parent", "--reverse", "--no-show-signature", "--format=%T %B", f"-{MOST_COMMITS}")
        return [Commit(*line.split(" ", 1)) for line in self.git.listed("log", *options, stretch)]

    def _is_its_own(self, change: Change) -> bool:
        """Not a file that was copied in, one that the set-up command made, or a submodule that was not checked out."""
        is_made = trees.is_within(change.path, self._copy.copied) or self._copy.set_up.get(change.path) == change.new
        return not (is_made or SUBMODULE in (change.old_mode, change.new_mode))

    def _cleaned(self, changes: list[Change]) -> list[Change]:
        """Through the person's filters, such as Git LFS. Those run in the person's folder, and never in the copy."""
        paths = "".join(f"{change.path}\0" for change in changes if change.new_mode.startswith("100"))
        if not (paths and self._copy.branch):
            return changes
        told = self.theirs("check-attr", "-z", "--stdin", "filter", given=paths).split("\0")
        filtered = {
            path for path, name in zip(told[::3], told[2::3], strict=False) if name not in ("unspecified", "unset")
        }
        git = replace(self.redirected, settings=() if self._delivers else (f"lfs.storage={self.folder / 'lfs'}",))

        def clean(change: Change) -> Change:
            with tempfile.TemporaryFile(dir=self.folder) as file:
                self.git.raw("cat-file", "blob", change.new, output=file)
                file.seek(0)
                name = git.raw("hash-object", "-w", "--stdin", f"--path={change.path}", given=file)
            return change._replace(new=name.decode().strip())

        return [clean(change) if change.path in filtered else change for change in changes]
