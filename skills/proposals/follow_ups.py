"""What follows from a trial's verdict without the person. It never changes a skill."""

from board import cards
from board.cards import CardSummary, comments, workflow
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.runs import jobs
from board.statuses import Status
from board.translatable import Text
from skills.proposals import decisions, proposals, queue, trials
from skills.proposals.trials import Trial


def is_ours_to_mend(store: Store, card_id: int) -> bool:
    """Whether it harms as it now stands. What the person asked for, or has worked on, is left to them."""
    trial, is_open = trials.find(store, card_id), cards.summary(store, card_id).status is Status.REVIEW
    is_theirs = proposals.get(store, card_id).evidence.asked or _has_the_persons_hand(store, card_id)
    return bool(trial and trial.verdict == "harms" and trial.follow_up != "closed" and is_open and not is_theirs)


def revise_or_archive(store: Store, card: CardSummary, trial: Trial) -> None:
    proposal = proposals.get(store, card.id)
    if not is_ours_to_mend(store, card.id):
        return
    if trial.follow_up is None and card.source and decisions.text_of(proposals.current(store, proposal)):
        trials.set_follow_up(store, card.id, "revised")
        jobs.add(store, "revise", card.id, automatic=True)
    else:
        trials.set_follow_up(store, card.id, "closed")
        cause = Text("In its trial, {worse} other cards did worse with it", worse=trial.count("worse"))
        queue.expire(store, card, cause)


def answer_the_curator(store: Store, card_id: int) -> None:
    """Its proposal to drop a skill comes to Review only if cards do as well without that."""
    trial, card = trials.find(store, card_id), cards.summary(store, card_id)
    if trial is None or card_id not in proposals.waiting_for_evidence(store):
        return
    trials.set_follow_up(store, card_id, "closed")
    if trial.does_as_well and not proposals.open_ones(store, proposals.get(store, card_id).change.name):
        workflow.move(store, card, Status.REVIEW, Actor.RULE)
    else:
        cards.set_reason(store, card_id, Text("The trial did not show that cards do as well without it"))
        trials.announce(store, card_id)


def _has_the_persons_hand(store: Store, card_id: int) -> bool:
    edits = (event for event in events.after(store, 0, card_id) if isinstance(event, events.Revised))
    return any(event.actor is Actor.PERSON for event in edits) or bool(comments.all_from_person(store, card_id))
