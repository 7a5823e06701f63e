"""One running command."""

import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from agent.backends.base import BackendError, BackendSpec, ShellState
from agent.backends.local import restricted_spawn
from agent.backends.local.shells import Shell
from agent.system import processes
from board.cards.running_commands import MARK_VARIABLE, Command

LAST_WORDS = 0.1  # Seconds to wait for the output's end after the shell exits; something it started may hold the pipe.
LARGEST_REPORT = 16_000_000


async def start(
    site: BackendSpec,
    shell: Shell,
    variables: dict[str, str],
    text: str,
    state: ShellState,
    output: Callable[[bytes], None],
    reports: Path | None = None,
    first: Callable[[], None] | None = None,
    **options: Any,
) -> "RunningCommand":
    """The shell leaves its state in `reports`, or else in the card's scratch folder.

    `first` restricts it, and `options` are for `Popen`.
    """
    running = RunningCommand(site, shell, variables, output, reports)
    orders = shell.orders(text, state.script, running.report)
    directory = state.directory or site.workspace
    if not os.path.isdir(directory):
        output(f"[{directory} is gone, so this ran in the workspace]\n".encode())
        directory = site.workspace
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}
    try:
        site.scratch.mkdir(parents=True, exist_ok=True)
        options |= apart | {
            "stderr": subprocess.STDOUT,
            "cwd": directory,
            "env": variables | {MARK_VARIABLE: running.mark},
        }
        arguments, loop = shell.arguments(running.report), asyncio.get_running_loop()
        if first:
            transport = await restricted_spawn.start(running, arguments, first, **options)
        else:
            transport, _ = await loop.subprocess_exec(lambda: running, *arguments, **options)
    except OSError as error:
        raise BackendError(
            "{name} could not be started in {directory} ({why})",
            name=shell.name,
            directory=directory,
            why=error.strerror,
        ) from error
    try:
        if sys.platform == "win32":
            from agent.system import job_objects

            job_objects.enclose(running.mark, transport.get_pid())
        site.record(running.mark, transport.get_pid())
    except BaseException:
        transport.close()
        raise
    running.send(orders)
    return running


class RunningCommand(asyncio.SubprocessProtocol):
    def __init__(
        self,
        site: BackendSpec,
        shell: Shell,
        variables: dict[str, str],
        output: Callable[[bytes], None],
        reports: Path | None = None,
    ) -> None:
        self.mark = os.urandom(12).hex()
        self.report = (reports or site.scratch) / f".shell-{self.mark}"
        self.exit_code: int | None = None
        self._site, self._shell, self._variables, self._output = site, shell, variables, output
        self._state: ShellState | None = None
        self._exited = asyncio.Event()
        self._silent = asyncio.Event()

    async def wait(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            for event, patience in ((self._exited, seconds), (self._silent, LAST_WORDS)):
                async with asyncio.timeout(patience):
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
            self._silent.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport.close()

    def process_exited(self) -> None:
        self.exit_code = self._transport.get_returncode()
        self._exited.set()
        self.close_input()
        with suppress(OSError, ValueError):
            self._state = self._shell.state(_reported(self.report), self._variables, self._site.grants.variables)
        with suppress(OSError):
            self.report.unlink()
        if sys.platform != "win32":
            try:
                os.killpg(self._transport.get_pid(), 0)
            except OSError:  # Nothing is left under its id, which may now be given to a stranger.
                self._command = Command(self.mark, None, self._command.at)
                self._site.forget_pid(self.mark)


def _reported(report: Path) -> bytes:
    """The command could have left a link or a pipe in its report's place."""
    wary = 0
    if sys.platform != "win32":
        wary = os.O_NOFOLLOW | os.O_NONBLOCK
    with open(report, "rb", opener=lambda path, flags: os.open(path, flags | wary)) as file:
        return file.read(LARGEST_REPORT) or b""
