"""Whether a folder is copied as a git repository, or as a plain one."""

import os
import re
from functools import cache
from pathlib import Path

from agent.workspace.copies.git import Git, GitError
from board.db.store import Store

OLDEST_GIT = (2, 38)  # The first that merges without a working tree.
_AT_WORK_THEN = """
SELECT cards.id FROM cards JOIN messages ON card_id = cards.id JOIN calls ON message_id = messages.id
WHERE instr(?1 || ?2, workspace || ?2) = 1 AND started_at IS NOT NULL GROUP BY cards.id
HAVING ?3 BETWEEN min(started_at) - 0.02 AND CASE WHEN status = 'running' THEN ?3 ELSE max(
    max(coalesce(finished_at, started_at)), (SELECT max(at) FROM messages WHERE card_id = cards.id)
) END
"""


def has_git() -> bool:
    """One that is new enough to compare and merge copies."""
    try:
        return _version(os.environ.get("PATH")) >= OLDEST_GIT
    except GitError:
        return False


def repository_of(store: Store, folder: str) -> str | None:
    """The top of its working tree. None unless that has a commit, tracks the folder, and is safe to run git in."""
    place = Path(folder)
    top = next((above for above in (place, *place.parents) if os.path.lexists(above / ".git")), None)
    if top is None or top == Path.home().resolve():
        return None
    # Its settings can make git run anything, so we run git only where no card may have written them.
    settings = top / ".git" / "config" if os.path.lexists(top / ".git" / "config") else top / ".git"
    if store.value(_AT_WORK_THEN, str(top), os.sep, settings.lstat().st_ctime):
        return None
    try:
        git = Git(str(top))
        found, _ = git("rev-parse", "--show-toplevel", "HEAD").rsplit("\n", 1)
        is_tracked = place == top or git("ls-files", "--", f":(literal){place.relative_to(top).as_posix()}")
        return str(top) if is_tracked and os.path.samefile(found, top) else None
    except GitError:
        return None


@cache
def _version(path: str | None) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", Git(os.sep)("version"))[:2]))
