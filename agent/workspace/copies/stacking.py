"""Starting a step of a plan from the results of the steps before it, which the person has not been given yet."""

import time
from dataclasses import replace
from pathlib import Path

from agent.workspace.copies import conflicts, earlier_cards, trees
from agent.workspace.copies.bare_repository import BareRepository
from agent.workspace.copies.git import OURS, Git, Merged
from board import cards
from board.cards import copies, plans
from board.cards.copies import Copy
from board.db.store import Store


def steps_to_take(store: Store, copy: Copy) -> list[Copy]:
    """The earlier steps in the same folder whose work is not in it."""
    earlier = plans.with_earlier(store, copy.card)
    found = (copies.find(store, step) for step in earlier if step != copy.card and cards.summary(store, step).accepted)
    return [
        step
        for step in found
        if step
        and (step.original, bool(step.branch)) == (copy.original, bool(copy.branch))
        and (step.is_held or (step.delivered_with not in (None, *earlier) and not step.merged))
        and not step.final
    ]


def outdated_step(store: Store, copy: Copy) -> int | None:
    """One whose result the copy lacks; or one whose work it has, though that is no longer passed on to it."""
    taken = {int(step): tree for step, (tree, _) in copy.steps.items()}
    wanted = {step.card: step.passed_on for step in steps_to_take(store, copy)}
    lacking = (step for step, tree in wanted.items() if taken.get(step) != tree)
    withdrawn = (step for step in taken.keys() - wanted.keys() - set(_delivered(store, copy)))
    return min([*lacking, *withdrawn], default=None)


def own_start(copy: Copy) -> str:
    """What the card's own part counts from."""
    return copy.inherited if copy.steps and copy.inherited and not copy.final else copy.base


def stacked(store: Store, copy: Copy, base: str) -> tuple[dict[str, list[str]], Merged]:
    """As `Copy.steps`; and all of their work on that base, with its conflicts marked."""
    bare, steps, marked = BareRepository(store.home, copy), {}, []
    for step in steps_to_take(store, copy):
        assert step.passed_on is not None
        git = bare.git.with_env(**BareRepository(store.home, step).lent, **OURS)
        start = counting_deliveries(store, step).merged or step.base
        merged = conflicts.marked(git, git.merge(start, base, step.passed_on), base, step.passed_on)
        git.send(bare.git, [git.commit(merged.tree, "An earlier step", base)], base, even_borrowed=True)
        steps[str(step.card)] = [step.passed_on, merged.tree]
        marked += merged.conflicts
    whole = _together(store, bare.git, base, {int(step): tree for step, (_, tree) in steps.items()})
    return steps, Merged(whole.tree, list(dict.fromkeys([*marked, *whole.conflicts])))


def with_earlier_steps(store: Store, copy: Copy) -> Copy:
    """For a copy that has just been made."""
    if not (earlier := steps_to_take(store, copy)):
        return copy
    bare, (steps, merged) = BareRepository(store.home, copy), stacked(store, copy, copy.base)
    root, like = Path(copy.root), Path(earlier[-1].root)
    to = trees.Destination(root, bare.folder, like=like, keeps_folders=not copy.branch)
    trees.write(bare.redirected, copy.base, merged.tree, to)
    copy = with_the_rest(store, replace(copy, steps=steps, inherited=merged.tree, marked=merged.conflicts))
    return replace(copy, marked=conflicts.unresolved(copy))


def with_the_rest(store: Store, copy: Copy) -> Copy:
    """Give it what the steps did that no tree holds, such as permissions and ignored files, in place of what it had."""
    root, steps = Path(copy.root), steps_to_take(store, copy)
    for taken in copy.taken_over:
        earlier_cards.give_back(taken, root, BareRepository(store.home, copy).folder / f"earlier-{time.time_ns()}")
    latest = (step for step in steps if not any(step.card in other.step_ids for other in steps))
    records = (earlier_cards.take_the_rest(store, step, step.passed_on or "", root) for step in latest)
    return replace(copy, taken_over=list(filter(None, records)))


def counting_deliveries(store: Store, copy: Copy) -> Copy:
    """What it took over counts as delivered, once the person has accepted that with another card."""
    if copy.merged or not (delivered := _delivered(store, copy)):
        return earlier_cards.counting_deliveries(store, copy)
    git = BareRepository(store.home, copy).git
    whole = _together(store, git, copy.base, {step: copy.steps[str(step)][1] for step in delivered})
    left_out = [path for step in delivered.values() for path in step.left_out]
    missing = (each.taken_back() for each in git.changes(copy.base, whole.tree) if trees.is_within(each.path, left_out))
    return replace(
        copy,
        merged=git.changed(whole.tree, missing),
        is_committed=all(step.is_committed for step in delivered.values()),
    )


def _delivered(store: Store, copy: Copy) -> dict[int, Copy]:
    found = filter(None, (copies.find(store, step) for step in copy.step_ids))
    return {step.card: step for step in found if step.merged and not step.is_held}


def _together(store: Store, git: Git, base: str, steps: dict[int, str]) -> Merged:
    """Each tree holds those of the steps before it. What two of them share is what they are merged over."""
    holds = {step: steps.keys() & plans.with_earlier(store, step) for step in steps}
    whole, seen = Merged(git.tree_of(base), []), set[int]()
    for last in (step for step in sorted(steps) if not any(step in holds[other] for other in steps if other != step)):
        shared = _together(store, git, base, {step: steps[step] for step in seen & holds[last]})
        merged = conflicts.marked(git, git.merge(shared.tree, whole.tree, steps[last]), whole.tree, steps[last])
        whole, seen = Merged(merged.tree, whole.conflicts + merged.conflicts), seen | holds[last]
    return whole
