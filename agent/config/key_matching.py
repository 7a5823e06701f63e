"""Finding the settings in `config.yaml` however their names are spelled, and naming those that look mistyped."""

import difflib
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from agent.config import option_index
from agent.config.option_index import ENTRIES
from agent.config.services import SERVICES
from board.cards.run_settings import BUILT_IN
from board.errors import BadInput
from board.text import unquoted
from board.translatable import Text, texts

Keys = tuple[str, ...]
Tree = dict[str, "Tree"]

_GUARDS = re.compile(
    r"budget(\..+)?|terminal(\.backend|\.env_type)?|(platform_)?toolsets(\..+)?|agent(\.disabled_toolsets)?"
    r"|(skills|memory)\.write_approval|profiles(\.[^.]+\.(budget|backend|toolsets|network|hosts))?"
    r"|mcp_servers\.[^.]+\.(enabled|tools(\..+)?)"
)
_ONLY_OURS = re.compile(r"budget|engine|notifications|profiles\.[^.]+")
# Hermes Agent's own settings that look like typos of ours.
_THEIRS = {
    *("providers", "tools", "timeout", "platforms", "terminal.env", "memory.write_mode", "skills.write_mode"),
    *("model.api", "model.models", "model.api_key_env", "model.key_cmd", "tts.providers", "tts.openai.api_key"),
}
_RISKY_TOOLSETS = ("terminal", "file", "web", "browser", "code_execution", "computer_use", "delegation", "messaging")
_MOST_TYPOS = 20
_NOT_A_SECTION, _NOT_ENTRIES = texts(
    "In {file}, {name} must hold indented `name: value` lines, with a space after each colon",
    "In {file}, {section} must hold one-word names, each with its settings",
)


class Typo(BadInput):
    """A name that looks mistyped."""

    def __init__(self, *templates: str, guards: bool = False, **values: object) -> None:
        super().__init__(*templates, **values)
        self.guards = guards  # What was meant limits spending, or what the agent may do.

    def in_file(self, file: object) -> BadInput:
        plain, blocking = texts("In {file}, {cause}", "In {file}, {cause}, and no card runs until that is fixed")
        return BadInput(blocking if self.guards else plain, self.remedy, file=file, cause=self.cause)


