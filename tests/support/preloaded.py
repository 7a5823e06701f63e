"""What the forked commands of `command_line` find imported."""

import gc
import pkgutil
from importlib import import_module

import httpcore  # noqa: F401

from hermes_desktop import cli

for module in pkgutil.walk_packages(cli.__path__, f"{cli.__name__}."):
    if ".mcp" not in module.name:  # That SDK is large, and few commands need it.
        import_module(module.name)
gc.freeze()
