"""What a backend still lacks, found without starting it."""

import shutil
from importlib.util import find_spec

from agent.backends.base import NAMES
from agent.backends.local import environment
from agent.config import keys
from agent.config.config_file import Config
from agent.system import extras, plugins
from board.home import Home
from board.translatable import Text

_PROGRAMS = {"docker": ("docker", "podman"), "singularity": ("apptainer", "singularity"), "ssh": ("ssh",)}


def missing(home: Home, configured: Config) -> str | None:
    name = configured.terminal_backend.lower()
    if name == "auto":
        return None
    if (module := plugins.find("backends", name)) is None or not hasattr(module, "attach"):
        return Text("a backend that exists; set terminal.backend to one of {names}", names=", ".join(NAMES))
    if name == "sandbox" and (cause := module.probe()):
        return Text("a working sandbox, as {cause}", cause=cause)
    if name in _PROGRAMS and not any(shutil.which(each, path=environment.path()) for each in _PROGRAMS[name]):
        return Text("{names}; install it", names=" or ".join(_PROGRAMS[name]))
    if name == "ssh" and not (configured.terminal_ssh_host or keys.is_set(home, "TERMINAL_SSH_HOST")):
        return Text("a host; set terminal.ssh_host")
    if maker := getattr(module, "MAKER", None):
        if find_spec(maker.extra) is None:
            return Text(
                "{name}'s SDK, the extra “{extra}”; {remedy}",
                name=maker.name,
                extra=maker.extra,
                remedy=extras.remedy(maker.extra),
            )
        if unset := [each for each in maker.credentials if not keys.is_set(home, each)]:
            return Text(
                "{names}; set that under Settings › Keys, or in {secrets}",
                names=" and ".join(unset),
                secrets=home.secrets,
            )
    return None
