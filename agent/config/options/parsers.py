"""How a setting's value is read. Each reader raises ValueError with what the value must be."""

import os
import re
import shlex
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from agent.config.services import SERVICES
from board.cards.addresses import Address
from board.cards.run_settings import BUILT_IN
from board.errors import BadInput
from board.translatable import Text

HEADER_VALUE = re.compile(r"[ -~]+")
_HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
_TIME = r"([01]?\d|2[0-3])(?::([0-5]\d))?"
_CONNECTION_HEADERS = ("connection", "content-length", "transfer-encoding")


def text(value: Any) -> str:
    if not isinstance(value, str | int):
        raise ValueError(Text("text, in quotes if it begins with a bracket or holds a colon"))
    return str(value).strip()


def keyword(value: Any) -> str:
    """One of an open list of names, such as a backend's."""
    return unicodedata.normalize("NFKC", text(value)).lower()


def whole(value: Any) -> int:
    digits = text(value) if isinstance(value, str | int) else ""
    if not re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}([,_ '\xa0\u202f][0-9]{3}){1,3}", digits):
        raise ValueError(Text("a whole number"))
    return int(re.sub(r"\D", "", digits))


def count(value: Any) -> int:
    with suppress(ValueError):
        if number := whole(value):
            return number
    raise ValueError(Text("a whole number above 0"))


def switch(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError(Text("true or false"))
    return word in ("true", "yes", "on", "1")


def hours(value: Any) -> str:
    if not (found := re.fullmatch(rf"{_TIME} *(?:-|–|to) *{_TIME}", str(value).strip())):
        raise ValueError(Text("two times of day, such as 22:00-07:00"))
    return "{:02}:{:02}-{:02}:{:02}".format(*(int(number or 0) for number in found.groups()))


def dollars(value: Any) -> float:
    with suppress(ValueError):
        if isinstance(value, str | int | float) and 0 < (amount := float(str(value).strip("$ "))) < 1e9:
            return amount
    raise ValueError(Text("an amount of US dollars above 0, such as 2.50"))


def fallbacks(value: Any) -> list[dict[str, str]]:
    """Hermes Agent's list of mappings; or, as typed, "SERVICE_OR_URL MODEL" split by commas."""
    if isinstance(value, str):
        typed = [entry.split(maxsplit=1) for entry in value.split(",") if entry.strip()]
        value = [{"base_url" if "://" in at else "provider": at, "model": " ".join(name)} for at, *name in typed]
    found = []
    for entry in value if isinstance(value, list) else [value]:
        fields = {str(key).lower().replace("-", "_"): entry[key] for key in entry} if isinstance(entry, dict) else {}
        fields["provider"] = str(fields.get("provider") or "").lower()
        if not (fields.get("model") and (fields.get("base_url") or fields["provider"] in (*SERVICES, BUILT_IN))):
            choices = ", ".join((*SERVICES, BUILT_IN))
            raise ValueError(Text("a service ({choices}) or an address, then a model's name", choices=choices))
        readers = {"provider": text, "base_url": web_address, "model": text}
        found.append({name: read(fields[name]) for name, read in readers.items() if fields.get(name)})
    return found


def names(value: Any) -> list[str]:
    items = value.strip("[] ").split(",") if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError(Text("a list of names"))
    return [item.strip(" '\"") for item in items if item.strip()]


def addresses(value: Any) -> list[str]:
    try:
        return [str(Address.parse(name)) for name in names(value)]
    except BadInput as error:
        raise ValueError(Text("a list of hosts, such as github.com, *.example.com or db.example.com:5432")) from error


def toolsets(value: Any) -> list[str]:
    return [name for item in names(value) for name in item.lower().replace(",", " ").replace(";", " ").split()]


def arguments(value: Any) -> list[str]:
    """A list; or one line, quoted as for a shell."""
    if isinstance(value, str):
        with suppress(ValueError):
            return shlex.split(value.replace("\\", "\\\\") if os.name == "nt" else value)
    if not isinstance(value, list):
        raise ValueError(Text("a list of arguments, or a line in which every quote is closed"))
    return list(map(_scalar, value))


def pairs(value: Any) -> dict[str, str]:
    """A mapping; or, as typed, NAME=value on each line."""
    if isinstance(value, str):
        found = [re.fullmatch(r"\s*([\w-]+)\s*[=:](.*)", line) for line in value.splitlines() if line.strip()]
        value = all(found) and {pair[1]: pair[2].strip() for pair in found if pair}
    if not isinstance(value, dict):
        raise ValueError(Text("names with their values, as NAME=value"))
    return {str(name): _scalar(member) for name, member in value.items()}


def headers(value: Any) -> dict[str, str]:
    """As `pairs`. No error quotes a value, which may be a secret."""
    found = {name.strip(): written.strip() for name, written in pairs(value).items()}
    for name, written in found.items():
        if not _HEADER_NAME.fullmatch(name):
            raise ValueError(Text("headers whose names have only letters, digits and hyphens, such as X-Title"))
        if name.lower() in _CONNECTION_HEADERS:
            raise ValueError(Text("without {name}, which the app sets itself", name=name))
        if not HEADER_VALUE.fullmatch(written):
            raise ValueError(Text("headers with one line of ASCII text each, which {name} does not have", name=name))
    if len({name.lower() for name in found}) < len(found):
        raise ValueError(Text("headers that are each named once"))
    return found


def effort(value: Any) -> str:
    """The list is open, as each service has words of its own."""
    word = keyword(value) if isinstance(value, str | int) else ""
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,29}", word):
        raise ValueError(Text("one word that the service takes, such as low, medium or high"))
    return "none" if word in ("false", "no", "off") else word


def _scalar(value: Any) -> str:
    if isinstance(value, list | dict):
        raise ValueError(Text("made of plain words and numbers"))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def web_address(value: Any) -> str:
    url = text(value).rstrip("/").removesuffix("/chat/completions")
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in parts.netloc:
            return url
    raise ValueError(Text("an address such as http://127.0.0.1:8080/v1, with no password in it"))


def one_of(*choices: str) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if not isinstance(value, str) or value.strip().lower() not in choices:
            raise ValueError(Text("one of {choices}", choices=", ".join(choices)))
        return value.strip().lower()

    return read


def path(value: Any) -> str:
    """Of a file."""
    return text(value)


def folder(value: Any) -> str:
    return text(value)
