"""Every option of `config.yaml`, with its title, parser and default: one module for each subject.

Each class here is a base of `Config`, so the option "budget.daily" is read as `configured.budget_daily`. `config get`,
`config set` and the Settings page follow from the areas. Many commands import these, so they import nothing heavy.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeVar, overload

Value = TypeVar("Value")


def later(text: str) -> str:
    """Marks words that the window translates when it shows them."""
    return text


@dataclass(frozen=True)
class Option:
    title: str
    help: str  # One line.
    read: Callable[[Any], Any]  # Raises ValueError with what the value must be. It also decides the kind of control.
    default: Any = None
    _: KW_ONLY
    name: str = ""
    aliases: tuple[str, ...] = ()  # Other names that Hermes Agent accepts for it.
    unset: str = ""  # What having no value means.
    choices: Mapping[str, str] = field(default_factory=dict)  # Values to offer, with their titles.
    set_by: Literal["row", "chooser", "grid"] = "row"

    def __get__(self, configured: Any, owner: type) -> Any:
        return configured.values.get(self.name, self.default) if configured else self


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    place: int


class Area:
    """A titled group of options in a section of the Settings page. `keys` names the secrets that it uses."""

    def __init__(self, section: Section, title: str, keys: tuple[str, ...] = (), place: int = 50) -> None:
        self.section, self.title, self.keys, self.place = section, title, keys, place
        self.options: dict[str, Option] = {}
        DECLARED.append(self)

    @overload
    def option(
        self, name: str, title: str, help: str, read: Callable[[Any], Value], /, **more: Any
    ) -> Value | None: ...
    @overload
    def option(
        self, name: str, title: str, help: str, read: Callable[[Any], Value], default: object, /, **more: Any
    ) -> Value: ...
    def option(self, name: str, /, *facts: Any, **more: Any) -> Any:
        """The title and help are translated. As a class attribute, the option reads as its value."""
        self.options[name] = Option(*facts, name=name, **more)
        return self.options[name]


DECLARED: list[Area] = []
GENERAL = Section("general", later("General"), 10)
MODEL = Section("model", later("Model"), 20)
AGENTS = Section("agents", later("Agents"), 25)
LIMITS = Section("limits", later("Limits"), 30)
TOOLS = Section("tools", later("Tools"), 40)
WEB = Section("web", later("Web"), 41)
MEDIA = Section("media", later("Media"), 42)
MCP = Section("mcp", later("MCP servers"), 43)
SERVICES = Section("services", later("Services"), 44)
PROFILES = Section("profiles", later("Profiles"), 45)
BACKENDS = Section("backends", later("Backends"), 50)
LEARNING = Section("learning", later("Learning"), 60)
NOTIFICATIONS = Section("notifications", later("Notifications"), 70)
MESSAGING = Section("messaging", later("Messaging"), 75)
DATA = Section("data", later("Data"), 78)
KEYS = Section("keys", later("Keys"), 80)
PROXY_HELP = later("Change it only for a proxy or a server of your own.")  # For the address of a service.
