"""One command that runs on the far side, under remote-command.bash."""

import asyncio
import base64
import os
import posixpath
import shlex
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import resources
from agent.backends.base import BackendError, BackendSpec, ConnectionLost, ShellState
from agent.backends.local.environment import UNATTENDED
from agent.backends.local.shells import Bash
from agent.backends.remote.link import BASH, Channel, Link, line
from agent.backends.remote.worker import dropped, split
from board.cards.running_commands import MARK_VARIABLE

ENDING_SECONDS = 10
LONGEST_RECORD = 1000
FAR_MARK = "HERMES_DESKTOP_REMOTE"  # Not the one that our own processes carry, as the far side may be this machine.
_SHELL = Bash("bash")


async def start(
    site: BackendSpec, link: Link, folder: str, text: str, state: ShellState, output: Callable[[bytes], None]
) -> "RunningCommand":
    orders = _SHELL.orders(text, state.script, Path())
    running = RunningCommand(site, link, output)
    await running.begin(_script(site, link, running.mark, folder, state.directory or folder))
    running.send(orders)
    return running


def _script(site: BackendSpec, link: Link, mark: str, folder: str, directory: str) -> str:
    granted = {name: value for name in site.grants.variables if name.isidentifier() and (value := site.secret(name))}
    # A copy has no repository, and git must not find the account's own, as in a home that is kept in git.
    ceiling = {} if link.mounted else {"GIT_CEILING_DIRECTORIES": posixpath.dirname(folder)}
    exports = shlex.join(f"{name}={value}" for name, value in (UNATTENDED | ceiling | granted).items())
    gone = shlex.quote(f"[{directory} is gone, so this ran in the workspace]")
    return f"""mark={mark} marked={FAR_MARK}={mark} patience={link.patience or ""}
shell={shlex.quote(resources.text("shell/command.bash"))}
prepare() {{
    cd -- {shlex.quote(folder)} || exit
    cd -- {shlex.quote(directory)} 2>/dev/null || printf '%s\\n' {gone}
    PATH=~/.local/bin:$PATH # Where pip puts programs for all but root.
    export {exports} {MARK_VARIABLE}={mark} "$marked"
}}
{resources.text("shell/remote-command.bash")}"""


async def _stand_in(mark: str) -> asyncio.subprocess.Process:
    """A process of this machine to record for the command, so that any other can end the command by ending this."""
    marked = os.environ | {MARK_VARIABLE: mark}
    if sys.platform == "win32":
        from agent.system import job_objects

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
    def __init__(self, site: BackendSpec, link: Link, output: Callable[[bytes], None]) -> None:
        self.mark = os.urandom(12).hex()
        self.exit_code: int | None = None
        self._site, self._link, self._output = site, link, output
        self._sign = b"\x1e" + self.mark.encode()
        self._held = b""
        self._told = {b"given": bytearray(), b"report": bytearray()}
        self._takes_input = True
        self._lost: ConnectionLost | None = None
        self._exited, self._gone = asyncio.Event(), asyncio.Event()

    async def begin(self, script: str) -> None:
        self._stand_in = await _stand_in(self.mark)
        try:
            self._site.record(self.mark, self._stand_in.pid)
            self._channel: Channel = await self._link.spawn(BASH, self._hear, self.mark)
        except BaseException:
            await self._stand_in.communicate(b"\n")
            raise
        self._channel.send(line(script))
        self._keeper = asyncio.create_task(self._keep())

    async def wait(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._exited.wait(), seconds)
        if self._lost:
            raise self._lost
        return self._exited.is_set()

    async def end(self) -> None:
        if not self._keeper.done():
            self._channel.send(b".end\n")
            await asyncio.wait([self._keeper], timeout=ENDING_SECONDS + self._link.patience)
            self._gone.set()
            await asyncio.wait([self._keeper])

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
            given = dict(each.partition("=")[::2] for each in split(base64.b64decode(self._told[b"given"])))
            return _SHELL.state(base64.b64decode(self._told[b"report"]), given, self._site.grants.variables)
        return None

    async def _keep(self) -> None:
        """Stay until nothing is left of the command."""
        broke, stopped = asyncio.create_task(self._complaint()), asyncio.create_task(self._stand_in.wait())
        gone = asyncio.create_task(self._gone.wait())
        try:
            beat = self._link.patience / 4 or None
            while not (await asyncio.wait([broke, stopped, gone], timeout=beat, return_when="FIRST_COMPLETED"))[0]:
                self._channel.send(b".alive\n")
            if stopped.done():
                self._channel.send(b".end\n")
                await asyncio.wait([broke, gone], timeout=ENDING_SECONDS, return_when="FIRST_COMPLETED")
            elif self.exit_code is None:  # Whoever ended the client may be about to end the stand-in.
                await asyncio.wait([stopped], timeout=0.3)
                if not stopped.done():
                    self._lost = dropped(self._link, broke.result() if broke.done() else "")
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
        self._site.forget_pid(self.mark)

    async def _complaint(self) -> str:
        with suppress(ConnectionLost):
            return await self._channel.wait()
        return ""

    def _hear(self, data: bytes) -> None:
        """Pass the output on, less the lines in it that are for us."""
        printed, *rest = (self._held + data).split(self._sign)
        self._held = b""
        for at, piece in enumerate(rest, 1):
            record, whole, after = piece.partition(b"\n")
            if whole:
                self._note(*record.partition(b" ")[::2])
                printed += after
            elif at == len(rest) and len(record) < LONGEST_RECORD:
                self._held = self._sign + record
        if not self._held and (cut := printed.rfind(b"\x1e")) >= 0 and self._sign.startswith(printed[cut:]):
            printed, self._held = printed[:cut], printed[cut:]
        if printed:
            self._output(printed)

    def _note(self, kind: bytes, value: bytes) -> None:
        if kind in self._told:
            self._told[kind] += value
        elif kind == b"exit" and value.isdigit():
            self.exit_code = int(value)
            self._exited.set()
        elif kind == b"gone":
            self._gone.set()
