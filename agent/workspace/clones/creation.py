"""Making a card's clone, and moving it on to the person's newer work. Everything here blocks."""

import glob
import os
import re
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from agent.workspace.clones import bare_repository, trees
from agent.workspace.clones.bare_repository import BareRepository
from agent.workspace.clones.git import NOTHING, SIDES, Git, Merged
from board import cards
from board.cards import CardSummary, boards, clones, comments
from board.cards.clones import Clone
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem, cause_of
from board.translatable import Text

_MARKER = re.compile(rb"(?m)^(<{7} person|>{7} card)\b")
_SET_ASIDE = tuple(f"~{each}" for each in SIDES)
_ABOUT_SET_ASIDE = Text(
    "A file that ends in ~card or ~person is that side's version; put it in its place, or delete it"
)
_DELETED = Text("The card had deleted this file.\n")


class Separate(Problem):
    pass


def create(store: Store, card: CardSummary, repository: str, name: str) -> Clone:
    """Nothing is stored yet, and the person's repository is only read."""
    assert card.folder is not None
    theirs, home = Git(repository), store.home
    objects = theirs.path("objects").resolve()
    # No two clones share a name, so what a crash or an earlier folder has left is never built on.
    name = next(
        each
        for each in (name + f"-{number}" * (number > 1) for number in range(1, 10_000))
        if not any((home.root / place / each).exists() for place in ("workspaces", "vaults"))
        and theirs.commit_of(f"refs/heads/hermes/{each}") is None
    )
    copied = _to_copy(theirs, boards.settings(store, card.board_id).copied, home.root.resolve())
    clone = Clone(
        card.id,
        repository,
        root=str(home.folder("workspaces").resolve() / name),
        inner=Path(card.folder).relative_to(repository).as_posix(),
        objects=[str(objects), *_borrowed(objects)],
        branch=f"hermes/{name}",
        target=None,
        head="",
        base="",
        copied=copied,
    )
    try:
        BareRepository(home, clone).create()
        clone = replace(clone, target=_stacked_on(store, card, clone) or BareRepository(home, clone).checked_out())
        head, base = BareRepository(home, clone).standing()
        clone = replace(clone, head=head, base=base)
        with tempfile.TemporaryDirectory(dir=home.folder("vaults")) as staging:
            made = _clone(BareRepository(home, clone), clone, Path(staging, "clone"))
            made("read-tree", "-u", "--reset", base)
            shutil.copy2(made.path("index"), BareRepository(home, clone).index)
            for path in copied:
                _copy(Path(repository, path), Path(made.folder), path)
            Path(made.folder, clone.inner).mkdir(parents=True, exist_ok=True)
            os.rename(made.folder, clone.root)
    except (OSError, Problem) as error:
        shutil.rmtree(BareRepository(home, clone).folder, ignore_errors=True)
        if isinstance(error, Separate):
            raise
        cause = cause_of(error)
        raise Problem(
            "{repository} could not be cloned ({cause})",
            "mend that, or have the card work in place",
            repository=repository,
            cause=cause,
        ) from error
    return clone


def update(store: Store, clone: Clone, actor: Actor) -> Clone:
    """Put the card's changes on top of the person's folder as it stands now, with markers where they conflict.

    What it will do is stored first, so that it can be finished after a crash.
    """
    own = BareRepository(store.home, clone)
    if clone.updating is None:
        (head, base), result = own.standing(), own.result()
        merged = _marked(own.git, own.git.merge(own.start_for(base, result), base, result), base, result)
        own.git("update-ref", f"refs/before-updates/{time.time_ns()}", result)
        marked = list(dict.fromkeys([*unresolved(clone), *merged.conflicts]))
        clone = clones.save(store, replace(clone, updating=[head, base, merged.tree], marked=marked))
    assert clone.updating is not None
    head, base, tree = clone.updating
    trees.write(own.card, own.result(), tree, None)
    target = clone.target if own.tip_of(clone.target) else own.checked_out()
    clone = replace(
        clone,
        target=target,
        head=head,
        base=base,
        tip=None,
        merged=None,
        is_committed=False,
        updating=None,
        conflicts=[],
        is_set_up=False,
    )
    with tempfile.TemporaryDirectory(dir=own.folder) as staging:
        made = _clone(own, clone, Path(staging, "clone"))
        made("read-tree", base)
        shutil.copy2(made.path("index"), own.index)
        if os.path.lexists(old := Path(clone.root, ".git")):
            old.rename(own.folder / f"earlier-{time.time_ns()}")
        Path(made.folder, ".git").rename(old)
    own.card.having(GIT_INDEX_FILE=str(own.index)).maybe("update-index", "-q", "--ignore-submodules", "--refresh")
    with store.write():
        said = Text("Brought in the newer work of your folder")
        told = "The person's newer work was brought into your folder. Your own changes lie on top of it, uncommitted."
        if clone.marked:
            said += Text("; the conflicts are marked in {named}", named=trees.named(clone.marked))
            told += f" They conflict in: {', '.join(clone.marked[:50])}. Resolve that, keeping both sides' intent."
        if any(each.endswith(_SET_ASIDE) for each in clone.marked):
            said += f". {_ABOUT_SET_ASIDE}"
            told += f" {_ABOUT_SET_ASIDE}."
        events.append(store, clone.card, actor, events.Note(text=said))
        comments.notify(store, clone.card, told)
        cards.clear_verdict(store, clone.card)
        cards.set_warning(store, clone.card, None)
        return clones.save(store, replace(clone, outcome=None))


