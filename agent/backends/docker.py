"""The `docker` backend: one long-lived Docker or Podman container for each workspace."""

import asyncio
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from agent.backends.base import Backend, BackendError, BackendSpec
from agent.backends.remote import client, container_users, mounts
from agent.backends.remote.backend import Remote
from agent.backends.remote.link import Channel, label
from board.translatable import Text

IMAGE = "python:3.11-slim"
USER_HOME = "/var/tmp/home"  # Any user can make it, and it lasts as long as the container.
FIRST_PROCESS = 'mkdir -p "$HOME"; trap exit TERM; while :; do sleep 86400 & wait $!; done'  # Bash collects orphans.


@dataclass(frozen=True)
class Runtime:
    program: str
    is_podman: bool  # It may be installed under Docker's name.
    rootless: bool


_started: dict[str, tuple[Runtime, container_users.ContainerUsers]] = {}


def attach(site: BackendSpec) -> Backend:
    return Remote(site, Container(site))


async def shut_down() -> None:
    tenancies = [tenancy for _, tenancy in _started.values()]
    _started.clear()
    await asyncio.gather(*(each.end() for each in tenancies))


class Container:
    name: str = Text("the container")
    mounted, patience = True, 0

    def __init__(self, site: BackendSpec) -> None:
        self._site = site
        self._image = str(site.settings.get("docker_image") or IMAGE)
        self._runtime, self._id = Runtime("docker", False, False), ""

    async def open(self) -> str:
        if self._image.startswith("-"):
            raise BackendError(
                "“{image}” is not the name of an image", "correct terminal.docker_image", image=self._image
            )
        options = [word for mount in mounts.of(self._site) for word in ("--mount", mount.option)]
        options += [] if self._site.grants.network else ["--network", "none"]
        # A container's reach is fixed when it is made, so other grants or another image mean another container.
        self._id = label(self._site, self._image, *options)
        self._options = options
        try:
            await self._rouse()
        except BaseException:
            await self.close()
            raise
        return mounts.folder(self._site)

    async def spawn(self, argv: list[str], output: Callable[[bytes], None], mark: str = "") -> Channel:
        tenancy = self._tenancy
        if tenancy.may_have_stopped():
            await self._rouse()
        if self._runtime.is_podman:
            mark = ""  # Its monitor could inherit it, and be ended along with the shell that has to end the command.
        return tenancy.add(await client.spawn([self._runtime.program, "exec", "-i", self._id, *argv], output, mark))

    async def close(self) -> None:
        mounts.tidy(self._site)
        if self._id in _started:
            _started[self._id][1].release(self)

    async def _rouse(self) -> None:
        async with container_users.locked(self._id):
            if self._id in _started:
                self._runtime, self._tenancy = _started[self._id]
                self._tenancy.join(self)
                if await self._ask("inspect", "--format", "{{.State.Running}}", self._id) == (True, "true"):
                    return
            self._runtime = await _find_runtime()
            if self._id not in _started:
                stop = partial(client.run, [self._runtime.program, "stop", "-t", "2", self._id], seconds=20)
                self._tenancy = container_users.ContainerUsers(
                    self._id, self._site.home / "backends" / self._id / "users", stop
                )
                self._tenancy.join(self)
            _started[self._id] = self._runtime, self._tenancy
            if not (await self._ask("start", self._id))[0]:
                await self._make(self._options)

    async def _make(self, options: list[str]) -> None:
        if not (await self._ask("image", "inspect", "--format", "{{.Id}}", self._image))[0]:
            await self._pull()
        user = "0:0"  # Without root behind it, the container's root is the user.
        if sys.platform == "linux" and not self._runtime.rootless:
            user = f"{os.getuid()}:{os.getgid()}"
        options = [*options, "--user", user, "--cap-drop", "ALL", "--security-opt", "no-new-privileges"]
        options += ["--security-opt", "label=disable"]  # SELinux would otherwise need the user's files relabelled.
        options += ["--http-proxy=false"] if self._runtime.is_podman else []
        options += ["--label", "hermes-desktop", "--env", f"HOME={USER_HOME}", "--workdir", mounts.FOLDER]
        made, complaint = await self._ask(
            "create", "--name", self._id, *options, "--entrypoint", "bash", self._image, "-c", FIRST_PROCESS
        )
        started, why_not = await self._ask("start", self._id)  # Another engine may have made it meanwhile.
        if not started:
            cause = why_not if made or "already in use" in complaint else complaint
            raise BackendError(
                "A container of {image} would not start ({cause})",
                "set terminal.docker_image to an image that has bash, then retry",
                image=self._image,
                cause=cause,
            )

    async def _pull(self) -> None:
        self._site.status(Text("Pulling {image}", image=self._image))
        pulled, complaint = await client.run(
            [self._runtime.program, "pull", self._image],
            lambda line: self._site.status(Text("Pulling {image}: {line}", image=self._image, line=line)),
            None,
        )
        self._site.status("")
        if not pulled:
            raise BackendError(
                "The image {image} could not be pulled ({complaint})",
                "check terminal.docker_image and the network, then retry",
                image=self._image,
                complaint=complaint,
            )

    async def _ask(self, *words: str) -> tuple[bool, str]:
        return await client.run([self._runtime.program, *words])


async def _find_runtime() -> Runtime:
    """The first whose engine answers."""
    complaints = []
    for name in ("docker", "podman"):
        if program := await client.find(name):
            works, said = await client.run([program, "info"], seconds=30)
            if works:
                rootless = any(line.strip() in ("rootless", "rootless: true") for line in said.splitlines())
                return Runtime(program, "buildahVersion" in said, rootless)
            complaints.append(f"{name}: {said}")
    if complaints:
        raise BackendError(
            "No container engine answers ({names})", "start one, then retry", names=", ".join(complaints)
        )
    raise BackendError("Neither Docker nor Podman is installed", "install one, or choose another backend")
