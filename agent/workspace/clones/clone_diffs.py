"""A clone's changes in the terms of the Changes tab."""

import posixpath
from collections.abc import Collection
from dataclasses import dataclass

from agent.workspace.clones import trees
from agent.workspace.clones.bare_repository import BareRepository
from agent.workspace.clones.git import LINK, NOTHING, SUBMODULE, Git
from board import cards
from board.cards import boards
from board.cards.clones import Clone
from board.db.store import Store
from board.home import Home
from board.runs import changed_files
from board.runs.edits import Entry, Span
from board.translatable import Text


@dataclass(frozen=True, kw_only=True)
class GitSpan(Span):
    git: Git

    def read(self, entry: Entry) -> bytes:
        return self.git.raw("cat-file", "blob", entry.content)


def spans(home: Home, clone: Clone) -> dict[str, Span]:
    own = BareRepository(home, clone)
    changes = own.git.changes(clone.base, own.result())
    asked = "".join(f"{each.old}\n{each.new}\n" for each in changes)
    sizes = dict(
        line.split()
        for line in own.git("cat-file", "--batch-check=%(objectname) %(objectsize)", given=asked).splitlines()
    )

    def entry(mode: str, name: str) -> Entry | None:
        if mode == LINK:
            return Entry("link", 0, own.git("cat-file", "blob", name), 0)
        return None if mode in (NOTHING, SUBMODULE) else Entry("file", int(mode, 8) & 0o777, name, int(sizes[name]))

    return {
        each.path: GitSpan(entry(each.old_mode, each.old), entry(each.new_mode, each.new), True, git=own.git)
        for each in changes
    }


def footnote(store: Store, clone: Clone, shown: Collection[str]) -> str:
    card, lines = cards.summary(store, clone.card), []
    if subjects := BareRepository(store.home, clone).subjects():
        lines.append(
            Text("Its commits: {names}", names="; ".join(each[:80] for each in subjects[:10]))
            + "; …" * (len(subjects) > 10)
        )
    made = (
        path for path, change in changed_files.of(store, card.id).items() if change == "made" and not path.endswith("/")
    )
    inside = (posixpath.normpath(posixpath.join(clone.inner, each)) for each in made if not posixpath.isabs(each))
    if not card.accepted and (staying := [each for each in inside if each not in shown]):
        lines.append(
            Text("Not part of this diff, so they stay in the card's folder: {named}", named=trees.named(staying))
        )
    if not card.accepted:
        lines.append(
            Text(
                "When accepted: {accepting}",
                accepting=boards.ACCEPTING[boards.settings(store, card.board_id).accepting],
            )
        )
    return "\n".join(lines)
