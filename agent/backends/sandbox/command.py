"""One command in a running sandbox."""

import asyncio
import os
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

from agent.backends.base import ShellState
from agent.backends.local.command import ShellCommand
from agent.backends.sandbox.messages import JOB_VARIABLE
from agent.backends.sandbox.sandbox import STOP_SECONDS, Sandbox


class SandboxCommand(ShellCommand, asyncio.Protocol):
    after_exit: Callable[[], None] | None = None

    async def start(
        self, sandbox: Sandbox, tmp: str, text: str, state: ShellState, on_news: Callable[["SandboxCommand"], None]
    ) -> Self:
        """`tmp` is the folder of its report, as it sees that."""
        self._sandbox, self._on_news, self._over = sandbox, on_news, asyncio.Event()
        self._variables |= {JOB_VARIABLE: self.mark}
        script, loop = self._shell.stdin_for(text, _restoring(state), self._report), asyncio.get_running_loop()
        (its_input, ours_in), (ours_out, its_output) = os.pipe(), os.pipe()
        try:
            self._input, _ = await loop.connect_write_pipe(asyncio.BaseProtocol, os.fdopen(ours_in, "wb", 0))
            await loop.connect_read_pipe(lambda: self, os.fdopen(ours_out, "rb", 0))
            # The wrapper goes in a variable, or `ps` would print it and `pkill -f` would match its words.
            program, flag, wrapper, *rest = self._shell.arguments(Path(tmp, self._report.name))
            arguments = [program, flag, 'eval "unset __hd_; $__hd_"', *rest]
            variables, files = self._variables | {"__hd_": wrapper}, (its_input, its_output, its_output)
            await sandbox.start_job(self.mark, arguments, variables, files, self._take_news)
        except BaseException:
            self.close_input()  # Its shell then exits, with nothing run.
            raise
        finally:
            os.close(its_input)
            os.close(its_output)
        self.send(script)
        return self

    @property
    def is_running(self) -> bool:
        return not self._over.is_set()

    async def end(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(STOP_SECONDS):
                if self.is_running:
                    await self._sandbox.end_job(self.mark)
                await self._over.wait()
        if self.is_running:
            await self._sandbox.stop()
        await self.wait(0)

    def data_received(self, data: bytes) -> None:
        self._output(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._drained.set()

    def _take_news(self, code: int | None, is_over: bool) -> None:
        if code is not None and self.exit_code is None:
            self._note_exit(code)
        if self.after_exit:
            self.after_exit()
        if is_over:
            self._over.set()
        self._on_news(self)


def _restoring(state: ShellState) -> str:
    """The script that restores a state, directory included: only the sandbox knows which folders it has."""
    if not state.directory:
        return state.script
    gone = shlex.quote(f"[{state.directory} is gone, so this ran in the workspace]")
    return f"cd -- {shlex.quote(state.directory)} || printf '%s\\n' {gone}\nunset OLDPWD\n{state.script}"
