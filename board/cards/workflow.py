"""The one table of transitions, and the one function that changes a card's status, with all that follows from it."""

import time
from dataclasses import asdict, replace

from board import cards, remedies
from board.cards import (
    alternatives,
    boards,
    comments,
    copies,
    holds,
    live,
    merge_queue,
    ordering,
    plans,
    run_state,
    running_commands,
    subagents,
    transcripts,
)
from board.cards.card import CardSummary, Wait
from board.cards.merge_queue import Mode, Options
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import BadInput
from board.statuses import Status
from board.translatable import Text

_ANYONE, _ALL = set(Actor), set(Status)
_OWNER = {actor for actor in Actor if actor.is_owner}
_ENGINE = {Actor.AGENT}
_UNDER_WAY = {Status.READY, Status.RUNNING, Status.BLOCKED}

# Into each status: from where, by whom, and what anyone else is told.
Table = dict[Status, tuple[list[tuple[set[Status], set[Actor]]], BadInput]]
_TABLE: Table = {
    Status.BACKLOG: (
        [(_ALL, _OWNER), (_UNDER_WAY, _ANYONE)],
        BadInput("Only a person can reopen a card", "ask them to move it"),
    ),
    Status.READY: (
        [(_ALL, _OWNER), ({Status.RUNNING}, _ENGINE)],
        BadInput("Only a person can start a card", "ask them to move it to Ready"),
    ),
    Status.RUNNING: (
        [({Status.READY}, _ENGINE)],
        BadInput("Only an engine puts a card in Running", "move it to Ready instead"),
    ),
    Status.BLOCKED: (
        [({Status.RUNNING}, _ENGINE), ({Status.READY}, {Actor.RULE})],
        BadInput("Only the agent puts a card in Needs you", "to hold one back, move it to Backlog"),
    ),
    Status.REVIEW: (
        [({Status.RUNNING}, _ENGINE)],
        BadInput(
            "Only the agent's finished work goes to Review", "move the card to Ready, or to Done if you did it yourself"
        ),
    ),
    Status.DONE: ([(_ALL, _OWNER)], BadInput("Only a person can accept a card", "ask them to approve it")),
    Status.ARCHIVED: ([(_ALL, _OWNER)], BadInput("Only a person can archive a card", "ask them to reject it")),
}
# A proposal is never run. In Ready, the agent is revising it.
_NOT_FOR_A_PROPOSAL = BadInput("A proposal is only reviewed", "approve it, ask for changes or reject it")
_FOR_PROPOSALS: Table = _TABLE | {
    **{status: ([], _NOT_FOR_A_PROPOSAL) for status in (Status.BACKLOG, Status.RUNNING, Status.BLOCKED)},
    Status.READY: ([({Status.REVIEW}, _OWNER)], BadInput("Only a person can ask for changes, to a proposal in Review")),
    Status.REVIEW: (
        [(_ALL, _OWNER), ({Status.BACKLOG, Status.READY}, _ENGINE)],
        BadInput("Only a person can reopen a proposal", "ask them to move it"),
    ),
}
# A recurring card lives in Backlog, and its runs are cards of their own. One that an agent proposes is in Review.
_NOT_FOR_A_SCHEDULE = BadInput("A recurring card stays in Backlog", "run it now, pause it, or archive it")
_FOR_SCHEDULES: Table = {status: ([], _NOT_FOR_A_SCHEDULE) for status in Status} | {
    Status.BACKLOG: ([(_ALL, _OWNER)], BadInput("Only a person can start a schedule", "ask them to approve it")),
    Status.REVIEW: ([({Status.BACKLOG}, {Actor.AGENT, Actor.PROGRAM})], _NOT_FOR_A_SCHEDULE),
    Status.ARCHIVED: _TABLE[Status.ARCHIVED],
}
_TABLES = {"skill": _FOR_PROPOSALS, "memory": _FOR_PROPOSALS, "recurring": _FOR_SCHEDULES}


