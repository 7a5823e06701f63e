"""Where a card's tools work: which backend, and what it is told and granted."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from agent.backends import base as backends
from agent.config import keys, option_index, profiles
from agent.config.config_file import Config
from agent.system import plugins
from board import text
from board.cards import clones, running_commands
from board.cards.run_settings import RunSettings
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.runs.journal import Journal
from board.translatable import Text

_closing: set[asyncio.Task[None]] = set()


async def backend_name(configured: Config, settings: RunSettings) -> str:
    """Only "auto" chooses, and only before a card's first run: a backend that fails never gives way to another."""
    profile = profiles.get(configured, settings.profile)
    name = str(settings.backend or profile.backend or configured.terminal_backend).lower()
    if name == "auto":
        name = "local" if await asyncio.to_thread(plugins.find("backends", "sandbox").probe) else "sandbox"
    if not profile.network and name in ("local", "ssh"):
        names = {"profile": profile.name, "backend": name}
        cause = Text("The profile {profile} turns the network off, which the {backend} backend cannot do", **names)
        raise Problem(cause, "choose another")
    return name


def backend_spec(
    journal: Journal, configured: Config, settings: RunSettings, workspace: str, status: Callable[[str], None]
) -> backends.BackendSpec:
    home, profile = journal.store.home, profiles.get(configured, settings.profile)
    files, folders = (tuple(map(os.path.expanduser, listed)) for listed in (profile.files, profile.folders))
    if clone := clones.find(journal.store, journal.summary().root):
        files += tuple(clone.objects)
        if clone.root != workspace:
            folders += (clone.root,)
    options = [name for name in option_index.OPTIONS if name.startswith("terminal.")]
    given = {name.removeprefix("terminal."): configured[name] for name in options}
    return backends.BackendSpec(
        workspace,
        home.root / "outputs" / str(journal.card_id),
        frozenset(keys.secret_names(configured)) - set(profile.variables),
        journal.record_command,
        partial(_forget_pid, journal.store),
        backends.Grants(profile.network, tuple(profile.variables), files, folders),
        given | {name: value for name in ("ssh_host", "docker_image") if (value := getattr(profile, name))},
        partial(keys.value, home),
        status,
        partial(_note, journal.store, journal.card_id),
    )


def granted_secrets(journal: Journal, configured: Config, settings: RunSettings) -> list[str]:
    """The values of a profile's variables, and whatever looks like a key in its files, or in a clone's `.env`."""
    home, profile = journal.store.home, profiles.get(configured, settings.profile)
    clone = clones.find(journal.store, journal.summary().root)
    found = [value for name in profile.variables if not os.path.isabs(value := keys.value(home, name))]
    paths = map(text.user_path, [*profile.files, *(clone.dotenvs if clone else [])])
    return found + [secret for path in paths for secret in keys.in_file(home, path)]


def close(backend: backends.Backend, spec: backends.BackendSpec) -> asyncio.Future[None]:
    """It goes on even if the run is cancelled, as it is when its card has left Running."""

    async def closing() -> None:
        try:
            await backend.close()
        except Problem as problem:
            spec.note(Text("Its results could not be brought back. {problem}", problem=problem))

    _closing.add(task := asyncio.create_task(closing()))
    task.add_done_callback(_closing.discard)
    return asyncio.shield(task)


async def shut_down() -> None:
    await asyncio.gather(*_closing, return_exceptions=True)
    await backends.shut_down()


def _note(store: Store, card_id: int, text: str) -> None:
    """Not through the journal, as the run may have given up its lease."""
    with suppress(Problem), store.write():
        events.append(store, card_id, Actor.AGENT, events.Note(text=text))


def _forget_pid(store: Store, mark: str) -> None:
    with suppress(Problem), store.write(durable=False):
        running_commands.forget_pid(store, mark)
