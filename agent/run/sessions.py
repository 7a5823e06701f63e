"""Opening a run's session: when a card needs a new one, and what is carried into it."""

from contextlib import suppress
from dataclasses import replace

from agent.providers.base import ModelError, Provider
from agent.run import inputs, prompt, recap
from agent.run.live_output import LiveOutput
from agent.tools import token_budget
from agent.tools.context import RunContext
from board.cards import plans, transcripts
from board.cards.transcripts import Session
from board.db.events import Actor
from board.translatable import Text

TAKEN_OVER = "This was not finished, as another agent took the card over."


async def open_for_our_agent(context: RunContext, provider: Provider, live: LiveOutput) -> None:
    """Settings are stored only here, once they have proved usable, so that fixing `config.yaml` fixes a card."""
    old, card, reason = context.journal.session, context.card, why_a_new_one(context)
    if reason or not card.usage.steps:
        limits = await provider.limits(live)
        context.state.tells_date = card.is_chat and not limits.tiny
        if old and not reason and limits.window != old.window:
            reason = Text("The server has now said how large its window is")  # It was down when the card first tried.
    elif card.is_chat:
        with suppress(ModelError):  # The first request meets it again, and is retried.
            context.state.tells_date = not (await provider.limits(live)).tiny
    if reason is None:
        freeze(context)
    else:
        await begin(context, await prompt.session(context, limits), reason)


async def begin(context: RunContext, made: Session, reason: str) -> None:
    journal, old = context.journal, context.journal.session
    if old and old.mode != made.mode:
        with journal.write():
            plans.give_again(journal.store, journal.card_id)
    await inputs.give(context)
    with journal.write():
        freeze(context)
        if old and old.mode == made.mode:
            journal.open_session(prompt.carrying(made, old.carried, old.first), reason)
            return
        first, done = journal.messages[-1].id + 1 if journal.messages else 0, ""
        if old and {old.mode, made.mode} == {"task", "agent"}:
            transcripts.abandon_calls(journal.store, journal.card_id, Actor.AGENT, TAKEN_OVER)
            whole = recap.of(transcripts.latest(journal.store, journal.card_id, recap.MOST_LINES))
            done = context.fitted(whole, token_budget.room(made, 0.2), "so-far")
        given = [done, prompt.from_the_person(context, made) if old else "", prompt.undelivered(context, made)]
        journal.open_session(prompt.carrying(made, "\n\n".join(filter(None, given)), first), reason)


def freeze(context: RunContext) -> None:
    """Store the model, tools and backend in use. The budget is left as it is, since the person may have just set it."""
    used = context.settings
    with context.journal.write(durable=False):
        stored = context.card.settings
        model = used.model if stored.model_name == used.model_name else None  # The person may have chosen another.
        chosen = stored.toolsets if stored.own_toolsets else used.toolsets
        context.store_settings(
            model=model,
            toolsets=chosen,
            backend=used.backend,
            profile=used.profile,
            agent=context.model.agent or stored.agent,
        )


def why_a_new_one(context: RunContext) -> str | None:
    old, model = context.journal.session, context.model
    if old is None:
        return Text("Started")
    if old.model.agent != model.agent and "breakdown" not in (old.mode, prompt.mode(context)):
        return Text("Another agent takes over")
    if old.mode != prompt.mode(context):
        return Text("Breaking it down") if context.settings.breaking_down else Text("Starting on the card itself")
    if old.workspace != context.card.workspace:
        return Text("The folder changed")
    if context.card.settings.backend is None and context.is_sandboxed:
        return Text("The sandbox works now")
    if context.journal.recall("retooled") == old.id:
        return Text("Its tools or profile changed")
    was = replace(old.model, reasoning_effort=model.reasoning_effort)  # Effort is no part of the prompt.
    return Text("The model changed") if was != model else None
