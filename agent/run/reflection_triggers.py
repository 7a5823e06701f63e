"""Whether a run may have taught something, so that it is worth a reflection."""

import time

from agent.actions import chats as chat_actions
from agent.run.inputs import FROM_PERSON
from agent.tools.context import RunContext
from board.cards.messages import Message
from board.db import events
from board.db.store import Store
from board.statuses import Status

MANY_CALLS = 5
REFLECT_EVERY = 10  # Turns of a chat.


def plan(context: RunContext) -> None:
    """Store the job, if what happened since the last one calls for it. Call this as the result is handed in."""
    store, card = context.store, context.card

    def is_due(since: list[Message]) -> bool:
        if card.is_chat:
            return sum(message.is_answer for message in since) >= REFLECT_EVERY
        is_wanted = not card.run_of or _is_worth_another(store, card.run_of, card.id)
        return is_wanted and _has_a_trigger(since, context.journal.recall("failed_checks"))

    configured = context.configured
    has_a_writer = not context.model.agent or configured.has_model or configured.learning_model
    if not card.parent and configured.learning_reflect and has_a_writer:
        chat_actions.plan_reflection(store, card.id, is_due)


def _is_worth_another(store: Store, schedule: int, run: int) -> bool:
    """A schedule's runs are much alike, so one a week is reflected on, and any that the person has sent back."""
    sql = "SELECT 1 FROM cards JOIN events ON card_id = cards.id WHERE run_of = ? AND created_at > ?"
    lately = store.value(f"{sql} AND events.kind = 'job'", schedule, time.time() - 7 * 86_400)
    return not lately or bool(events.count_moves(store, run, Status.REVIEW, Status.READY))


def _has_a_trigger(messages: list[Message], failed_checks: int | None) -> bool:
    calls = [call for message in messages for call in message.calls]
    failed = {call.name: at for at, call in reversed(list(enumerate(calls))) if call.failed}
    was_fixed = any(not call.failed and failed.get(call.name, at) < at for at, call in enumerate(calls))
    has_comment = any(FROM_PERSON in message.extra for message in messages)
    was_corrected = has_comment or any(call.outcome == "denied" for call in calls)
    return len(calls) >= MANY_CALLS or was_fixed or bool(failed_checks) or was_corrected
