"""Another agent's process, and the protocol spoken with it. All that it sends arrives in one queue, in order."""

import asyncio
import json
import shlex
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import acp
from acp import schema
from acp.connection import StreamEvent

from agent.backends.base import Backend, Process, RunsAgents, ShellState
from agent.config.agents import Agent
from agent.run.acp.setup import Setup
from agent.system.long_output import readable
from board.errors import Problem
from board.translatable import Text

START_SECONDS = 120
HISTORY_SECONDS = 5  # For a loaded session's playback to begin.
LONGEST_MESSAGE = 50_000_000
SIGN_IN_CODES = (-32000, 401, 403)
Answer = TypeVar("Answer")


class AgentFailed(Problem):
    """It has crashed, fallen silent or refused."""


@dataclass(frozen=True)
class PermissionRequest:
    call: schema.ToolCallUpdate
    options: list[schema.PermissionOption]
    answer: asyncio.Future[bool] = field(default_factory=asyncio.Future)

    def reply(self, is_allowed: bool) -> None:
        if not self.answer.done():
            self.answer.set_result(is_allowed)


@dataclass(frozen=True)
class TurnEnded:
    """With a reason or with an error."""

    reason: str = ""
    usage: dict[str, Any] = field(default_factory=dict)
    error: Exception | None = None


