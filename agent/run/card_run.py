"""One run of one card: gathering what the loop needs, and turning a failure into a sentence on the card."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from agent import providers
from agent.actions import card_model
from agent.backends import base as backends
from agent.config import budget, config_file, keys, profiles
from agent.config.budget import RunStopped
from agent.providers import constrained, extra_headers, http
from agent.providers.base import AccountError, ModelError, Provider, UsageLimit
from agent.run import backend_setup, inputs, loop, precheck, prompt, usage_limits, workspace_setup
from agent.run.fallbacks import Fallbacks
from agent.run.finish import Finisher
from agent.run.live_output import LiveOutput, LiveOutputWriter
from agent.run.model_step import ModelStep
from agent.run.retries import RetryingProvider
from agent.run.tool_runner import ToolRunner
from agent.tools import toolsets
from agent.tools.context import Job, RunContext, RunState
from board import cards
from board.cards import Wait, WaitKind, holds, plans
from board.cards.run_settings import ModelChoice, RunSettings
from board.db import errors as db_errors
from board.db.events import Actor
from board.db.store import StateError, Store
from board.errors import BadInput, LeaseLost, Problem, cause_of
from board.runs import leases
from board.runs.journal import Journal
from board.runs.leases import Lease
from board.translatable import Text

log = logging.getLogger(__name__)


async def work(store: Store, lease: Lease, scratch: LiveOutputWriter, jobs: dict[str, Job]) -> None:
    """Work a leased card until its lease is given up. `jobs` are its background commands, which outlast a wait."""
    journal, feed = Journal(store, lease), LiveOutput(scratch, lease)
    with suppress(LeaseLost):
        try:
            await _in_time(journal, feed, jobs)
        except (LeaseLost, StateError):
            raise
        except Exception as error:
            if db_errors.is_full(store.home):  # Then that is the cause, and the card goes on once there is room.
                raise db_errors.DiskFull(store.home) from error
            if isinstance(error, Problem):
                _end(journal, _kind(journal, error), feed.mask(str(error)), feed.mask(cause_of(error)))
                return
            log.exception("Card %s failed", lease.card)
            logs = store.home.root / "logs"
            _end(
                journal,
                "failure",
                Text(
                    "The run hit an unexpected {error}; retry, and see {logs}.", error=type(error).__name__, logs=logs
                ),
            )


def _kind(journal: Journal, problem: Problem) -> WaitKind:
    if isinstance(problem, RunStopped):
        return problem.kind
    if isinstance(problem, AccountError) and not isinstance(problem, UsageLimit) and _shares_the_account(journal):
        return "account"
    return "model" if isinstance(problem, ModelError | config_file.NoModel) else "failure"


def _shares_the_account(journal: Journal) -> bool:
    """A card whose own model or profile names another server must not hold up those on the configured one."""
    try:
        configured = config_file.load(journal.store.home)
        root = cards.summary(journal.store, journal.summary().root)
        return card_model.first_choice(journal.store, configured, root).base_url == configured.base_url
    except Problem:
        return False


def _end(journal: Journal, kind: WaitKind, reason: str, cause: str = "") -> None:
    """What every card would meet holds the queue: one card asks the person, and the others wait in Ready."""
    store = journal.store
    if kind != "account" and kind != "daily":
        journal.block(reason, Wait(kind))
        return
    with journal.write():
        if (asking := holds.card_that_asks(store, kind)) is None:
            journal.block(reason, Wait(kind))
        else:
            _set_model(journal, None)  # The remedy may be another.
            leases.requeue(store, journal.lease, "Held", pausing=True)
        held = Text("Held until #{asking} can go on: {cause}", asking=asking or journal.card_id, cause=cause)
        holds.place(store, kind, held, Actor.AGENT, budget.settings_version(store.home))


async def _in_time(journal: Journal, feed: LiveOutput, jobs: dict[str, Job]) -> None:
    """A subagent has a time limit, since its parent waits for it and nobody may be watching. So may a scheduled run."""
    configured, card = config_file.load(journal.store.home), journal.summary()
    limits = [card.parent and configured.delegation_child_timeout_seconds, card.settings.max_seconds]
    seconds = min(filter(None, limits), default=0)
    deadline = asyncio.timeout(seconds or None)

    def extend(by: float) -> None:
        if (when := deadline.when()) is not None and not deadline.expired():
            deadline.reschedule(when + by)

    try:
        async with http.connection_pool(), deadline:
            await _on_any_model(journal, feed, jobs, extend)
    except TimeoutError as error:
        if not deadline.expired():
            raise
        raise RunStopped(
            "It was still at work after {seconds:,} s",
            "retry to give it as long again",
            kind="timeout",
            seconds=seconds,
        ) from error


async def _on_any_model(
    journal: Journal, feed: LiveOutput, jobs: dict[str, Job], extend: Callable[[float], None]
) -> None:
    """On the card's model, then on each fallback. If all fail and one has named a time, the card waits for that."""
    store, configured = journal.store, config_file.load(journal.store.home)
    fallbacks = Fallbacks(
        store, configured.fallbacks, lambda: card_model.first_choice(store, configured, journal.summary())
    )
    while True:
        settings = await _settings(journal, config_file.load(store.home))
        assert settings.model is not None
        try:
            await _on_one_model(journal, feed, jobs, settings, fallbacks.after(settings.model) is not None, extend)
            return
        except ModelError as error:
            if _has_another_model(journal, settings):
                continue
            cause = feed.mask(cause_of(error))
            if (remedy := fallbacks.remedy(settings.model, error, cause)) is None:
                raise
        with journal.write():
            if isinstance(remedy, holds.TimedHold):
                _set_model(journal, None)
                journal.wait_until(remedy)
                return
            _set_model(journal, remedy)
            journal.note(Text("{cause}; falling back to {name}", cause=cause, name=remedy.name))


