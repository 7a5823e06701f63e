"""The usual things that a toolset lacks, each with the way to get it. They finish "Needs …"."""

from importlib.util import find_spec

from agent.config import keys
from agent.system import extras
from board.home import Home


def extra(name: str, *modules: str) -> str | None:
    if all(map(find_spec, modules)):
        return None
    return f"the extra “{name}”; {extras.remedy(name)}"


def key(home: Home, name: str, source: str) -> str | None:
    return None if keys.is_set(home, name) else f"{name}, from {source}; store it under Settings › Keys"
