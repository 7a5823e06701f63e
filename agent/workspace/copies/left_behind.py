"""What a card did in its copy that accepting does not deliver."""

import os
import posixpath
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from agent.workspace import listing
from agent.workspace.copies import dependencies, folder_details, trees
from agent.workspace.copies.bare_repository import BareRepository
from agent.workspace.listing import Listing
from board.cards.copies import Copy
from board.db.store import Store
from board.runs import changed_files


def of(store: Store, copy: Copy, result: str) -> list[str]:
    """Ignored files, files of secrets, dependencies, and the history of repositories inside it.

    A folder's name ends in a slash. Caches are not worth naming. It blocks.
    """
    if copy.final:
        return copy.left
    git = BareRepository(store.home, copy).git
    held = {path for tree in (copy.base, result) for path in git.listed("ls-tree", "-r", "-t", "--name-only", tree)}
    listed, touched = Listing(copy.root), set[str]()
    changed = changed_files.of(store, copy.card).items()
    noted = {posixpath.normpath(f"{copy.inner}/{path}"): change for path, change in changed if not os.path.isabs(path)}
    for path, info in listed.walk():
        is_given = trees.is_within(path, copy.copied) or path in copy.set_up
        is_new = path in noted or (copy.ready_at < info.st_ctime and copy.ready_at and not is_given)
        if is_new and path not in held and not os.path.isdir(f"{copy.root}/{path}"):
            touched.add(path)
        elif is_new and path not in held and copy.branch and path not in copy.overlaid and _is_empty(copy.root, path):
            touched.add(f"{path}/")  # Git holds no empty folder.
    touched |= {path for path, change in noted.items() if change == "deleted" and trees.is_within(path, copy.copied)}
    touched |= {
        path for path in copy.dependencies if copy.is_at_original_path and not os.path.lexists(f"{copy.root}/{path}")
    }
    own = {"", ".git/"} if copy.branch else {""}
    folders = [path for path in listed.left_out - own if posixpath.basename(path[:-1]) not in listing.CACHES]
    touched |= {path for path in folders if _has_news(Path(copy.root, path), copy.ready_at)}
    layers = {path: dependencies.layer(store.home, copy, copy.card, path) / "upper" for path in copy.overlaid}
    touched |= {f"{path}/" for path, layer in layers.items() if _has_news(layer, copy.ready_at)}
    named = {_outermost(path, held) for path in touched}
    return sorted(path for path in named if f"{path}/" not in named)


def installed(copy: Copy, left: list[str]) -> list[str]:
    """Those of them that are, or lie in, a folder of dependencies."""

    def is_installed(folder: str) -> bool:
        return any(listing.is_installed(Path(top, folder)) for top in (copy.root, copy.original))

    return [path for path in left if any(map(is_installed, (path.rstrip("/"), *listing.above(path))))]


def _is_empty(root: str, path: str) -> bool:
    with suppress(OSError):
        return not os.listdir(f"{root}/{path}")
    return False


def _outermost(path: str, held: Collection[str]) -> str:
    """A folder of which nothing is delivered stands for all that it holds."""
    return next((f"{folder}/" for folder in listing.above(path) if folder not in held), path)


def _has_news(top: Path, since: float) -> bool:
    """Git rewrites its index whenever it looks, which is no news."""
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if name not in (*listing.CACHES, ".cache", ".vite", ".vite-temp")]
        with suppress(OSError):
            files = (name for name in names if name not in ("index", folder_details.MARK))
            was_moved = (info := os.lstat(folder)).st_ctime > since >= info.st_mtime
            if was_moved or any(os.lstat(f"{folder}/{name}").st_ctime > since for name in files):
                return True
    return False
