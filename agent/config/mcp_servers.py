"""The MCP servers of `config.yaml`, and the tools that each had when it was last asked."""

import hashlib
import json
import os
import re
import shlex
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import filterfalse, pairwise
from pathlib import Path
from typing import Any, Literal, NotRequired, TypedDict

from agent.config import config_file, keys, mcp_secrets, mcp_sign_ins
from agent.config.config_file import Config
from agent.config.mcp_sign_ins import SignIn
from agent.config.options.mcp import NAME, OF_A_SERVER, OF_OTHER_TOOLS, REDIRECT_PORT, REFERENCE
from board import remedies, text
from board.errors import BadInput, Problem
from board.home import Home
from board.translatable import Text

PREFIX = "mcp-"
FRESH = 24 * 3600  # Seconds for which a list of tools is believed without asking again.
_VARIABLE = re.compile(r"\$\{(?:env:)?(?P<name>\w+)(?::-(?P<default>[^}]*))?\}")
_ASKED_FOR = re.compile(r"\$\{input:([^}]+)\}")  # VS Code asks for these. Here each is a stored key.
_OF_AN_EDITOR = re.compile(r"\$\{(?:workspace(?:Folder|Root)[^}]*|(?:config|command):[^}]*)\}")
_MCP_REMOTE = re.compile(r"(?<![\w-])mcp-remote(?![\w-])")
# Other tools' names for a setting. They go when it is changed, or they would come back when it is emptied.
_ALSO_WRITTEN = {
    "url": ("server_url", "http_url"),
    "oauth.scope": ("oauth.scopes",),
    "tools.exclude": ("disabled_tools",),
}


class Listed(TypedDict):
    name: str
    description: str
    parameters: dict[str, Any]
    reads: bool
    resources: NotRequired[Literal["list", "read"]]  # Set for the two tools that the app adds.


@dataclass(frozen=True)
class Server:
    name: str
    command: str | None
    args: list[str]
    env: dict[str, str]
    cwd: str | None
    url: str | None
    headers: dict[str, str]
    transport: str | None
    auth: str | None
    oauth_client_id: str | None
    oauth_client_secret: str | None
    oauth_scope: str | None
    oauth_redirect_port: int | None
    oauth_issuer: str | None
    enabled: bool
    trusted: bool
    timeout: int
    connect_timeout: int
    include: list[str]
    exclude: list[str]
    flaw: str | None = None  # What its entry needs before it can be used.

    @property
    def toolset(self) -> str:
        return PREFIX + self.name.lower()

    @property
    def target(self) -> str:
        return self.url or shlex.join([self.command, *self.args] if self.command else [])

    @property
    def shown_target(self) -> str:
        """Without its secrets."""
        command, args, url = map(mcp_secrets.hidden, (self.command, self.args, self.url))
        return replace(self, command=command, args=args, url=url).target

    @property
    def fingerprint(self) -> str:
        """It changes with whatever could make it another server."""
        facts = [self.name, self.target, self.env, self.cwd, self.headers, self.transport]
        facts += filter(None, [self.oauth_client_id, self.oauth_client_secret, self.oauth_issuer])
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]

    @property
    def variables(self) -> dict[str, bool]:
        """Those that come from outside the entry, each with whether it must be set, as it has no default."""
        uses = [use for use in _uses(self._beside_env) if not self.env.get(use["name"])] + _uses(self.env.values())
        uses.sort(key=lambda use: (use["name"], use["default"] is None))
        return {use["name"]: use["default"] is None for use in uses}

    @property
    def own_variables(self) -> set[str]:
        """Those that it uses, and defines under `env`."""
        return {use["name"] for use in _uses(self._beside_env) if self.env.get(use["name"])}

    @property
    def written(self) -> str:
        return " ".join([*self._beside_env, *self.env.values()])

    @property
    def _beside_env(self) -> list[str]:
        optional = filter(None, [self.command, self.url, self.cwd, self.oauth_client_id, self.oauth_client_secret])
        return [*optional, *self.args, *self.headers.values()]

    @property
    def can_sign_in(self) -> bool:
        """A token would replace the key that the person gave it."""
        has_key = "authorization" in map(str.lower, self.headers) or re.match(r"\w+://[^/?#]*@", self.url or "")
        return bool(self.url) and not has_key

    @property
    def expects_sign_in(self) -> bool:
        """Whether its entry says so."""
        return self.can_sign_in and bool(self.oauth_client_id or (self.auth or "").lower() == "oauth")

    @property
    def redirect_uri(self) -> str:
        return redirect_uri(self.oauth_redirect_port)

    @property
    def settings(self) -> dict[str, Any]:
        """Those that are not at their defaults, as `put` takes them."""
        return {leaf: self.value(leaf) for leaf, option in OF_A_SERVER.items() if self.value(leaf) != option.default}

    def value(self, leaf: str) -> Any:
        return getattr(self, _field(leaf))

    def filled(self, values: dict[str, str]) -> "Server":
        """`values` are those of its `variables`."""
        env = {name: _filled(value, values) for name, value in self.env.items()}
        known = values | {name: env[name] for name in self.own_variables}
        # mcp-remote fills in a header from its environment, which other users cannot read as they can its arguments.
        left_to_it = {name: f"${{{name}}}" for name in self.own_variables if _MCP_REMOTE.search(self.target)}

        def fill(written: str, flag: str = "") -> str:
            return _filled(written, known | left_to_it if flag == "--header" else known)

        return replace(
            self,
            command=self.command and fill(self.command),
            url=self.url and fill(self.url),
            cwd=self.cwd and fill(self.cwd),
            oauth_client_id=self.oauth_client_id and fill(self.oauth_client_id),
            oauth_client_secret=self.oauth_client_secret and fill(self.oauth_client_secret),
            args=[fill(argument, before) for before, argument in pairwise(["", *self.args])],
            env=env,
            headers={name: fill(value) for name, value in self.headers.items()},
        )

    def keeps(self, tool: str) -> bool:
        is_named = any(fnmatchcase(tool, pattern) for pattern in self.include or self.exclude)
        return is_named if self.include else not is_named