def refusal(source: Status, target: Status, actor: Actor, kind: str = "task") -> BadInput | None:
    """Why this actor may not make this move; None if it may. Staying in a column is always allowed."""
    rules, error = _TABLES.get(kind, _TABLE)[target]
    allowed = source is target or any(source in sources and actor in actors for sources, actors in rules)
    return None if allowed else BadInput(error.cause, error.remedy)


def move(
    store: Store,
    card: CardSummary,
    target: Status,
    actor: Actor,
    *,
    place: ordering.Place | None = None,
    reason: str | None = None,
    wait: Wait | None = None,
    pausing: bool = False,
    options: Options | None = None,
    delivered: bool = False,
    allowed: str | None = None,
) -> None:
    """Move a card that was read in the current transaction. A run that is only `pausing` keeps its processes.

    A card with a copy reaches Done only once its changes are `delivered`; until then it is in the merge queue.
    A rule leaves a card that has an alternative for the person to accept.
    """
    if error := refusal(card.status, target, actor, card.kind):
        raise error
    if target is card.status:
        if place is not None and place != card.id:
            store.update("cards", card.id, position=ordering.position(store, target, place))
            events.append(store, card.id, actor, events.Reordered())
        return
    if card.is_delivering and target is not Status.DONE:
        raise BadInput("The changes of card {id} are being delivered", "move it once that is over", id=card.id)
    if target is Status.DONE and not (delivered or card.accepted or card.parent):
        if actor is Actor.RULE and alternatives.is_contested(store, card):
            return
        if error := alternatives.another_was_chosen(store, card):
            raise error
        options = options or Options()
        if not options.force and (error := needs_override(store, card)):
            raise error
        if card.has_copy:
            _queue(store, card, actor, options)
            return
    _put(store, card, target, actor, place, reason, wait, pausing, allowed)
    is_chosen = target is Status.DONE and not card.accepted
    later = alternatives.hand_over_later_cards(store, card) if is_chosen else []
    if card.parent is not None:
        _report_to_parent(store, card, target, actor, wait)
    _follow_plan(store, card, target, actor)
    if is_chosen:
        _archive_alternatives(store, card, later)


def needs_override(store: Store, card: CardSummary) -> BadInput | None:
    """Why the card is accepted only on purpose; None if it is an ordinary result."""
    failed = None if card.is_chat or card.is_delivering else run_state.get(store, card.id, "failed")
    cause = Text("The check of card {id} failed" if failed == "check" else "The agent gave up on card {id}", id=card.id)
    return BadInput(cause, remedies.SEND_BACK_OR_OVERRIDE) if failed else None


def reverted(store: Store, card: CardSummary, actor: Actor, has_its_files: bool) -> None:
    """It is no longer accepted. With its files it can be accepted again, as it is."""
    run_state.put(store, card.id, "reverted", True)
    if card.accepted:
        _put(store, card, Status.REVIEW if has_its_files and card.verdict else Status.BACKLOG, actor)
        plans.reopen(store, card.id)
    _restore_alternatives(store, card.id)


def redo_later_steps(store: Store, card: CardSummary) -> None:
    """In a plan that accepts its steps, those that have built on this one's result wait for its new one."""
    for later in plans.all_later(store, card.id) if plans.is_accepting(store, card.id) else []:
        is_passed_on = later.status is Status.DONE and (later.is_held or not later.has_copy)
        is_open = later.status in (Status.READY, Status.RUNNING, Status.BLOCKED, Status.REVIEW)
        if (
            later.usage.steps
            and not later.is_delivering
            and (is_open or (is_passed_on and plans.passes_on(store, later)))
        ):
            if later.status is not Status.READY:
                _put(store, later, Status.READY, Actor.RULE, reason=Text("#{id} has a new result to come", id=card.id))
            cards.begin_run(store, later.id)
            plans.reopen(store, later.id)
            plans.waive(store, later.id, False)
    plans.reopen(store, card.id)


