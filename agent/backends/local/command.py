"""One command in a shell of its own."""

import asyncio
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, cast

from agent.backends.base import BackendError, BackendSpec, Output, ShellState
from agent.backends.local import environment, watchdog
from agent.backends.local.shells import Shell
from agent.system import background, job_objects, processes
from board.cards.running_commands import MARK_VARIABLE, Command

DRAIN_SECONDS = 0.1  # To wait for the output's end after the shell exits; something it started may hold the pipe.
LARGEST_REPORT = 16_000_000


class ShellCommand:
    """Its input, its output, and the state that it leaves. A subclass starts and ends it."""

    _input: asyncio.WriteTransport

    def __init__(
        self, spec: BackendSpec, shell: Shell, variables: dict[str, str], output: Output, reports: Path
    ) -> None:
        """The shell leaves its state in the folder `reports`."""
        self.mark = os.urandom(12).hex()
        self.exit_code: int | None = None
        self._spec, self._shell, self._variables, self._output = spec, shell, variables, output
        self._report = reports / f".shell-{self.mark}"
        self._state: ShellState | None = None
        self._exited, self._drained = asyncio.Event(), asyncio.Event()

    async def wait(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            for event, timeout in ((self._exited, seconds), (self._drained, DRAIN_SECONDS)):
                async with asyncio.timeout(timeout):
                    await event.wait()
        return self._exited.is_set()

    def send(self, data: bytes) -> None:
        if self._input.is_closing():
            raise BackendError("The process takes no more input")
        self._input.write(data)

    def close_input(self) -> None:
        self._input.close()

    def shell_state(self) -> ShellState | None:
        return self._state

    def tell_why_it_ends(self, cause: str) -> None:
        self._output(watchdog.notice(cause))

    def _note_exit(self, code: int | None) -> None:
        self.exit_code = code
        self._exited.set()
        self.close_input()
        with suppress(OSError, ValueError):
            self._state = self._shell.state(_reported(self._report), self._variables, self._spec.grants.variables)
        with suppress(OSError):
            self._report.unlink()


class LocalCommand(ShellCommand, asyncio.SubprocessProtocol):
    _command: Command
    _is_ended = False  # Its group may still have members that are dead, and that nobody has waited for.

    async def start(self, text: str, state: ShellState) -> Self:
        spec, shell = self._spec, self._shell
        script = shell.stdin_for(text, state.script, self._report)
        directory = state.directory or spec.workspace
        if not os.path.isdir(directory):
            self._output(f"[{directory} is gone, so this ran in the workspace]\n".encode())
            directory = spec.workspace
        variables = self._variables | {MARK_VARIABLE: self.mark}
        options: dict[str, Any] = {"stderr": subprocess.STDOUT, "cwd": directory, "env": variables}
        options |= environment.DETACHED
        try:
            spec.scratch.mkdir(parents=True, exist_ok=True)
            arguments = shell.arguments(self._report)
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
        if spec.memory:
            background.start(watchdog.watch(self._command, spec.memory, lambda: self.is_running, self._end_runaway))
        return self

    @property
    def is_running(self) -> bool:
        return self.exit_code is None or (self._has_leftovers() and not self._is_ended)

    def _has_leftovers(self) -> bool:
        if sys.platform == "win32" or self._command.pid is None:
            return False
        try:
            os.killpg(self._command.pid, 0)
        except OSError:  # Nothing is left under its id, which may now be given to a stranger.
            self._command = Command(self.mark, None, self._command.at)
            self._spec.forget_pid(self.mark)
        return self._command.pid is not None

    async def end(self) -> None:
        await asyncio.to_thread(processes.end, [self._command])
        await self.wait(1)
        self._is_ended = True

    async def _end_runaway(self, runaway: watchdog.Runaway) -> None:
        self.tell_why_it_ends(runaway.cause)
        self._spec.note(watchdog.for_the_person(runaway.cause))
        await self.end()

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
        self._note_exit(self._transport.get_returncode())
        self._has_leftovers()


def _reported(report: Path) -> bytes:
    """The command could have left a link or a pipe in its report's place."""
    no_follow = 0
    if sys.platform != "win32":
        no_follow = os.O_NOFOLLOW | os.O_NONBLOCK
    with open(report, "rb", opener=lambda path, flags: os.open(path, flags | no_follow)) as file:
        return file.read(LARGEST_REPORT) or b""