def redirect_uri(port: int | None) -> str:
    """What a person enters where they register a client."""
    return f"http://127.0.0.1:{port or REDIRECT_PORT}/callback"


def every(configured: Config) -> dict[str, Server]:
    """By toolset."""
    names = sorted({*configured.names_under("mcp_servers"), *configured.server_names}, key=str.lower)
    return {server.toolset: server for server in (_read(configured, name) for name in names)}


def _read(configured: Config, name: str) -> Server:
    own: dict[str, Any] = {_field(leaf): configured[f"mcp_servers.{name}.{leaf}"] for leaf in OF_A_SERVER}
    theirs: dict[str, Any] = {leaf: configured[f"mcp_servers.{name}.{leaf}"] for leaf in OF_OTHER_TOOLS}
    own["enabled"] = own["enabled"] and not theirs["disabled"]
    own["url"] = own["url"] or theirs["server_url"] or theirs["http_url"]
    own["transport"] = own["transport"] or ("sse" if "sse" in (theirs["type"], theirs["transport_type"]) else None)
    own["exclude"] = [*own["exclude"], *(theirs["disabled_tools"] or [])]
    own["oauth_scope"] = own["oauth_scope"] or theirs["oauth.scopes"]
    own["oauth_redirect_port"] = own["oauth_redirect_port"] or theirs["oauth.callback_port"]
    server = Server(name, **own)
    if cause := configured.broken_servers.get(name):
        return replace(server, flaw=Text("a correction. {cause}", cause=cause))
    if any(re.match(r"//\s|/\*\s", argument) for argument in server.args):  # To YAML, it is one more argument.
        return replace(server, flaw=Text("its arguments without the JSON comment among them"))
    if found := _OF_AN_EDITOR.search(server.written):
        return replace(server, flaw=Text("a value in place of {variable}, as all cards share it", variable=found[0]))
    return (
        replace(server, flaw=Text("its variables under env, as envFile is not read")) if theirs["env_file"] else server
    )


def _field(leaf: str) -> str:
    return leaf.removeprefix("tools.").replace(".", "_")


def _uses(values: Iterable[str]) -> list[re.Match[str]]:
    return [use for written in values for use in _VARIABLE.finditer(_ours(written))]


def _filled(written: str, values: dict[str, str]) -> str:
    return _VARIABLE.sub(lambda use: values[use["name"]] or use["default"] or "", _ours(written))


def _ours(written: str) -> str:
    """With `~` and the variables that editors add."""
    home = os.path.expanduser("~")
    written = re.sub(r"^(-[\w-]+=)?~(?=[/\\]|$)", lambda found: (found[1] or "") + home, written)
    written = written.replace("${userHome}", home).replace("${pathSeparator}", os.sep).replace("${/}", os.sep)
    return _ASKED_FOR.sub(lambda found: "${INPUT_" + re.sub(r"\W", "_", found[1]).upper() + "}", written)


