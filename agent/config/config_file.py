"""Reading and editing `config.yaml`. Comments, order and settings that we do not know survive an edit."""

import os
import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from agent.config import key_matching, option_index, pasted_json, services
from agent.config.key_matching import ParsedKeys, Typo
from agent.config.services import SERVICES
from board import remedies, text, yaml_text
from board.cards.run_settings import BUILT_IN, ModelChoice
from board.errors import BadInput, Problem, unreadable
from board.home import Home
from board.translatable import Text

LIMIT = yaml_text.LIMIT
SECRET = ("model.api_key", "model.headers")  # Never shown, exported, imported or copied for a trial.
VARIABLE = re.compile(r"\$\{(\w+)\}")
_OF_THE_SERVER = ("model.api_mode", "model.key_env", "model.context_length", *SECRET)
_FILLED_IN_ON_USE = ("mcp_servers.", "agents.", "model.headers")  # Their variables may name stored keys.


class NoModel(Problem):
    """No model has been chosen yet."""


@dataclass(frozen=True)
class Config(option_index.Values):
    values: dict[str, Any]
    broken_servers: dict[str, str] = field(default_factory=dict)  # Why each one's entry cannot be read.
    server_names: dict[str, str] = field(default_factory=dict)  # As written, by the word that each was made into.

    def __getitem__(self, name: str) -> object:
        """For a name that is known only at run time."""
        return self.values.get(name, option_index.named(name).default)

    def names_under(self, section: str) -> list[str]:
        """Of the profiles, MCP servers or agents that the file has."""
        return list(dict.fromkeys(key.split(".")[1] for key in self.values if key.startswith(f"{section}.")))

    @property
    def has_model(self) -> bool:
        return bool(self.model_default or self.model_base_url or self.model_provider)

    @property
    def base_url(self) -> str:
        service = SERVICES.get((self.model_provider or "").lower())
        return self.model_base_url or (service.base_url if service else "")

    @property
    def built_in(self) -> bool:
        return self.model_provider == BUILT_IN and not self.model_base_url

    @property
    def max_running(self) -> int:
        return self.engine_max_running or (1 if self.built_in else 4)

    def model(self, name: str | None = None) -> ModelChoice:
        """The configured model, or another one of the same server."""
        name = name or self.model_default
        if not self.has_model:
            raise NoModel("No model is chosen yet", remedies.CHOOSE_MODEL)
        if not self.built_in and not self.base_url:
            raise NoModel("config.yaml names no model server", "set model.base_url, or choose a model again")
        if not name:
            raise NoModel("config.yaml names no model", "set model.default, or choose a model again")
        window = self.model_context_length if name == self.model_default else None
        if self.built_in:
            return ModelChoice(name, "", BUILT_IN, window, self.effort())
        return ModelChoice(name, self.base_url, self._protocol, window, self.effort())

    @property
    def _protocol(self) -> str:
        return str(self.model_api_mode or services.protocol(self.model_provider or "", self.base_url))

    def with_protocol(self, stored: ModelChoice) -> ModelChoice:
        """A card's stored model, in the protocol that its server is spoken to in now."""
        if stored.base_url and stored.base_url == self.base_url:
            return replace(stored, api_mode=self._protocol)
        if stored.api_mode == "chat_completions":
            return replace(stored, api_mode=services.protocol("", stored.base_url))
        return stored

    def effort(self, own: str | None = None) -> str | None:
        """A card's or a profile's own, else the setting. The word "default" leaves it to the model."""
        effort = own or self.model_reasoning_effort
        return None if effort == "default" else effort

    @property
    def fallbacks(self) -> list[ModelChoice]:
        listed = self.fallback_providers
        return [self.model_on(entry.get("provider"), entry.get("base_url"), entry["model"]) for entry in listed]

    def model_named(self, typed: str) -> ModelChoice:
        """Another model of the configured server; or, as "SERVICE_OR_URL MODEL", of another."""
        server, _, name = typed.partition(" ")
        if name and server.lower() in (*SERVICES, BUILT_IN):
            return self.model_on(server.lower(), None, name.strip())
        if "://" not in server:
            return self.model(typed)
        try:
            address = option_index.web_address(server)
        except ValueError as error:
            raise BadInput("The model's server must be {expected}", "correct it", expected=error) from error
        if not name:
            raise BadInput("The address has no model after it", "add a space and the model's name")
        return self.model_on(None, address, name.strip())

    def for_subagents(self, parents: ModelChoice) -> ModelChoice:
        name, provider, base_url = self.delegation_model, self.delegation_provider, self.delegation_base_url
        if provider or base_url:
            return self.model_on(provider, base_url, name or parents.name)
        if name and parents.base_url == self.base_url:  # On another server, the name would mean nothing.
            return replace(parents, name=name, context_length=None)
        return parents

    def for_lessons(self, cards_own: ModelChoice) -> ModelChoice:
        """Another agent's model cannot be asked, so the default one stands in for it."""
        if self.learning_model:
            return self.model_named(self.learning_model)
        return self.model() if cards_own.agent else cards_own

    def model_on(self, provider: str | None, base_url: str | None, name: str) -> ModelChoice:
        """The configured server keeps its protocol, however it is named."""
        other = Config({"model.provider": provider, "model.base_url": base_url})
        is_configured = other.base_url and other.base_url == self.base_url
        return (self if is_configured else other).model(name)


