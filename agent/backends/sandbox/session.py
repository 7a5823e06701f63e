"""A card's sandbox with all that runs in it. It lasts for the run, and beyond while it has background processes."""

import asyncio
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from agent.backends.base import BackendSpec, ShellState
from agent.backends.local import watchdog, workers
from agent.backends.sandbox.command import SandboxCommand
from agent.backends.sandbox.messages import JOB_VARIABLE
from agent.backends.sandbox.network import Network
from agent.backends.sandbox.outbound import Outbound
from agent.backends.sandbox.sandbox import Sandbox
from agent.backends.sandbox.view import Launch, identity
from agent.system import background

FOLLOW_SECONDS = 0.5
MOST_IDLE = 6  # More than run at once by default. Each holds 6 MB, and one with nothing in it can be started again.
RESTARTED = "the sandbox had to start again, with other files or grants"

_by_card: dict[Path, "Session"] = {}  # By its scratch folder, the one that was used last at the end.
_unfinished: set["Session"] = set()


def of(spec: BackendSpec) -> "Session | None":
    return _by_card.get(spec.scratch)


async def stop_all() -> None:
    await asyncio.gather(*(session.stop() for session in _unfinished))


def _stop_spare_ones() -> None:
    idle = [session for session in _by_card.values() if session.is_idle]
    for session in idle[:-MOST_IDLE]:
        session.sandbox.stop()


class Session:
    def __init__(self, launch: Launch, variables: dict[str, str], outbound: Outbound) -> None:
        """`variables` are for the supervisor and the file worker."""
        self.sandbox = Sandbox(outbound.spec, launch, variables)
        self.network = Network(self.sandbox, outbound)
        self.commands: set[SandboxCommand] = set()  # Those of which anything runs.
        self.holder: object = None  # The backend of the run that is using it.
        self.made_for: tuple[object, object] = (None, None)
        self.covered: dict[str, int | None] = {}  # The files that have stand-ins, with their identities.
        self._variables = variables
        self._worker: workers.Worker | None = None
        self._files = asyncio.Lock()
        self._is_watched, self._users = False, 0
        self.sandbox.on_stop.append(self._stopped)
        _unfinished.add(self)

    @property
    def spec(self) -> BackendSpec:
        return self.network.outbound.spec

    @property
    def is_idle(self) -> bool:
        return not (self._users or self.commands or self.network.has_own_ports)

    @contextmanager
    def used(self) -> Iterator[None]:
        """As its card's one sandbox."""
        if self.sandbox.is_running:
            _by_card.pop(self.spec.scratch, None)
            _by_card[self.spec.scratch] = self
        self._users += 1
        try:
            yield
        finally:
            self._users -= 1
            _stop_spare_ones()

    async def stop(self) -> None:
        self.sandbox.stop()
        await asyncio.shield(self._clearing)

    async def release(self, holder: object) -> None:
        if self.holder is holder:
            self.holder = None
            if not self.commands:
                await self.stop()

    async def run(self, command: SandboxCommand, tmp: str, text: str, state: ShellState) -> SandboxCommand:
        await command.start(self.sandbox, tmp, text, state, self._take_news)
        if command.is_running:
            self.commands.add(command)
        if not self._is_watched:
            self._is_watched = True
            background.start(self._watch())
        return command

    async def ask_worker(self, request: dict[str, Any], data: bytes) -> tuple[Any, bytes]:
        async with self._files:
            if not (self._worker and self._worker.is_usable):  # `pkill python` ends it too.
                self._worker = await self._start_worker()
            return await self._worker.ask(request, data)

    def tell_commands(self, cause: str) -> None:
        for command in self.commands:
            command.tell_why_it_ends(cause)

    async def _start_worker(self) -> workers.Worker:
        job, (ours, theirs) = os.urandom(12).hex(), socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours)

        def take_news(code: int | None, is_over: bool) -> None:
            writer.close()

        with theirs:
            files = (theirs.fileno(), theirs.fileno())
            await self.sandbox.start_job(job, list(workers.PROGRAM), self._variables, files, take_news)
        return workers.Worker(reader, writer, partial(self.sandbox.end_job, job))

    def _take_news(self, command: SandboxCommand) -> None:
        if self.sandbox.cgroup and self.spec.memory and self.sandbox.cgroup.has_killed():
            command.tell_why_it_ends(watchdog.over_memory(self.spec.memory))
        if not command.is_running:
            self.commands.discard(command)
        if not (self.commands or self.holder):
            self.sandbox.stop()
        _stop_spare_ones()

    def _stopped(self) -> None:
        if of(self.spec) is self:
            del _by_card[self.spec.scratch]
        self._clearing = asyncio.create_task(self._clear_up())

    async def _clear_up(self) -> None:
        try:
            await asyncio.gather(self.network.close(), self.sandbox.stop())
            self.spec.forget_pid(self.sandbox.mark)
        finally:
            _unfinished.discard(self)

    async def _watch(self) -> None:
        """For as long as commands run: their memory, their servers, and what is hidden from them."""
        if memory := self.spec.memory:
            guard = asyncio.create_task(watchdog.watch(self.sandbox.record, memory, lambda: True, self._end_runaway))
        try:
            while self._is_watched:
                await asyncio.sleep(FOLLOW_SECONDS)
                was_idle = not self.commands
                if any(identity(path) != known for path, known in self.covered.items()):  # The person has saved one.
                    self.tell_commands(RESTARTED)
                    await self.stop()
                await self.network.follow_servers()
                self._is_watched = bool(self.commands) or not was_idle
        finally:
            self._is_watched = False
            if memory:
                guard.cancel()

    async def _end_runaway(self, runaway: watchdog.Runaway) -> None:
        self.spec.note(watchdog.for_the_person(runaway.cause))
        if runaway.heaviest and (command := self._command_of(runaway.heaviest)):
            command.tell_why_it_ends(runaway.cause)
            await command.end()
        else:
            self.tell_commands(runaway.cause)
            await self.stop()

    def _command_of(self, process: psutil.Process) -> SandboxCommand | None:
        by_mark = {command.mark: command for command in self.commands}
        with suppress(psutil.Error):
            for member in (process, *process.parents()):
                if command := by_mark.get(member.environ().get(JOB_VARIABLE, "")):
                    return command
        return None
