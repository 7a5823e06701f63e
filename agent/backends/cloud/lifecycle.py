"""A workspace's sandbox, which costs money while it runs: started when needed, and stopped when idle."""

import asyncio
import logging
import time

from agent.backends.base import BackendError, BackendSpec, Output
from agent.backends.cloud.pipe import Pipe
from agent.backends.cloud.service import SandboxRecord, Service, Vendor, summary_of
from agent.backends.remote.sandbox_users import SandboxUsers
from board.errors import Problem
from board.translatable import Text

log = logging.getLogger(__name__)

TICK_SECONDS = 60
IDLE_SECONDS = 300
BACKGROUND_SECONDS = 1800  # How long commands that outlive their run may keep it up.
STARTING_SECONDS = 600
STOPPING_SECONDS = 120
CALL_SECONDS = 60

# Starts are counted on both sides. A sandbox that is behind has come back from an old snapshot, and its files must not
# be brought back over newer ones.
_COUNT_START = """cd ~ || exit
read -r seen <.hermes-desktop-starts
if [ "${seen:-0}" -lt "$1" ] && [ -e workspace ]; then rm -rf workspace.old; mv workspace workspace.old || exit; fi
echo $(($1 + 1)) >.hermes-desktop-starts && printf '\\n%s %s\\n' "${seen:-0}" "${PWD%/}/workspace"
"""


class ManagedSandbox:
    def __init__(self, vendor: Vendor, spec: BackendSpec, name: str) -> None:
        self.folder = ""
        self.losses = 0  # How often it has come back without its latest files.
        self.runs: set[object] = set()
        self._vendor, self._name = vendor, name
        self._blanks = vendor.blanks
        self._record = SandboxRecord(spec.home / "backends" / f"{name}.json")
        self._users = SandboxUsers(spec.home / "backends", name)
        self._service: Service | None = None
        self._network, self._up, self._used = True, False, time.monotonic()
        self._ended = False
        self._pipes: set[Pipe] = set()
        self._lock = asyncio.Lock()
        self._watcher: asyncio.Task[None] | None = None

    async def ensure_running(self, spec: BackendSpec) -> Service:
        async with self._lock:
            if self._ended:
                raise BackendError("The {vendor} sandbox was stopped with the engine", "retry the card", **self._blanks)
            self.touch()
            if self._service and self._network != spec.grants.network:
                if self.runs or self._pipes:
                    raise self._network_conflict()
                await self._stop()
            if not (self._service and self._up):
                async with self._users.locked():
                    await self._start(spec)
                self.touch()
            assert self._service
            return self._service

    async def run(self, service: Service, argv: list[str], output: Output) -> Pipe:
        try:
            async with asyncio.timeout(CALL_SECONDS):
                pipe = Pipe(await service.run(argv), output)
        except Exception:
            self._up = False
            raise
        self._pipes.add(pipe)
        pipe.finished.add_done_callback(lambda _: self._pipes.discard(pipe))
        return pipe

    def touch(self) -> None:
        self._used = time.monotonic()

    async def end(self) -> None:
        self._ended = True
        async with self._lock:
            await self._stop()

    async def _start(self, spec: BackendSpec) -> None:
        network = spec.grants.network
        if self._users.has_others() and self._record.get("network") != str(network):
            raise self._network_conflict()
        if self._service is None:
            self._service, self._network = await self._vendor.service(spec, self._name, self._record), network
            self._users.join()
            self._watcher = asyncio.create_task(self._watch())
        service = self._service
        spec.status(Text("Starting the {vendor} sandbox", **self._blanks))
        try:
            async with asyncio.timeout(STARTING_SECONDS):
                await service.start()
                await self._count_start(service, spec)
        except Exception as error:
            if not self._pipes:
                await self._release()
            if isinstance(error, Problem):
                raise
            blanks = self._blanks | {"why": summary_of(error)}
            if service.is_refusal(error):
                raise BackendError("{vendor} refused us ({why})", "check {keys}, then retry", **blanks) from error
            remedy = Text("check the connection, your account and terminal.{setting}, then retry", **blanks)
            raise BackendError("The {vendor} sandbox did not start ({why})", remedy, **blanks) from error
        self._up = True

    async def _count_start(self, service: Service, spec: BackendSpec) -> None:
        starts = int(self._record.get("starts") or 0)
        program = await service.run(["bash", "-c", _COUNT_START, "bash", str(starts)])
        printed = b"".join([data async for data in program.output]).decode(errors="replace")
        seen, _, folder = printed.rstrip("\n").rpartition("\n")[2].partition(" ")
        if not seen.isdigit():
            remedy = Text("change terminal.{setting}, then retry", **self._blanks)
            raise BackendError("The {vendor} sandbox has no bash or no home folder to write in", remedy, **self._blanks)
        self.folder, lost = folder, int(seen) < starts
        self.losses += lost
        await self._record.update(starts=str(starts + 1), network=str(self._network))
        spec.status("")
        if lost:
            spec.note(Text("The {vendor} sandbox had lost its latest files, so yours are sent afresh.", **self._blanks))

    async def _watch(self) -> None:
        while self._watcher is asyncio.current_task():
            await asyncio.sleep(TICK_SECONDS)
            async with self._lock:
                if self._pipes and self.runs:
                    self.touch()
                if time.monotonic() - self._used > (BACKGROUND_SECONDS if self._pipes else IDLE_SECONDS):
                    await self._stop()
                elif self._service and self._up:
                    try:
                        await asyncio.wait_for(self._service.renew(), CALL_SECONDS)
                    except Exception:
                        log.exception("The lease of the sandbox %s could not be renewed", self._name)

    async def _stop(self) -> None:
        if self._service:
            await asyncio.gather(*(pipe.close() for pipe in self._pipes))
            async with self._users.locked():
                await self._release()

    async def _release(self) -> None:
        service, watcher = self._service, self._watcher
        assert service and watcher
        self._service, self._watcher, self._up = None, None, False
        if watcher is not asyncio.current_task():
            watcher.cancel()
        try:
            try:
                if not self._users.has_others():
                    await asyncio.wait_for(service.stop(), STOPPING_SECONDS)
            finally:
                self._users.leave()
                await service.disconnect()
        except Exception:
            log.exception("The sandbox %s did not stop cleanly; if it still runs, its time-out will end it", self._name)

    def _network_conflict(self) -> BackendError:
        remedy = Text("retry when the other card and its commands have ended")
        return BackendError(
            "This folder's {vendor} sandbox is in use with another network setting", remedy, **self._blanks
        )
