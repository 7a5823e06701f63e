"""Whether a run may have taught something, so that it is worth a reflection."""

import time

from agent.actions import chats as chat_actions
from agent.run import prompt
from agent.tools.context import RunContext
from board.cards import transcripts
from board.cards.messages import Message
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.runs import jobs
from board.statuses import Status

MANY_CALLS = 5


def plan(context: RunContext) -> None:
    """Store the job, if what happened since the last one calls for it. Call this as the result is handed in."""
    journal, session = context.journal, context.journal.session
    assert session is not None
    if journal.summary().parent or not context.configured.learning_reflect:
        return
    if journal.summary().is_chat:
        chat_actions.plan_reflection(journal.store, journal.card_id, chat_actions.REFLECT_EVERY)
        return
    if (schedule := journal.summary().run_of) and not _is_worth_another(journal.store, schedule, journal.card_id):
        return
    since = transcripts.messages(journal.store, journal.card_id, (journal.recall("reflected") or 0) + 1)
    if session.can_propose and _has_a_trigger(since, journal.recall("failed_checks")):
        journal.keep("reflected", since[-1].id)
        jobs.add(journal.store, "reflect", journal.card_id, session=session.id, last=since[-1].id, focus="")


def _is_worth_another(store: Store, schedule: int, run: int) -> bool:
    """A schedule's runs are much alike, so one a week is reflected on, and any that the person has sent back."""
    lately = store.value(
        "SELECT 1 FROM cards JOIN events ON card_id = cards.id"
        " WHERE run_of = ? AND created_at > ? AND events.kind = 'job'",
        *(schedule, time.time() - 7 * 86_400),
    )
    return not lately or bool(events.count_moves(store, run, Status.REVIEW, Status.READY))


def _has_a_trigger(messages: list[Message], failed_checks: int | None) -> bool:
    calls = [call for message in messages for call in message.calls]
    failed = {call.name: at for at, call in reversed(list(enumerate(calls))) if call.failed}
    was_fixed = any(not call.failed and failed.get(call.name, at) < at for at, call in enumerate(calls))
    spoken = any(each.role == "user" and prompt.SPEAKERS[Actor.PERSON] in each.text for each in messages)
    was_corrected = spoken or any(call.outcome == "denied" for call in calls)
    return len(calls) >= MANY_CALLS or was_fixed or bool(failed_checks) or was_corrected
