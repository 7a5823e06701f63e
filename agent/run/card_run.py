"""One run of one card: gathering what the loop needs, and turning a failure into a sentence on the card."""

import asyncio
import logging
import os
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from agent import providers
from agent.actions import card_model
from agent.backends import base as backends
from agent.config import budget, config_file, keys, profiles
from agent.config.budget import RunStopped
from agent.config.config_file import Config
from agent.providers import constrained, extra_headers, http
from agent.providers.base import AccountError, BadReply, ModelError, Provider, UsageLimit
from agent.run import (
    inputs,
    loop,
    precheck,
    prompt,
    set_up_command,
    time_limit,
    usage_limits,
    workspace_setup,
)
from agent.run.fallbacks import Fallbacks
from agent.run.finish import Finisher
from agent.run.live_output import LiveOutput, LiveOutputWriter
from agent.run.model_step import ModelStep
from agent.run.retries import RetryingProvider
from agent.run.tool_runner import ToolRunner
from agent.system.disk import DiskGuard, LowDisk
from agent.tools import toolsets
from agent.tools.context import Job, RunContext, RunState
from agent.workspace import backend_setup
from agent.workspace.checkpoints import tracker
from agent.workspace.secrets import discovery
from agent.workspace.secrets.card_secrets import CardSecrets
from board import cards
from board.cards import Wait, copies, holds, plans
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


async def work(store: Store, lease: Lease, writer: LiveOutputWriter, jobs: dict[str, Job]) -> None:
    """Work a leased card until its lease is given up. `jobs` are its background commands, which outlast a wait."""
    journal, live = Journal(store, lease), LiveOutput(writer, lease)
    with suppress(LeaseLost):
        try:
            await _Run(store, journal, live, jobs).work()
        except (LeaseLost, StateError):
            raise
        except Exception as error:
            # Then that is the cause, and the card goes on once there is room.
            if db_errors.is_full(store.home) and not isinstance(error, LowDisk):
                raise db_errors.DiskFull(store.home) from error
            if isinstance(error, LowDisk):
                journal.keep("low_disk", True)
            if isinstance(error, BadReply):
                journal.keep("bad_reply", True)
            if isinstance(error, Problem):
                _block(journal, _wait_for(journal, error), live.mask(str(error)), live.mask(cause_of(error)))
                return
            log.exception("Card %s failed", lease.card)
            name, logs = type(error).__name__, store.home.root / "logs"
            reason = Text("The run hit an unexpected {error}; retry, and see {logs}.", error=name, logs=logs)
            _block(journal, Wait("failure"), reason)


@dataclass
class _Run:
    store: Store
    journal: Journal
    live: LiveOutput
    jobs: dict[str, Job]

    async def work(self) -> None:
        configured = config_file.load(self.store.home)
        async with http.connection_pool(), time_limit.of(self.journal, configured) as deadline:
            await self._try_each_model(configured, deadline)

    async def _try_each_model(self, configured: Config, deadline: asyncio.Timeout) -> None:
        """The card's model, then each fallback. If all fail and one has named a time, the card waits for that."""
        store, journal = self.store, self.journal
        fallbacks = Fallbacks(store, configured, journal.card_id, configured.fallbacks)
        while True:
            settings = await _settings(journal)
            assert settings.model is not None
            try:
                return await self._work_with(settings, fallbacks.after(settings.model) is not None, deadline)
            except ModelError as error:
                if journal.summary().settings.model_name != settings.model_name:
                    continue  # The person has chosen another in the meantime.
                cause = self.live.mask(cause_of(error))
                if (remedy := fallbacks.remedy(settings.model, error, cause)) is None:
                    raise
            with journal.write():
                if isinstance(remedy, holds.TimedHold):
                    _set_model(journal, None)
                    return journal.wait_until(remedy)
                _set_model(journal, remedy)
                journal.note(Text("{cause}; falling back to {name}", cause=cause, name=remedy.name))

    async def _work_with(self, settings: RunSettings, has_fallback: bool, deadline: asyncio.Timeout) -> None:
        journal, live = self.journal, self.live
        assert settings.model is not None
        if not settings.first:  # That command may find that no model is needed.
            usage_limits.check(self.store, settings.model)
        if (workspace := await workspace_setup.enter(journal, settings.backend == "sandbox", live.status)) is None:
            return
        disk = DiskGuard([workspace, self.store.home.root], is_retry=bool(journal.recall("low_disk")))
        with ExitStack() as held:
            provider, context = await self._connect(settings, settings.model, workspace, disk, held)
            try:
                if await set_up_command.run(context) and await precheck.has_news(context):
                    await _open_session(context, provider, live)
                    model = ModelStep(context, RetryingProvider(provider, context, live, has_fallback, deadline))
                    await loop.run(context, model, ToolRunner(context, live), Finisher(context, live))
            finally:
                await backend_setup.close(context.backend, context.spec)

    async def _connect(
        self, settings: RunSettings, model: ModelChoice, workspace: str, disk: DiskGuard, held: ExitStack
    ) -> tuple[Provider, RunContext]:
        """To the model and to the backend. From here on, the secrets of both are masked."""
        journal, home = self.journal, self.store.home
        configured = config_file.load(home)
        key = await asyncio.to_thread(keys.for_server, home, configured, model.base_url)
        provider = constrained.ConstrainedIfTiny(providers.connect(model, home, key))
        secrets = await asyncio.to_thread(extra_headers.secrets, home)
        secrets += backend_setup.granted_secrets(home, configured, settings)
        self.live.mask = mask = keys.Mask.of(home, configured, key, secrets)
        profile, can_hide = profiles.get(configured, settings.profile), settings.backend == "sandbox"
        files = CardSecrets(journal, mask, profile, can_hide, lambda: bool(self.jobs))
        card = journal.summary()
        copy = copies.find(self.store, card.root)
        spec = backend_setup.backend_spec(
            self.store, card, configured, settings, workspace, copy, journal.record_command
        )
        spec = replace(spec, stand_ins=files.stand_ins, status=self.live.status)
        if copy is None and card.folder:
            spec = await asyncio.to_thread(self.store.run_and_close, partial(backend_setup.with_repository, spec=spec))
        git_folder = None
        if spec.checkout:
            git_folder = os.path.relpath(spec.checkout.common_folder, workspace).replace(os.sep, "/")
            mask.add(discovery.remote_passwords(Path(spec.checkout.common_folder).parent))
        place = tracker.Place(workspace, copy, git_folder)
        state = RunState(held.enter_context(tracker.following(home, place)))
        backend = backends.attach(settings.backend or "", spec)
        await backend.check()
        await asyncio.to_thread(files.update)
        return provider, RunContext(journal, settings, backend, spec, mask, self.jobs, state, files, disk)


