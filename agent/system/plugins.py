"""Finding providers, backends and tools: a module in our package of that name, or another package's entry point."""

import logging
import pkgutil
from importlib import import_module
from typing import Any

log = logging.getLogger(__name__)


def find(kind: str, name: str) -> Any:
    """The plugin of this kind and name, imported; None if there is none."""
    if name in _own(kind):
        return import_module(f"agent.{kind}.{name}")
    return next((point.load() for point in _entry_points(kind) if point.name == name), None)


def load_all(kind: str) -> None:
    """Import every plugin of a kind. Another package's broken one is logged and left out."""
    for name in _own(kind):
        import_module(f"agent.{kind}.{name}")
    for point in _entry_points(kind):
        try:
            point.load()
        except Exception:
            log.exception("The plugin %s could not be loaded", point.name)


def _own(kind: str) -> list[str]:
    return [module.name for module in pkgutil.iter_modules(import_module(f"agent.{kind}").__path__)]


def _entry_points(kind: str) -> list[Any]:
    from importlib.metadata import entry_points  # Slow to import.

    return list(entry_points(group=f"hermes_desktop.{kind}"))
