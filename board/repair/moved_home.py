"""A home that was moved or copied by hand: the folders that the app made for its cards have come along."""

import json
import os
from contextlib import suppress

from board.db import key_values
from board.db.store import StateError, Store

MARK = "home"
_PATHS = (("cards", "workspace"), ("cards", "folder"), ("edits", "workspace"), ("seen", "path"))
_IN_JSON = (("clones", "data", "1"), ("run_state", "value", "1"), ("events", "data", "kind = 'note'"))


def update_paths(store: Store) -> None:
    """It costs one small read, unless the home has moved."""
    here = str(store.home.root)
    if (before := key_values.get(store, MARK)) is None:
        with suppress(StateError):
            key_values.put(store, MARK, here, durable=False)
    elif before != here and not (os.path.isdir(before) and os.path.samefile(before, here)):
        with store.write():
            if key_values.get(store, MARK) == before:
                _rename(store, before + os.sep, here + os.sep)
                if os.path.exists(os.path.join(before, store.home.state.name)):
                    store.execute("DELETE FROM commands")  # They are the original's, and not this copy's to end.
                key_values.put(store, MARK, here)


def _rename(store: Store, old: str, new: str) -> None:
    """A session keeps the old path, so that the card goes on in a new one, which tells the model."""
    for table, column in _PATHS:
        renamed = f"{column} = ?2 || substr({column}, length(?1) + 1)"
        store.execute(f"UPDATE OR REPLACE {table} SET {renamed} WHERE instr({column}, ?1) = 1", old, new)
    for pair in {tuple(json.dumps(path, ensure_ascii=form)[:-1] for path in (old, new)) for form in (True, False)}:
        for table, column, rows in _IN_JSON:
            replaced = f"{column} = replace({column}, ?1, ?2)"
            store.execute(f"UPDATE {table} SET {replaced} WHERE {rows} AND instr({column}, ?1)", *pair)