@dataclass
class ParsedKeys:
    """What a file holds, by each setting's or section's right name."""

    file: str
    values: dict[str, Any] = field(default_factory=dict)
    places: dict[str, Keys] = field(default_factory=dict)
    entries: dict[str, option_index.Option] = field(default_factory=dict)  # Of its profiles and MCP servers.
    typos: list[Typo] = field(default_factory=list)
    broken_servers: dict[str, BadInput] = field(default_factory=dict)  # They stop nothing but themselves.
    server_names: dict[str, str] = field(default_factory=dict)

    def take(self, mapping: dict[str, Any], tree: Tree, section: str = "", place: Keys = ()) -> None:
        for key, value in mapping.items():
            self._take(key, value, tree, section, (*place, key))

    def _take(self, key: str, value: Any, tree: Tree, section: str, place: Keys) -> None:
        if section == "mcp_servers" and not _is_a_path_into_a_server(key):
            return self._take_server(key, value, place)
        if not section and key == "servers" and isinstance(value, dict):  # As VS Code names the section.
            return self.take(value, {}, "mcp_servers", place)
        first, _, rest = key.partition(".")
        if section in ENTRIES:
            known, below = first, self._entry(section, first)
        elif known := next((name for name in tree if folded(name) == folded(first)), ""):
            below = tree[known]
        else:
            return self._note_typo(key, value, tree, section)
        name = _joined(section, known)
        if rest:
            return self._take(rest, value, below, name, place)
        if name == "model" and isinstance(value, str) and not _lacks_a_space(value, below):
            name, below = "model.default", {}  # Hermes Agent's short form.
        if not below:
            if name in self.places:
                raise BadInput("In {file}, {name} is set twice", "keep one of them", file=self.file, name=name)
            self.values[name] = value
        elif isinstance(value, dict):
            self.take(value, below, name, place)
        elif value:
            raise BadInput(_NOT_A_SECTION, "correct it there", file=self.file, name=name)
        self.places.setdefault(name, place)
        return None

    def _take_server(self, written: str, value: Any, place: Keys) -> None:
        """Other tools allow any name, so one that we do not is made into a word."""
        name, is_distinct = written, True
        if not re.fullmatch(ENTRIES["mcp_servers"][0], name):
            name = "-".join(re.findall("[A-Za-z0-9]+", written))[-33:].strip("-")
            is_distinct = bool(name) and written.isascii() and f"mcp_servers.{name}" not in self.places
        if not is_distinct or any(other != name and other.lower() == name.lower() for other in self.server_names):
            name = f"{name[-33:] or 'server'}-{zlib.crc32(written.encode(errors='replace')) % 16**6:06x}"
        section, tree = f"mcp_servers.{name}", self._entry("mcp_servers", name)
        self.places.setdefault(section, place)
        self.server_names[name] = written
        try:
            if value and not isinstance(value, dict):
                raise BadInput(_NOT_A_SECTION, "correct it there", file=self.file, name=section)
            self.take(value or {}, tree, section, place)
        except BadInput as error:
            self.broken_servers[name] = error

    def _entry(self, section: str, name: str) -> Tree:
        pattern, leaves = ENTRIES[section]
        if not re.fullmatch(pattern, name):
            raise BadInput(_NOT_ENTRIES, "correct it there", file=self.file, section=section)
        self.entries |= {f"{section}.{name}.{leaf}": option for leaf, option in leaves.items()}
        return _tree(leaves)

    def _note_typo(self, key: str, value: Any, tree: Tree, section: str) -> None:
        word = re.split(r"[.:=]", key[:60])[0]  # What follows a colon may be a secret.
        typed = _joined(section, word)
        if typed in _THEIRS:
            return
        if close := nearest(word, tree):
            meant = _joined(section, close)
            inner = [key.partition(".")[2]] if "." in key else list(value) if isinstance(value, dict) else []
            if tree[close] and close not in (*ENTRIES, "budget"):  # A section guards only by what it holds.
                guards = any(_GUARDS.fullmatch(f"{meant}.{nearest(leaf, tree[close])}") for leaf in inner)
            else:
                guards = bool(_GUARDS.fullmatch(meant))
            remedy = Text("did you mean {meant}?", meant=meant)
            if re.search("[:=]", key):
                remedy = Text("did you mean {meant}, with a space after the colon?", meant=meant)
        elif moved := _misplaced(word, value, section):
            remedy = Text("did you mean {meant}? Check its indentation", meant=moved)
            guards = bool(_GUARDS.fullmatch(moved))
        elif _ONLY_OURS.fullmatch(section) and tree:
            meant = _joined(section, difflib.get_close_matches(word.lower(), tree, n=1, cutoff=0)[0])
            remedy, guards = Text("the nearest is {meant}", meant=meant), section == "budget"
        else:
            return
        if guards or len(self.typos) < _MOST_TYPOS:
            self.typos.append(Typo("“{typed}” is not a setting", remedy, guards=guards, typed=typed))


def _is_a_path_into_a_server(key: str) -> bool:
    name, _, rest = key.partition(".")
    pattern, leaves = ENTRIES["mcp_servers"]
    return bool(re.fullmatch(pattern, name)) and folded(rest.partition(".")[0]) in map(folded, _tree(leaves))


def read(document: Any, file: str) -> ParsedKeys:
    if not isinstance(document, dict | None):
        raise BadInput("{file} must hold `name: value` lines", "correct it there", file=file)
    written = ParsedKeys(file)
    written.take(document or {}, _settings())
    return written


