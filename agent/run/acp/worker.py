"""An agent that is running, with its session open. It is kept while its card waits for permission."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path

from acp import schema

from agent.backends.base import HasOwnNetwork, RunsAgents
from agent.config.agents import KNOWN
from agent.run.acp import prompts
from agent.run.acp.connection import AgentFailed, Connection, PermissionRequest
from agent.run.acp.recording import Turn
from agent.run.acp.setup import Setup
from agent.run.acp.steps import Step
from agent.run.acp.tool_server import ToolServer
from agent.system import background, processes
from agent.tools import registry
from agent.tools.context import RunContext
from board.cards import running_commands
from board.cards.addresses import Address
from board.translatable import Text

MOST_WAITING = 4  # Each holds hundreds of megabytes. One that is ended loads its session again.
MOST_UNWATCHED_STEPS = 5  # A few calls may have been made beside the one that waits.
Opened = schema.NewSessionResponse | schema.LoadSessionResponse

_waiting: dict[Path, "Worker"] = {}  # By its card's scratch folder.


@dataclass
class Worker:
    connection: Connection
    tools: ToolServer
    turn: Turn = field(default_factory=Turn)
    request: tuple[Step, PermissionRequest] | None = None  # What it waits for,
    steps_before_waiting: int = 0  # and how many it had begun by then.

    async def end(self) -> None:
        await self.connection.end()
        await self.tools.close()


def keep(context: RunContext, worker: Worker) -> None:
    _waiting[context.scratch], worker.steps_before_waiting = worker, worker.connection.steps_begun
    registry.at_shut_down(_end_all)
    for scratch in list(_waiting)[:-MOST_WAITING]:
        background.start(_waiting.pop(scratch).end())
    background.start(_end_if_it_goes_on(context.scratch, worker))


async def _end_if_it_goes_on(scratch: Path, worker: Worker) -> None:
    """No budget holds it while its card waits."""
    request, most = worker.request, worker.steps_before_waiting + MOST_UNWATCHED_STEPS
    while _waiting.get(scratch) is worker and worker.request is request:
        if worker.connection.steps_begun > most or not worker.connection.is_alive:
            return await worker.end()
        await asyncio.sleep(0.5)
    return None


def has_gone_on(context: RunContext) -> bool:
    """Whether the card's has begun steps that nobody was there to record."""
    worker = _waiting.get(context.scratch)
    return worker is not None and worker.connection.steps_begun > worker.steps_before_waiting


async def waiting(context: RunContext) -> Worker | None:
    """The card's, if it still waits for the very request that the person has now decided on."""
    if (worker := _waiting.pop(context.scratch, None)) is None:
        return None
    assert worker.request is not None
    calls = {call.id: call for message in context.journal.messages for call in message.calls}
    call, kept = calls.get(worker.request[0].call), context.journal.recall("agent") or {}
    is_current = kept.get("session") == context.session.id and kept.get("engine") == context.journal.lease.engine
    if is_current and worker.connection.is_alive and call and (call.allowed or call.outcome == "denied"):
        return worker
    await worker.end()
    return None


async def _end_all() -> None:
    await asyncio.gather(*(_waiting.pop(scratch).end() for scratch in list(_waiting)))


async def start(context: RunContext, setup: Setup) -> Worker:
    journal, backend = context.journal, context.backend
    assert isinstance(backend, RunsAgents)
    with journal.write():
        running_commands.mark_earlier_for_kill(journal.store, journal.card_id, journal.lease.engine)
    await asyncio.to_thread(processes.kill_stopped, context.home)
    connection = Connection(backend, setup, context.mask)
    worker = Worker(connection, ToolServer(context.session.tools, connection.events))
    try:
        server = await worker.tools.open(backend)
        if isinstance(context.backend, HasOwnNetwork):
            for port in setup.local_ports:
                await context.backend.forward(Address("localhost", port))
        await connection.start()
        kept = journal.recall("agent") or {}
        kept = kept if kept.get("session") == context.session.id else {"allowed": kept.get("allowed")}
        earlier = kept.get("id") if "id" in kept and prompts.knows_the_card(journal) else None
        await _choose(context, connection, await connection.open(earlier, server))
        if connection.session == earlier:
            await connection.skip_history()
        else:
            kept["since"] = journal.messages[-1].id if journal.messages else 0
        known = next((known for known in KNOWN.values() if known.package == connection.program), setup.agent)
        if kept.get("cost") and (connection.session != earlier or known.counts_cost_from == "start"):
            kept["cost"] = 0
        now = {"session": context.session.id, "id": connection.session, "engine": journal.lease.engine}
        journal.keep("agent", kept | now)
    except BaseException:
        await asyncio.shield(worker.end())
        raise
    return worker


def works_unasked(context: RunContext) -> bool:
    """Where it can spoil only its own copy, and has been granted nothing of the person's."""
    grants, copy = context.spec.grants, context.spec.copy
    is_granted = grants.variables or set(grants.folders) - {copy and copy.root}
    is_granted = is_granted or set(grants.files) - set(copy.objects if copy else ())
    is_theirs = context.state.tracker.is_the_persons
    return context.is_sandboxed and not (is_granted or is_theirs or context.settings.asks_first)


async def _choose(context: RunContext, connection: Connection, opened: Opened) -> None:
    """Its mode, model and effort. Some agents forget them when a session is loaded."""
    agent, model = connection.agent, context.model
    mode = agent.mode or (agent.unattended_mode if works_unasked(context) else agent.asking_mode)
    mode = agent.asking_mode or mode if context.settings.asks_first else mode
    wanted = {"mode": mode, "model": model.name.partition(" ")[2], "thought_level": model.reasoning_effort}
    titles = {"mode": Text("mode"), "model": Text("model"), "thought_level": Text("reasoning effort")}
    options = {each.category: each for each in opened.config_options or [] if each.type == "select"}
    for category, value in ((category, value) for category, value in wanted.items() if value):
        option, is_a_mode = options.get(category), category == "mode" and opened.modes is not None
        choices = [each.id for each in opened.modes.available_modes] if is_a_mode and opened.modes else _values(option)
        if value not in choices:
            cause = Text("{agent} offers no {what} “{value}”", agent=agent.title, what=titles[category], value=value)
            listed = ", ".join(choices[:30])
            raise AgentFailed(cause, Text("choose from {choices}", choices=listed) if listed else "leave that to it")
        await (connection.set_option(option.id, value) if option and not is_a_mode else connection.set_mode(value))


def _values(option: schema.SessionConfigOptionSelect | None) -> list[str]:
    groups = (
        each.options if isinstance(each, schema.SessionConfigSelectGroup) else [each]
        for each in (option.options if option else [])
    )
    return [choice.value for group in groups for choice in group]
