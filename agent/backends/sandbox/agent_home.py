"""The home folder that another agent has in a sandbox: the card's own, with the person's settings and login in it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from agent.backends.base import AgentSpec, BackendError
from agent.backends.sandbox.platforms import jail
from agent.backends.sandbox.state_dirs import StateDirs
from agent.backends.sandbox.view import Access, OwnHome, View, is_under
from board.translatable import Text


def added(view: View, agent: AgentSpec, dirs: StateDirs) -> View:
    """Call it while nothing of the card's is running."""
    if not jail.HAS_NAMESPACES:
        remedy = Text("give the card a profile with the local backend")
        raise BackendError("Only Linux's sandbox can hold another agent", remedy)
    if view.access(view.home) != "hide":
        raise BackendError("Another agent cannot work in your whole home folder", "choose a folder in it")
    folder = dirs.agents / agent.name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    given: list[tuple[str, str, Access]] = [(place, source, "read") for place, source in agent.settings.items()]
    given += [(place, source, "write") for place, source in agent.login.items()]
    given = [(os.path.join(view.home, place), os.path.realpath(source), access) for place, source, access in given]
    seen = view.as_seen()
    places = [*seen.rules, *seen.links, *seen.elsewhere, *(overlay.place for overlay in seen.overlays)]
    places += [place for place, _, _ in given]
    _clear_the_way(folder, (os.path.relpath(place, view.home) for place in places if is_under(place, view.home)))
    return replace(view, own_home=OwnHome(str(folder), tuple(file for file in given if os.path.exists(file[1]))))


def _clear_the_way(folder: Path, places: Iterable[str]) -> None:
    """Of links, which would lead a mount astray, and of the empty files on which earlier mounts were made."""
    for place in places:
        for step in (folder / part for part in (*Path(place).parents[-2::-1], Path(place))):
            if step.is_symlink() or not step.is_dir():
                with suppress(OSError):
                    if step.is_symlink() or step != folder / place or not step.stat().st_size:
                        step.unlink()
                break