def load(home: Home) -> Config:
    """The settings as they are on disk now. The file is parsed again only when it has changed.

    A typo in a setting that guards money or safety is refused, since going on would leave the guard off.
    """
    configured, typos = _current(home)
    if blocking := next((typo for typo in typos if typo.guards), None):
        raise blocking.in_file(home.config)
    return configured


def of_document(document: dict[str, Any], source: str) -> Config:
    """Settings from elsewhere, read as `load` reads the file."""
    configured, typos = _read(key_matching.read(document, source))
    if blocking := next((typo for typo in typos if typo.guards), None):
        raise blocking
    return configured


def warnings(home: Home, toolsets: list[str]) -> list[str]:
    """A sentence for each name that looks mistyped. Of a file that cannot be read there are none: `load` says why."""
    try:
        configured, typos = _current(home)
    except BadInput:
        return []
    typos = typos + key_matching.choice_typos(configured.values)
    typos += key_matching.toolset_typos(configured.values, toolsets)
    return list(dict.fromkeys(str(typo.in_file(home.config)) for typo in typos))


def _current(home: Home) -> tuple[Config, list[Typo]]:
    try:
        stat = home.config.stat()
    except FileNotFoundError:
        return Config({}), []
    return _load(home.config, (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))


@lru_cache(maxsize=1)
def _load(path: Path, version: tuple[int, ...]) -> tuple[Config, list[Typo]]:
    return _read(_parse(path, text.read(path, LIMIT)[0])[0])


def _read(written: ParsedKeys) -> tuple[Config, list[Typo]]:
    values = {}
    for name, option in (option_index.OPTIONS | written.entries).items():
        found = map(written.values.get, (name, *option.aliases))
        filled = found if name.startswith(_FILLED_IN_ON_USE) else map(_expanded, found)
        if (value := next((given for given in filled if given not in (None, "")), None)) is None:
            continue
        try:
            values[name] = option.read(value)
        except ValueError as error:
            cause = Text("In {path}, {name} must be {expected}", path=written.file, name=name, expected=error)
            if not name.startswith("mcp_servers."):
                raise BadInput(cause, "correct it there") from error
            written.broken_servers[name.split(".")[1]] = BadInput(cause)
    broken: dict[str, str] = {name: error.cause for name, error in written.broken_servers.items()}
    return Config(values, broken, written.server_names), written.typos + [
        typo for typo in key_matching.toolset_typos(values) if typo.guards
    ]


def change(home: Home, changes: dict[str, Any], removed: str | None = None) -> None:
    """Set settings, or remove those given as None or empty. `removed` is an entry that goes whole."""
    from agent.config import yaml_editing  # Here, as only an edit needs it and it is slow to load.

    checked: dict[str, Any] = {}
    for name, value in changes.items():
        checked |= dict.fromkeys(option_index.named(name).aliases) | {name: _checked(name, value)}
    if blocking := next((typo for typo in key_matching.toolset_typos(checked) if typo.guards), None):
        raise blocking
    with FileLock(home.folder("run") / "config.lock"):
        source, form = text.read(home.config, LIMIT) if home.config.exists() else ("", text.Form())
        written, source = _parse(home.config, source)
        source = yaml_editing.edited(source, written, checked | ({removed: None} if removed else {}))
        data = form.rewrite(source, str(home.config)) if form.guessed_text else form.lines(source).encode()
        reread, _ = text.parse(data, Text("With that change, {path}", path=home.config), LIMIT)
        _parse(home.config, reread)  # It must stay readable.
        write_private(home.config, data)


def revert(home: Home, before: bytes, after: bytes) -> bool:
    """Put the file back as it was `before` a change, unless it has changed again since."""
    with FileLock(home.folder("run") / "config.lock"):
        if is_unchanged := snapshot(home) == after:
            write_private(home.config, before)
        return is_unchanged


def snapshot(home: Home) -> bytes:
    try:
        return home.config.read_bytes()
    except OSError as error:
        raise unreadable(home.config, error) from error


def write_private(path: Path, data: bytes) -> None:
    """Replace a file that only its owner may read."""
    try:
        text.replace_file(path, data, 0o600)
    except OSError as error:
        cause = Text("{path} cannot be written ({why})", path=path, why=error.strerror)
        raise Problem(cause, "check its permissions") from error


def choose_model(home: Home, provider: str, name: str, base_url: str | None = None) -> None:
    """Make a model the default. What described another server's model goes, so that its key is not sent here."""
    if not name.strip():
        raise BadInput("The model's name is empty", "name one that the server has")
    changes: dict[str, Any] = {"model.provider": provider, "model.default": name, "model.base_url": base_url}
    now = load(home)
    if Config(changes).base_url != now.base_url:
        changes |= dict.fromkeys(_OF_THE_SERVER)
    elif name != now.model_default:
        changes["model.context_length"] = None
    change(home, changes)


def _checked(name: str, value: Any) -> Any:
    try:
        return None if value in (None, "") else option_index.named(name).read(value)
    except ValueError as error:
        remedy = Text("correct it") if name in SECRET else Text("“{value}” is not", value=value)
        raise BadInput("{name} must be {expected}", remedy, name=name, expected=error) from error


def _parse(path: Path, source: str) -> tuple[ParsedKeys, str]:
    try:
        document, source = yaml_text.load(source, str(path))
    except yaml_text.InvalidYaml as error:
        raise pasted_json.explained(error, source, str(path)) from None
    return key_matching.read(document, str(path)), source


def _expanded(value: Any) -> Any:
    return VARIABLE.sub(lambda found: os.environ.get(found[1], ""), value) if isinstance(value, str) else value
