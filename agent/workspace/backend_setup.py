"""Where a card's tools work: which backend, and what it is told and granted."""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from agent.backends import base as backends
from agent.backends.local import watchdog
from agent.config import keys, option_index, profiles
from agent.config.budget import RunStopped
from agent.config.config_file import Config
from agent.system import plugins
from agent.workspace.copies import dependencies, eligibility
from agent.workspace.copies.git import Git
from agent.workspace.secrets import discovery
from board import text
from board.cards import CardSummary, network, running_commands, subagents
from board.cards.addresses import Address
from board.cards.copies import Copy
from board.cards.run_settings import RunSettings
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.errors import Problem
from board.home import Home
from board.translatable import Text

_PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"
PROJECT_TOOLS = (f".venv/{_PROGRAMS}", f"venv/{_PROGRAMS}", "node_modules/.bin")

_closing: set[asyncio.Task[None]] = set()


class NotIsolated(RunStopped):
    def __init__(self, cause: str, remedy: str) -> None:
        what = Text("Commands would run with all of your rights and no sandbox, as {cause}", cause=cause)
        super().__init__(what, remedy, kind="isolation")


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
    if profile.hosts is not None and profile.network and name != "sandbox":
        names = {"profile": profile.name, "backend": name}
        cause = Text(
            "The profile {profile} lists the hosts to reach, which the {backend} backend cannot hold to", **names
        )
        raise Problem(cause, "choose the sandbox")
    return name


async def require_agreement(configured: Config, settings: RunSettings) -> None:
    """Where there is no sandbox, no command runs until a person has agreed. Choosing the `local` backend does."""
    if settings.backend != "local":
        return
    chosen = profiles.get(configured, settings.profile).backend or configured.terminal_backend
    if chosen.lower() != "auto" or configured.terminal_allow_unisolated:
        return
    from agent.backends.sandbox import platforms

    if cause := await asyncio.to_thread(platforms.probe):
        raise NotIsolated(cause, platforms.remedy())
    raise NotIsolated(Text("this card started without one"), Text("retry it to use the sandbox"))


def backend_spec(
    store: Store,
    card: CardSummary,
    configured: Config,
    settings: RunSettings,
    workspace: str,
    copy: Copy | None,
    record: Callable[[str, int], None],
) -> backends.BackendSpec:
    home, profile = store.home, profiles.get(configured, settings.profile)
    files, folders = (tuple(map(os.path.expanduser, listed)) for listed in (profile.files, profile.folders))
    tops = ["."]
    if copy:
        files += tuple(copy.objects)
        if copy.root != workspace:
            folders += (copy.root,)
            tops.append(os.path.relpath(copy.root, workspace).replace(os.sep, "/"))
    hosts = None if profile.hosts is None else tuple(map(Address.parse, profile.hosts))
    megabytes = configured.terminal_memory
    options = [name for name in option_index.OPTIONS if name.startswith("terminal.")]
    given = {name.removeprefix("terminal."): configured[name] for name in options}
    return backends.BackendSpec(
        workspace,
        home.root / "outputs" / str(card.id),
        frozenset(keys.secret_names(configured)) - set(profile.variables),
        record,
        partial(_forget_pid, store),
        backends.Grants(profile.network, tuple(profile.variables), files, folders, hosts),
        given | {name: value for name in ("ssh_host", "docker_image") if (value := getattr(profile, name))},
        partial(keys.value, home),
        note=partial(_note, store, card.id),
        network=_StoredNetworkLog(store, card.id),
        tool_folders=tuple(f"{top}/{folder}" for top in tops for folder in PROJECT_TOOLS),
        memory=megabytes * 1_000_000 if megabytes else watchdog.default_memory(),
        root=card.root,
        copy=_copy_spec(store, card.id, copy) if copy else None,
    )


def _copy_spec(store: Store, card_id: int, copy: Copy) -> backends.CopySpec:
    """One sandbox at a time can write a layer, so a subagent gets its own, on top of its ancestors'."""
    home, lineage = store.home, subagents.ancestry(store, card_id)[::-1]
    overlaid = tuple(
        backends.Layered(path, tuple(dependencies.layer(home, copy, owner, path) for owner in lineage))
        for path in copy.overlaid
    )
    given = tuple(copy.dependencies)
    return backends.CopySpec(copy.root, copy.original, copy.is_at_original_path, tuple(copy.objects), overlaid, given)


def with_repository(store: Store, spec: backends.BackendSpec) -> backends.BackendSpec:
    """For a card that works in place: what git needs from around its folder. It blocks."""
    if spec.copy or Path(spec.workspace).is_relative_to(store.home.root):
        return spec
    if (top := eligibility.repository_of(store, spec.workspace)) is None:
        return spec
    git = Git(top)
    own, common = (
        os.path.realpath(Path(top, git("rev-parse", option))) for option in ("--git-dir", "--git-common-dir")
    )
    if Path(common).is_relative_to(spec.workspace):
        return replace(spec, identity=git.identity())
    found = (path for path in discovery.find(store.home, Path(top)) if discovery.load(Path(top), path))
    outside = (file for path in found if not (file := Path(top, path)).is_relative_to(spec.workspace))
    secrets = tuple(str(file) for file in outside if not discovery.is_tracked(file))
    return replace(spec, identity=git.identity(), checkout=backends.Checkout(top, own, common, secrets))


def granted_secrets(home: Home, configured: Config, settings: RunSettings) -> list[str]:
    """The values of a profile's variables, and whatever looks like a key in its files."""
    profile = profiles.get(configured, settings.profile)
    found = [value for name in profile.variables if not os.path.isabs(value := keys.value(home, name))]
    return found + [secret for path in profile.files for secret in keys.in_file(home, text.user_path(path))]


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


class _StoredNetworkLog(backends.NetworkLog):
    """Not through the journal, as background commands go on while the card waits."""

    def __init__(self, store: Store, card_id: int) -> None:
        self._store, self._card_id = store, card_id
        self._reached: set[str] = set()

    def allowed(self) -> list[Address]:
        return network.allowed(self._store, self._card_id)

    def parents_servers(self) -> dict[int, int]:
        ancestors = [card for card in subagents.ancestry(self._store, self._card_id) if card != self._card_id]
        return {port: here for card in ancestors for port, here in network.servers(self._store, card).items()}

    def refused(self, address: Address) -> None:
        with suppress(Problem), self._store.write(durable=False):
            network.note_refused(self._store, self._card_id, address)

    def reached(self, host: str) -> None:
        if host not in self._reached:
            with suppress(Problem), self._store.write(durable=False):
                network.note_reached(self._store, self._card_id, host)
                self._reached.add(host)

    def serving(self, mark: str, ports: dict[int, int]) -> None:
        with suppress(Problem), self._store.write(durable=False):
            if running_commands.is_recorded(self._store, mark):  # Else the card may be gone.
                network.set_servers(self._store, self._card_id, mark, ports)


def _note(store: Store, card_id: int, text: str) -> None:
    """Not through the journal, as the run may have given up its lease."""
    with suppress(Problem), store.write():
        events.append(store, card_id, Actor.AGENT, events.Note(text=text))


def _forget_pid(store: Store, mark: str) -> None:
    with suppress(Problem), store.write(durable=False):
        running_commands.forget_pid(store, mark)