class Connection:
    """It is also the client that the library calls, and the transport through which the library speaks."""

    def __init__(self, backend: Backend, setup: Setup, mask: Callable[[str], str]) -> None:
        assert isinstance(backend, RunsAgents)
        self.agent: Agent = setup.agent
        self.events: asyncio.Queue[object] = asyncio.Queue()
        self.session = ""
        self.program: str | None = None  # What it calls itself, whatever its name is in the settings.
        self.can_load, self._mask = False, mask
        self.steps_begun = 0
        self._backend, self._setup, self._log = backend, setup, f"{backend.temporary}/{setup.agent.name}.log"
        self._output = asyncio.StreamReader(LONGEST_MESSAGE)
        self._process: Process | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._usage: dict[str, Any] = {}
        self._rpc = acp.connect_to_agent(cast(acp.Client, self), self, observers=[self._observe])

    @property
    def is_alive(self) -> bool:
        return self._process is not None and self._process.exit_code is None

    async def start(self) -> None:
        exports = "\n".join(f"export {shlex.quote(f'{name}={value}')}" for name, value in self._setup.variables.items())
        command = f"exec {shlex.join(self._setup.arguments)} 2>{shlex.quote(self._log)}"
        self._process = await self._backend.start(command, ShellState(script=exports), self._take_output)
        self._tasks.append(asyncio.create_task(self._watch(self._process)))
        client = schema.Implementation(name="hermes-desktop", version="1")
        greeting = await self._answered(self._rpc.initialize(acp.PROTOCOL_VERSION, schema.ClientCapabilities(), client))
        if greeting.protocol_version != acp.PROTOCOL_VERSION:
            cause = Text(
                "{agent} speaks version {n} of the protocol", agent=self.agent.title, n=greeting.protocol_version
            )
            raise AgentFailed(cause, "use one that speaks version 1")
        self.program = greeting.agent_info.name or None if greeting.agent_info else None
        self.can_load = bool(greeting.agent_capabilities and greeting.agent_capabilities.load_session)

    async def open(
        self, earlier: str | None, server: schema.McpServerStdio
    ) -> schema.NewSessionResponse | schema.LoadSessionResponse:
        """That session if it can be loaded, and else a new one."""
        folder = self._backend.folder
        if earlier and self.can_load:
            try:
                loaded = await self._answered(self._rpc.load_session(folder, earlier, [server]))
            except AgentFailed as failure:
                if not isinstance(failure.__cause__, acp.RequestError) or failure.__cause__.code in SIGN_IN_CODES:
                    raise
            else:
                self.session = earlier
                return loaded
        made = await self._answered(self._rpc.new_session(folder, mcp_servers=[server]))
        self.session = made.session_id
        return made

    async def set_mode(self, mode: str) -> None:
        await self._answered(self._rpc.set_session_mode(self.session, mode))

    async def set_option(self, option: str, value: str) -> None:
        await self._answered(self._rpc.set_config_option(option, self.session, value))

    async def skip_history(self) -> None:
        """A session that is loaded is played back, by some agents after they have answered."""
        history = schema.UserMessageChunk | schema.AgentMessageChunk | schema.ToolCallStart
        with suppress(TimeoutError):
            is_late = False
            async with asyncio.timeout(HISTORY_SECONDS):
                while True:
                    is_late |= self.events.empty()
                    if isinstance(await self.events.get(), history):
                        break
            for _ in range(1_000_000):
                await asyncio.wait_for(self.events.get(), 1 if is_late else 0.2)

    def prompt(self, text: str) -> None:
        """A `TurnEnded` follows its events."""

        async def turn() -> None:
            try:
                answer = await self._rpc.prompt(self.session, [schema.TextContentBlock(type="text", text=text)])
            except (acp.RequestError, ConnectionError, ValueError) as error:
                self.events.put_nowait(TurnEnded(error=error))
            else:
                self.events.put_nowait(TurnEnded(answer.stop_reason, self._usage))

        self._usage = {}
        self._tasks.append(asyncio.create_task(turn()))

    async def cancel(self) -> None:
        with suppress(ConnectionError):
            await self._rpc.cancel(self.session)

    async def end(self) -> None:
        if self._process:
            await self._process.end()
        for task in self._tasks:
            task.cancel()
        await self._rpc.close()

    async def explained(self, error: Exception) -> AgentFailed:
        title = self.agent.title
        if isinstance(error, acp.RequestError):
            said = str(error).removeprefix("Internal error").lstrip(": ")
            said = self._mask(said or json.dumps(error.data, ensure_ascii=False))[:600]
            if error.code not in SIGN_IN_CODES:
                return AgentFailed("{agent} failed: {why}", "fix that, then retry", agent=title, why=said)
            remedy = Text("give it a key under agents.{name}.env, then retry", name=self.agent.name)
            if self.agent.sign_in:
                remedy = Text("run `{command}` in a terminal, or {remedy}", command=self.agent.sign_in, remedy=remedy)
            return AgentFailed("{agent} is not signed in ({why})", remedy, agent=title, why=said)
        if isinstance(error, ValueError):
            return AgentFailed("{agent} sent an answer that cannot be read", "update it, then retry", agent=title)
        assert self._process is not None
        await self._process.wait(1)
        code, said = self._process.exit_code, await self._last_words()
        cause = Text("{agent} ended unexpectedly (exit {code})", agent=title, code=code)
        return AgentFailed(Text("{cause}: {said}", cause=cause, said=said) if said else cause, "retry to go on")

    async def silence(self, seconds: int) -> AgentFailed:
        cause = Text("{agent} has said nothing for {seconds:,} s", agent=self.agent.title, seconds=seconds)
        said = await self._last_words()
        return AgentFailed(Text("{cause}: {said}", cause=cause, said=said) if said else cause, "retry to go on")

    async def _last_words(self) -> str:
        with suppress(Problem):
            printed = self._mask((await self._backend.read(self._log))[-100_000:].decode(errors="replace"))
            return " ".join(" ".join(readable(printed).strip().splitlines()[-4:]).split())[-500:]
        return ""

    async def _answered(self, request: Awaitable[Answer]) -> Answer:
        seconds = min(START_SECONDS, self.agent.timeout)
        try:
            return await asyncio.wait_for(request, seconds)
        except TimeoutError:
            raise await self.silence(seconds) from None
        except (acp.RequestError, ConnectionError, ValueError) as error:
            raise await self.explained(error) from error

    def _take_output(self, data: bytes) -> None:
        if not self._tasks or not self._tasks[0].done():
            self._output.feed_data(data)

    async def _watch(self, process: Process) -> None:
        while not await process.wait(3600):
            pass
        self._output.feed_eof()

    def _observe(self, event: StreamEvent) -> None:
        """The library's type for the end of a turn leaves out its tokens."""
        if isinstance(result := event.message.get("result"), dict) and isinstance(result.get("usage"), dict):
            self._usage = result["usage"]

    async def session_update(self, session_id: str, update: object, **_: object) -> None:
        self.steps_begun += isinstance(update, schema.ToolCallStart)
        self.events.put_nowait(update)

    async def request_permission(
        self, session_id: str, tool_call: schema.ToolCallUpdate, options: list[schema.PermissionOption], **_: object
    ) -> schema.RequestPermissionResponse:
        """An agent would store "always", so that is chosen only if it offers nothing else."""
        self.events.put_nowait(request := PermissionRequest(tool_call, options))
        kinds = ("allow_once", "allow_always") if await request.answer else ("reject_once",)
        if option := next((option for kind in kinds for option in options if option.kind == kind), None):
            return schema.RequestPermissionResponse(
                outcome=schema.AllowedOutcome(outcome="selected", option_id=option.option_id)
            )
        return schema.RequestPermissionResponse(outcome=schema.DeniedOutcome(outcome="cancelled"))

    async def send(self, message: dict[str, Any]) -> None:
        assert self._process is not None
        try:
            self._process.send(json.dumps(message).encode() + b"\n")
        except Problem as problem:
            raise ConnectionError from problem

    async def receive(self) -> dict[str, Any] | None:
        """Some agents print other things there too."""
        while line := await self._output.readline():
            with suppress(ValueError):
                if isinstance(message := json.loads(line), dict):
                    return message
        return None

    async def close(self) -> None:
        """The process is ended apart."""
