"""A clone's changes in the terms of the Changes tab."""

import posixpath
from collections.abc import Collection
from dataclasses import dataclass

from agent.backends.base import name_paths
from agent.workspace.clones.bare_repository import BareRepository
from agent.workspace.clones.git import LINK, NOTHING, SUBMODULE, Git
from board import cards
from board.cards import boards
from board.cards.clones import Clone
from board.db.store import Store
from board.home import Home
from board.runs import changed_files
from board.runs.edits import Entry, Span
from board.translatable import Text, join


@dataclass(frozen=True, kw_only=True)
class GitSpan(Span):
    git: Git

    def read(self, entry: Entry) -> bytes:
        return self.git.raw("cat-file", "blob", entry.content)


def spans(home: Home, clone: Clone) -> dict[str, Span]:
    bare = BareRepository(home, clone)
    changes = bare.git.changes(clone.base, bare.result())
    asked = "".join(f"{change.old}\n{change.new}\n" for change in changes)
    listed = bare.git("cat-file", "--batch-check=%(objectname) %(objectsize)", given=asked)
    sizes = dict(line.split() for line in listed.splitlines())

    def entry(mode: str, name: str) -> Entry | None:
        if mode == LINK:
            return Entry("link", 0, bare.git("cat-file", "blob", name), 0)
        return None if mode in (NOTHING, SUBMODULE) else Entry("file", int(mode, 8) & 0o777, name, int(sizes[name]))

    return {
        change.path: GitSpan(entry(change.old_mode, change.old), entry(change.new_mode, change.new), True, git=bare.git)
        for change in changes
    }


def footnote(store: Store, clone: Clone, shown: Collection[str]) -> str:
    card, lines = cards.summary(store, clone.card), []
    if subjects := BareRepository(store.home, clone).subjects():
        shown_subjects = "; ".join(subject[:80] for subject in subjects[:10]) + ("; …" if len(subjects) > 10 else "")
        lines.append(Text("Its commits: {subjects}", subjects=shown_subjects))
    if not card.accepted:
        made = (path for path, change in changed_files.of(store, card.id).items() if change == "made")
        files = (path for path in made if not (path.endswith("/") or posixpath.isabs(path)))
        inside = (posixpath.normpath(posixpath.join(clone.inner, path)) for path in files)
        if staying := name_paths([path for path in inside if path not in shown]):
            lines.append(Text("Not part of this diff, so they stay in the card's folder: {paths}", paths=staying))
        action = boards.ACCEPTING[boards.settings(store, card.board_id).accepting]
        lines.append(Text("When accepted: {action}", action=action))
    return join("\n", lines)
