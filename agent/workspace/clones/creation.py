"""Making a card's clone, and moving it on to the person's newer work. Everything here blocks."""

import glob
import os
import re
import shutil
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from agent.backends.base import name_paths
from agent.system import disk
from agent.workspace.clones import bare_repository, trees
from agent.workspace.clones.bare_repository import BareRepository
from agent.workspace.clones.git import NOTHING, SIDES, Git, Merged
from agent.workspace.secrets import discovery, secret_file
from board import cards
from board.cards import CardSummary, boards, clones, comments
from board.cards.clones import Clone
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem, cause_of
from board.home import Home
from board.translatable import Text

PLENTY = 50_000_000_000  # Free bytes with which a clone's size is not worth working out.
_MARKER = re.compile(rb"(?m)^(<{7} person|>{7} card)\b")
_SET_ASIDE = tuple(f"~{side}" for side in SIDES)
_SET_ASIDE_HINT = Text("A file that ends in ~card or ~person is that side's version; put it in its place, or delete it")
_DELETED = "The card had deleted this file.\n"


class SeparateBranches(Problem):
    """A card's prerequisites were kept on branches that do not hold each other."""


def create(store: Store, card: CardSummary, repository: str, name: str) -> Clone:
    """Nothing is stored yet, and the person's repository is only read."""
    assert card.folder is not None
    theirs, home = Git(repository), store.home
    objects = theirs.path("objects").resolve()
    # No two clones share a name, so what a crash or an earlier folder has left is never built on.
    name = next(
        candidate
        for candidate in (f"{name}-{number}" if number > 1 else name for number in range(1, 10_000))
        if not any((home.root / place / candidate).exists() for place in ("workspaces", "vaults"))
        and theirs.commit_of(f"refs/heads/hermes/{candidate}") is None
    )
    copied = _to_copy(theirs, boards.settings(store, card.board_id).copied, home.root.resolve())
    hidden = _with_placeholders(home, Path(repository), copied)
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
        copied=[*copied, *hidden],
    )
    bare = BareRepository(home, clone)
    try:
        bare.create()
        clone = replace(clone, target=_stacked_on(store, card, clone) or bare.checked_out())
        head, base = BareRepository(home, clone).starting_point()
        clone = replace(clone, head=head, base=base)
        _require_room(bare, base, [Path(repository, path) for path in copied])
        with tempfile.TemporaryDirectory(dir=home.folder("vaults")) as staging:
            made = _clone(bare, clone, Path(staging, "clone"))
            made("read-tree", "-u", "--reset", base)
            shutil.copy2(made.path("index"), bare.index)
            for path in copied:
                _copy(Path(repository, path), Path(made.folder), path)
            for path, data in hidden.items():
                if _may_add(Path(made.folder), path):
                    secret_file.overwrite(Path(made.folder).resolve() / path, data)
            Path(made.folder, clone.inner).mkdir(parents=True, exist_ok=True)
            os.rename(made.folder, clone.root)
    except (OSError, Problem) as error:
        shutil.rmtree(bare.folder, ignore_errors=True)
        if isinstance(error, SeparateBranches | disk.LowDisk):
            raise
        cause = Text("{repository} could not be cloned ({why})", repository=repository, why=cause_of(error))
        raise Problem(cause, "fix that, or have the card work in place") from error
    return clone


def update(store: Store, clone: Clone, actor: Actor) -> Clone:
    """Put the card's changes on top of the person's folder as it stands now, with markers where they conflict.

    What it will do is stored first, so that it can be finished after a crash.
    """
    bare = BareRepository(store.home, clone)
    if clone.updating is None:
        (head, base), result = bare.starting_point(), bare.result()
        merged = _marked(bare.git, bare.git.merge(bare.start_for(base, result), base, result), base, result)
        bare.git("update-ref", f"refs/before-updates/{time.time_ns()}", result)
        marked = list(dict.fromkeys([*unresolved(clone), *merged.conflicts]))
        clone = clones.save(store, replace(clone, updating=[head, base, merged.tree], marked=marked))
    assert clone.updating is not None
    head, base, tree = clone.updating
    trees.write(bare.card, bare.result(), tree, None)
    target = clone.target if bare.tip_of(clone.target) else bare.checked_out()
    clone = replace(clone, target=target, head=head, base=base, updating=None, conflicts=[])
    clone = replace(clone, tip=None, merged=None, is_committed=False, is_set_up=False)  # These were of the old base.
    with tempfile.TemporaryDirectory(dir=bare.folder) as staging:
        made = _clone(bare, clone, Path(staging, "clone"))
        made("read-tree", base)
        shutil.copy2(made.path("index"), bare.index)
        if os.path.lexists(old := Path(clone.root, ".git")):
            old.rename(bare.folder / f"earlier-{time.time_ns()}")
        Path(made.folder, ".git").rename(old)
    bare.card.with_env(GIT_INDEX_FILE=str(bare.index)).maybe("update-index", "-q", "--ignore-submodules", "--refresh")
    with store.write():
        note = Text("Brought in the newer work of your folder")
        for_model = (
            "The person's newer work was brought into your folder. Your own changes lie on top of it, uncommitted."
        )
        if clone.marked:
            note += Text("; the conflicts are marked in {paths}", paths=name_paths(clone.marked))
            for_model += f" They conflict in: {', '.join(clone.marked[:50])}. Resolve that, keeping both sides' intent."
        if any(path.endswith(_SET_ASIDE) for path in clone.marked):
            note += ". " + _SET_ASIDE_HINT
            for_model += f" {_SET_ASIDE_HINT}."
        events.append(store, clone.card, actor, events.Note(text=note))
        comments.notify(store, clone.card, for_model)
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
    sides, changes, paths = {change.path: change for change in git.changes(theirs, result)}, [], []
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