def _wait_for(journal: Journal, problem: Problem) -> Wait:
    if isinstance(problem, RunStopped):
        return problem.wait
    if isinstance(problem, AccountError) and not isinstance(problem, UsageLimit) and _shares_the_account(journal):
        return Wait("account")
    return Wait("model" if isinstance(problem, ModelError | config_file.NoModel) else "failure")


def _shares_the_account(journal: Journal) -> bool:
    """A card whose own model or profile names another server must not hold up those on the configured one."""
    try:
        configured = config_file.load(journal.store.home)
        root = cards.summary(journal.store, journal.summary().root)
        return card_model.first_choice(journal.store, configured, root).base_url == configured.base_url
    except Problem:
        return False


def _block(journal: Journal, wait: Wait, reason: str, cause: str = "") -> None:
    """What every card would meet holds the queue: one card asks the person, and the others wait in Ready."""
    store, kind = journal.store, wait.kind
    if kind != "account" and kind != "daily":
        with journal.write():
            if kind == "isolation":  # A retry gets the sandbox, if that has been mended.
                cards.set_settings(store, journal.card_id, replace(journal.summary().settings, backend=None))
            journal.block(reason, wait)
        return
    with journal.write():
        if (asking := holds.card_that_asks(store, kind)) is None:
            journal.block(reason, wait)
        else:
            _set_model(journal, None)  # The remedy may be another.
            leases.requeue(store, journal.lease, Text("Held"), pausing=True)
        held = Text("Held until #{asking} can go on: {cause}", asking=asking or journal.card_id, cause=cause)
        holds.place(store, kind, held, Actor.AGENT, budget.settings_version(store.home))


async def _settings(journal: Journal) -> RunSettings:
    """The card's own, with what they leave open filled in."""
    configured, card = config_file.load(journal.store.home), journal.summary()
    stored = replace(card.settings, profile=card_model.profile_of(journal.store, card))
    profiles.get(configured, stored.profile)  # One that no longer exists is refused before anything is done.
    model = configured.with_protocol(stored.model or card_model.first_choice(journal.store, configured, card))
    return replace(
        stored,
        model=card_model.with_effort(model, configured, stored),
        toolsets=_default_toolsets(configured, stored) if stored.toolsets is None else stored.toolsets,
        backend=await backend_setup.backend_name(configured, stored),
    )


def _set_model(journal: Journal, model: ModelChoice | None) -> None:
    """With None, the card's next run takes its first choice as that is then."""
    cards.set_settings(journal.store, journal.card_id, replace(journal.summary().settings, model=model))


def _default_toolsets(configured: Config, settings: RunSettings) -> tuple[str, ...]:
    named = [name for name in configured.toolsets or [] if not name.startswith("-")]
    if named and not toolsets.expand(configured, named):
        known = ", ".join(toolsets.every(configured))
        raise BadInput("config.yaml's toolsets names none that exists", "choose from {known}", known=known)
    return tuple(sorted(toolsets.of_card(configured, replace(settings, turned_on=()))))


async def _open_session(context: RunContext, provider: Provider, live: LiveOutput) -> None:
    """Settings are stored only here, once they have proved usable, so that fixing `config.yaml` fixes a card."""
    journal, old, card = context.journal, context.journal.session, context.card
    reason = _why_a_new_session(context)
    if reason or not card.usage.steps:
        limits = await provider.limits(live)
        context.state.tells_date = card.is_chat and not limits.tiny
        if old and not reason and limits.window != old.window:
            reason = Text("The server has now said how large its window is")  # It was down when the card first tried.
    elif card.is_chat:
        with suppress(ModelError):  # The first request meets it again, and is retried.
            context.state.tells_date = not (await provider.limits(live)).tiny
    if reason is None:
        _freeze(context)
        return
    made = await prompt.session(context, limits)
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
    used = context.settings
    with context.journal.write(durable=False):
        stored = context.card.settings
        model = used.model if stored.model_name == used.model_name else None  # The person may have chosen another.
        chosen = stored.toolsets if stored.own_toolsets else used.toolsets
        context.store_settings(model=model, toolsets=chosen, backend=used.backend, profile=used.profile)


def _why_a_new_session(context: RunContext) -> str | None:
    old, model = context.journal.session, context.model
    if old is None:
        return Text("Started")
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
