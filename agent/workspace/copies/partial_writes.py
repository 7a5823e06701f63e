"""A delivery that stopped half way has left some files changed. The next merge must not take those for the person's."""

import json
from contextlib import suppress
from pathlib import Path

from agent.system import files
from agent.workspace import listing
from agent.workspace.copies.git import Change, Git
from board import text


def begin(git: Git, before: str, after: str) -> None:
    """The person's folder is about to go from one tree to the other."""
    text.replace_file(_file(git), json.dumps([before, after]).encode(), 0o600)


def end(git: Git) -> None:
    _file(git).unlink(missing_ok=True)


def is_unfinished(git: Git) -> bool:
    return _file(git).exists()


def remove_drafts(git: Git, folder: str) -> None:
    """Those of the files that were being written."""
    parents = {change.path.rpartition("/")[0] for change in _planned(git)}
    for parent in (parent for parent in parents if listing.is_reachable(folder, f"{parent}/x".lstrip("/"))):
        with suppress(OSError):
            for draft in Path(folder, parent).glob(files.DRAFTS):
                draft.unlink()


def taken_back(git: Git, tree: str) -> str:
    """The person's files, without what an unfinished delivery has done to them."""
    if not (planned := _planned(git)):
        return tree
    differing = {change.path for change in git.changes(json.loads(_file(git).read_bytes())[1], tree)}
    done = (change for change in planned if change.path not in differing)
    return git.changed(tree, (change.taken_back() for change in done))


def _planned(git: Git) -> list[Change]:
    return git.changes(*json.loads(_file(git).read_bytes())) if _file(git).exists() else []


def _file(git: Git) -> Path:
    return Path(git.folder, "writing.json")
