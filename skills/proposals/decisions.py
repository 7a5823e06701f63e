"""What a person can do with a proposal. Each runs in the caller's transaction, on a card that was read in it."""

from collections.abc import Sequence
from dataclasses import replace

from board import cards, limits
from board.cards import CardSummary, comments, workflow
from board.db import events
from board.db.events import Actor
from board.db.store import Store, clean
from board.errors import BadInput, Problem
from board.runs import jobs
from board.statuses import Status
from board.translatable import Text
from skills import memory
from skills.library import document, merge, skill_index
from skills.library.folders import MAIN
from skills.proposals import changes, pending_writes, proposals, queue, trials
from skills.proposals.changes import Change


class Full(Problem):
    """A memory file has no room for a change."""


def approve(
    store: Store, actor: Actor, card: CardSummary, caps: memory.Limits, making_room: Sequence[str] = ()
) -> None:
    """`making_room` are memories that the person gives up for this one."""
    proposal = proposals.get(store, card.id)
    if proposal.applied:
        if changes.rebased(store, _undoing(store, proposal.applied)).is_empty and proposal.applied.paths:
            remedy = Text("go back to that version of the skill")
            raise BadInput("Proposal {id} was applied and then reverted", remedy, id=card.id)
        workflow.move(store, card, Status.DONE, actor)
        return
    change = changes.rebased(store, proposal.change)
    if making_room and change.kind != "memory":
        raise BadInput("Only a memory can take the place of others", "approve this one without naming any")
    given_up = [memory.matching(memory.entries(store.home, change.name), part) for part in making_room]
    change = replace(change, dropped=[*change.dropped, *given_up]).checked()
    check_room(store, change, caps)
    trials.abandon(store, card.id)
    pending_writes.add(store, actor, change, Text("Approved #{id}", id=card.id), card.id)


def overflow(store: Store, change: Change, caps: memory.Limits) -> int:
    """By how many characters a memory file would grow past its cap."""
    if change.kind != "memory":
        return 0
    held = memory.entries(store.home, change.name)
    size = memory.size(memory.changed(held, change.dropped, change.added))
    return max(size - caps.of(change.name), 0) if size > memory.size(held) else 0


def check_room(store: Store, change: Change, caps: memory.Limits) -> None:
    if over := overflow(store, change, caps):
        cap = caps.of(change.name)
        cause = Text(
            "This memory is full, and would be {over:,} characters over its cap of {cap:,}", over=over, cap=cap
        )
        raise Full(cause, "choose memories to give up for this one, shorten it, or raise the cap")


def reject(store: Store, actor: Actor, card: CardSummary, why: str) -> None:
    """The same lesson is not proposed again. A proposal that was applied is only put away."""
    store.execute("DELETE FROM intents WHERE card_id = ?", card.id)
    [last] = events.before(store, events.last_id(store) + 1, card.id, 1)
    comment = last.text if isinstance(last, events.Commented) and last.actor is actor else ""
    trials.abandon(store, card.id)
    workflow.move(store, card, Status.ARCHIVED, actor, reason=why.strip() or comment.strip() or None)
    if not proposals.get(store, card.id).applied:
        store.update("proposals", card.id, rejected=True, behind=None)
        queue.next_in_line(store, card.id)
        queue.recheck(store)


def reopen(store: Store, actor: Actor, card: CardSummary) -> None:
    """Back to Review, undoing it if it was applied. Another open proposal for its skill waits behind it."""
    proposal = proposals.get(store, card.id)
    jobs.cancel(store, "revise", card.id)
    store.update("proposals", card.id, rejected=False, behind=None)
    if proposal.applied and card.status is Status.ARCHIVED:
        workflow.move(store, card, Status.DONE, actor)
        return
    if proposal.applied:
        undoing = changes.rebased(store, _undoing(store, proposal.applied))
        if undoing.conflict or (undoing.kind == "memory" and undoing.is_empty):
            raise Problem(
                "Later changes have built on this one, so it cannot be undone alone", "edit or revert instead"
            )
        pending_writes.add(store, actor, undoing, Text("Undid #{id}", id=card.id), card.id, is_undo=True)
    else:
        workflow.move(store, card, Status.REVIEW, actor)
        queue.recheck(store)
    for other in proposals.open_ones(store, proposal.change.name):
        if other != card.id:
            queue.set_behind(store, cards.summary(store, other), card.id)


