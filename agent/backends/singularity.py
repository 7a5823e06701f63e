"""The `singularity` backend: one Apptainer or Singularity instance for each workspace."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from agent.backends.base import Backend, BackendError, BackendSpec
from agent.backends.remote import client, container_users, mounts
from agent.backends.remote.backend import Remote
from agent.backends.remote.link import Channel, label
from board.translatable import Text

IMAGE = "docker://python:3.11-slim"
USER_HOME = "/home/agent"

_started: dict[str, container_users.ContainerUsers] = {}


def attach(site: BackendSpec) -> Backend:
    return Remote(site, Instance(site))


async def shut_down() -> None:
    tenancies = list(_started.values())
    _started.clear()
    await asyncio.gather(*(each.end() for each in tenancies))


def _variables() -> dict[str, str]:
    """Ours, less those that would put variables or folders into the container."""
    ends = ("ENV_", "_BIND", "_MOUNT")
    unwanted = tuple(program + end for program in ("APPTAINER", "SINGULARITY") for end in ends)
    return {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}


class Instance:
    name: str = Text("the container")
    mounted, patience = True, 0

    def __init__(self, site: BackendSpec) -> None:
        self._site = site
        self._image = os.path.expanduser(str(site.settings.get("singularity_image") or IMAGE))
        self._program = self._id = ""

    async def open(self) -> str:
        if not (program := await client.find("apptainer", "singularity")):
            raise BackendError(
                "Neither Apptainer nor Singularity is installed", "install one, or choose another backend"
            )
        if self._image.startswith("-"):
            raise BackendError(
                "“{image}” is not the name of an image", "correct terminal.singularity_image", image=self._image
            )
        options = [word for mount in mounts.of(self._site) for word in ("--mount", mount.option)]
        options += [] if self._site.grants.network else ["--net", "--network", "none"]
        self._program, self._id = program, label(self._site, self._image, *options)
        self._options, self._kept = options, self._site.home / "backends" / self._id
        stop = partial(client.run, [program, "instance", "stop", "--timeout", "2", self._id], None, 20, _variables())
        self._tenancy = _started.setdefault(
            self._id, container_users.ContainerUsers(self._id, self._kept / "users", stop)
        )
        try:
            await self._rouse()
        except BaseException:
            await self.close()
            raise
        return mounts.folder(self._site)

    async def spawn(self, argv: list[str], output: Callable[[bytes], None], mark: str = "") -> Channel:
        if self._tenancy.may_have_stopped():
            await self._rouse()
        inside = [self._program, "--quiet", "exec", "--cleanenv", "--no-privs", "--pwd", mounts.FOLDER]
        # Proxy settings, which may hold a password, get past --cleanenv.
        given = {name: value for name, value in _variables().items() if not name.lower().endswith("_proxy")}
        # Unmarked, as ending this client's tree would take along the shell that has to end the command's.
        return self._tenancy.add(await client.spawn([*inside, f"instance://{self._id}", *argv], output, "", given))

    async def close(self) -> None:
        mounts.tidy(self._site)
        self._tenancy.release(self)

    async def _rouse(self) -> None:
        async with container_users.locked(self._id):
            self._tenancy.join(self)
            if not await self._is_running():
                await self._start(self._options, self._kept)

    async def _start(self, options: list[str], kept: Path) -> None:
        for folder in ("home", "work"):
            (kept / folder).mkdir(exist_ok=True)
        options = [*options, "--containall", "--no-privs", "--no-mount", "hostfs,cwd", "--workdir", str(kept / "work")]
        options += ["--home", f"{kept / 'home'}:{USER_HOME}"]
        self._site.status(Text("Starting {image}", image=self._image))
        started, complaint = await client.run(
            [self._program, "instance", "start", *options, self._image, self._id],
            lambda line: self._site.status(Text("Starting {image}: {line}", image=self._image, line=line)),
            None,
            _variables(),
        )
        self._site.status("")
        if not started and not await self._is_running():  # Another engine may have started it meanwhile.
            raise BackendError(
                "A container of {image} would not start ({complaint})",
                "check terminal.singularity_image, then retry",
                image=self._image,
                complaint=complaint,
            )

    async def _is_running(self) -> bool:
        listed, said = await client.run([self._program, "instance", "list", self._id], variables=_variables())
        return listed and self._id in said
