"""The `singularity` backend: one Apptainer or Singularity instance for each workspace."""

import os

from agent.backends.base import Backend, BackendError, BackendSpec, Output
from agent.backends.remote import client, containers, mounts
from agent.backends.remote.backend import Remote
from board.translatable import Text

IMAGE = "docker://python:3.11-slim"
USER_HOME = "/home/agent"

shut_down = containers.shut_down


def attach(spec: BackendSpec) -> Backend:
    image = os.path.expanduser(str(spec.settings.get(Instance.SETTING) or IMAGE))
    return Remote(spec, Instance(spec, image, _variables()))


def _variables() -> dict[str, str]:
    """Ours, less those that would put variables or folders into the container."""
    unwanted = tuple(program + end for program in ("APPTAINER", "SINGULARITY") for end in ("ENV_", "_BIND", "_MOUNT"))
    return {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}


class Instance(containers.ContainerLink):
    SETTING, OFFLINE, STOP = "singularity_image", ("--net", "--network", "none"), ("instance", "stop", "--timeout", "2")

    async def _find_runtime(self) -> containers.Runtime:
        if program := await client.find("apptainer", "singularity"):
            return containers.Runtime(program)
        raise BackendError("Neither Apptainer nor Singularity is installed", "install one, or choose another backend")

    async def _is_running(self) -> bool:
        listed, instances = await self._ask("instance", "list", self._id)
        return listed and self._id in instances

    async def _exec(self, argv: list[str], output: Output, mark: str) -> client.Client:
        inside = [self._runtime.program, "--quiet", "exec", "--cleanenv", "--no-privs", "--pwd", mounts.FOLDER]
        # Proxy settings, which may hold a password, get past --cleanenv.
        given = {name: value for name, value in _variables().items() if not name.lower().endswith("_proxy")}
        # Unmarked, as ending this client's tree would take along the shell that has to end the command's.
        return await client.spawn([*inside, f"instance://{self._id}", *argv], output, "", given)

    async def _start(self) -> None:
        if await self._is_running():
            return
        image, home, work = self._image, self._folder / "home", self._folder / "work"
        for folder in (home, work):
            folder.mkdir(exist_ok=True)
        options = [*self._options, "--containall", "--no-privs", "--no-mount", "hostfs,cwd", "--workdir", str(work)]
        options += ["--home", f"{home}:{USER_HOME}", image, self._id]
        started, why = await self._ask_with_status(Text("Starting {image}", image=image), "instance", "start", *options)
        if not started and not await self._is_running():  # Another engine may have started it meanwhile.
            remedy = Text("check terminal.singularity_image, then retry")
            raise BackendError("A container of {image} would not start ({why})", remedy, image=image, why=why)