def _clone(bare: BareRepository, clone: Clone, folder: Path) -> Git:
    """A repository on the card's branch, with no files yet. Only until it is handed over do we run git in it."""
    bare.theirs("clone", "--quiet", "--shared", "--no-checkout", "--template=", "--origin=origin", ".", str(folder))
    made = Git(str(folder))
    made("remote", "remove", "origin")
    refspecs = (f"+refs/{kind}/*:refs/{kind}/*" for kind in ("heads", "remotes"))
    made("fetch", "--quiet", "--update-head-ok", clone.repository, *refspecs)
    if address := bare.theirs.maybe("config", "remote.origin.url"):
        made("remote", "add", "--", "origin", re.sub(r"^(https?://)[^/]*@", r"\1", address))
    bare_repository.copy_settings(bare.theirs, made)
    with made.path("info/exclude").open("ab") as file:
        file.writelines(b"\n/" + re.sub(rb"[\\*?\[ ]", rb"\\\g<0>", os.fsencode(path)) for path in clone.copied)
    bare.git.send(made, [clone.base], clone.head, even_borrowed=True)
    made("update-ref", f"refs/heads/{clone.branch}", clone.base)
    made("symbolic-ref", "HEAD", f"refs/heads/{clone.branch}")
    return made


def _borrowed(objects: Path) -> list[str]:
    listed = objects / "info" / "alternates"
    lines = os.fsdecode(listed.read_bytes()).splitlines() if listed.is_file() else []
    return [str((objects / line).resolve()) for line in lines if line and not line.startswith("#")]


def _stacked_on(store: Store, card: CardSummary, clone: Clone) -> str | None:
    """The branch of a prerequisite whose changes were kept there, and are not in the folder."""
    bare, apart = BareRepository(store.home, clone), dict[str, str]()

    def holds(commit: str, other: str) -> bool:
        """Even after a squash."""
        fork = bare.git.maybe("merge-base", commit, other)
        return fork is not None and bare.git.merge(fork, commit, other) == (bare.git.tree_of(commit), [])

    for other in filter(None, (clones.find(store, card_id) for card_id in card.after)):
        tip = bare.tip_of(other.branch) if other.repository == clone.repository and not other.merged else None
        if tip and not any(holds(commit, tip) for commit in (bare.theirs("rev-parse", "HEAD"), *apart.values())):
            apart = {branch: commit for branch, commit in apart.items() if not holds(tip, commit)} | {other.branch: tip}
    if len(apart) > 1:
        cause = Text("It comes after cards on separate branches ({branches})", branches=", ".join(apart))
        raise SeparateBranches(cause, "merge those, then retry")
    return next(iter(apart), None)


def _to_copy(theirs: Git, patterns: list[str], home: Path) -> list[str]:
    """What the patterns match in the repository, and git does not track."""
    top = Path(theirs.folder)
    found = {Path(path) for pattern in patterns for path in glob.glob(pattern, root_dir=top, include_hidden=True)}
    inside = [
        path.as_posix()
        for path in sorted(found)
        if not (path.is_absolute() or {"..", ".git"} & set(path.parts))
        and not (home.is_relative_to((top / path).resolve()) or (top / path).resolve().is_relative_to(home))
    ]
    untracked = (theirs.listed("ls-files", "--others", "--directory", "--", f":(literal){path}") for path in inside)
    named = zip(inside, untracked, strict=True)
    return [max(path, name.rstrip("/"), key=len) for path, listed in named for name in listed]


def _with_placeholders(home: Home, top: Path, copied: list[str]) -> dict[str, bytes]:
    """The files of secrets that git does not track, and that the board does not have copied as they are."""
    paths = [
        path
        for path in discovery.find(home, top)
        if not (trees.is_within(path, copied) or discovery.build_folder(path))
    ]
    files = {path: found for path in paths if (found := discovery.load(top, path))}
    return {path: file.hidden for path, file in files.items() if not discovery.is_tracked(top / path)}


def _require_room(bare: BareRepository, base: str, copied: list[Path]) -> None:
    if disk.room(bare.folder) < PLENTY:
        sizes = [entry.split()[3] for entry in bare.git.listed("ls-tree", "-r", "--long", base)]
        files = [file for path in copied for file in (path, *path.rglob("*"))]
        disk.require(
            bare.folder,
            sum(int(size) for size in sizes if size.isdigit()) + sum(file.lstat().st_size for file in files),
        )


def _copy(source: Path, root: Path, path: str) -> None:
    if _may_add(root, path):
        shutil.copytree(source, root / path, symlinks=True) if source.is_dir() else shutil.copy2(source, root / path)


def _may_add(root: Path, path: str) -> bool:
    """If so, its folder is made."""
    if may := (target := root / path).resolve().is_relative_to(root.resolve()) and not os.path.lexists(target):
        target.parent.mkdir(parents=True, exist_ok=True)
    return may
