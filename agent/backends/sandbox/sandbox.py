"""One running sandbox, as the engine holds it: starting it, asking its supervisor for things, and ending it."""

import asyncio
import itertools
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress

from agent.backends.base import BackendError, BackendSpec
from agent.backends.local import watchdog
from agent.backends.sandbox import cgroups
from agent.backends.sandbox.messages import Channel, Message
from agent.backends.sandbox.platforms import jail
from agent.backends.sandbox.view import Launch
from agent.system import processes
from board.cards.running_commands import MARK_VARIABLE, Command
from board.translatable import Text

SUPERVISOR = (sys.executable, "-P", "-m", "agent.backends.sandbox.supervisor")
ANSWER_SECONDS = 30
STOP_SECONDS = 2
KILLED = 137  # As a shell reports SIGKILL.
OnNews = Callable[[int | None, bool], None]  # A job's exit code, if it has just exited, and whether nothing is left.


class Sandbox:
    """It starts at once. Whatever happens then, `stop` ends all of it."""

    def __init__(self, spec: BackendSpec, launch: Launch, variables: dict[str, str]) -> None:
        self.mark = os.urandom(12).hex()
        self.on_stop: list[Callable[[], object]] = []
        self._spec, self._loop = spec, asyncio.get_running_loop()
        self._ids, self._ready = itertools.count(), self._loop.create_future()
        self._waiting: dict[int, asyncio.Future[Message]] = {}
        self._jobs: dict[str, OnNews] = {}
        self._stopping: asyncio.Task[None] | None = None
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        ours, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [*launch.before, *SUPERVISOR, str(jail.most_threads(watchdog.MOST_THREADS))],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=self._errors,
                cwd="/",
                env=variables | {MARK_VARIABLE: self.mark},
                pass_fds=launch.held,
                start_new_session=True,
            )
        self.record = Command(self.mark, self._process.pid, time.time())
        self.cgroup: cgroups.Cgroup | None = None
        ours.settimeout(STOP_SECONDS)
        self._channel = Channel(ours)
        self._loop.add_reader(ours, self._read)

    @property
    def is_running(self) -> bool:
        return self._stopping is None

    async def wait_until_ready(self) -> None:
        try:
            self._spec.record(self.mark, self._process.pid)
            await self._answer(self._ready)
            if self._spec.memory:
                self.cgroup = cgroups.enclose(self.mark, self._process.pid, self._spec.memory)
        except BaseException:
            self.stop()
            raise

    async def start_job(
        self, job: str, arguments: list[str], variables: dict[str, str], files: tuple[int, ...], on_news: OnNews
    ) -> None:
        self._jobs[job] = on_news
        folder = self._spec.as_seen(self._spec.workspace)
        request = {"job": job, "arguments": arguments, "variables": variables, "folder": folder}
        try:
            await self._ask({"do": "start", **request}, files)
        except OSError as error:
            self._jobs.pop(job, None)
            cause = Text("{program} could not be started ({why})", program=arguments[0], why=error)
            raise BackendError(cause) from error

    async def end_job(self, job: str) -> None:
        with suppress(BackendError):
            await self._ask({"do": "end", "job": job})

    async def socket(self, family: int, listen: int | None = None) -> socket.socket:
        """A socket of the sandbox's own network: one that listens on a port, or one that is still to connect."""
        [descriptor] = (await self._ask({"do": "socket", "family": family, "listen": listen}))["files"]
        return socket.socket(fileno=descriptor)

    def stop(self) -> asyncio.Future[None]:
        """Everything in it is killed before this returns. Await the result to know that it has gone."""
        if self._stopping is None:
            self._loop.remove_reader(self._channel.socket)
            self._channel.close()
            if jail.HAS_NAMESPACES:  # The group also has a child that was never let past its set-up.
                processes.kill_group(self._process.pid)
            self._stopping = self._loop.create_task(self._clear_up())
            for answer in (self._ready, *self._waiting.values()):
                if not answer.done():
                    answer.set_result({"stopped": True})
            for on_news in list(self._jobs.values()):
                on_news(KILLED, True)
            for callback in self.on_stop:
                callback()
        return asyncio.shield(self._stopping)

    async def _clear_up(self) -> None:
        if not jail.HAS_NAMESPACES:
            await asyncio.to_thread(processes.end, [self.record])
        deadline = time.monotonic() + STOP_SECONDS
        while time.monotonic() < deadline and (
            self._process.poll() is None or (self.cgroup and not self.cgroup.remove())
        ):
            await asyncio.sleep(0.002)
        self._errors.close()

    async def _ask(self, request: Message, files: tuple[int, ...] = ()) -> Message:
        """Raises OSError if the supervisor could not do it."""
        answer = self._waiting[number := next(self._ids)] = self._loop.create_future()
        try:
            try:
                self._channel.send(request | {"id": number}, files)
            except OSError:
                self.stop()
                raise BackendError("The sandbox has ended", "try again") from None
            message = await self._answer(answer)
        finally:
            del self._waiting[number]
        if "error" in message:
            raise OSError(message["error"])
        return message

    async def _answer(self, answer: asyncio.Future[Message]) -> Message:
        if not (await asyncio.wait([answer], timeout=ANSWER_SECONDS))[0]:
            self.stop()
            raise BackendError("The sandbox did not answer in {seconds} seconds", "try again", seconds=ANSWER_SECONDS)
        if "stopped" not in (message := answer.result()):
            return message
        if why := message.get("why"):
            raise BackendError("The sandbox could not be started ({why})", "try again", why=why)
        raise BackendError("The sandbox has ended", "try again")

    def _read(self) -> None:
        """Commands can reach the supervisor, so anything odd from it ends the sandbox."""
        try:
            for message in self._channel.receive():
                self._take(message)
        except (EOFError, OSError, ValueError, LookupError, TypeError, asyncio.InvalidStateError):
            if not self._ready.done():
                self._errors.seek(0)
                said = self._errors.read(2000).decode(errors="replace")
                self._ready.set_result({"stopped": True, "why": said.strip().rpartition("\n")[2]})
            self.stop()

    def _take(self, message: Message) -> None:
        if "ready" in message:
            self._ready.set_result(message)
        elif "job" in message:
            on_news = (self._jobs.pop if message["is_over"] else self._jobs.__getitem__)(message["job"])
            on_news(message["exit"] and int(message["exit"]), bool(message["is_over"]))
        elif answer := self._waiting.get(message["answers"]):
            answer.set_result(message)
        else:  # Whoever asked was cancelled.
            for descriptor in message["files"]:
                os.close(descriptor)
