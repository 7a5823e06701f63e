"""What a backend still lacks, found without starting it."""

import shutil
from importlib.util import find_spec

from agent.backends.base import NAMES
from agent.backends.local import environment
from agent.config import keys
from agent.config.config_file import Config
from agent.system import extras, plugins
from board.home import Home

_PROGRAMS = {"docker": ("docker", "podman"), "singularity": ("apptainer", "singularity"), "ssh": ("ssh",)}


def lacks(home: Home, configured: Config) -> str | None:
    name = configured.terminal_backend.lower()
    if name == "auto":
        return None
    if (module := plugins.find("backends", name)) is None or not hasattr(module, "attach"):
        return f"a backend that exists; set terminal.backend to one of {', '.join(NAMES)}"
    if name == "sandbox" and (cause := module.probe()):
        return f"a working sandbox, as {cause}"
    if name in _PROGRAMS and not any(shutil.which(each, path=environment.path()) for each in _PROGRAMS[name]):
        return f"{' or '.join(_PROGRAMS[name])}; install it"
    if name == "ssh" and not (configured.terminal_ssh_host or keys.is_set(home, "TERMINAL_SSH_HOST")):
        return "a host; set terminal.ssh_host"
    if maker := getattr(module, "MAKER", None):
        if find_spec(maker.extra) is None:
            return f"{maker.name}'s SDK, the extra “{maker.extra}”; {extras.remedy(maker.extra)}"
        if unset := [each for each in maker.credentials if not keys.is_set(home, each)]:
            return f"{' and '.join(unset)}; set that under Settings › Keys, or in {home.secrets}"
    return None
