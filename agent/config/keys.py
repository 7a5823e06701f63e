"""API keys: kept in the OS keyring, else in the home's `.env`, or taken from the environment."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock

from agent.config import services
from agent.config.config_file import LIMIT, VARIABLE, Config, load, write_private
from board import text
from board.errors import BadInput, Problem
from board.home import Home
from board.translatable import Text

GENERAL = "HERMES_DESKTOP_API_KEY"
HIDDEN = "[secret]"
LONGEST = 20_000
SHORTEST = 12  # A shorter value is a placeholder, such as "ollama", and hiding it would garble ordinary text.
MOST_LINES = 10_000
IN_KEYRING = "@keyring"  # Stands in `.env` for a key in the keyring, so that the keyring is opened only when needed.
_WINDOWS_PREFIX = re.compile(r"(?im)^(set +|\$env:)(?=\w+ *=)")
_SECRET_NAME = re.compile(
    r"(^|_)(API_?KEY|TOKEN|SECRET|PASSWORD|PASSWD|ACCESS_KEY|FAL_KEY|PRIVATE_KEY|SEND_TO)(_|$)", re.IGNORECASE
)


def variable(base_url: str) -> str:
    """The name under which a server's own key is kept."""
    service = services.at(base_url)
    if service and service.key_variable:
        return service.key_variable
    return f"{GENERAL}_{re.sub(r'[^A-Za-z0-9]', '_', urlsplit(base_url).netloc).upper()}"


def for_server(home: Home, config: Config, base_url: str) -> str:
    """The key for this server, or "". A key that names no server goes only to the configured one."""
    if not base_url:
        return ""
    kept, own = _dotenv(home), variable(base_url)
    found = [(own, _in(kept, own))]
    if base_url == config.base_url:
        named = [name for name in (config.model_key_env, GENERAL) if name]
        found += [(own, _written(home, config)), *((name, _in(kept, name) or os.environ.get(name)) for name in named)]
    name, key = next(((name, key) for name, key in found if key), (own, os.environ.get(own, "")))
    return _checked(_from_keyring(home, name) if key == IN_KEYRING else key)


def is_set(home: Home, name: str) -> bool:
    return bool(_in(_dotenv(home), name) or os.environ.get(name))


def value(home: Home, name: str) -> str:
    kept = _in(_dotenv(home), name)
    return _from_keyring(home, name) if kept == IN_KEYRING else kept or os.environ.get(name, "")


def saved(home: Home) -> dict[str, bool]:
    """The names of the stored keys, and whether each is in the keyring."""
    return {name: kept == IN_KEYRING for name, kept in _dotenv(home).items()}


def save(home: Home, base_url: str, key: str) -> str:
    """Store a server's key, and say where it went."""
    if services.at(base_url) == services.CHATGPT:
        raise BadInput("A ChatGPT plan takes no key", "sign in with ChatGPT instead, or choose openai to use a key")
    if not (key := _checked(key)):
        raise BadInput("The API key is empty", "paste the whole key")
    return save_named(home, variable(base_url), key)


def save_named(home: Home, name: str, value: str) -> str:
    """Store a secret under a variable's name, and say where it went."""
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]{0,299}", name):
        raise BadInput("A key's name has only letters, digits and _, such as DAYTONA_API_KEY", "correct it")
    if not (value := value.strip()) or not value.isprintable() or value == IN_KEYRING or len(value) > LONGEST:
        raise BadInput("A key is one line of up to {longest:,} characters", "paste the whole key", longest=LONGEST)
    stored = False
    with suppress(Problem), _keyring(home, name) as (keyring, service):
        keyring.set_password(service, name, value)
        stored = keyring.get_password(service, name) == value
    _write(home, name, IN_KEYRING if stored else value)
    return Text("the system's keyring") if stored else str(home.secrets)


def remove_named(home: Home, name: str) -> None:
    if saved(home).get(name) and _from_keyring(home, name):
        with _keyring(home, name) as (keyring, service):
            keyring.delete_password(service, name)
    _write(home, name, None)


def secret_names(config: Config) -> set[str]:
    """The variables of this process that no command may see."""
    in_headers = VARIABLE.findall(" ".join(config.model_headers.values()))
    named = {config.model_key_env, *(name for name in in_headers if len(os.environ.get(name, "")) >= SHORTEST)}
    return {name for name in os.environ if _SECRET_NAME.search(name) or name in named}


def in_file(home: Home, path: Path) -> list[str]:
    """Whatever looks like a key in a file."""
    try:
        written = text.read(path, 1_000_000)[0] if path.is_file() and not path.samefile(home.state) else ""
    except (Problem, OSError):
        return []
    found = [word for word in re.findall(r"[\w+/=-]{16,}", written) if re.search(r"\d", word)][:500]
    named = re.findall(r"""(?i)(?:password|secret|token|key)\w*["']?[ \t:=]+["']?([^\s"',]{6,})""", written)
    return found + named[:500]


