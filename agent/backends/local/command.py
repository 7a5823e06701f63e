"""One running command."""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, cast

from agent.backends.base import BackendError, BackendSpec, Output, ShellState
from agent.backends.local import environment, restricted_spawn
from agent.backends.local.shells import Shell
from agent.system import job_objects, processes
from board.cards.running_commands import MARK_VARIABLE, Command

DRAIN_SECONDS = 0.1  # To wait for the output's end after the shell exits; something it started may hold the pipe.
LARGEST_REPORT = 16_000_000


class RunningCommand(asyncio.SubprocessProtocol):
    def __init__(
        self, spec: BackendSpec, shell: Shell, variables: dict[str, str], output: Output, reports: Path | None = None
    ) -> None:
        """The shell leaves its state in `reports`, or else in the card's scratch folder."""
        self.mark = os.urandom(12).hex()
        self.report = (reports or spec.scratch) / f".shell-{self.mark}"
        self.exit_code: int | None = None
        self._spec, self._shell, self._variables, self._output = spec, shell, variables, output
        self._state: ShellState | None = None
        self._exited, self._drained = asyncio.Event(), asyncio.Event()

    async def start(
        self, text: str, state: ShellState, restrict: Callable[[], None] | None = None, **options: Any
    ) -> Self:
        """`options` are for `Popen`."""
        spec, shell = self._spec, self._shell
        script = shell.stdin_for(text, state.script, self.report)
        directory = state.directory or spec.workspace
        if not os.path.isdir(directory):
            self._output(f"[{directory} is gone, so this ran in the workspace]\n".encode())
            directory = spec.workspace
        variables = self._variables | {MARK_VARIABLE: self.mark}
        options |= environment.DETACHED | {"stderr": subprocess.STDOUT, "cwd": directory, "env": variables}
        try:
            spec.scratch.mkdir(parents=True, exist_ok=True)
            arguments = shell.arguments(self.report)
            if restrict:
                transport = await restricted_spawn.start(self, arguments, restrict, **options)
            else:
                transport, _ = await asyncio.get_running_loop().subprocess_exec(lambda: self, *arguments, **options)
        except OSError as error:
            raise BackendError(
                "{shell} could not be started in {folder} ({why})",
                shell=shell.name,
                folder=directory,
                why=error.strerror,
            ) from error
        try:
            if sys.platform == "win32":
                job_objects.enclose(self.mark, transport.get_pid())
            spec.record(self.mark, transport.get_pid())
        except BaseException:
            transport.close()
            raise
        self.send(script)
        return self

    async def wait(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            for event, timeout in ((self._exited, seconds), (self._drained, DRAIN_SECONDS)):
                async with asyncio.timeout(timeout):
                    await event.wait()
        return self._exited.is_set()

    async def end(self) -> None:
        await asyncio.to_thread(processes.end, [self._command])
        await self.wait(1)

    def send(self, data: bytes) -> None:
        if self._input.is_closing():
            raise BackendError("The process takes no more input")
        self._input.write(data)

    def close_input(self) -> None:
        self._input.close()

    def shell_state(self) -> ShellState | None:
        return self._state

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)
        self._input = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(0))
        self._command = Command(self.mark, self._transport.get_pid(), time.time())

    def pipe_data_received(self, fd: int, data: bytes | str) -> None:
        self._output(cast(bytes, data))

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == 1:
            self._drained.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport.close()

    def process_exited(self) -> None:
        self.exit_code = self._transport.get_returncode()
        self._exited.set()
        self.close_input()
        with suppress(OSError, ValueError):
            self._state = self._shell.state(_reported(self.report), self._variables, self._spec.grants.variables)
        with suppress(OSError):
            self.report.unlink()
        if sys.platform != "win32":
            try:
                os.killpg(self._transport.get_pid(), 0)
            except OSError:  # Nothing is left under its id, which may now be given to a stranger.
                self._command = Command(self.mark, None, self._command.at)
                self._spec.forget_pid(self.mark)


def _reported(report: Path) -> bytes:
    """The command could have left a link or a pipe in its report's place."""
    no_follow = 0
    if sys.platform != "win32":
        no_follow = os.O_NOFOLLOW | os.O_NONBLOCK
    with open(report, "rb", opener=lambda path, flags: os.open(path, flags | no_follow)) as file:
        return file.read(LARGEST_REPORT) or b""
