"""Copying the scratch file's rows into the state file, in the caller's one transaction, with every id moved along."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from board.db.store import Store
from board.home import Home
from hermes_desktop.transfer import tables
from hermes_desktop.transfer.summary import Progress
from hermes_desktop.transfer.tables import Inside

_SHARED = ("blobs", "days", "servers", "templates", "origins")  # Where a row that is here already simply stays.
_ADJUSTED = (
    "UPDATE staged.known SET here = NULL WHERE target = 'cards' AND here NOT IN (SELECT id FROM main.cards)",
    "UPDATE staged.cards SET key = NULL WHERE key IN (SELECT key FROM main.cards WHERE key IS NOT NULL)",
    """DELETE FROM staged.events WHERE kind = 'proposed'
        AND json_extract(data, '$.proposal')
        IN (SELECT id FROM staged.known WHERE target = 'cards' AND here IS NULL)""",
)
_BELOW = """SELECT status, (SELECT max(position) FROM main.cards WHERE status = new.status) - min(position) + 1
    FROM staged.cards AS new GROUP BY status"""


@contextmanager
def attached(home: Home, rows: Path) -> Iterator[Store]:
    """A connection of its own. Cards and calls refer to each other, so references were checked in the scratch file."""
    with closing(Store(home)) as store:
        store.execute("PRAGMA foreign_keys = OFF")
        store.execute("PRAGMA cache_size = -64000")
        store.execute("ATTACH ? AS staged", str(rows))
        store.rows("PRAGMA staged.journal_mode = OFF")
        store.execute("PRAGMA staged.synchronous = OFF")
        yield store


def copy(store: Store, progress: Progress) -> None:
    for statement in _ADJUSTED:
        store.execute(statement)
    copying = _Copying(store)
    statements = [copying.statement(table) for table in tables.CARRIED]  # All shifts are taken before any row is added.
    for number, statement in enumerate(statements):
        progress(number / len(statements))
        store.execute(statement)


def target_of(store: Store, table: str, column: str) -> str | None:
    """The table whose ids a column holds."""
    if parent := store.value('SELECT "table" FROM pragma_foreign_key_list(?) WHERE "from" = ?', table, column):
        return target_of(store, parent, "id")
    return table if column == "id" else tables.UNDECLARED.get((table, column))


class _Copying:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known = {row[0] for row in store.rows("SELECT DISTINCT target FROM staged.known")}

    def statement(self, table: str) -> str:
        values, needed = {}, ["1"]
        for column, is_required in self._store.rows('SELECT name, "notnull" FROM pragma_table_info(?)', table):
            values[column] = self._value(table, column)
            if is_required and target_of(self._store, table, column) in self._known:
                needed.append(f"{values[column]} IS NOT NULL")
        return (
            f"INSERT {'OR IGNORE' if table in _SHARED else ''} INTO main.{table} ({', '.join(values)})"
            f" SELECT {', '.join(values.values())} FROM staged.{table} AS new WHERE {' AND '.join(needed)}"
            f" ORDER BY {'key' if table == 'origins' else 'rowid'}"
        )

    def _value(self, table: str, column: str) -> str:
        own = f"new.{column}"
        if (table, column) == ("events", "imported"):
            return "1"
        if (table, column) == ("cards", "position"):
            shifts = "".join(f" WHEN '{status}' THEN {by!r}" for status, by in self._store.rows(_BELOW) if by)
            return f"{own} + CASE status{shifts} ELSE 0 END" if shifts else own
        if target := target_of(self._store, table, column):
            moved = self._moved(target, own)
            return f"iif({own}, {moved}, {own})" if (table, column) in tables.UNDECLARED else moved
        cases: dict[str, str] = {}
        for inside in tables.INSIDE.get((table, column), ()):
            if self._moved(inside.target, own) != own:
                cases[inside.when] = self._rewritten(cases.get(inside.when, own), own, inside)
        branches = "".join(f"WHEN {when} THEN {then} " for when, then in cases.items())
        return f"CASE {branches}ELSE {own} END" if cases else own

    def _rewritten(self, so_far: str, own: str, inside: Inside) -> str:
        if inside.each_of is None:
            moved = self._moved(inside.target, f"json_extract({own}, '{inside.path}')")
            return f"json_replace({so_far}, '{inside.path}', {moved})"
        moved = self._moved(inside.target, f"json_extract(item.value, '{inside.path}')")
        items = (
            f"SELECT json_group_array(json(json_replace(item.value, '{inside.path}', {moved})))"
            f" FROM json_each({own}, '{inside.each_of}') AS item WHERE {moved} IS NOT NULL"
        )
        return f"({items})" if inside.each_of == "$" else f"json_replace({so_far}, '{inside.each_of}', json(({items})))"

    def _moved(self, target: str, value: str) -> str:
        """No id that was ever given out here is given again."""
        last = self._store.value("SELECT seq FROM main.sqlite_sequence WHERE name = ?", target) or 0
        shift = max(last, self._store.value(f"SELECT max(id) FROM main.{target}") or 0)
        if "cards" in self._known and target not in ("boards", "skills"):  # Those that are here would leave a gap.
            shift -= (self._store.value(f"SELECT min(id) FROM staged.{target}") or 1) - 1
        shifted = f"{value} + {shift}" if shift else value
        if target not in self._known:
            return shifted
        known = f"FROM staged.known WHERE target = '{target}' AND known.id = {value}"
        return f"iif(EXISTS (SELECT 1 {known}), (SELECT here {known}), {shifted})"
