"""The request headers that the person adds with `model.headers`."""

import re

from agent.config import config_file, keys
from agent.config.options import parsers
from board.errors import BadInput
from board.home import Home
from board.translatable import Text

_SECRET_HEADER = re.compile(r"auth|key|token|secret|passw|cookie|credential|signature|jwt", re.IGNORECASE)


def for_server(home: Home, base_url: str) -> dict[str, str]:
    """They may hold secrets, so they are never stored with a card, and go only to the configured server."""
    configured = config_file.load(home.outer)  # A trial's copy of the settings goes without them.
    if not base_url or _root(base_url) != _root(configured.base_url):
        return {}
    return {name: _filled(home.outer, name, value) for name, value in configured.model_headers.items()}


def secrets(home: Home) -> list[str]:
    """What to mask: the values of the variables, and what is written out in a header such as Authorization."""
    found = []
    for name, value in config_file.load(home.outer).model_headers.items():
        if variables := config_file.VARIABLE.findall(value):
            found += [keys.value(home.outer, variable).strip() for variable in variables]
        elif _SECRET_HEADER.search(name):
            found.append(value)
    found += [value.rpartition(" ")[2] for value in found]  # Without a scheme, such as Bearer.
    return [value for value in found if len(value) >= keys.SHORTEST]


def _root(base_url: str) -> str:
    """Some protocols add /v1 to the address, and some take it away."""
    return base_url.rstrip("/").removesuffix("/v1")


def _filled(home: Home, header: str, written: str) -> str:
    def value_of(variable: re.Match[str]) -> str:
        value, names = keys.value(home, variable[1]).strip(), {"header": header, "variable": variable[1]}
        if not value:
            remedy = Text("set that variable, or store it under Settings › Keys")
            raise BadInput("The header {header} in model.headers needs {variable}, which is not set", remedy, **names)
        if not parsers.HEADER_VALUE.fullmatch(value):
            raise BadInput("{variable} holds characters that the header {header} cannot have", "set it anew", **names)
        return value

    return config_file.VARIABLE.sub(value_of, written)
