"""A change of the person's folder that has been worked out, and making it. After a crash it is simply made again."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from agent.backends.base import name_paths
from agent.workspace.copies import folder_details, partial_writes, trees
from agent.workspace.copies.bare_repository import UNCOMMITTED, BareRepository, Commit, ref_of
from agent.workspace.copies.git import NOTHING, OURS, Change, Git, GitError
from board.cards.copies import Copy
from board.cards.deliveries import Delivered
from board.errors import Problem, cause_of
from board.home import Home
from board.translatable import Text

_UNDER_WAY = {
    "MERGE_HEAD": Text("a merge"),
    "CHERRY_PICK_HEAD": Text("a cherry-pick"),
    "REVERT_HEAD": Text("a revert"),
    "rebase-merge": Text("a rebase"),
    "rebase-apply": Text("a rebase"),
    "index.lock": Text("another git command"),
}


class Conflict(Problem):
    def __init__(self, paths: list[str]) -> None:
        paths = [path.removesuffix("~person").removesuffix("~card") for path in paths]
        cause = Text("It conflicts with newer work in {paths}, so nothing was changed", paths=name_paths(paths))
        super().__init__(cause, "send it back for the agent to resolve that, or resolve it yourself")
        self.paths = paths


class Files(NamedTuple):
    """The person's files, as trees."""

    as_read: str
    read_at: int
    before: str  # Without what an unfinished delivery has done.
    after: str

    @classmethod
    def merging(cls, git: Git, as_read: str, read_at: int, start: str, result: str) -> "Files":
        before = partial_writes.taken_back(git, as_read)
        if (merged := git.merge(start, before, result)).conflicts:
            raise Conflict(merged.conflicts)
        return cls(as_read, read_at, before, merged.tree)


@dataclass(frozen=True)
class Delivery:
    outcome: str
    files: Files | None = None
    branch: str | None = None  # The one to move, or to make.
    tip: str | None = None  # Where that is now.
    parents: list[str] = field(default_factory=list)  # Of the first commit.
    commits: list[Commit] = field(default_factory=list)
    details: folder_details.Changes | None = None
    like: Path | None = None  # Where new files get their permissions and times from.

    def amended(self, git: Git, last: Commit) -> "Delivery":
        """With another last commit, as a hook has left it."""
        files = self.files
        if files:
            if (merged := git.merge(self.commits[-1].tree, files.after, last.tree)).conflicts:
                raise Conflict(merged.conflicts)
            files = files._replace(after=merged.tree)
        return replace(self, files=files, commits=[*self.commits[:-1], last])

    def uncommitted(self, outcome: str) -> "Delivery":
        return Delivery(outcome, self.files)


def carry_out(home: Home, copy: Copy, delivery: Delivery, begin: Callable[[Delivered], None]) -> Delivered:
    """`begin` is given the record before anything is written. Once it is kept, call `partial_writes.end`."""
    bare, files, branch = BareRepository(home, copy, delivers=True), delivery.files, delivery.branch
    if copy.branch and (files or branch):
        refuse_if_under_way(bare)
    parent, new = _commit(bare, delivery) if branch else (None, None)
    if branch and (bare.tip_of(branch) != delivery.tip or (files and (bare.checked_out() or "HEAD") != branch)):
        raise Problem("Your branch changed meanwhile, so nothing was written", "try again")  # Signing can take long.
    index = index_after(bare, delivery.tip, new) if files and new and delivery.tip else []
    if index is None:
        raise Problem("It clashes with what you have staged", "commit or unstage that, then try again")
    if branch and not files and new != delivery.tip:
        _refuse_if_checked_out(bare, branch)
    begin(record := _record(bare, copy, delivery, parent, new))
    if files:
        replaced, is_plain = home.replaced_by(copy.card) / (record.replaced or ""), not copy.branch
        to = trees.Destination(
            Path(copy.original), bare.folder, files.read_at, bare.protected, delivery.like, replaced, is_plain
        )
        partial_writes.begin(bare.git, files.before, files.after)
        trees.write(bare.redirected, files.as_read, files.after, to)
    if delivery.details is not None:
        record = replace(record, outcome=record.outcome + _deliver_details(copy, delivery.details))
    if branch and new and new != delivery.tip:
        try:
            staged = [bare.git.changed(new, index)] if index else []
            bare.git.send(bare.theirs, [new, *staged], delivery.parents[0])
            _stage(bare.theirs, index)
            subject = delivery.commits[-1].message.partition("\n")[0] if delivery.commits else "New branch"
            bare.theirs("update-ref", "-m", subject, ref_of(branch), new, delivery.tip or "")
        except GitError as error:
            if not files:
                raise
            raise Problem("Its changes are in your files, but are not committed, as {error}", error=error) from error
    return record


