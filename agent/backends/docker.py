"""The `docker` backend: one long-lived Docker or Podman container for each workspace."""

import os
import sys

from agent.backends.base import Backend, BackendError, BackendSpec, Output
from agent.backends.remote import client, containers, mounts
from agent.backends.remote.backend import Remote
from agent.backends.remote.containers import Runtime
from board.translatable import Text, join

IMAGE = "python:3.11-slim"
USER_HOME = "/var/tmp/home"  # Any user can make it, and it lasts as long as the container.
FIRST_PROCESS = 'mkdir -p "$HOME"; trap exit TERM; while :; do sleep 86400 & wait $!; done'  # Bash collects orphans.


shut_down = containers.shut_down


def attach(spec: BackendSpec) -> Backend:
    return Remote(spec, Container(spec, str(spec.settings.get(Container.SETTING) or IMAGE)))


class Container(containers.ContainerLink):
    SETTING, OFFLINE, STOP = "docker_image", ("--network", "none"), ("stop", "-t", "2")

    async def _find_runtime(self) -> Runtime:
        """The first whose engine answers."""
        complaints = []
        for name in ("docker", "podman"):
            if program := await client.find(name):
                works, info = await client.run([program, "info"], seconds=30)
                if works:
                    rootless = any(line.strip() in ("rootless", "rootless: true") for line in info.splitlines())
                    return Runtime(program, "buildahVersion" in info, rootless)
                complaints.append(f"{name}: " + info)
        if complaints:
            raise BackendError(
                "No container engine answers ({why})", "start one, then retry", why=join(", ", complaints)
            )
        raise BackendError("Neither Docker nor Podman is installed", "install one, or choose another backend")

    async def _is_running(self) -> bool:
        return await self._ask("inspect", "--format", "{{.State.Running}}", self._id) == (True, "true")

    async def _exec(self, argv: list[str], output: Output, mark: str) -> client.Client:
        if self._runtime.is_podman:
            mark = ""  # Its monitor could inherit it, and be ended along with the shell that has to end the command.
        return await client.spawn([self._runtime.program, "exec", "-i", self._id, *argv], output, mark)

    async def _start(self) -> None:
        if (await self._ask("start", self._id))[0]:
            return
        if not (await self._ask("image", "inspect", "--format", "{{.Id}}", image := self._image))[0]:
            pulled, why = await self._ask_with_status(Text("Pulling {image}", image=image), "pull", image)
            if not pulled:
                remedy = Text("check terminal.docker_image and the network, then retry")
                raise BackendError("The image {image} could not be pulled ({why})", remedy, image=image, why=why)
        user = "0:0"  # Without root behind it, the container's root is the user.
        if sys.platform == "linux" and not self._runtime.rootless:
            user = f"{os.getuid()}:{os.getgid()}"
        options = [*self._options, "--user", user, "--cap-drop", "ALL", "--security-opt", "no-new-privileges"]
        options += ["--security-opt", "label=disable"]  # SELinux would otherwise need the user's files relabelled.
        options += ["--http-proxy=false"] if self._runtime.is_podman else []
        options += ["--label", "hermes-desktop", "--env", f"HOME={USER_HOME}", "--workdir", mounts.FOLDER]
        options += ["--entrypoint", "bash"]
        made, complaint = await self._ask("create", "--name", self._id, *options, image, "-c", FIRST_PROCESS)
        started, why_not = await self._ask("start", self._id)  # Another engine may have made it meanwhile.
        if not started:
            why = why_not if made or "already in use" in complaint else complaint
            remedy = Text("set terminal.docker_image to an image that has bash, then retry")
            raise BackendError("A container of {image} would not start ({why})", remedy, image=image, why=why)
