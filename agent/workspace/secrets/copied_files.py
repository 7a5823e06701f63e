"""A copy's versions of the person's files of secrets. They follow the originals, with placeholders or real values."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from agent.workspace.secrets import discovery, formats, secret_file
from agent.workspace.secrets.secret_file import SecretFile
from board.cards import run_state
from board.cards.copies import Copy
from board.db.store import Store


def paths(copy: Copy) -> list[str]:
    return [path for path in copy.copied if formats.is_secret_name(path.rpartition("/")[2])]


def update(store: Store, copy: Copy, is_granted: Callable[[str], bool]) -> dict[str, SecretFile]:
    """Returns the originals. A file that someone has edited is not replaced, but a grant fills its placeholders in."""
    originals = {path: found for path in paths(copy) if (found := discovery.load(Path(copy.original), path))}
    before = run_state.get(store, copy.card, "secret_copies") or {}
    stamps = dict(before)  # Of each file that is as it was given.
    for path, original in originals.items():
        if (data := secret_file.read(file := Path(copy.root, path))) is None:
            continue
        is_unedited = data in (original.data, original.hidden) or stamps.get(path) == secret_file.stamp(file)
        if is_unedited:
            wanted = original.data if is_granted(path) else original.hidden
        else:
            wanted = secret_file.restored(data, original.values) if is_granted(path) else data
        with suppress(OSError):
            if wanted != data:
                secret_file.overwrite(file, wanted)
            stamps[path] = secret_file.stamp(file) if is_unedited else None
    if stamps != before:
        with store.write(durable=False):
            run_state.put(store, copy.card, "secret_copies", stamps)
    return originals