def roll_back(home: Home, copy: Copy) -> None:
    """What a delivery that was cut off has written, unless the person has changed or committed it since."""
    bare = BareRepository(home, copy, delivers=True)
    if not partial_writes.is_unfinished(bare.git):
        return
    read_at, as_read = time.time_ns(), bare.their_files()
    changes = bare.git.changes(as_read, partial_writes.taken_back(bare.git, as_read))
    if copy.branch:
        uncommitted = {each.path: each for each in bare.git.changes(as_read, bare.theirs("rev-parse", "HEAD"))}
        changes = [each for each in changes if each.path in uncommitted]
        unstaged = set(bare.theirs.listed("diff", "--name-only", "--no-renames", "--no-ext-diff"))
        _stage(bare.theirs, [uncommitted[each.path] for each in changes if each.path not in unstaged])
    to = trees.Destination(Path(copy.original), bare.folder, read_at, bare.protected, keeps_folders=not copy.branch)
    trees.write(bare.redirected, as_read, bare.git.changed(as_read, changes), to)
    partial_writes.end(bare.git)


def index_after(bare: BareRepository, head: str, new: str) -> list[Change] | None:
    """What must change in the person's index, if what they have staged is to stay. None if it clashes."""
    with bare.redirected.temporary_index(bare.theirs.path("index")) as indexed:
        staged = indexed.write_tree()
    merged = bare.git.merge(head, staged, new)
    return None if merged.conflicts else bare.git.changes(staged, merged.tree)


def refuse_if_under_way(bare: BareRepository) -> None:
    folder = bare.theirs.path("HEAD").parent
    for name, what in _UNDER_WAY.items():
        if (folder / name).exists():
            remedy = Text("finish that, then try again")
            raise Problem("Your repository is in the middle of {what} ({file})", remedy, what=what, file=name)
    if unmerged := bare.theirs.listed("ls-files", "--unmerged"):
        path, remedy = name_paths([unmerged[0].partition("\t")[2]]), Text("resolve that, then try again")
        raise Problem("Your repository has a conflict of its own in {path}", remedy, path=path)


def _commit(bare: BareRepository, delivery: Delivery) -> tuple[str, str]:
    """In the person's name and with their key. Returns the commit before the card's first, and its last."""
    is_known = all(bare.theirs.maybe("var", f"GIT_{who}_IDENT") for who in ("AUTHOR", "COMMITTER"))
    git = bare.redirected if is_known else bare.redirected.with_env(**OURS)
    signs, parents = bare.theirs.maybe("config", "--type=bool", "commit.gpgsign") == "true", delivery.parents
    start = parents[0]
    for tree, message in delivery.commits:
        try:
            parents = [git.commit(tree, message, *parents, signs=signs)]
        except GitError as error:
            if not signs:
                raise
            cause = Text("The commit could not be signed, so nothing was changed: {why}", why=cause_of(error))
            raise Problem(cause, "unlock your key, then try again") from error
        start = parents[0] if message == UNCOMMITTED else start
    return start, parents[0]


def _record(bare: BareRepository, copy: Copy, delivery: Delivery, parent: str | None, new: str | None) -> Delivered:
    git, record = bare.git, Delivered(delivery.outcome, "", replaced=datetime.now().strftime("%Y-%m-%d %H.%M.%S.%f"))
    if delivery.branch:
        commit = new if delivery.commits else None
        return replace(record, branch=delivery.branch, parent=parent, commit=commit)
    changes = git.changes(delivery.files.before, delivery.files.after) if delivery.files else []
    if not (changes or delivery.details):
        return record
    sides = [git.changed(None, (change.taken_back() for change in changes)), git.changed(None, changes)]
    if copy.branch:
        git.send(git, sides, None, even_borrowed=True)  # Their git prunes what was only ever staged.
    return replace(record, trees=sides, details=None if delivery.details is None else asdict(delivery.details))


def _deliver_details(copy: Copy, details: folder_details.Changes) -> str:
    try:
        remaining = name_paths(details.deliver(Path(copy.original)))
    except OSError as error:
        cause = Text("{path} cannot be written ({why})", path=error.filename, why=error.strerror)
        raise Problem(cause, "fix that, then try again") from error
    stayed = Text(
        "; {paths} stayed where it was, with files that are not the card's to move or delete", paths=remaining
    )
    return stayed if remaining else ""


def _refuse_if_checked_out(bare: BareRepository, branch: str) -> None:
    rebasing = bare.theirs.path("objects").parent.glob("worktrees/*/rebase-*/head-name")
    in_use = [f"branch {file.read_text(errors='replace').strip()}" for file in rebasing]
    if f"branch refs/heads/{branch}" in in_use + bare.theirs("worktree", "list", "--porcelain").splitlines():
        raise Problem(
            "{branch} is checked out in another working tree", "leave it there, then try again", branch=branch
        )


def _stage(theirs: Git, changes: list[Change]) -> None:
    if not changes:
        return
    lock, deadline = theirs.path("index.lock"), time.monotonic() + 2
    while lock.exists() and time.monotonic() < deadline:  # An editor has noticed the new files, and is asking git.
        time.sleep(0.05)
    flags, gone = theirs.unwatched(), {change.path for change in changes if change.new_mode == NOTHING}
    theirs.stage(changes)
    for flag, paths in flags.items():
        theirs.update_index([path for path in paths if path not in gone], f"--{flag}")
