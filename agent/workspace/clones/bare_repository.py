"""A card's bare repository in the home, which no command can reach, and in which we compare and merge."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from agent.config import keys
from agent.workspace.clones import trees
from agent.workspace.clones.git import NOTHING, OURS, SUBMODULE, Change, Git
from board.cards.clones import Clone
from board.errors import Problem
from board.home import Home

UNCOMMITTED = "Work that was uncommitted when the card started"  # A commit's message.
MOST_COMMITS = 200
_CARRIED = r"^(core\.(autocrlf|eol|excludesfile|filemode)|user\.(name|email))$"


class Commit(NamedTuple):
    tree: str
    message: str


@contextmanager
def locked(home: Home, repository: str, waits: bool = True) -> Iterator[None]:
    """Lock a repository against other cards and processes."""
    name = hashlib.sha256(os.fsencode(repository)).hexdigest()[:24]
    with FileLock(home.folder("run") / f"repository-{name}.lock", blocking=waits):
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


class BareRepository:
    def __init__(self, home: Home, clone: Clone) -> None:
        self._home, self._clone = home, clone
        self.folder = home.root / "vaults" / Path(clone.root).name
        self.index = self.folder / "start.index"
        self.git = Git(str(self.folder), {"GIT_DIR": str(self.folder)})
        self.card = Git(clone.root, {"GIT_DIR": str(self.folder), "GIT_WORK_TREE": clone.root})
        self.theirs = Git(clone.repository)
        # The person's repository and settings, with whatever is written going to the bare repository.
        self.redirected = self.theirs.with_env(GIT_OBJECT_DIRECTORY=str(self.folder / "objects"))

    @property
    def protected(self) -> list[str]:
        """The app's home, if it lies in the repository."""
        home, top = self._home.root.resolve(), self._clone.repository
        return [home.relative_to(top).as_posix()] if home.is_relative_to(top) else []

    def create(self) -> None:
        self.folder.mkdir(parents=True)
        kind = self.theirs("rev-parse", "--show-object-format")
        self.git("init", "--quiet", "--bare", "--template=", f"--object-format={kind}")
        (self.folder / "objects/info/alternates").write_bytes(os.fsencode(self._clone.objects[0]) + b"\n")
        with suppress(FileNotFoundError):
            shutil.copyfile(self.theirs.path("shallow"), self.folder / "shallow")
        copy_settings(self.theirs, self.git)

    def checked_out(self) -> str | None:
        """The person's current branch."""
        return (self.theirs.maybe("symbolic-ref", "--quiet", "HEAD") or "").removeprefix("refs/heads/") or None

    def tip_of(self, branch: str | None) -> str | None:
        return self.theirs.commit_of(f"refs/heads/{branch}") if branch else None

    def their_files(self) -> str:
        return trees.read(self.redirected, self.theirs.path("index"), [*self._clone.copied, *self.protected])

    def starting_point(self) -> tuple[str, str]:
        """The head and the base to work from now: the folder as it stands, unless it has left the card's target."""
        if self._clone.target != self.checked_out() and (tip := self.tip_of(self._clone.target)):
            return tip, tip
        head, tree = self.theirs("rev-parse", "HEAD"), self.their_files()
        if tree == self.git.tree_of(head):
            return head, head
        base = self.git.with_env(**OURS).commit(tree, UNCOMMITTED, head)
        self.git.send(self.git, [base], head, even_borrowed=True)  # Their git prunes what was only ever staged.
        return head, base

    def start_for(self, theirs: str, result: str) -> str:
        """What the card's changes count from. Those that were left uncommitted may have been thrown away since."""
        clone = self._clone
        is_there = clone.merged and (clone.is_committed or self.git.merge(clone.base, theirs, result).conflicts)
        return clone.merged if clone.merged and is_there else clone.base

    def result(self) -> str:
        """The card's files as they are now, which is what its diff shows and what accepting delivers."""
        for folder in (self._clone.repository, self._clone.root):
            if not os.path.isdir(folder):
                raise Problem("The folder {folder} does not exist", "restore it, then try again", folder=folder)
        tree = trees.read(self.card, self.index, self._clone.copied)
        changes = self.git.changes(self._clone.base, tree)
        kept = list(filter(self._is_its_own, changes))
        return tree if kept == changes else self.git.changed(self._clone.base, kept)

    def import_bundle(self, bundle: bytes) -> str | None:
        """The last commit of a bundle, if it descends from the base."""
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "bundle")).write_bytes(bundle)
            tip = (self.git.maybe("bundle", "unbundle", str(path)) or "").partition(" ")[0]
        is_ours = tip.isalnum() and self.git.maybe("merge-base", "--is-ancestor", self._clone.base, tip) is not None
        return tip if is_ours else None

    def commits(self, result: str) -> list[Commit]:
        """The card's own, oldest first, cut down to the files of its diff. None, if one holds a copied secret."""
        base, found = self._clone.base, []
        final = {change.path: change.new for change in self.git.changes(base, result)}
        secrets = [os.fsencode(key) for path in self._clone.dotenvs for key in keys.in_file(self._home, Path(path))]
        for tree, message in self._log():
            changes = self.git.changes(base, tree)
            kept = [change for change in changes if change.path in final and change.new_mode != SUBMODULE]
            unseen = (change.new for change in kept if change.new_mode != NOTHING and change.new != final[change.path])
            texts = [os.fsencode(message), *(self.git.raw("cat-file", "blob", blob) for blob in unseen if secrets)]
            if any(secret in text for secret in secrets for text in texts):
                return []
            found.append(Commit(self.git.changed(base, kept), message))
        return found

    def subjects(self) -> list[str]:
        return [message.partition("\n")[0] for _, message in self._log()]

    def _log(self) -> list[Commit]:
        if self._clone.tip is None:
            return []
        stretch = f"{self._clone.base}..{self._clone.tip}"
        options = ("--first-parent", "--reverse", "--no-show-signature", "--format=%T %B", f"-{MOST_COMMITS}")
        return [Commit(*line.split(" ", 1)) for line in self.git.listed("log", *options, stretch)]

    def _is_its_own(self, change: Change) -> bool:
        """Not a file that was copied in, one that the set-up command made, or an inner repository."""
        is_made = trees.is_within(change.path, self._clone.copied) or self._clone.set_up.get(change.path) == change.new
        return not (is_made or SUBMODULE in (change.old_mode, change.new_mode))
