"""A copy's changes in the terms of the Changes tab."""

import os
from dataclasses import dataclass

from agent.backends.base import name_paths
from agent.workspace.copies import folder_details, left_behind, stacking
from agent.workspace.copies.bare_repository import BareRepository
from agent.workspace.copies.git import LINK, NOTHING, SUBMODULE, Git
from board import cards
from board.cards import boards, plans
from board.cards.copies import Copy
from board.db.store import Store
from board.home import Home
from board.runs.edits import Entry, Span
from board.statuses import Status
from board.translatable import Text, join


@dataclass(frozen=True, kw_only=True)
class GitSpan(Span):
    git: Git

    def read(self, entry: Entry) -> bytes:
        return self.git.raw("cat-file", "blob", entry.content)


def spans(home: Home, copy: Copy, only_its_own: bool = False) -> dict[str, Span]:
    """With the work of earlier steps, unless that is not wanted."""
    bare = BareRepository(home, copy)
    start = stacking.own_start(copy) if only_its_own else copy.base
    changes = bare.git.changes(start, bare.result())
    asked = "".join(f"{change.old}\n{change.new}\n" for change in changes)
    listed = bare.git("cat-file", "--batch-check=%(objectname) %(objectsize)", given=asked)
    sizes = dict(line.split() for line in listed.splitlines())

    def entry(mode: str, name: str) -> Entry | None:
        if mode == LINK:
            return Entry("link", 0, bare.git("cat-file", "blob", name), 0)
        return None if mode in (NOTHING, SUBMODULE) else Entry("file", int(mode, 8) & 0o777, name, int(sizes[name]))

    sides = {
        change.path: (entry(change.old_mode, change.old), entry(change.new_mode, change.new)) for change in changes
    }
    for path, modes in ({} if copy.branch or copy.final else folder_details.Changes.of(bare, copy).modes).items():
        if os.path.isdir(os.path.join(copy.root, path)):
            continue
        old, new = (
            (side or Entry("file", 0, "", 0))._replace(mode=mode)
            for side, mode in zip(sides.get(path, (None, None)), modes, strict=True)
        )
        sides[path] = old, new
    return {path: GitSpan(*sides[path], True, git=bare.git) for path in sorted(sides)}


def read(home: Home, copy: Copy, names: list[str]) -> dict[str, bytes]:
    return dict(BareRepository(home, copy).git.blobs(names))


def footnote(store: Store, copy: Copy) -> str:
    card, bare, lines = cards.summary(store, copy.card), BareRepository(store.home, copy), []
    if subjects := bare.subjects():
        shown_subjects = "; ".join(subject[:80] for subject in subjects[:10]) + ("; …" if len(subjects) > 10 else "")
        lines.append(Text("Its commits: {subjects}", subjects=shown_subjects))
    if card.status is not Status.RUNNING and (staying := name_paths(left_behind.of(store, copy, bare.result()))):
        lines.append(Text("Not part of this diff, so they stay in the card's copy: {paths}", paths=staying))
    if others := [step for step in plans.held_steps(store, card.id) if step.id not in copy.step_ids and step.accepted]:
        numbers = ", ".join(f"#{step.id}" for step in others)
        lines.append(Text("Accepting the plan also delivers {cards}, which worked in another folder", cards=numbers))
    if copy.branch and not (card.accepted or plans.passes_on(store, card)):
        action = boards.ACCEPTING[boards.settings(store, card.board_id).accepting]
        lines.append(Text("When accepted: {action}", action=action))
    if (replaced := store.home.replaced_by(card.id)).is_dir():
        lines.append(Text("Your versions from before it was accepted are kept in {folder}", folder=replaced))
    return join("\n", lines)
