"""The `local` backend's shell and file worker, inside the card's sandbox, which starts when it is first needed."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from agent.backends.base import BackendError, BackendSpec, Output, Process, ShellState
from agent.backends.local import environment, login_shell, toolchain_variables
from agent.backends.local.backend import Local
from agent.backends.sandbox import (
    agent_home,
    caches,
    copy_mounts,
    git,
    outbound,
    platforms,
    registries,
    session,
    toolchains,
)
from agent.backends.sandbox.command import SandboxCommand
from agent.backends.sandbox.outbound import Outbound
from agent.backends.sandbox.platforms import jail
from agent.backends.sandbox.policy import Policy
from agent.backends.sandbox.session import Session
from agent.backends.sandbox.state_dirs import StateDirs
from agent.backends.sandbox.view import View, identity, is_under
from agent.system.relays import Listener, Serve
from board.cards.addresses import Address
from board.cards.running_commands import MARK_VARIABLE
from board.translatable import Text

FOR_OUR_PROGRAMS = ("HOME", "TMPDIR", "LANG", "LC_", "LD_")

_without_overlays: set[Path] = set()  # The homes in which they have failed, as with a bubblewrap before 0.11.


@dataclass(frozen=True)
class _Prepared:
    policy: Policy
    variables: dict[str, str]
    outbound: Outbound
    theirs: dict[str, str]  # All of the person's variables, which never go inside.


class SandboxBackend(Local):
    def __init__(self, spec: BackendSpec) -> None:
        super().__init__(spec)
        self._dirs = StateDirs(spec)
        self.temporary = jail.temporary(str(self._dirs.tmp))
        self._prepared: _Prepared | None = None
        self._starting = asyncio.Lock()
        writable = ["the workspace", *map(spec.as_seen, spec.grants.folders)]
        self.description += (
            f" You are in a sandbox that can write only {', '.join(writable)} and"
            f" $TMPDIR ({self.temporary}, for scratch files), hides the user's other files,"
            f" and {_network_for_the_model(spec)}. Git's settings are read-only; use git -c."
        )

    async def check(self) -> None:
        await super().check()
        prepared = await self._ready()
        prepared.policy.view()
        if running := session.of(self._spec):
            running.holder, running.network.outbound.spec = self, self._spec

    async def close(self) -> None:
        if running := session.of(self._spec):
            await running.release(self)
        if self._prepared:
            self._undo_redirection()

    async def write(self, path: str, data: bytes, over: str | None = None) -> None:
        await self._ready()
        kept = os.path.normpath(path)
        # A file tool always says what it writes over, so this is the engine. No command can have put a link there.
        if over is not None or not is_under(kept, str(self._spec.home / "outputs")):
            return await super().write(path, data, over)
        await super()._ask("write", data, path=kept, over=None)
        if os.path.basename(folder := os.path.dirname(kept)) == "attachments":
            self._dirs.note_attached(folder)
        return None

    async def bring(self, folder: str, paths: list[str] | None, spare: str) -> list[str]:
        """In a sandbox of its own, as the card's commands are not to see that folder."""
        apart = await self._start((await self._ready()).policy.view(read=[folder]))
        try:
            request = {"operation": "bring", "root": self.folder, "path": folder, "paths": paths, "spare": spare}
            return list((await apart.ask_worker(request, b""))[0])
        finally:
            await apart.stop()

    async def start(self, text: str, state: ShellState, output: Output) -> Process:
        spec, prepared = self._spec, await self._ready()
        async with self._using() as running:
            for address in self._open_ports(prepared):
                await running.network.forward(address)
            variables = running.network.with_proxy(prepared.variables) | environment.granted(spec)
            variables[MARK_VARIABLE] = running.sandbox.mark
            command = SandboxCommand(spec, self._shell, variables, output, self._dirs.tmp)
            command.after_exit = self._undo_redirection
            return await running.run(command, self.temporary, text, state)

    async def is_private(self, address: Address) -> bool:
        return await (await self._ready()).outbound.is_private(address)

    async def forward(self, address: Address) -> int:
        async with self._using() as running:
            return await running.network.forward(address)

    async def listen(self, serve: Serve) -> Listener:
        async with self._using() as running:
            return await running.network.listen(0, serve)

    async def _ask(self, operation: str, data: bytes = b"", **arguments: Any) -> tuple[Any, bytes]:
        request = {"operation": operation, "root": self.folder, **arguments}
        async with self._using() as running:
            return await running.ask_worker(request, data)

    @asynccontextmanager
    async def _using(self) -> AsyncIterator[Session]:
        with (running := await self._session()).used():
            yield running

    async def _session(self) -> Session:
        """The card's sandbox. One whose mounts are out of date is replaced; if it has background processes, only for
        the sake of what is hidden or granted."""
        prepared = await self._ready()
        async with self._starting:
            view, running = prepared.policy.view(self._spec.scratch), session.of(self._spec)
            mounts = [(place, access, identity(place)) for place, access in view.steps()]
            hidden = [mount for mount in mounts if mount[1] == "hide"]
            ports = [] if jail.HAS_NAMESPACES else self._open_ports(prepared)
            walls = (
                hidden,
                self._spec.workspace,
                identity(self._spec.workspace),
                self._spec.grants,
                ports,
                self._spec.agent,
            )
            if running and (running.made_for[0] != walls or (running.made_for[1] != mounts and not running.commands)):
                running.tell_commands(session.RESTARTED)
                await running.stop()
                running = None
            if running is None:
                running = await self._start_with_caches(view, prepared)
                running.made_for = (walls, mounts)
                running.covered = {place: identity(place) for place in view.stand_ins}
            running.holder = self
            return running

    async def _start_with_caches(self, view: View, prepared: _Prepared) -> Session:
        view = replace(view, overlays=copy_mounts.overlays(self._spec.copy) if self._spec.copy else [])
        if self._spec.agent:
            view = agent_home.added(view, self._spec.agent, self._dirs)
        may_overlay = jail.HAS_NAMESPACES and self._spec.home not in _without_overlays
        if may_overlay and (overlays := caches.overlays(prepared.theirs, view.home, self._dirs)):
            try:
                return await self._start(replace(view, overlays=view.overlays + overlays))
            except BackendError:
                _without_overlays.add(self._spec.home)
        return await self._start(view)

    async def _start(self, view: View) -> Session:
        prepared = await self._ready()
        given = {name: value for name, value in prepared.variables.items() if name.startswith(FOR_OUR_PROGRAMS)}
        ports = [address.port or 0 for address in self._open_ports(prepared)]
        try:
            git.write_settings(
                view.home, self._spec.identity, self._dirs.git_settings, self._dirs.git_ignore, view.stand_ins
            )
            with jail.launch(view, str(self._dirs.tmp), ports) as launch:
                started = Session(launch, given | {"PYTHONPATH": toolchains.OUR_CODE}, prepared.outbound)
        except OSError as error:
            raise BackendError("The sandbox could not be started ({why})", "try again", why=error.strerror) from error
        try:
            await started.sandbox.wait_until_ready()
            await started.network.open()
        except BaseException:
            await started.stop()
            raise
        return started

    def _open_ports(self, prepared: _Prepared) -> list[Address]:
        """Those of this machine's loopback that it may reach. Clients never ask a proxy for these."""
        grants = self._spec.grants
        listed = (
            [*prepared.outbound.configured, *self._spec.network.allowed()] if grants.hosts is None else grants.hosts
        )
        inherited = [Address("localhost", port) for port in self._spec.network.parents_servers()]
        return inherited + [address for address in listed if address.is_loopback and address.port and grants.network]

    def _undo_redirection(self) -> None:
        outer = [os.path.dirname(self._spec.checkout.common_folder)] if self._spec.checkout else []
        for folder in (self._spec.workspace, *self._spec.grants.folders, *outer):
            git.undo_redirection(os.path.join(self._spec.workspace, folder))

    async def _ready(self) -> _Prepared:
        if self._prepared is None:
            self._prepared = await asyncio.to_thread(self._prepare)
        return self._prepared

    def _prepare(self) -> _Prepared:
        if cause := platforms.probe():
            raise BackendError("The sandbox cannot be used, as {cause}", platforms.remedy(), cause=cause)
        spec, dirs = self._spec, self._dirs
        user = os.path.realpath(os.path.expanduser("~"))
        git.settings(user)  # It is read once, and here is off the event loop.
        try:
            for folder in (spec.scratch, spec.home / "skills"):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            dirs.prepare()
            if spec.copy:
                copy_mounts.prepare(spec.copy, dirs.git_alternates)
        except OSError as error:
            cause = Text("{path} cannot be made ({why})", path=error.filename, why=error.strerror)
            raise BackendError(cause, "fix that, then retry") from error
        given = toolchain_variables.kept(environment.inherited(spec)) | environment.UNATTENDED
        pythons = copy_mounts.interpreters(spec.copy) if spec.copy else ()
        tools = toolchains.find(given | {"PATH": os.pathsep.join([given["PATH"], *pythons])}, user)
        given = caches.with_own_caches(environment.with_project_tools(spec, given), dirs)
        given |= {"TMPDIR": self.temporary, "GIT_CONFIG_GLOBAL": str(dirs.git_settings)}
        theirs = login_shell.read().variables | dict(os.environ)
        named = [*registries.known(theirs, user), *(spec.agent.addresses if spec.agent else ())]
        way_out = Outbound(spec, named, outbound.proxies_in(theirs))
        return _Prepared(Policy(spec, user, dirs, tools, toolchains.ours(user)), given, way_out, theirs)


def _network_for_the_model(spec: BackendSpec) -> str:
    if not spec.grants.network or spec.grants.hosts == ():
        return "has no network but its own localhost"
    hosts = "public hosts" if spec.grants.hosts is None else f"only {', '.join(map(str, spec.grants.hosts))}"
    return f"has its own localhost, and a proxy to {hosts}"