def toolset_typos(values: Mapping[str, Any], known: Iterable[str] = _RISKY_TOOLSETS) -> list[Typo]:
    """A typo in a name that takes a toolset away leaves that toolset on."""
    found, known = [], list(known)
    for setting, listed in values.items():
        for typed in listed if isinstance(listed, list) and re.search(r"toolsets(\.\w+)?$", setting) else []:
            name = typed.removeprefix("-")
            if name not in known and (meant := nearest(name, known)):
                guards = meant in _RISKY_TOOLSETS and (name != typed or setting == "agent.disabled_toolsets")
                cause = Text("“{name}” under {setting} is not a toolset", name=name, setting=setting)
                found.append(Typo(cause, "did you mean {meant}?", guards=guards, meant=meant))
    return found[:_MOST_TYPOS] + [typo for typo in found[_MOST_TYPOS:] if typo.guards]


def choice_typos(values: Mapping[str, Any]) -> list[Typo]:
    """Of backends and services. Their lists are open, so only a near miss is reported."""
    backends = list(option_index.OPTIONS["terminal.backend"].choices)
    found, known = [], {"backend": backends, "provider": [*SERVICES, BUILT_IN, "custom"]}
    for setting, typed in values.items():
        if re.fullmatch(r"(terminal|profiles\..+)\.backend|(model|delegation)\.provider", setting):
            kind = setting.rpartition(".")[2]
            if typed not in known[kind] and (meant := nearest(typed, known[kind])):
                cause = Text("“{typed}” under {setting} is not a {kind}", typed=typed, setting=setting, kind=kind)
                found.append(Typo(cause, "did you mean {meant}?", meant=meant))
    return found[:_MOST_TYPOS]


def folded(key: str) -> str:
    """`Max-Running`, `maxRunning` and `max_running` are one name."""
    return "".join(unquoted(key).lower().replace("-", " ").replace("_", " ").split())


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name that is one typo away, or two for a long one."""
    word = folded(typed)
    for most in (0, 1, 2):
        for name in names:
            if len(name) > (0, 2, 8)[most] and _within(word, folded(name), most):
                return name
    return None


def _within(one: str, other: str, edits: int) -> bool:
    if not edits or abs(len(one) - len(other)) > edits:
        return one == other
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:]), (one[1::-1] + one[2:], other)]
    return any(_within(*pair, edits - 1) for pair in rests)


def _misplaced(word: str, value: Any, section: str) -> str | None:
    """A setting that has lost its indentation, or a guard that has slid under another section."""
    if section:
        inside = _settings().get(word.lower(), {}) if isinstance(value, dict) else {}
        names = [f"{word.lower()}.{leaf}" for leaf in inside if leaf in value]
        if word.lower() == "budget" and not inside:
            return "budget.card"
        return next((name for name in names if _GUARDS.fullmatch(name)), None)
    names = _by_last_part().get(folded(word), []) if value is not None and not isinstance(value, dict) else []
    return next((name for name in names if _GUARDS.fullmatch(name)), names[0] if names else None)


def _lacks_a_space(value: str, tree: Tree) -> bool:
    found = re.match(r"([\w-]+) ?[:=]", value)
    return found is not None and folded(found[1]) in map(folded, tree)


@cache
def _by_last_part() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in (name for name in option_index.OPTIONS if not name.startswith("platform_toolsets.")):
        found.setdefault(folded(name.rpartition(".")[2]), []).append(name)
    return found


@cache
def _settings() -> Tree:
    names = [spelling for name, option in option_index.OPTIONS.items() for spelling in (name, *option.aliases)]
    return _tree([*names, *(f"{section}.*" for section in ENTRIES)])


def _tree(names: Iterable[str]) -> Tree:
    root: Tree = {}
    for name in names:
        node = root
        for part in name.split("."):
            node = node.setdefault(part, {})
    return root


def _joined(section: str, name: str) -> str:
    return f"{section}.{name}" if section else name
