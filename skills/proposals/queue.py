"""Keeping the queue of proposals small, and true to the files."""

import time
from dataclasses import dataclass, replace
from typing import Literal

from board import cards
from board.cards import CardSummary, boards, workflow
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.statuses import Status
from board.translatable import Text
from skills.library import skill_index
from skills.proposals import changes, keywords, proposals, trials
from skills.proposals.changes import Change
from skills.proposals.evidence import Evidence
from skills.proposals.proposals import Action

MOST_OPEN = 20
MOST_BEHIND = 3
DAYS_OPEN = 30
SAME = 0.7
SAME_AS_REJECTED = 0.6


@dataclass(frozen=True)
class Placed:
    how: Literal["opened", "revised", "behind", "folded", "rejected", "known"]
    card: int = 0


def submit(
    store: Store, change: Change, action: Action, why: str, evidence: Evidence, source: CardSummary | None
) -> Placed:
    """Open a proposal, unless the lesson is known, was rejected, or is open already."""
    if changes.rebased(store, change).is_empty:
        return Placed("known")
    if not evidence.asked and (twin := rejected_as(store, change, by_a_rule=source is None)):
        return Placed("rejected", twin)
    lesson = keywords.of(change)
    undecided = proposals.comparable(store, change, f"({proposals.OPEN} OR behind IS NOT NULL)")
    for twin, other in undecided.items():
        if lesson.is_same(other, 1 if evidence.asked else SAME):
            _fold(store, twin, change, evidence, source)
            return Placed("folded", twin)
    ahead = proposals.open_ones(store, change.name) if change.kind == "skill" else []
    for card_id, other in {} if evidence.asked else proposals.comparable(store, change, proposals.OPEN).items():
        is_from_elsewhere = not source or cards.summary(store, card_id).source != source.id
        if is_from_elsewhere and lesson.likeness(other) >= proposals.ALIKE:
            ahead.append(card_id)
    board = source.board_id if source else boards.every(store)[0].id
    card = proposals.create(store, change, action, why, evidence, board, source.id if source else None)
    if ahead:
        set_behind(store, card, ahead[0])
        return Placed("behind", card.id)
    workflow.move(store, card, Status.REVIEW, Actor.AGENT if source else Actor.RULE)
    trim(store)
    return Placed("opened", card.id)


def rejected_as(store: Store, change: Change, by_a_rule: bool = False) -> int | None:
    """The rejected proposal that said the same. What a rule proposed may come again once the skill has changed."""
    since = "AND moved_at > (SELECT touched_at FROM skills WHERE skills.name = proposals.name)" if by_a_rule else ""
    lesson, rejected = keywords.of(change), proposals.comparable(store, change, f"rejected {since}", in_any_file=True)
    return next((twin for twin, other in rejected.items() if lesson.is_same(other, SAME_AS_REJECTED)), None)


def own(store: Store, skill: str, source: int) -> proposals.Proposal | None:
    """What a card has itself proposed for a skill, which its further changes build on."""
    for card_id in sorted(proposals.from_card(store, source), reverse=True):
        proposal = proposals.get(store, card_id)
        is_undecided = proposal.behind or cards.summary(store, card_id).status is Status.REVIEW
        if is_undecided and (proposal.change.kind, proposal.change.name) == ("skill", skill):
            return proposal
    return None


def set_behind(store: Store, card: CardSummary, ahead: int) -> None:
    """A skill has one open proposal. What the person is reading never changes, so another card's waits behind it."""
    _archive(store, card, Text("Waits behind #{id}, which is about the same", id=ahead))
    store.execute("UPDATE proposals SET behind = ?2 WHERE id = ?1 OR behind = ?1", card.id, ahead)
    expiring = store.column("SELECT id FROM proposals WHERE behind = ? AND NOT asked ORDER BY id", ahead)
    for card_id in expiring[:-MOST_BEHIND]:
        _give_up(store, card_id, Text("Newer proposals about the same have taken its place"))
    events.note(store, ahead, Text("#{id} is about the same, and waits behind this", id=card.id))


