"""Settings, declared by area. Each module here lists its `AREAS`, and `config` and the Settings page follow.

Every command imports them all, so they import nothing heavy.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal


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
    aliases: tuple[str, ...] = ()  # Other names that Hermes Agent accepts for it.
    unset: str = ""  # What having no value means.
    choices: Mapping[str, str] = field(default_factory=dict)  # Values to offer, with their titles.
    set_by: Literal["row", "chooser", "grid"] = "row"


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    place: int = 65


@dataclass(frozen=True)
class Area:
    """A titled group of settings in a section."""

    section: Section
    title: str
    options: Mapping[str, Option] = field(default_factory=dict)
    keys: tuple[str, ...] = ()  # The names of the secrets that it uses.
    place: int = 50


GENERAL = Section("general", later("General"), 10)
MODEL = Section("model", later("Model"), 20)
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