def put_back(store: Store, card: CardSummary, seen: CardSummary, actor: Actor, place: ordering.Place) -> None:
    """Undo a move of a person's. Only this returns a card to Review or Needs you, and only with nothing done since."""
    call = seen.wait and seen.wait.call and transcripts.call(store, seen.wait.call)
    is_unchanged = card.usage.steps == seen.usage.steps and (not call or call.state == "waiting")
    if seen.accepted and not card.accepted and (card.has_copy or plans.is_accepting(store, card.id)):
        if not is_unchanged or card.is_delivering:  # Moving it to Done would deliver what nobody has seen.
            raise has_gone_on(card.id)
        if error := alternatives.another_was_chosen(store, card):
            raise error
        _put(store, card, Status.DONE, actor, place)
        _put_back_later_steps(store, card)
    elif card.status is seen.status or seen.status not in (Status.REVIEW, Status.BLOCKED):
        target = Status.READY if seen.status is Status.RUNNING else seen.status
        move(store, card, target, actor, place="top" if seen.status is Status.RUNNING else place)
    elif card.is_delivering or (card.has_copy and card.accepted and not seen.accepted):
        raise was_delivered(card.id)
    elif actor is not Actor.PERSON or card.parent or not is_unchanged:
        raise has_gone_on(card.id)
    else:
        _put(store, card, seen.status, actor, place, seen.reason, seen.wait)
        _follow_plan(store, card, Status.BACKLOG, actor)
    if card.accepted:
        _restore_alternatives(store, card.id)


def has_gone_on(card_id: int) -> BadInput:
    return BadInput("Card {id} has gone on in the meantime", "look at it again", id=card_id)


def was_delivered(card_id: int) -> BadInput:
    return BadInput("The changes of card {id} have been delivered", "revert them instead", id=card_id)


def start_subagents(store: Store, parent: int, call: int) -> bool:
    """Start the new ones, and those that were stopped with their parent. Returns whether the call must wait."""
    for child in reversed(cards.children(store, parent)):
        if child.outcome is None and child.status is Status.BACKLOG:
            move(store, child, Status.READY, Actor.RULE, place="top")
    return any(child.outcome is None for child in cards.children(store, parent, call))


def block_if_prerequisite_archived(store: Store, card_id: int) -> None:
    """A Ready card whose prerequisite was archived unfinished would wait for ever, so it asks instead."""
    card = cards.summary(store, card_id)
    gone = [earlier for earlier in card.waits_for if cards.summary(store, earlier).status is Status.ARCHIVED]
    if gone and card.status is Status.READY:
        reason = Text("It comes after #{id}, which was archived; restore that card, or go on without it.", id=gone[0])
        move(store, card, Status.BLOCKED, Actor.RULE, reason=reason, wait=Wait("prerequisite"))


def pass_on_finished_steps(store: Store, card: CardSummary) -> None:
    """Those that had passed before this card was there to wait for them."""
    for step in (cards.summary(store, earlier) for earlier in card.after):
        is_fit = step.status is Status.REVIEW and step.verdict and step.verdict.has_passed and not step.warning
        if is_fit and card.status is Status.READY and plans.passes_on(store, step):
            move(store, step, Status.DONE, Actor.RULE)


def release_steps(store: Store, steps: list[CardSummary], rejected: int | None = None) -> None:
    """Held steps that no open card comes after any more go to Review; or to the archive, with the `rejected` end."""
    for step in sorted(steps, key=lambda step: -len(plans.with_earlier(store, step.id))):
        if step.status is not Status.DONE or step.is_delivering or plans.open_later(store, step.id):
            continue
        if rejected:
            _put(store, step, Status.ARCHIVED, Actor.RULE, reason=Text("Rejected with #{id}", id=rejected))
        elif copy := copies.find(store, step.id):
            copies.save(store, replace(copy, is_held=False, outcome=None))
            _put(store, step, Status.REVIEW, Actor.RULE)


def _put_back_later_steps(store: Store, card: CardSummary) -> None:
    """Those that `redo_later_steps` has queued."""
    for later in plans.all_later(store, card.id):
        last = next(
            iter(events.select(store, "card_id = ? AND kind = 'moved' ORDER BY id DESC LIMIT 1", later.id)), None
        )
        is_waiting = later.status is Status.READY
        if (
            is_waiting
            and isinstance(last, events.Moved)
            and last.actor is Actor.RULE
            and last.source in (Status.DONE, Status.REVIEW)
        ):
            _put(store, later, last.source, Actor.RULE)
            for earlier in later.after:
                plans.mark_given(store, later.id, earlier)


