"""The files that a card's copy began with: keeping them once it is removed, and putting a new copy back to them."""

import json
import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from agent.workspace import listing
from agent.workspace.copies import bare_repository, folder_details, stacking, trees, updating
from agent.workspace.copies.bare_repository import BareRepository
from agent.workspace.copies.git import OURS, Git, GitError
from board.cards.copies import Copy
from board.db.store import Store
from board.home import Home
from board.repair import deletion

FOLDER = "start"  # Beside the card's bare repository.
MOST_CARDS = 100
MOST_RUNS = 3  # Of one schedule, or a frequent one would leave no place for other cards.
LARGEST = 50_000_000  # Bytes that are kept for one card, beside what the person's repository has.
_WORKED = """
cards WHERE kind = 'task' AND parent IS NULL AND steps AND workspace IS NOT NULL
AND status IN ('blocked', 'review', 'done', 'archived')
"""
_LATEST = f"""
SELECT id FROM (SELECT id FROM {_WORKED} AND run_of IS NULL ORDER BY id DESC LIMIT ?1)
UNION ALL SELECT id FROM (
    SELECT id, row_number() OVER (PARTITION BY run_of ORDER BY id DESC) AS place
    FROM {_WORKED} AND run_of IS NOT NULL AND json_extract(verdict, '$.changed_nothing') IS NOT 1
) WHERE place <= ?2 ORDER BY id DESC LIMIT ?1
"""


def latest_cards(store: Store) -> list[int]:
    """Those that can be replayed, the newest first."""
    return store.column(_LATEST, MOST_CARDS, MOST_RUNS)


def is_known(home: Home, copy: Copy) -> bool:
    return os.path.isdir(copy.original) and (not copy.final or _place(home, copy).is_dir())


def keep(home: Home, copy: Copy) -> None:
    """Before its bare repository goes. One that is too large, or whose history is gone, is not kept."""
    bare = BareRepository(home, copy)
    with suppress(GitError), tempfile.TemporaryDirectory(dir=bare.folder) as staging:
        known = [f"^{copy.head}"] if copy.branch else []
        if int(bare.git("rev-list", "--objects", "--disk-usage", _commit(bare, copy), *known)) <= LARGEST:
            deletion.delete_folder(_place(home, copy))
            _write(bare, copy, Path(staging, FOLDER)).rename(_place(home, copy))


def forget_old(store: Store) -> None:
    latest = set(map(str, latest_cards(store)))
    for folder in store.home.root.glob(f"vaults/*/{FOLDER}"):
        if folder.parent.name.partition("-")[0] not in latest:
            deletion.delete_folder(folder)


def rewind(home: Home, fresh: Copy, earlier_home: Home, earlier: Copy) -> Copy:
    """Put a new copy of the same folder back to where an `earlier` one began. Its dependencies stay."""
    bare, root = BareRepository(home, fresh), Path(fresh.root)
    start = _place(earlier_home, earlier)
    if not earlier.final:
        start = _write(BareRepository(earlier_home, earlier), earlier, bare.folder / FOLDER)
    commit, folders = json.loads((start / "facts.json").read_bytes())
    with (start / "objects.pack").open("rb") as pack:
        bare.git.raw("index-pack", "--stdin", given=pack)
    trees.write(bare.redirected, fresh.base, commit, trees.Destination(root, bare.folder))
    copy = replace(fresh, head=earlier.head if earlier.branch else commit, base=commit, target=earlier.target)
    copy = replace(copy, submodules=earlier.submodules, recent_subjects=earlier.recent_subjects)
    updating.start_again(bare, copy, commit)
    if copy.branch:
        _forget_later_commits(copy)
    else:
        _restore_folders(root, folders, copy.dependencies)
        folder_details.note_start(bare, root)
    (root / copy.inner).mkdir(parents=True, exist_ok=True)
    return copy


def _place(home: Home, copy: Copy) -> Path:
    return bare_repository.folder_of(home, copy) / FOLDER


def _commit(bare: BareRepository, copy: Copy) -> str:
    """With the work of the earlier steps or runs that it was given."""
    if copy.inherited is None or not (copy.continues or stacking.own_start(copy) != copy.base):
        return copy.base
    return bare.git.with_env(**OURS).commit(copy.inherited, bare_repository.UNCOMMITTED, copy.base)


def _write(bare: BareRepository, copy: Copy, folder: Path) -> Path:
    folder.mkdir()
    commit = _commit(bare, copy)
    with (folder / "objects.pack").open("wb") as pack:
        wanted = f"{commit}\n^{copy.head}\n" if copy.branch else f"{commit}\n"
        bare.git.raw("pack-objects", "--revs", "--stdout", "-q", given=wanted, output=pack)
    folders = [] if copy.branch else folder_details.folders_at_the_start(bare)
    (folder / "facts.json").write_text(json.dumps([commit, folders]))
    return folder


def _forget_later_commits(copy: Copy) -> None:
    """One of them holds the card's accepted result."""
    git = Git(copy.root)
    later = git("for-each-ref", "--format=%(refname)", "--no-merged=HEAD").splitlines()
    git("update-ref", "--no-deref", "--stdin", given="".join(f"delete {ref}\n" for ref in later))
    if copy.target:
        git("update-ref", bare_repository.ref_of(copy.target), copy.head)
    shutil.rmtree(git.path("logs"), ignore_errors=True)
    git.path("FETCH_HEAD").unlink(missing_ok=True)


def _restore_folders(root: Path, folders: list[str], dependencies: list[str]) -> None:
    """Git knows nothing of the empty ones. The repositories inside it cannot be put back, and may hold the result."""
    now = folder_details.read(str(root))
    for path in now.histories:
        deletion.delete_folder(root / path)
    for path in sorted(now.folders.keys() - {*folders, *dependencies}, reverse=True):
        with suppress(OSError):
            (root / path).rmdir()
    for path in sorted(folders):
        if listing.is_reachable(root, path) and not os.path.lexists(root / path):
            (root / path).mkdir(parents=True)
