"""A workspace's sandbox, which costs money while it runs: started when needed, and stopped when idle."""

import asyncio
import logging
import time
from collections.abc import Callable

from agent.backends.base import BackendError, BackendSpec
from agent.backends.cloud.pipe import Pipe
from agent.backends.cloud.service import SandboxRecord, Service, Vendor, cause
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
_ARRIVE = """cd ~ || exit
read -r seen <.hermes-desktop-starts
if [ "${seen:-0}" -lt "$1" ] && [ -e workspace ]; then rm -rf workspace.old; mv workspace workspace.old || exit; fi
echo $(($1 + 1)) >.hermes-desktop-starts && printf '\\n%s %s\\n' "${seen:-0}" "${PWD%/}/workspace"
"""


class ManagedSandbox:
    def __init__(self, maker: Vendor, site: BackendSpec, name: str) -> None:
        self.folder = ""
        self.losses = 0  # How often it has come back without its latest files.
        self.runs: set[object] = set()
        self._maker, self._name = maker, name
        self._note = SandboxRecord(site.home / "backends" / f"{name}.json")
        self._sharing = SandboxUsers(site.home / "backends", name)
        self._service: Service | None = None
        self._network, self._up, self._used = True, False, time.monotonic()
        self._ended = False
        self._pipes: set[Pipe] = set()
        self._turn = asyncio.Lock()
        self._keeper: asyncio.Task[None] | None = None

    async def need(self, site: BackendSpec) -> Service:
        async with self._turn:
            if self._ended:
                raise BackendError(
                    "The {name} sandbox was stopped with the engine", "retry the card", name=self._maker.name
                )
            self.touch()
            if self._service and self._network != site.grants.network:
                if self.runs or self._pipes:
                    raise self._clash()
                await self._stop()
            if not (self._service and self._up):
                async with self._sharing.turn():
                    await self._start(site)
                self.touch()
            assert self._service
            return self._service

    async def run(self, service: Service, argv: list[str], output: Callable[[bytes], None]) -> Pipe:
        try:
            async with asyncio.timeout(CALL_SECONDS):
                pipe = Pipe(await service.run(argv), output)
        except Exception:
            self._up = False
            raise
        self._pipes.add(pipe)
        pipe.over.add_done_callback(lambda _: self._pipes.discard(pipe))
        return pipe

    def touch(self) -> None:
        self._used = time.monotonic()

    async def end(self) -> None:
        self._ended = True
        async with self._turn:
            await self._stop()

    async def _start(self, site: BackendSpec) -> None:
        network, maker = site.grants.network, self._maker
        if self._sharing.has_others() and self._note.get("network") != str(network):
            raise self._clash()
        if self._service is None:
            self._service, self._network = await maker.service(site, self._name, self._note), network
            self._sharing.join()
            self._keeper = asyncio.create_task(self._keep())
        service = self._service
        site.status(Text("Starting the {name} sandbox", name=maker.name))
        try:
            async with asyncio.timeout(STARTING_SECONDS):
                await service.start()
                await self._arrive(service, site)
        except Exception as error:
            if not self._pipes:
                await self._let_go()
            if isinstance(error, Problem):
                raise
            if service.is_refusal(error):
                names = " and ".join(maker.credentials)
                raise BackendError(
                    "{name} refused us ({cause})",
                    "check {names}, then retry",
                    name=maker.name,
                    cause=cause(error),
                    names=names,
                ) from error
            raise BackendError(
                "The {name} sandbox did not start ({cause})",
                "check the connection, your account and terminal.{setting}, then retry",
                name=maker.name,
                cause=cause(error),
                setting=maker.image_setting,
            ) from error
        self._up = True

    async def _arrive(self, service: Service, site: BackendSpec) -> None:
        starts = int(self._note.get("starts") or 0)
        program = await service.run(["bash", "-c", _ARRIVE, "bash", str(starts)])
        said = b"".join([data async for data in program.output]).decode(errors="replace")
        seen, _, folder = said.rstrip("\n").rpartition("\n")[2].partition(" ")
        if not seen.isdigit():
            raise BackendError(
                "The {name} sandbox has no bash or no home folder to write in",
                "change terminal.{setting}, then retry",
                name=self._maker.name,
                setting=self._maker.image_setting,
            )
        self.folder, lost = folder, int(seen) < starts
        self.losses += lost
        await self._note.keep(starts=str(starts + 1), network=str(self._network))
        site.status("")
        if lost:
            site.note(
                Text("The {name} sandbox had lost its latest files, so yours are sent afresh.", name=self._maker.name)
            )

    async def _keep(self) -> None:
        while self._keeper is asyncio.current_task():
            await asyncio.sleep(TICK_SECONDS)
            async with self._turn:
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
            async with self._sharing.turn():
                await self._let_go()

    async def _let_go(self) -> None:
        service, keeper = self._service, self._keeper
        assert service and keeper
        self._service, self._keeper, self._up = None, None, False
        if keeper is not asyncio.current_task():
            keeper.cancel()
        try:
            try:
                if not self._sharing.has_others():
                    await asyncio.wait_for(service.stop(), STOPPING_SECONDS)
            finally:
                self._sharing.leave()
                await service.disconnect()
        except Exception:
            log.exception("The sandbox %s did not stop cleanly; if it still runs, its time-out will end it", self._name)

    def _clash(self) -> BackendError:
        return BackendError(
            "This folder's {name} sandbox is in use with another network setting",
            "retry when the other card and its commands have ended",
            name=self._maker.name,
        )
