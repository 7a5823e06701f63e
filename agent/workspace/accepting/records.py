"""Storing how a request in the merge queue has ended, with what follows from that for the card and its plan's steps."""

import time
from dataclasses import replace

from board import cards
from board.cards import copies, deliveries, inbox, merge_queue, plans, run_state, workflow
from board.cards.copies import Copy
from board.cards.deliveries import Delivered
from board.cards.merge_queue import Request
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem, cause_of
from board.statuses import Status
from board.translatable import Text


def refused(store: Store, request: Request, copy: Copy, error: Exception) -> None:
    unforeseen = Text("It could not be delivered ({why}); try again.", why=error)
    cause = cause_of(error)
    note = Text("Not reverted. {cause}." if request.mode == "revert" else "Not accepted. {cause}.", cause=cause)
    note = Text("{cause}.", cause=cause) if request.mode == "check" else note
    with store.write():
        _end(store, request)
        cards.set_warning(store, request.card, str(error) if isinstance(error, Problem) else unforeseen)
        copies.save(store, copy)
        inbox.mark_unread(store, request.card)
        is_unwatched = request.actor is Actor.RULE
        events.append(
            store, request.card, request.actor, events.Note(text=note, notify="needs_you" if is_unwatched else None)
        )
        workflow.release_steps(store, [step for step in [cards.summary(store, request.card)] if step.is_held])


def passed_on(store: Store, request: Request, copy: Copy, result: str) -> None:
    with store.write():
        _end(store, request)
        if not plans.passes_on(store, card := cards.summary(store, copy.card)):
            return  # The plan has changed meanwhile.
        outcome = Text("Passed on to the next step. It reaches your folder when you accept the plan's end")
        copies.save(
            store, replace(_cleared(copy), passed_on=result, is_held=True, delivered_with=None, outcome=outcome)
        )
        if copy.is_held and copy.passed_on != result:
            workflow.redo_later_steps(store, card)
        _outdate_waiting_steps(store, card.id)
        workflow.move(store, card, Status.DONE, request.actor, delivered=True)


def checked(store: Store, request: Request, copy: Copy, tree: str, output: str) -> None:
    with store.write():
        _end(store, request)
        check = cards.summary(store, copy.card).check_to_run or ""
        copies.save(store, replace(_cleared(copy), checked=[check, tree]))
        run_state.put(store, copy.card, "checked_again", {"check": check, "output": output, "at": time.time()})


def _outdate_waiting_steps(store: Store, card_id: int) -> None:
    """They take the step anew even if its tree is the same: its permissions or empty folders may not be."""
    for later in (later for later in plans.all_later(store, card_id) if later.status is Status.READY):
        if (copy := copies.find(store, later.id)) and (taken := copy.steps.get(str(card_id))):
            copies.save_unnoticed(store, replace(copy, steps={**copy.steps, str(card_id): ["", taken[1]]}))


def written(store: Store, request: Request, record: Delivered) -> None:
    """The person's folder or repository has been changed."""
    with store.write():
        copy, earlier = copies.find(store, request.card), deliveries.of(store, request.card)
        assert copy is not None
        if request.mode == "revert":
            _reverted(store, copy, earlier.pop(), record)
        else:
            record = _delivered(store, request, copy, record)
            earlier += [record] if record.commit or record.trees else []
        deliveries.save(store, copy.card, earlier)
        request.progress.is_recorded = True
        merge_queue.save_progress(store, request)


def close(store: Store, request: Request, outcome: str | None) -> None:
    with store.write():
        _end(store, request)
        copy, card = copies.find(store, request.card), cards.summary(store, request.card)
        assert copy is not None
        copies.save(store, copy := replace(copy, outcome=outcome or copy.outcome))
        if request.mode == "revert":
            events.note(store, card.id, copy.outcome or "", request.actor)
            workflow.reverted(store, card, request.actor, has_its_files=not copy.final)
        else:
            workflow.move(store, card, Status.DONE, request.actor, delivered=True)


def _delivered(store: Store, request: Request, copy: Copy, record: Delivered) -> Delivered:
    copy = replace(_cleared(copy), delivered=record.result, outcome=record.outcome, is_held=False)
    is_merged = request.mode in ("merge", "uncommitted") or not copy.branch
    if not is_merged:
        copy = replace(copy, branched=record.commit or record.parent or copy.branched)
    elif record.branch or record.trees or copy.merged or copy.steps:
        copy = replace(
            copy, merged=record.result, is_committed=bool(record.branch or not copy.branch or copy.is_committed)
        )
    copies.save(store, copy)
    found = filter(None, (copies.find(store, step) for step in copy.step_ids))
    brought = [step for step in found if step.is_held or (is_merged and not step.merged)]
    for step in brought:
        step = replace(
            step, is_held=False, delivered=step.passed_on, delivered_with=copy.card, left_out=request.options.without
        )
        step = replace(step, merged=step.passed_on, is_committed=copy.is_committed) if is_merged else step
        copies.save(store, replace(step, outcome=Text("Delivered with #{id}", id=copy.card)))
    return replace(record, steps=[step.card for step in brought])


def _reverted(store: Store, copy: Copy, taken_back: Delivered, record: Delivered) -> None:
    outcome = record.outcome + (Text(" by {commit}", commit=record.commit[:8]) if record.commit else "")
    if record.result != copy.base:
        copy = replace(copy, base=record.result, tip=None, is_behind=True)
    copies.save(store, replace(_cleared(copy), merged=None, branched=None, delivered=None, outcome=outcome))
    for step in filter(None, (copies.find(store, step) for step in taken_back.steps)):
        if step.delivered_with == copy.card:
            step = replace(step, is_held=not step.final, merged=None, delivered=None, delivered_with=None)
            copies.save(store, replace(step, outcome=Text("Reverted with #{id}", id=copy.card)))


def _cleared(copy: Copy) -> Copy:
    return replace(copy, conflicts=[], refusal=None, refusal_output="")


def _end(store: Store, request: Request) -> None:
    merge_queue.require(store, request)
    merge_queue.remove(store, request.actor, request.card, request.options.address)
