"""What a backend still needs, found without starting it."""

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
        return Text("a backend that exists; set terminal.backend to one of {known}", known=", ".join(NAMES))
    if name == "sandbox" and (cause := module.probe()):
        return Text("a working sandbox, as {cause}", cause=cause)
    if name in _PROGRAMS and not any(shutil.which(program, path=environment.path()) for program in _PROGRAMS[name]):
        return Text("{programs}; install it", programs=" or ".join(_PROGRAMS[name]))
    if name == "ssh" and not (configured.terminal_ssh_host or keys.is_set(home, "TERMINAL_SSH_HOST")):
        return Text("a host; set terminal.ssh_host")
    if vendor := getattr(module, "VENDOR", None):
        if find_spec(vendor.extra) is None:
            remedy = extras.remedy(vendor.extra)
            return Text("{vendor}'s SDK, the extra “{extra}”; {remedy}", remedy=remedy, **vendor.blanks)
        if unset := " and ".join(key for key in vendor.credentials if not keys.is_set(home, key)):
            return Text("{keys}; set that under Settings › Keys, or in {file}", keys=unset, file=home.secrets)
    return None
