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
from agent.actions import skills as skill_actions
from agent.backends import base as backends
from agent.config import agents, budget, config_file, keys, profiles
from agent.config.budget import RunStopped
from agent.config.config_file import Config
from agent.providers import constrained, extra_headers, http
from agent.providers.base import AccountError, BadReply, ModelError, TransientError, Unreachable, UsageLimit
from agent.run import (
    loop,
    precheck,
    sessions,
    set_up_command,
    time_limit,
    usage_limits,
    workspace_setup,
)
from agent.run.acp import setup as acp_setup
from agent.run.acp.setup import Setup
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
from board.cards import Wait, copies, holds
from board.cards.run_settings import ModelChoice, RunSettings
from board.db import errors as db_errors
from board.db.events import Actor
from board.db.store import StateError, Store
from board.errors import BadInput, LeaseLost, Problem, cause_of
from board.home import Home
from board.runs import leases
from board.runs.journal import Journal
from board.runs.leases import Lease
from board.translatable import Text
from skills.library import skill_index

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
            if isinstance(error, TransientError | Unreachable):
                journal.keep("outage", True)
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
        other = await _other_agent(self.store.home, settings.model)
        if (workspace := await workspace_setup.enter(journal, settings.backend == "sandbox", live.status)) is None:
            return
        disk = DiskGuard([workspace, self.store.home.root], is_retry=bool(journal.recall("low_disk")))
        home, model = self.store.home, settings.model
        key = await asyncio.to_thread(keys.for_server, home, config_file.load(home), model.base_url)
        worker = other or constrained.ConstrainedIfTiny(providers.connect(model, home, key))
        with ExitStack() as held:
            context = await self._connect(settings, key, other, workspace, disk, held)
            try:
                if not (await set_up_command.run(context) and await precheck.has_news(context)):
                    return
                if isinstance(worker, Setup):
                    from agent.run.acp import loop as acp_loop  # The protocols' libraries are slow to load.

                    await acp_loop.run(context, live, worker)
                    return
                await sessions.open_for_our_agent(context, worker, live)
                step = ModelStep(context, RetryingProvider(worker, context, live, has_fallback, deadline))
                await loop.run(context, step, ToolRunner(context, live), Finisher(context, live))
            finally:
                await backend_setup.close(context.backend, context.spec)

    async def _connect(
        self, settings: RunSettings, key: str, other: Setup | None, workspace: str, disk: DiskGuard, held: ExitStack
    ) -> RunContext:
        """To the backend. From here on, its secrets and the model's are masked."""
        journal, home = self.journal, self.store.home
        configured = config_file.load(home)
        secrets = await asyncio.to_thread(extra_headers.secrets, home)
        secrets += backend_setup.granted_secrets(home, configured, settings) + (other.secrets if other else [])
        self.live.mask = mask = keys.Mask.of(home, configured, key, secrets)
        profile, can_hide = profiles.get(configured, settings.profile), settings.backend == "sandbox"
        files = CardSecrets(journal, mask, profile, can_hide, lambda: bool(self.jobs or other))
        card = journal.summary()
        copy = copies.find(self.store, card.root)
        spec = backend_setup.backend_spec(
            self.store, card, configured, settings, workspace, copy, journal.record_command
        )
        spec = replace(spec, stand_ins=files.stand_ins, status=self.live.status, agent=other.spec if other else None)
        if copy is None and card.folder:
            spec = await asyncio.to_thread(self.store.run_and_close, partial(backend_setup.with_repository, spec=spec))
        git_folder = None
        if spec.checkout:
            git_folder = os.path.relpath(spec.checkout.common_folder, workspace).replace(os.sep, "/")
            mask.add(discovery.remote_passwords(Path(spec.checkout.common_folder).parent))
        place = tracker.Place(workspace, copy, git_folder)
        if not skill_index.root(home).exists():  # A sandbox would make it, and leave it without the starter skills.
            await asyncio.to_thread(self.store.run_and_close, skill_actions.refresh)
        state = RunState(held.enter_context(tracker.following(home, place)))
        backend = backends.attach(settings.backend or "", spec)
        await backend.check()
        await asyncio.to_thread(files.update)
        return RunContext(journal, settings, backend, spec, mask, self.jobs, state, files, disk)


async def _other_agent(home: Home, model: ModelChoice) -> Setup | None:
    if model.agent is None:
        return None
    return await asyncio.to_thread(acp_setup.of, home, agents.named(config_file.load(home), model.agent))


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
    model = configured.with_protocol(stored.model or card_model.worker(journal.store, configured, card))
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