def _archive_alternatives(store: Store, chosen: CardSummary, later: list[int]) -> None:
    """The `later` cards have been handed over to it, and no longer wait for one that was archived."""
    for other in alternatives.of(store, chosen):
        if other.status not in (Status.DONE, Status.ARCHIVED):
            if other.is_delivering:  # Only for its check to be run again.
                merge_queue.remove(store, Actor.RULE, other.id)
            reason = Text("#{id} was accepted instead", id=chosen.id)
            events.note(store, other.id, reason)
            _put(store, other, Status.ARCHIVED, Actor.RULE, reason=reason)
            release_steps(store, plans.held_steps(store, other.id))
    for card_id in later:
        if (card := cards.summary(store, card_id)).wait and card.wait.kind == "prerequisite":
            move(store, card, Status.READY, Actor.RULE)


def _restore_alternatives(store: Store, card_id: int) -> None:
    """Those that its acceptance has archived, once nothing of that is left. None is started again."""
    for other in alternatives.of(store, cards.summary(store, card_id)):
        if (source := alternatives.set_aside_from(store, other)) and not alternatives.another_was_chosen(store, other):
            copy = copies.find(store, other.id)
            target = Status.REVIEW if source is Status.REVIEW and not (copy and copy.final) else Status.BACKLOG
            _put(store, other, target, Actor.RULE, reason=Text("Restored, as #{id} is no longer accepted", id=card_id))


def _queue(store: Store, card: CardSummary, actor: Actor, options: Options) -> None:
    if card.is_delivering:
        return
    if card.status in _UNDER_WAY:
        _put(store, card, Status.BACKLOG, actor)
    is_a_step = options.mode is None and plans.passes_on(store, card)
    if is_a_step and (options.message or options.without):
        raise BadInput(
            "Card {id} is a step, and is only passed on", "choose that when you accept the plan's end", id=card.id
        )
    mode: Mode = "pass_on" if is_a_step else options.mode or boards.settings(store, card.board_id).accepting
    merge_queue.add(store, actor, card.id, mode, options)


def _put(
    store: Store,
    card: CardSummary,
    target: Status,
    actor: Actor,
    place: ordering.Place | None = None,
    reason: str | None = None,
    wait: Wait | None = None,
    pausing: bool = False,
    allowed: str | None = None,
) -> None:
    if card.status is Status.RUNNING:
        store.execute("DELETE FROM leases WHERE card_id = ?", card.id)  # From here on, its engine's writes fail.
        live.drop(store, card.id)
    goes_on = card.status not in (Status.RUNNING, Status.REVIEW) and target in (Status.READY, Status.RUNNING)
    if not (pausing or goes_on):
        running_commands.mark_for_kill(store, card_id=card.id)
    if card.wait and card.wait.kind in ("account", "daily"):
        holds.release(store, card.wait.kind, actor)
    if card.status is Status.READY:
        holds.forget_timed(store, card.id)
    if target is Status.READY and place is None and card.priority:
        place = ordering.by_priority(store, card.id)
    newest_first = target in (Status.REVIEW, Status.DONE, Status.ARCHIVED)
    store.update(
        "cards",
        card.id,
        status=target,
        position=ordering.position(store, target, place or ("top" if newest_first else "bottom")),
        reason=reason,
        wait=asdict(wait) if wait else None,
        step=None,
        moved_at=time.time(),
        accepted=card.accepted and not card.is_held if target is Status.ARCHIVED else target is Status.DONE,
    )
    moved = events.Moved(
        source=card.status, target=target, reason=reason, allowed=allowed, has_failed=bool(wait and wait.is_a_failure)
    )
    events.append(store, card.id, actor, moved)
    _take_subagents_along(store, card, target)


