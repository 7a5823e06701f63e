"""An import, in two steps: `prepare` reads the source and changes nothing, and `apply` brings all of it or none."""

import json
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path

from filelock import Timeout

from agent.actions import skills as skill_actions
from agent.config import option_index
from board import text
from board.db import events, key_values
from board.db.errors import DiskFull
from board.db.events import Actor
from board.db.sqlite import sqlite3
from board.db.store import Store
from board.errors import BadInput, Problem
from board.translatable import Text
from hermes_desktop.transfer import bulk_copy, deduplicate, export_loader, pending_files, sources, staging_db
from hermes_desktop.transfer.extras import Extras
from hermes_desktop.transfer.mapping import Choice, Mapping
from hermes_desktop.transfer.records import MOST_CARDS, Records
from hermes_desktop.transfer.staging import Staging
from hermes_desktop.transfer.summary import Progress, Summary
from skills.library import skill_index


class Import:
    """One at a time in a home. Close it, whether it was applied or not."""

    def __init__(self, store: Store) -> None:
        self._store, self._folder, self._lock = store, pending_files.folder(store.home), pending_files.lock(store.home)
        self.summary, self._plan = Summary(), pending_files.Plan()
        self.mapping = Mapping()  # After a refusal too, it has what was matched so far.
        self._keys: dict[str, str] = {}
        self._replacing = False  # An export takes the place of an unused home's board and starter skills.
        self._seen: object = None

    @property
    def keys(self) -> list[str]:
        """The names of those that need consent."""
        return list(self._keys)

    @property
    def settings(self) -> list[str]:
        """Those that it would make, for a person to read."""
        shown = {name: " ".join(option_index.shown(value).split()) for name, value in self._plan.settings.items()}
        return [f"{name}: {value[:200]}" for name, value in shown.items()]

    @property
    def is_empty(self) -> bool:
        return not (self.summary.new.total() or self._keys)

    def prepare(
        self,
        source: Path | Records,
        board: str | None = None,
        dates: sources.Dates | None = None,
        progress: Progress = lambda share: None,
        encoding: str | None = None,
        choices: Iterable[Choice] = (),
    ) -> None:
        try:
            self._lock.acquire()
        except Timeout as error:
            raise Problem("Another import is under way", "finish or close that one first") from error
        pending_files.finish(self._store)
        progress(None)
        home, self.mapping = self._store.home, Mapping(choices, self._store)
        with self._explained(), closing(staging_db.connect(home.folder(self._folder.name) / pending_files.ROWS)) as db:
            if isinstance(source, Records):
                self._stage(db, source, board, progress)
            else:
                sources.check(home, source)
                if sources.is_export(source):
                    self._read_export(db, source, board, progress)
                else:
                    with sources.read(source, dates, encoding, self.mapping) as records:
                        self._stage(db, records, board, progress)
            self.summary.new.update(staging_db.counts(db))
            db.create_function("crc32", 1, zlib.crc32)
            db.execute("UPDATE attachment_data SET crc = crc32(data)")
            db.commit()

    def apply(self, with_keys: bool = False, progress: Progress = lambda share: None) -> Summary:
        keys = self._keys if with_keys else {}
        self.summary.new["keys"] = len(keys)
        if self._keys and not with_keys:
            self.summary.left_out.append(f"The keys {', '.join(self._keys)}: they are taken only with your consent.")
        if not self.summary.new.total():
            if self.mapping.has_choices:
                with self._store.write():
                    self.mapping.remember(self._store)
            return self.summary
        with self._explained():
            if keys:
                text.replace_file(self._folder / pending_files.KEYS, json.dumps(keys).encode(), 0o600)
            with bulk_copy.attached(self._store.home, self._folder / pending_files.ROWS) as store, store.write():
                self._make_room(store)
                bulk_copy.copy(store, progress)
                for name in keys:
                    store.execute("INSERT OR IGNORE INTO origins VALUES (?, NULL)", staging_db.origin("key", name))
                self.mapping.remember(store)
                key_values.put(store, pending_files.MARK, json.dumps(asdict(self._plan)))
                events.append(store, None, Actor.PERSON, events.BoardChanged(imported=self.summary.source))
        pending_files.finish(self._store)
        return self.summary

    def close(self) -> None:
        if self._lock.is_locked:
            try:
                if key_values.get(self._store, pending_files.MARK) is None:
                    shutil.rmtree(self._folder, ignore_errors=True)
            finally:
                self._lock.release(force=True)

    def _read_export(self, db: sqlite3.Connection, path: Path, board: str | None, progress: Progress) -> None:
        if board is not None:
            raise BadInput("An export brings its own boards", "import it without naming one")
        records = export_loader.load(path, db, progress)
        progress(None)
        self.summary.source, self._replacing = records.source, deduplicate.is_unused(self._store)
        deduplicate.cards(self._store, db, self.summary)
        deduplicate.templates(self._store, db, self.summary)
        home = self._store.home
        if not self._replacing or skill_index.root(home).exists() or (home.root / "memories").exists():
            skill_actions.refresh(self._store)
        self._stage_extras(db, records)
        if not self._replacing and db.execute("SELECT 1 FROM cards").fetchone():
            self.summary.notes.append("The cards get new numbers. A number that is written in a text stays as it was.")

    def _stage(self, db: sqlite3.Connection, records: Records, board: str | None, progress: Progress) -> None:
        if len(records.entries) > MOST_CARDS:
            raise BadInput("The source is over the limit of {cards:,} cards", "import it in parts", cards=MOST_CARDS)
        self.summary = Summary(records.source, notes=list(records.notes))
        staging_db.create(db)
        Staging(self._store, db, self.summary, board).add(records.entries, progress)
        self.summary.left_out[:0] = records.left_out  # A reader may add to it while its conversations are read.
        if records.skills or records.memories:
            skill_actions.refresh(self._store)
        self._stage_extras(db, records)

    def _stage_extras(self, db: sqlite3.Connection, records: Records) -> None:
        self._seen = _boards_and_skills(self._store)
        files = deduplicate.place_boards(self._store, db, self.summary, self._replacing)
        extras = Extras(self._store, db, self.summary, self._plan)
        extras.skills(records.skills, self._folder / pending_files.SKILLS, self._replacing)
        if records.settings:
            extras.settings(records.settings)
        if records.memories:
            extras.memories(records.memories, files)
        self._keys = extras.keys(records.keys)

    def _make_room(self, store: Store) -> None:
        if _boards_and_skills(store) != self._seen or (self._replacing and not deduplicate.is_unused(store)):
            raise Problem(
                "The boards or skills have changed since the preview, so nothing was imported", "import again"
            )
        if self._replacing:
            store.execute("DELETE FROM main.boards")
        for skill in filter(None, (skill_index.in_folder(store, starter) for starter in self._plan.starters)):
            store.execute("DELETE FROM main.skill_versions WHERE skill_id = ?", skill.id)
            store.execute("DELETE FROM main.skill_words WHERE rowid = ?", skill.id)
            store.execute("DELETE FROM main.skills WHERE id = ?", skill.id)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            why = f"{error.filename or self._folder}: {error.strerror}"
            raise Problem(
                "Nothing was imported ({why})", "check the permissions and the free space", why=why
            ) from error
        except (sqlite3.OperationalError, DiskFull) as error:
            why, home = Text("the disk is full") if isinstance(error, DiskFull) else str(error), self._store.home.root
            raise Problem(
                "Nothing was imported ({why})", "check the free space in {home}", why=why, home=home
            ) from error


def _boards_and_skills(store: Store) -> object:
    """What the staged boards and skills were fitted to."""
    sql = "SELECT id, folded, 0 FROM boards UNION ALL SELECT id, name, version FROM skills"
    return set(map(tuple, store.rows(sql)))