def named(configured: Config, name: str) -> Server:
    servers = every(configured)
    if server := servers.get(PREFIX + name.lower()) or servers.get(name.lower()):
        return server
    raise BadInput("There is no MCP server “{name}”", remedies.SEE_SERVERS, name=name)


def put(home: Home, name: str, settings: dict[str, Any], is_new: bool) -> Server:
    before = every(config_file.load(home)).get(PREFIX + name.lower())
    if not re.fullmatch(NAME, name) or (is_new and before):
        raise BadInput("A server's name is one word, in Latin letters, that no other has", "choose another")
    after = (vars(before) if before else {}) | settings
    if bool(after.get("command")) == bool(after.get("url")):
        raise BadInput("A server has either a command or an address", "give one of them")
    changes = {theirs: None for leaf in settings if before for theirs in _ALSO_WRITTEN.get(leaf, ())} | settings
    if before and changes.get("oauth.client_id", before.oauth_client_id) != before.oauth_client_id:
        changes.setdefault("oauth.issuer", None)
    if (secret := changes.get("oauth.client_secret")) and not REFERENCE.fullmatch(secret):
        keys.save_named(home, key := f"MCP_{name.upper().replace('-', '__')}_CLIENT_SECRET", secret)
        changes["oauth.client_secret"] = f"${{{key}}}"
    config_file.change(home, {f"mcp_servers.{name}.{leaf}": value for leaf, value in changes.items()})
    return named(config_file.load(home), name)


def remove(home: Home, name: str) -> None:
    name = named(config_file.load(home), name).name
    config_file.change(home, {}, removed=f"mcp_servers.{name}")
    mcp_sign_ins.forget(home, name)


def with_keys(home: Home, server: Server) -> tuple[Server, keys.Mask]:
    """With its variables filled in, and what hides their values. It may wait for the keyring."""
    values = {name: keys.value(home, name) for name in server.variables}
    stored = [values[name] for name in keys.saved(home) if name in values]  # Secret, even if short.
    filled = server.filled(values)
    used = [*values.values(), *(filled.env[name] for name in server.own_variables)]
    return filled, keys.Mask(filterfalse(os.path.isabs, used), filterfalse(os.path.isabs, stored))


def sign_in(home: Home, server: Server) -> SignIn:
    """As of the last connection."""
    known = mcp_sign_ins.load(home, server.name, server.url) if server.can_sign_in else SignIn()
    return SignIn(needed="to_start") if server.expects_sign_in and known == SignIn() else known


def missing_requirement(home: Home, server: Server) -> str | None:
    """It finishes "Needs …"."""
    if missing := missing_setting(home, server):
        return missing
    return Text("a sign-in; {how}", how=remedies.SIGN_IN_TO_SERVER) if sign_in(home, server).needed else None


def missing_setting(home: Home, server: Server) -> str | None:
    """What it cannot even be tried without."""
    if server.flaw:
        return server.flaw
    if not (server.command or server.url):
        return Text("a command or an address; set mcp_servers.{name}.command or .url", name=server.name)
    missing = [name for name, is_needed in server.variables.items() if is_needed and not keys.is_set(home, name)]
    return Text("{key}; store it under Settings › Keys", key=missing[0]) if missing else None


def tools(home: Home, server: Server, age: float = float("inf")) -> list[Listed] | None:
    """None if it has not been asked within `age` seconds."""
    try:
        path = _list_file(home, server)
        listed: list[Listed] = json.loads(path.read_bytes())
        is_fresh = time.time() - path.stat().st_mtime < age
    except (OSError, ValueError):
        return None
    return [tool for tool in listed if server.keeps(tool["name"])] if is_fresh else None


def remember(home: Home, server: Server, listed: list[Listed]) -> None:
    try:
        home.folder("cache", "mcp")
        text.replace_file(_list_file(home, server), json.dumps(listed).encode(), 0o600)
    except OSError as error:
        cause = Text("The tools of {name} cannot be noted ({why})", name=server.name, why=error.strerror)
        raise Problem(cause, "check the disk") from error


def _list_file(home: Home, server: Server) -> Path:
    return home.root / "cache" / "mcp" / f"{server.fingerprint}.json"