def withdraw(store: Store, actor: Actor, card: CardSummary, why: str) -> None:
    """Put it away as if it had never been proposed, undoing it if it was applied."""
    if applied := proposals.get(store, card.id).applied:
        pending_writes.add(store, actor, _undoing(store, applied), Text("Undid #{id}", id=card.id))
        store.update("proposals", card.id, applied=None)
    trials.abandon(store, card.id)
    workflow.move(store, card, Status.ARCHIVED, actor, reason=why)
    queue.next_in_line(store, card.id)


def ask_for_changes(store: Store, actor: Actor, card: CardSummary) -> None:
    if text_of(proposals.current(store, proposals.get(store, card.id))) is None:
        raise BadInput("This proposal has no text to revise", "approve it or reject it")
    if not comments.undelivered(store, card.id):
        raise BadInput("Say what to change in a comment first, then ask for changes")
    workflow.move(store, card, Status.READY, actor, reason=Text("The agent is revising it"))
    trials.abandon(store, card.id)
    jobs.add(store, "revise", card.id)


def text_of(change: Change) -> str | None:
    """What can be edited: the memory, or the first text file as it would be."""
    if change.added:
        return change.added[0]
    files = (change.after[path] for path in change.paths if path in change.after)
    return next(filter(None, map(changes.readable, files)), None)


def rewrite(store: Store, actor: Actor, card: CardSummary, seen: Change, text: str) -> None:
    """Put `text` in place of `text_of(seen)`, where `seen` is what `proposals.current` gave when the edit began."""
    if card.status not in (Status.REVIEW, Status.READY) or text_of(seen) is None:
        raise BadInput("Proposal {id} has no text that can be edited now", id=card.id)
    if merge.has_markers(text := limits.text(clean(text), Text("text"))):
        raise BadInput("The text still has the markers of a conflict", "keep one side, and take the markers out")
    if seen.kind == "memory":
        change = replace(seen, added=[memory.checked(text)], conflict=None)
    else:
        path = next(path for path in seen.paths if path in seen.after and changes.readable(seen.after[path]))
        if path == MAIN and actor is Actor.PERSON and _name_in(text) not in (None, seen.name):
            remedy = Text("approve it, then rename its folder and edit it on disk")
            raise BadInput("The name must stay {name}", remedy, name=seen.name)
        if path == MAIN and MAIN in seen.before:
            text = document.revised(document.text_of(seen.before[MAIN]), text)
        elif path == MAIN:
            text = document.conformed(text, seen.name, skill_index.AUTHOR)
        change = replace(seen, after=seen.after | {path: document.saved_like(seen.after[path], text)}, conflict=None)
        change = _with_later_additions(store, card, seen, change)
        if any(merge.has_markers(changes.readable(data) or "") for data in change.after.values()):
            raise BadInput("More than one of its files is in conflict", "reject it, and edit the skill itself")
    proposals.revise(store, actor, card.id, change)


def _undoing(store: Store, applied: Change) -> Change:
    """Later approvals have all changed the version's own line, which is no reason to refuse."""
    back = applied.reversed()
    if MAIN not in back.before or MAIN not in back.after or not changes.rebased(store, back).conflict:
        return back
    before, after = (
        side | {MAIN: document.saved_like(side[MAIN], document.with_version(document.text_of(side[MAIN]), 0))}
        for side in (back.before, back.after)
    )
    return replace(back, before=before, after=after)


def _with_later_additions(store: Store, card: CardSummary, seen: Change, edited: Change) -> Change:
    """An edit, with whatever its card has added to the proposal since the edit began."""
    now = proposals.current(store, proposals.get(store, card.id))
    if now == seen or now.conflict or seen.conflict:
        return edited
    skill = skill_index.find(store, seen.name)
    draft = (skill_index.files(store, skill, [MAIN]) if skill else {}) | now.after
    merged = changes.onto(changes.between(seen.name, seen.after, edited.after), draft)
    if merged.conflict:
        raise BadInput("The same lines have changed since you began", "copy your text, press Discard, and edit again")
    return replace(now, after=now.after | merged.after)


def _name_in(text: str) -> str | None:
    try:
        return document.read(text.encode()).name
    except BadInput:
        return None