def next_in_line(store: Store, decided: int) -> None:
    waiting = proposals.waiting_behind(store, decided)
    for card_id in list(waiting):
        proposal = proposals.get(store, card_id)
        is_same = not proposal.evidence.asked and rejected_as(store, proposal.change) == decided
        if is_same or proposals.current(store, proposal).is_empty:
            _give_up(store, card_id, Text("#{id} said the same", id=decided))
            waiting.remove(card_id)
    if waiting:
        store.execute("UPDATE proposals SET behind = nullif(?, id) WHERE behind = ?", waiting[0], decided)
        card = cards.summary(store, waiting[0])
        for ahead in proposals.open_ones(store, proposals.get(store, card.id).change.name):
            if ahead != decided:
                set_behind(store, card, ahead)
                return
        workflow.move(store, card, Status.REVIEW, Actor.RULE)


def recheck(store: Store) -> None:
    """After the files have changed: say which proposals now conflict, and put away those with nothing left to do."""
    for card_id in proposals.open_ones(store):
        card, proposal = cards.summary(store, card_id), proposals.get(store, card_id)
        change = proposals.current(store, proposal)
        unused = skill_index.find(store, change.name) if proposal.action == "archive" and not card.source else None
        if change.is_empty:
            expire(store, card, Text("Nothing is left for it to change"))
        elif unused and (unused.pinned or (unused.used_at or 0) > card.created_at):
            expire(store, card, Text("The skill has been used or pinned since"))
        elif card.warning != (warning := change.conflict and Text("Conflict: {why}", why=change.conflict)):
            cards.set_warning(store, card_id, warning)
            events.note(store, card_id, warning or Text("It applies cleanly again"))


def tidy(store: Store) -> None:
    recheck(store)
    trim(store)


def trim(store: Store) -> None:
    """What the person asked to have remembered is never put away."""
    sql = f"SELECT id, moved_at FROM cards JOIN proposals USING (id) WHERE {proposals.OPEN} AND NOT asked"
    while expiring := store.rows(f"{sql} ORDER BY moved_at, id LIMIT 1"):
        [(card_id, since)] = expiring
        if since < time.time() - DAYS_OPEN * 86_400:
            why = Text("Not reviewed in {count} days; restore it to review it", count=DAYS_OPEN)
        elif len(proposals.open_ones(store)) > MOST_OPEN:
            why = Text("The oldest of over {count} proposals; restore it to review it", count=MOST_OPEN)
        else:
            return
        expire(store, cards.summary(store, card_id), why)


def _fold(store: Store, card_id: int, change: Change, evidence: Evidence, source: CardSummary | None) -> None:
    proposal = proposals.get(store, card_id)
    if source and source.id not in (cards.summary(store, card_id).source, *dict(proposal.seconded)):
        wording = [line for line in keywords.lines(change, "+") if line not in keywords.lines(proposal.change, "+")]
        store.update("proposals", card_id, seconded=[*proposal.seconded, (source.id, " ".join(wording)[:300])])
        events.note(store, card_id, Text("#{id} came to the same lesson", id=source.id))
    if evidence.asked and not proposal.evidence.asked:
        proposals.revise(store, Actor.RULE, card_id, proposal.change, replace(proposal.evidence, asked=True))


def _archive(store: Store, card: CardSummary, why: str) -> None:
    trials.abandon(store, card.id)
    workflow.move(store, card, Status.ARCHIVED, Actor.RULE, reason=why)


def expire(store: Store, card: CardSummary, why: str) -> None:
    _archive(store, card, why)
    store.update("proposals", card.id, behind=None)
    next_in_line(store, card.id)


def _give_up(store: Store, card_id: int, why: str) -> None:
    store.update("proposals", card_id, behind=None)
    cards.set_reason(store, card_id, why)
    events.note(store, card_id, why)
