"""A clone's copies of the person's files of secrets. They follow the originals, with placeholders or real values."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from agent.workspace.secrets import discovery, formats, secret_file
from agent.workspace.secrets.secret_file import SecretFile
from board.cards import run_state
from board.cards.clones import Clone
from board.db.store import Store


def paths(clone: Clone) -> list[str]:
    return [path for path in clone.copied if formats.is_secret_name(path.rpartition("/")[2])]


def update(store: Store, clone: Clone, is_granted: Callable[[str], bool]) -> dict[str, SecretFile]:
    """Returns the originals. A copy that someone has edited is not replaced, but a grant fills its placeholders in."""
    originals = {path: found for path in paths(clone) if (found := discovery.load(Path(clone.repository), path))}
    before = run_state.get(store, clone.card, "secret_copies") or {}
    stamps = dict(before)  # Of each copy that is as it was given.
    for path, original in originals.items():
        if (data := secret_file.read(copy := Path(clone.root, path))) is None:
            continue
        is_unedited = data in (original.data, original.hidden) or stamps.get(path) == secret_file.stamp(copy)
        if is_unedited:
            wanted = original.data if is_granted(path) else original.hidden
        else:
            wanted = secret_file.restored(data, original.values) if is_granted(path) else data
        with suppress(OSError):
            if wanted != data:
                secret_file.overwrite(copy, wanted)
            stamps[path] = secret_file.stamp(copy) if is_unedited else None
    if stamps != before:
        with store.write(durable=False):
            run_state.put(store, clone.card, "secret_copies", stamps)
    return originals