async def _on_one_model(
    journal: Journal,
    feed: LiveOutput,
    jobs: dict[str, Job],
    settings: RunSettings,
    has_fallback: bool,
    extend: Callable[[float], None],
) -> None:
    home = journal.store.home
    assert settings.model is not None
    if not settings.first:  # That command may find that no model is needed.
        usage_limits.check(journal.store, settings.model)
    if (workspace := await workspace_setup.enter(journal, feed.status)) is None:
        return
    configured = config_file.load(home)
    key = await asyncio.to_thread(keys.for_server, home, configured, settings.model.base_url)
    provider = constrained.ConstrainedIfTiny(providers.connect(settings.model, home, key))
    secrets = await asyncio.to_thread(extra_headers.secrets, home)
    secrets += backend_setup.granted_secrets(journal, configured, settings)
    feed.mask = mask = keys.Mask.of(home, configured, key, secrets)
    context = await _context(journal, settings, workspace, mask, jobs, feed)
    try:
        await workspace_setup.set_up(context)
        if await precheck.has_news(context):
            await _open_session(context, provider, feed)
            model = ModelStep(context, RetryingProvider(provider, context, feed, has_fallback, extend))
            await loop.run(journal, inputs.Inbox(context), model, ToolRunner(context, feed), Finisher(context, feed))
    finally:
        await backend_setup.close(context.backend, context.spec)


async def _settings(journal: Journal, configured: config_file.Config) -> RunSettings:
    """The card's own, with what they leave open filled in."""
    card = journal.summary()
    stored = card.settings
    stored = replace(stored, profile=card_model.profile_of(journal.store, card))
    profiles.get(configured, stored.profile)  # One that no longer exists is refused before anything is done.
    model = configured.with_protocol(stored.model or card_model.first_choice(journal.store, configured, card))
    return replace(
        stored,
        model=card_model.with_effort(model, configured, stored),
        toolsets=_default_toolsets(configured, stored) if stored.toolsets is None else stored.toolsets,
        backend=await backend_setup.backend_name(configured, stored),
    )


def _has_another_model(journal: Journal, used: RunSettings) -> bool:
    """Whether the person has changed the card's model since these settings were read."""
    return journal.summary().settings.model_name != used.model_name


def _set_model(journal: Journal, model: ModelChoice | None) -> None:
    """With None, the card's next run takes its first choice as that is then."""
    settings = replace(journal.summary().settings, model=model)
    cards.set_settings(journal.store, journal.card_id, settings)


def _default_toolsets(configured: config_file.Config, settings: RunSettings) -> tuple[str, ...]:
    named = [name for name in configured.toolsets or [] if not name.startswith("-")]
    if named and not toolsets.expand(configured, named):
        known = ", ".join(toolsets.every(configured))
        raise BadInput("config.yaml's toolsets names none that exists", "choose from {known}", known=known)
    return tuple(sorted(toolsets.of_card(configured, replace(settings, turned_on=()))))


async def _context(
    journal: Journal, settings: RunSettings, workspace: str, mask: keys.Mask, jobs: dict[str, Job], feed: LiveOutput
) -> RunContext:
    site = backend_setup.backend_spec(journal, config_file.load(journal.store.home), settings, workspace, feed.status)
    backend = backends.attach(settings.backend or "", site)
    await backend.check()
    return RunContext(journal, settings, backend, site, mask, jobs, RunState())


async def _open_session(context: RunContext, provider: Provider, feed: LiveOutput) -> None:
    """Settings are stored only here, once they have proved usable, so that mending `config.yaml` mends a card."""
    journal, old = context.journal, context.journal.session
    reason = _why_a_new_session(context)
    if old and not reason and not journal.summary().usage.steps and (await provider.limits(feed)).window != old.window:
        reason = Text("The server has now said how large its window is")  # It was down when the card first tried.
    if reason is None:
        _freeze(context)
        return
    made = await prompt.session(context, await provider.limits(feed))
    if old and old.mode != made.mode:
        with journal.write():
            plans.give_again(journal.store, journal.card_id)
    await inputs.give(context)
    with journal.write():
        _freeze(context)
        if old and old.mode == made.mode:
            journal.open_session(prompt.carrying(made, old.carried, old.first), reason)
        else:
            first = journal.messages[-1].id + 1 if journal.messages else 0
            given = [prompt.from_the_person(context, made) if old else "", prompt.undelivered(context, made)]
            journal.open_session(prompt.carrying(made, "\n\n".join(filter(None, given)), first), reason)


def _freeze(context: RunContext) -> None:
    """Store the model, tools and backend in use. The budget is left as it is, since the person may have just set it."""
    journal, used = context.journal, context.settings
    with journal.write(durable=False):
        stored = journal.summary().settings
        frozen = replace(
            stored,
            model=None if _has_another_model(journal, used) else used.model,
            toolsets=stored.toolsets if stored.own_toolsets else used.toolsets,
            backend=used.backend,
            profile=used.profile,
        )
        cards.set_settings(journal.store, journal.card_id, frozen)


def _why_a_new_session(context: RunContext) -> str | None:
    old, model = context.journal.session, context.settings.model
    assert model is not None
    if old is None:
        return Text("Started")
    if old.mode != prompt.mode(context):
        return Text("Breaking it down") if context.settings.breaking_down else Text("Starting on the card itself")
    if old.workspace != context.journal.summary().workspace:
        return Text("The folder changed")
    if context.journal.recall("retooled") == old.id:
        return Text("Its tools or profile changed")
    was = replace(old.model, reasoning_effort=model.reasoning_effort)  # Effort is no part of the prompt.
    return Text("The model changed") if was != model else None
