"""Whether a folder gets a clone, or is worked in place."""

import os
import re
from pathlib import Path

from agent.workspace.clones.git import SUBMODULE, Git, GitError
from board.db.store import Store
from board.errors import cause_of
from board.translatable import Text

OLDEST_GIT = (2, 38)  # The first that merges without a working tree.
_AT_WORK_THEN = """
SELECT cards.id FROM cards JOIN messages ON card_id = cards.id JOIN calls ON message_id = messages.id
WHERE instr(?1 || ?2, workspace || ?2) = 1 AND started_at IS NOT NULL GROUP BY cards.id
HAVING ?3 BETWEEN min(started_at) - 0.02 AND CASE WHEN status = 'running' THEN ?3 ELSE max(
    max(coalesce(finished_at, started_at)), (SELECT max(at) FROM messages WHERE card_id = cards.id)
) END
"""


class NotClonable(Exception):
    """A repository that cannot be cloned faithfully. Its `Text` finishes "It works in place, as …"."""


def repository_of(store: Store, folder: str) -> str | None:
    """The top of the working tree to clone; None for a plain folder."""
    place = Path(folder)
    top = next((above for above in (place, *place.parents) if os.path.lexists(above / ".git")), None)
    if top is None or place.is_relative_to(store.home.root.resolve()) or top == Path.home().resolve():
        return None
    # Its settings can make git run anything, so we run git only where they are the person's.
    settings = top / ".git" / "config" if os.path.lexists(top / ".git" / "config") else top / ".git"
    if card_id := store.value(_AT_WORK_THEN, str(top), os.sep, settings.lstat().st_ctime):
        raise NotClonable(Text("#{id} was at work here when the repository's settings were last written", id=card_id))
    try:
        return _checked(Git(str(top)), place.relative_to(top).as_posix())
    except GitError as error:
        raise NotClonable(cause_of(error)) from error


def _checked(git: Git, inner: str) -> str | None:
    version = tuple(map(int, re.findall(r"\d+", git("version"))[:2]))
    if version < OLDEST_GIT:
        raise NotClonable(Text("a clone needs git {version} or newer", version=".".join(map(str, OLDEST_GIT))))
    if not os.path.samefile(git("rev-parse", "--show-toplevel"), git.folder):
        return None
    staged = git.listed("ls-files", "--stage")
    if inner != "." and not any(entry.partition("\t")[2].startswith(f"{inner}/") for entry in staged):
        return None
    if git.commit_of("HEAD") is None:
        raise NotClonable(Text("the repository has no commit yet"))
    if any(entry.startswith(SUBMODULE) for entry in staged):
        raise NotClonable(Text("the repository has submodules"))
    if git.maybe("config", "--get-regexp", r"^(core\.sparsecheckout|remote\..*\.promisor)$", "true"):
        raise NotClonable(Text("the repository is a sparse or partial one"))
    filters = set(re.findall(r"(?m)^filter\.([\w-]+)\.", git.maybe("config", "--get-regexp", r"^filter\.") or ""))
    for name in sorted(filters):
        if git("ls-files", "--", f":(attr:filter={name})"):
            raise NotClonable(Text("the repository's files go through the {name} filter", name=name))
    return git.folder
