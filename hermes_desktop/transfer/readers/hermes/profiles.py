"""Profiles. There each is a home of its own; here it is a model, toolsets and instructions."""

import os
import re

from agent.config import profiles
from agent.config.config_file import Config
from hermes_desktop.transfer.readers.hermes import servers, toolsets
from hermes_desktop.transfer.readers.hermes.source import Source, mapping, string

_STOCK_SOUL = re.compile(r"You are Hermes Agent, .{,500} investigations\.|# Hermes Agent Persona\s+<!--[^>]*-->")
_LONGEST = 20_000  # Characters. Instructions are kept in config.yaml, and every card is told them.


def found(home: Source) -> list[Source]:
    taken = {"default", *profiles.names(Config({}))}
    sources = []
    for folder in home.children("profiles"):
        if os.path.isdir(folder) and not folder.name.startswith("."):
            stem = name = re.sub(r"[^\w-]+", "-", string(folder.name)).strip("-_")[:40] or "profile"
            for number in range(2, len(taken) + 3):
                name = f"{stem[:35]}-{number}" if name.casefold() in taken else name
            taken.add(name.casefold())
            if name != folder.name:
                home.note(f"The profile {folder.name} is called {name} here.")
            sources.append(Source(home.root, folder, home.records, home.stack, name))
    return sources


def read(source: Source) -> None:
    """The main home becomes a profile only if its SOUL.md says something of the person's."""
    soul = _soul(source)
    if source.is_main and not soul:
        return
    source.profile = source.profile or "default"
    own: dict[str, object] = {"instructions": soul}
    if not source.is_main:
        description = string(source.yaml("profile.yaml").get("description")).strip()[:_LONGEST]
        own["instructions"] = f"{description}\n\n{soul}".strip()
        own["model"] = servers.typed(source, servers.main(source), "The model")
        own["reasoning_effort"] = mapping(source.config.get("agent")).get("reasoning_effort")
        listed = mapping(source.config.get("platform_toolsets")).get("cli", source.config.get("toolsets"))
        if listed is not None:
            own["toolsets"] = toolsets.known(source, listed, "its toolsets")
        if off := mapping(source.config.get("agent")).get("disabled_toolsets"):
            kept = toolsets.known(source, listed or "hermes-cli", None)
            own["toolsets"] = kept + [f"-{name}" for name in toolsets.known(source, off, None, forbids=True)]
        terminal = mapping(source.config.get("terminal"))
        if (backend := terminal.get("backend")) in servers.ISOLATED:
            own["backend"] = backend
            own |= {leaf: string(terminal.get(leaf)) for leaf in ("ssh_host", "docker_image") if backend in leaf}
    values = {leaf: value for leaf, value in own.items() if value not in (None, "")}
    values = values or {"network": True}  # A profile exists only through a setting, and this one changes nothing.
    source.records.settings |= {f"profiles.{source.profile}.{leaf}": value for leaf, value in values.items()}
    if soul:
        source.note(f"A SOUL.md becomes the standing instructions of the profile {source.profile}.")


def _soul(source: Source) -> str:
    with source.part("SOUL.md"):
        soul = source.text("SOUL.md").strip()
        if _STOCK_SOUL.fullmatch(soul):
            source.leave("SOUL.md", "it is the one that comes with Hermes Agent")
            return ""
        if len(soul) > _LONGEST:
            source.leave("The end of SOUL.md", f"instructions are cut at {_LONGEST:,} characters")
        return soul[:_LONGEST]
    return ""
