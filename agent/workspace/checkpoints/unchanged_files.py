"""The files of a copy that are still as they started. A snapshot names git's object for each, and keeps no content."""

from collections.abc import Iterable
from contextlib import suppress

from agent.workspace.checkpoints import contents
from agent.workspace.copies.bare_repository import BareRepository
from agent.workspace.copies.git import GitError
from board.cards.copies import Copy
from board.home import Home
from board.runs.edits import Changes, Entry

PREFIX = "git:"
LARGEST_FETCHED = 20_000_000


def of(home: Home, copy: Copy) -> dict[str, tuple[str, int]]:
    """The content and size of each, by its path in the workspace. A file of another size was converted on its way."""
    bare, inner, found = BareRepository(home, copy), "" if copy.inner == "." else f"{copy.inner}/", {}
    with suppress(GitError):
        started = bare.card.with_env(GIT_INDEX_FILE=str(bare.index))
        changed = set(started.listed("diff-files", "--name-only", "--ignore-submodules=all"))
        for line in bare.git.listed("ls-tree", "-r", "--long", copy.base):
            facts, _, path = line.partition("\t")
            _, _, name, size = facts.split()
            if size.isdigit() and int(size) <= LARGEST_FETCHED and path.startswith(inner) and path not in changed:
                found[path.removeprefix(inner)] = PREFIX + name, int(size)
    return found


def fetched(home: Home, copy: Copy, changes: Changes) -> Changes:
    """The same, with the earlier contents kept."""
    kept = keep(home, copy, (old for old, _ in changes.values() if old))
    return {path: (old and kept.get(old, old), new) for path, (old, new) in changes.items()}


def keep(home: Home, copy: Copy, entries: Iterable[Entry]) -> dict[Entry, Entry]:
    """For each of those that names git's object: the same with its content kept, or marked as lost."""
    if not (named := [entry for entry in entries if entry.content.startswith(PREFIX)]):
        return {}
    digests = {}
    with suppress(GitError):
        for name, data in BareRepository(home, copy).git.blobs(entry.content.removeprefix(PREFIX) for entry in named):
            digests[PREFIX + name] = contents.keep(home, data)
    return {entry: entry._replace(content=digests.get(entry.content, "?")) for entry in named}
