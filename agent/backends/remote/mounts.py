"""What a container on this machine is shown of it."""

import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from agent.backends.base import BackendError, BackendSpec
from agent.backends.sandbox import git

FOLDER = "/workspace"


@dataclass(frozen=True)
class Mount:
    source: str
    target: str
    writable: bool

    def __post_init__(self) -> None:
        if any(sign in self.source + self.target for sign in '"\n'):
            raise BackendError(
                "{path} cannot be mounted, as its name has a quote or a line break", "rename it", path=repr(self.source)
            )

    @property
    def option(self) -> str:
        """For `--mount`, which Docker, Podman and Apptainer all read as a row of CSV."""
        return f'type=bind,"source={self.source}","destination={self.target}"' + ("" if self.writable else ",ro")


def folder(spec: BackendSpec) -> str:
    """The workspace, as a container sees it."""
    return str(PurePosixPath(FOLDER, *Path(spec.workspace).resolve().relative_to(_top(spec)).parts))


def _top(spec: BackendSpec) -> Path:
    """What is mounted at `FOLDER`: the workspace, or the card's copy if it works in a folder of that."""
    return Path(spec.copy.root if spec.copy else spec.workspace).resolve()


def of(spec: BackendSpec) -> list[Mount]:
    """The workspace and what is granted, with an empty folder over the app's home wherever that would show."""
    home = spec.home.resolve()
    mounts = [Mount(str(_top(spec)), FOLDER, True)]
    if _is_private(Path(mounts[0].source), home):
        raise BackendError("A card cannot work in the app's own home folder", "give it another")
    for paths, writable in ((spec.grants.folders, True), (spec.grants.files, False)):
        for path in (Path(name).expanduser().absolute() for name in paths):
            target = "/" + path.relative_to(path.anchor).as_posix()
            is_shown = any(target == mount.target for mount in mounts) or str(path.resolve()) == mounts[0].source
            if path.exists() and not is_shown and not _is_private(path.resolve(), home):
                mounts.append(Mount(str(path.resolve()), target, writable))
    opened = [mount for mount in mounts if mount.writable]
    empty = home / "backends" / "empty"
    empty.mkdir(parents=True, exist_ok=True)
    for mount in [mount for mount in mounts if home.is_relative_to(mount.source)]:
        mounts += _covering(mount, home, empty)
    for mount in opened:  # The user's own git runs what these files say.
        # A repository that the card starts in a folder of its own is left open, as new mounts mean a new container.
        if (spec.copy and spec.guards_git) or not Path(mount.source).is_relative_to(home):
            for top in (mount.source, os.path.realpath(spec.workspace)):
                for path in map(Path, git.guarded(top)):
                    if path.exists() and path == path.resolve() and path.is_relative_to(mount.source):
                        mounts += _covering(mount, path, path)
    skills = spec.home / "skills"  # For their scripts, at the path that the model is told.
    if os.name == "posix" and not any(skills.is_relative_to(mount.target) for mount in mounts):
        skills.mkdir(exist_ok=True)
        mounts.append(Mount(str(skills.resolve()), str(skills), False))
    return list({mount.target: mount for mount in mounts}.values())


def _is_private(path: Path, home: Path) -> bool:
    return path.is_relative_to(home) and home / "workspaces" not in path.parents


def _covering(mount: Mount, path: Path, cover: Path) -> list[Mount]:
    """A read-only cover for a path in a mount. The folders above it become mounts too, which cannot be renamed."""
    inner = path.relative_to(mount.source)
    above = [
        Mount(str(mount.source / folder), f"{mount.target}/{folder.as_posix()}", mount.writable)
        for folder in reversed(inner.parents[:-1])
    ]
    return [*above, Mount(str(cover), f"{mount.target}/{inner.as_posix()}", False)]


def tidy(spec: BackendSpec) -> None:
    """After a run: a file that did not exist could not be covered."""
    if os.name == "posix":
        for path in (spec.workspace, *spec.grants.folders):
            git.undo_redirection(path)