class Mask:
    """Hides known secrets in what tools print, so that they reach neither the model nor the state file."""

    def __init__(self, secrets: Iterable[str], granted: Iterable[str] = (), home: Home | None = None) -> None:
        """With a `home`, it also hides the keys that are stored there later, such as a token that rotates."""
        self._secrets: list[str] = []
        self.has_hidden = False
        self._home = home
        self._version: tuple[int, int] | None = None
        self.add(granted)
        self.add(secrets, SHORTEST)

    @classmethod
    def of(cls, home: Home, config: Config, key: str, granted: Iterable[str] = ()) -> "Mask":
        named = {name: os.environ[name] for name in secret_names(config)} | _dotenv(home)
        return cls([key, _written(home, config), *_secrets_in(named)], granted, home)

    def add(self, secrets: Iterable[str], shortest: int = 6) -> None:
        known = {*self._secrets, *(secret for secret in secrets if len(secret) >= shortest)}
        self._secrets = sorted(known, key=len, reverse=True)

    def __call__(self, printed: str) -> str:
        """A `Text` that holds no secret keeps its template."""
        for secret in self._current():
            if secret in printed:
                printed, self.has_hidden = printed.replace(secret, HIDDEN), True
        return printed

    def split(self, printed: bytes) -> tuple[bytes, bytes]:
        """For output that comes in pieces: what can be passed on, masked, and an end that may begin a secret."""
        secrets = [secret.encode(errors="replace") for secret in self._current()]
        for secret in secrets:
            if secret in printed:
                printed, self.has_hidden = printed.replace(secret, HIDDEN.encode()), True
        near = range(max(0, len(printed) - max(map(len, secrets), default=0)), len(printed))
        cut = next((at for at in near if any(secret.startswith(printed[at:]) for secret in secrets)), len(printed))
        return printed[:cut], printed[cut:]

    def _current(self) -> list[str]:
        if self._home:
            with suppress(OSError, Problem):
                stat = self._home.secrets.stat()
                if (version := (stat.st_ino, stat.st_mtime_ns)) != self._version:
                    self.add(_secrets_in(_dotenv(self._home)), SHORTEST)
                    self._version = version
        return self._secrets


def _secrets_in(named: dict[str, str]) -> list[str]:
    return [value for name, value in named.items() if _SECRET_NAME.search(name) and not os.path.isabs(value)]


def _checked(key: str) -> str:
    key = key.strip()
    if not re.fullmatch(r"[ -~]*", key):
        raise BadInput("The API key holds characters that no key has", "copy it again and set it anew")
    return key


def _written(home: Home, config: Config) -> str:
    """The key in `config.yaml`, which a trial's copy of the settings goes without."""
    if home.outer == home:
        return str(config.model_api_key or "")
    real = load(home.outer)
    return _written(home.outer, real) if real.base_url == config.base_url else ""


def _source(home: Home) -> str:
    source = text.read(home.secrets, LIMIT)[0] if home.secrets.exists() else ""
    if source.count("\n") > MOST_LINES:
        cause = Text("{path} is over the limit of {lines:,} lines", path=home.secrets, lines=MOST_LINES)
        raise BadInput(cause, "make it shorter")
    return _WINDOWS_PREFIX.sub("", source.replace("\ufeff", ""))


def _in(kept: dict[str, str], name: str) -> str | None:
    """A name typed by hand may be in another letter case."""
    alike = (value for key, value in kept.items() if key.upper() == name.upper() and value != IN_KEYRING)
    return kept.get(name) or next(alike, None)


def _dotenv(home: Home) -> dict[str, str]:
    if not (source := _source(home)):
        return {}
    from dotenv.parser import parse_stream

    found = {}
    for line in parse_stream(io.StringIO(source)):
        if line.error or (line.key and line.value is None and not line.key.isidentifier()):
            number = line.original.line + line.original.string[: -len(line.original.string.lstrip())].count("\n")
            cause = Text("Line {number} of {path} is not NAME=value", number=number, path=home.secrets)
            raise BadInput(cause, "correct it there")
        if line.key and line.value:
            is_bare = line.original.string.partition("=")[2].lstrip()[:1] not in "'\""
            found[line.key] = text.unquoted(line.value) if is_bare else line.value
    return found


def _write(home: Home, name: str, value: str | None) -> None:
    from dotenv.parser import parse_stream

    with FileLock(home.folder("run") / "keys.lock"):
        others = "".join(line.original.string for line in parse_stream(io.StringIO(_source(home))) if line.key != name)
        lines = [others.rstrip("\r\n")] if others.strip() else []
        if value is not None:
            escaped = value.replace("\\", "\\\\").replace("'", "\\'")
            lines.append(f"{name}='{escaped}'")
        write_private(home.secrets, "\n".join([*lines, ""]).encode())


@contextmanager
def _keyring(home: Home, name: str) -> Iterator[tuple[Any, str]]:
    """The library, which is slow to load, and this home's name in it."""
    import keyring.errors

    try:
        yield keyring, f"Hermes Desktop ({home.outer.root})"
    except keyring.errors.KeyringError as error:
        raise Problem("The keyring that holds {name} cannot be opened", "unlock it, then retry", name=name) from error


def _from_keyring(home: Home, name: str) -> str:
    with _keyring(home, name) as (keyring, service):
        return keyring.get_password(service, name) or ""
