"""One command that runs on the far side, under remote-command.bash."""

import asyncio
import base64
import os
import posixpath
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

import resources
from agent.backends.base import BackendError, BackendSpec, ConnectionLost, Output, ShellState
from agent.backends.local import environment
from agent.backends.local.shells import Bash
from agent.backends.remote.link import BASH, Channel, Link, LinkBroke, line
from agent.backends.remote.worker import split
from agent.system import job_objects
from board.cards.running_commands import MARK_VARIABLE

ENDING_SECONDS = 10
LONGEST_RECORD = 1000
REMOTE_MARK = "HERMES_DESKTOP_REMOTE"  # Not the one that our own processes carry, as the far side may be this machine.
_SHELL = Bash("bash")


def _script(spec: BackendSpec, link: Link, mark: str, folder: str, directory: str) -> str:
    granted = {name: value for name, value in environment.granted(spec).items() if name.isidentifier()}
    # A copy has no repository, and git must not find the account's own, as in a home that is kept in git.
    ceiling = {} if link.mounted else {"GIT_CEILING_DIRECTORIES": posixpath.dirname(folder)}
    exports = shlex.join(f"{name}={value}" for name, value in (environment.UNATTENDED | ceiling | granted).items())
    gone = shlex.quote(f"[{directory} is gone, so this ran in the workspace]")
    tools = "".join(f"{shlex.quote(posixpath.normpath(f'{folder}/{name}'))}:" for name in spec.tool_folders)
    return f"""mark={mark} marked={REMOTE_MARK}={mark} patience={link.heartbeat_timeout or ""}
run={shlex.quote(Bash.RUN)} set_up={shlex.quote(resources.text("shell/command.bash"))}
prepare() {{
    cd -- {shlex.quote(folder)} || exit
    cd -- {shlex.quote(directory)} 2>/dev/null || printf '%s\\n' {gone}
    PATH={tools}~/.local/bin:$PATH # Where pip puts programs for all but root.
    export {exports} {MARK_VARIABLE}={mark} "$marked"
}}
{resources.text("shell/remote-command.bash")}"""


async def _stand_in(mark: str) -> asyncio.subprocess.Process:
    """A process of this machine to record for the command, so that any other can end the command by ending this."""
    marked = os.environ | {MARK_VARIABLE: mark}
    if sys.platform == "win32":
        waiting = (sys.executable, "-I", "-c", "import sys; sys.stdin.read()")
        process = await asyncio.create_subprocess_exec(
            *waiting, stdin=subprocess.PIPE, env=marked, creationflags=subprocess.CREATE_NO_WINDOW
        )
        job_objects.enclose(mark, process.pid)
        return process
    return await asyncio.create_subprocess_exec(
        "/bin/sh", "-c", "read _", stdin=subprocess.PIPE, env=marked, start_new_session=True
    )


class RunningCommand:
    def __init__(self, spec: BackendSpec, link: Link, output: Output) -> None:
        self.mark = os.urandom(12).hex()
        self.exit_code: int | None = None
        self._spec, self._link, self._output = spec, link, output
        self._prefix = b"\x1e" + self.mark.encode()
        self._held = b""
        self._records = {b"given": bytearray(), b"report": bytearray()}
        self._takes_input = True
        self._lost: ConnectionLost | None = None
        self._exited, self._gone = asyncio.Event(), asyncio.Event()

    @property
    def is_running(self) -> bool:
        return self.exit_code is None and self._lost is None

    async def start(self, folder: str, text: str, state: ShellState) -> Self:
        stdin = _SHELL.stdin_for(text, state.script, Path())
        script = _script(self._spec, self._link, self.mark, folder, state.directory or folder)
        self._stand_in = await _stand_in(self.mark)
        try:
            self._spec.record(self.mark, self._stand_in.pid)
            self._channel: Channel = await self._link.spawn(BASH, self._receive, self.mark)
        except BaseException:
            await self._stand_in.communicate(b"\n")
            raise
        self._channel.send(line(script))
        self._watcher = asyncio.create_task(self._watch())
        self.send(stdin)
        return self

    async def wait(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._exited.wait(), seconds)
        if self._lost:
            raise self._lost
        return self._exited.is_set()

    async def end(self) -> None:
        if not self._watcher.done():
            self._channel.send(b".end\n")
            await asyncio.wait([self._watcher], timeout=ENDING_SECONDS + self._link.heartbeat_timeout)
            self._gone.set()
            await asyncio.wait([self._watcher])

    def send(self, data: bytes) -> None:
        if not self._takes_input or self._exited.is_set():
            raise BackendError("The process takes no more input")
        self._channel.send(line(data))

    def close_input(self) -> None:
        if self._takes_input and not self._exited.is_set():
            self._takes_input = False
            self._channel.send(b".close\n")

    def shell_state(self) -> ShellState | None:
        with suppress(ValueError):
            given = dict(pair.partition("=")[::2] for pair in split(base64.b64decode(self._records[b"given"])))
            return _SHELL.state(base64.b64decode(self._records[b"report"]), given, self._spec.grants.variables)
        return None

    async def _watch(self) -> None:
        """Stay until nothing is left of the command."""
        broke, stopped = asyncio.create_task(self._channel.wait()), asyncio.create_task(self._stand_in.wait())
        gone = asyncio.create_task(self._gone.wait())
        try:
            beat = self._link.heartbeat_timeout / 4 or None
            while not (await asyncio.wait([broke, stopped, gone], timeout=beat, return_when="FIRST_COMPLETED"))[0]:
                self._channel.send(b".alive\n")
            if stopped.done():
                self._channel.send(b".end\n")
                await asyncio.wait([broke, gone], timeout=ENDING_SECONDS, return_when="FIRST_COMPLETED")
            elif self.exit_code is None:  # Whoever ended the client may be about to end the stand-in.
                await asyncio.wait([stopped], timeout=0.3)
                if not stopped.done():
                    self._lost = LinkBroke(self._link, broke.result() if broke.done() else "")
        finally:
            if self.exit_code is None:
                self.exit_code = 255 if self._lost else 143
            self._exited.set()
            for task in (broke, stopped, gone):
                task.cancel()
            assert self._stand_in.stdin
            self._stand_in.stdin.close()
            await self._channel.close()
            await self._stand_in.wait()
        self._spec.forget_pid(self.mark)

    def _receive(self, data: bytes) -> None:
        """Pass the output on, less the lines in it that are for us."""
        printed, *rest = (self._held + data).split(self._prefix)
        self._held = b""
        for at, piece in enumerate(rest, 1):
            record, whole, after = piece.partition(b"\n")
            if whole:
                self._handle_record(*record.partition(b" ")[::2])
                printed += after
            elif at == len(rest) and len(record) < LONGEST_RECORD:
                self._held = self._prefix + record
        if not self._held and (cut := printed.rfind(b"\x1e")) >= 0 and self._prefix.startswith(printed[cut:]):
            printed, self._held = printed[:cut], printed[cut:]
        if printed:
            self._output(printed)

    def _handle_record(self, kind: bytes, value: bytes) -> None:
        if kind in self._records:
            self._records[kind] += value
        elif kind == b"exit" and value.isdigit():
            self.exit_code = int(value)
            self._exited.set()
        elif kind == b"gone":
            self._gone.set()