def _take_subagents_along(store: Store, card: CardSummary, target: Status) -> None:
    """Stopping a card stops its tree, to be resumed with it. Closing it puts away what never finished."""
    for child in card.subagents:
        if target is Status.BACKLOG and child.outcome is None and child.status is not Status.BACKLOG:
            reason = Text("Stopped with #{id}", id=card.id)
            _put(store, cards.summary(store, child.id), Status.BACKLOG, Actor.RULE, reason=reason)
        elif target in (Status.DONE, Status.ARCHIVED) and child.status not in (Status.DONE, Status.ARCHIVED):
            unfinished = cards.summary(store, child.id)
            _put(store, unfinished, Status.ARCHIVED, Actor.RULE, reason=unfinished.reason)
            store.update("cards", child.id, outcome=child.outcome or "stopped")


def _report_to_parent(store: Store, child: CardSummary, target: Status, actor: Actor, wait: Wait | None) -> None:
    """Note how a subagent ended. The last one to end wakes its parent."""
    assert child.parent is not None
    outcome = subagents.outcome(child, target, actor, wait)
    if outcome == child.outcome:
        return
    store.update("cards", child.id, outcome=outcome)
    if outcome is None:
        return
    if subagents.was_reported(store, child.id):
        comments.notify(store, child.parent, f"Later news:\n{subagents.report(store, cards.get(store, child.id))}")
    parent = cards.summary(store, child.parent)
    if subagents.awaits_subagents(parent) and all(sibling.outcome for sibling in parent.subagents):
        reason = Text("Its subagents have ended")
        move(store, parent, Status.READY, Actor.AGENT, place="top", reason=reason, pausing=True)


def _follow_held_steps(store: Store, card: CardSummary, target: Status, actor: Actor) -> None:
    steps, copy = plans.held_steps(store, card.id), copies.find(store, card.id)
    taken = copy.step_ids if copy else []
    has_seen_them = plans.has_seen_its_steps(store, card)
    if target is Status.ARCHIVED:
        release_steps(store, [step for step in steps if has_seen_them or step.id in taken], card.id)
        release_steps(store, plans.held_steps(store, card.id))
    elif card.status is Status.ARCHIVED:
        for step in steps:
            if step.status is Status.ARCHIVED and step.moved_at >= card.moved_at:
                _put(store, step, Status.DONE, Actor.RULE)
    elif target is Status.DONE and not has_seen_them:  # It was closed, and nobody has reviewed them.
        release_steps(store, steps)
    elif target is Status.DONE and not plans.passes_on(store, cards.summary(store, card.id)):
        # Those in other folders are no part of its own diff. Each brings the ones that it has built on.
        others = [other for step in steps if step.accepted and (other := copies.find(store, step.id))]
        taken = [*taken, *(earlier for other in others for earlier in other.step_ids)]
        for step in steps:
            if step.accepted and step.id not in taken and not step.is_delivering:
                merge_queue.add(store, actor, step.id, boards.settings(store, step.board_id).accepting, Options())


def _follow_plan(store: Store, card: CardSummary, target: Status, actor: Actor) -> None:
    if card.after:
        _follow_held_steps(store, card, target, actor)
    if target is Status.READY and card.status is not Status.RUNNING and (card.accepted or card.is_held):
        redo_later_steps(store, card)
    was_closed = card.status in (Status.DONE, Status.ARCHIVED) and target in (Status.BACKLOG, Status.READY)
    if was_closed or (card.is_held and target is Status.ARCHIVED):
        plans.reopen(store, card.id)
    if target is Status.READY and card.after:
        block_if_prerequisite_archived(store, card.id)
        pass_on_finished_steps(store, cards.summary(store, card.id))
    if Status.ARCHIVED in (card.status, target):
        for dependant in (cards.summary(store, later) for later in plans.dependants(store, card.id)):
            if dependant.wait and dependant.wait.kind == "prerequisite" and target is not Status.ARCHIVED:
                move(store, dependant, Status.READY, Actor.RULE)
            else:
                block_if_prerequisite_archived(store, dependant.id)