def unresolved(clone: Clone) -> list[str]:
    """The files that an update has set aside, or that still hold its markers."""

    def is_open(name: str) -> bool:
        path = Path(clone.root, name)
        if name.endswith(_SET_ASIDE):
            return os.path.lexists(path)
        return path.is_file() and path == path.resolve() and bool(_MARKER.search(path.read_bytes()))

    return list(filter(is_open, clone.marked))


def _marked(git: Git, merged: Merged, theirs: str, result: str) -> Merged:
    """Where markers cannot show a conflict, the person's file stays, and the card's is set beside it."""
    sides, changes, paths = {each.path: each for each in git.changes(theirs, result)}, [], []
    for path in merged.conflicts:
        held = git.maybe("cat-file", "blob", f"{merged.tree}:{path}") or ""
        if (side := sides.get(path)) is None or _MARKER.search(os.fsencode(held)):
            paths.append(path)
            continue
        paths.append(beside := path + _SET_ASIDE[1])
        changes.append(side._replace(new_mode=side.old_mode, new=side.old))
        if side.new_mode == NOTHING:
            side = side._replace(new_mode="100644", new=git("hash-object", "-w", "--stdin", given=_DELETED))
        changes.append(side._replace(path=beside))
    return Merged(git.changed(merged.tree, changes), paths)


def _clone(own: BareRepository, clone: Clone, folder: Path) -> Git:
    """A repository on the card's branch, with no files yet. Only until it is handed over do we run git in it."""
    own.theirs("clone", "--quiet", "--shared", "--no-checkout", "--template=", "--origin=origin", ".", str(folder))
    made = Git(str(folder))
    made("remote", "remove", "origin")
    made(
        "fetch",
        "--quiet",
        "--update-head-ok",
        clone.repository,
        *(f"+refs/{each}/*:refs/{each}/*" for each in ("heads", "remotes")),
    )
    if address := own.theirs.maybe("config", "remote.origin.url"):
        made("remote", "add", "--", "origin", re.sub(r"^(https?://)[^/]*@", r"\1", address))
    bare_repository.copy_settings(own.theirs, made)
    with made.path("info/exclude").open("ab") as file:
        file.writelines(b"\n/" + re.sub(rb"[\\*?\[ ]", rb"\\\g<0>", os.fsencode(each)) for each in clone.copied)
    own.git.send(made, [clone.base], clone.head, even_borrowed=True)
    made("update-ref", f"refs/heads/{clone.branch}", clone.base)
    made("symbolic-ref", "HEAD", f"refs/heads/{clone.branch}")
    return made


def _borrowed(objects: Path) -> list[str]:
    listed = objects / "info" / "alternates"
    lines = os.fsdecode(listed.read_bytes()).splitlines() if listed.is_file() else []
    return [str((objects / each).resolve()) for each in lines if each and not each.startswith("#")]


def _stacked_on(store: Store, card: CardSummary, clone: Clone) -> str | None:
    """The branch of a prerequisite whose changes were kept there, and are not in the folder."""
    own, apart = BareRepository(store.home, clone), dict[str, str]()

    def holds(commit: str, other: str) -> bool:
        """Even after a squash."""
        fork = own.git.maybe("merge-base", commit, other)
        return fork is not None and own.git.merge(fork, commit, other) == (own.git.tree_of(commit), [])

    for other in filter(None, (clones.find(store, each) for each in card.after)):
        tip = own.tip_of(other.branch) if other.repository == clone.repository and not other.merged else None
        if tip and not any(holds(each, tip) for each in (own.theirs("rev-parse", "HEAD"), *apart.values())):
            apart = {branch: each for branch, each in apart.items() if not holds(tip, each)} | {other.branch: tip}
    if len(apart) > 1:
        raise Separate(
            "It comes after cards on separate branches ({names})", "merge those, then retry", names=", ".join(apart)
        )
    return next(iter(apart), None)


def _to_copy(theirs: Git, patterns: list[str], home: Path) -> list[str]:
    """What the patterns match in the repository, and git does not track."""
    top = Path(theirs.folder)
    found = {Path(each) for pattern in patterns for each in glob.glob(pattern, root_dir=top, include_hidden=True)}
    inside = [
        each.as_posix()
        for each in sorted(found)
        if not (each.is_absolute() or {"..", ".git"} & set(each.parts))
        and not (home.is_relative_to((top / each).resolve()) or (top / each).resolve().is_relative_to(home))
    ]
    untracked = (theirs.listed("ls-files", "--others", "--directory", "--", f":(literal){each}") for each in inside)
    named = zip(inside, untracked, strict=True)
    return [max(path, each.rstrip("/"), key=len) for path, listed in named for each in listed]


def _copy(source: Path, root: Path, path: str) -> None:
    if (target := root / path).resolve().is_relative_to(root.resolve()) and not os.path.lexists(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copytree(source, target, symlinks=True) if source.is_dir() else shutil.copy2(source, target)
