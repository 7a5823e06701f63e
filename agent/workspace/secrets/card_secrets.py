"""The files of secrets as one run sees them.

A clone has copies, with placeholders. In place, the sandbox shows a stand-in for each file, and an edit of that is
written back with the real values put in again. Whatever commands can see, the values are masked in their output.
"""

import glob
import hashlib
import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from agent.backends.base import name_paths
from agent.config.keys import HIDDEN, Mask
from agent.workspace.clones import clone_diffs
from agent.workspace.secrets import discovery, formats, secret_file
from agent.workspace.secrets.secret_file import PLACEHOLDER, SecretFile
from board import cards
from board.cards import boards, clones, comments, secret_files
from board.cards.secret_files import Shown
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.runs import changed_files
from board.translatable import Text

MOST_CHECKED = 2_000  # Changed files that are searched for placeholders.


class CardSecrets:
    def __init__(self, store: Store, card_id: int, mask: Mask, granted_files: Iterable[str], can_hide: bool) -> None:
        """`can_hide` says that the backend shows stand-ins."""
        self._store, self._mask, self._can_hide = store, mask, can_hide
        self._card = card = cards.summary(store, card_id)
        self._clone = clones.find(store, card.root)
        self._workspace = Path(card.workspace or "").resolve()
        self._top = Path(self._clone.repository).resolve() if self._clone else self._workspace
        self._own = store.home.root.resolve() / "sandboxes" / str(card_id) / "secrets"
        start = self._top / self._clone.inner if self._clone else self._top
        self._granted_files = [(start / os.path.expanduser(path)).resolve() for path in granted_files]
        self._paths: list[str] | None = None  # From `_top`.
        self._files: dict[str, SecretFile] = {}
        self._stamp: object = None
        self._masked: set[str] = set()
        self.stand_ins: dict[str, str] = {}  # By the real path of the file that each stands for.

    @property
    def are_any(self) -> bool:
        return bool(self._files)

    def is_outdated(self, changed: Collection[str] = ()) -> bool:
        """It is cheap. `changed` are paths in the workspace, which a command has just written."""
        return self._stamp != self._stamp_now() or bool(self._new_among(changed))

    def write_back(self) -> None:
        """The card's edits of stand-ins. Unlike `update`, it takes no new file for the person's."""
        for path in self._files:
            if self.stand_ins and str((self._top / path).resolve()) in self.stand_ins:
                with suppress(OSError):
                    self._files[path] = discovery.load(self._top, path) or self._files[path]
                    self._update_stand_in(path)

    def update(self, changed: Collection[str] = ()) -> None:
        """Write the card's edits back, and follow the person's. It blocks."""
        if self._paths is None:
            self._paths = discovery.find(self._store.home, self._top)
        with suppress(OSError):
            self._paths += self._new_among([*changed, *(() if self._clone else os.listdir(self._top))])
        self._load()
        shown = self._how_each_is_shown()
        self.stand_ins = {}
        for path, how in shown.items():
            with suppress(OSError):
                if self._clone and path in self._clone.copied:
                    self._update_copy(Path(self._clone.root, path), path, how)
                elif how == "placeholders":
                    self.stand_ins[str((self._top / path).resolve())] = str(self._stand_in(path))
                    self._update_stand_in(path)
        self._mask_new_values(shown)
        self._tell_the_person(shown)
        self._stamp = self._stamp_now()

    def placeholders_in(self, content: str) -> set[str]:
        return {found for found in PLACEHOLDER.findall(content) if found in self._values()}

    def is_shown_at(self, real_path: str) -> bool:
        """Whether that file is one in which placeholders belong."""
        copies = (os.path.join(self._clone.root, path) for path in self._files) if self._clone else ()
        return real_path in self.stand_ins or real_path in map(os.path.normpath, copies)

    def spoiled(self, changed: Iterable[str]) -> list[str]:
        """Those of these files in the workspace in which a placeholder or a mask has been left. It blocks."""
        found = []
        for path in list(changed)[:MOST_CHECKED]:
            place = self._workspace / path
            if not self.is_shown_at(str(place)) and (data := secret_file.read(place)):
                is_masked = formats.is_secret_name(place.name) and HIDDEN.encode() in data
                found += [path] if is_masked or self.placeholders_in(data.decode("latin-1")) else []
        if found and self._clone:  # What git ignores, such as a build, is never delivered.
            delivered = clone_diffs.spans(self._store.home, self._clone)
            return [path for path in found if Path(self._clone.inner, path).as_posix() in delivered]
        return found

    def _new_among(self, paths: Iterable[str]) -> list[str]:
        named = (path for path in paths if formats.is_secret_name(os.path.basename(path)))
        return [] if self._clone else [path for path in dict.fromkeys(named) if path not in (self._paths or ())]

    def _stamp_now(self) -> object:
        files = [*(self._top / path for path in self._paths or ()), *map(Path, self.stand_ins.values())]
        granted = self._files and (secret_files.are_granted(self._store, self._card), self._board_patterns())
        with suppress(OSError):  # A command that writes there changes its time, so the names are what counts.
            return sorted(filter(formats.is_secret_name, os.listdir(self._top))), list(map(_stamp, files)), granted
        return ()

    def _load(self) -> None:
        """In place, a command could make a link to any file of the person's."""
        paths = [
            path for path in self._paths or () if self._clone or (self._top / path).resolve().is_relative_to(self._top)
        ]
        self._files = {path: found for path in paths if (found := discovery.load(self._top, path))}

    def _values(self) -> dict[str, str]:
        return {placeholder: value for file in self._files.values() for placeholder, value in file.values.items()}

    def _board_patterns(self) -> list[str]:
        return boards.settings(self._store, self._card.board_id).copied

    def _how_each_is_shown(self) -> dict[str, Shown]:
        """Less those that the card has made itself, or that its clone lacks."""
        top, clone = self._top, self._clone
        if not self._files:
            return {}
        made = {} if clone else changed_files.of(self._store, self._card.root)
        tracked, is_granted = discovery.tracked(top, self._files), secret_files.are_granted(self._store, self._card)
        patterns = self._board_patterns()
        matched = (glob.glob(pattern, root_dir=top, include_hidden=True) for pattern in patterns)
        granted = [*self._granted_files, *((top / path).resolve() for paths in matched for path in paths)]
        shown: dict[str, Shown] = {}
        for path in self._files:
            if made.get(path) == "made" or (clone and not os.path.lexists(Path(clone.root, path))):
                continue
            if is_granted or any((top / path).resolve().is_relative_to(place) for place in granted):
                shown[path] = "real"
            elif path in clone.copied if clone else self._can_hide and path not in tracked:
                shown[path] = "placeholders"
            else:
                shown[path] = "exposed"
        return shown

    def _update_copy(self, copy: Path, path: str, how: Shown) -> None:
        if (data := secret_file.read(copy)) is None:
            return
        original = self._files[path]
        if data in (original.data, original.hidden):
            wanted = original.data if how == "real" else original.hidden
        elif how == "real":  # The card has edited it, or the person has edited theirs.
            wanted = secret_file.restored(data, self._values())
        else:  # A grant that was taken back; what the card has only added stays as it is.
            copied = secret_file.parse(path, data)
            wanted = data if set(copied.values.values()).isdisjoint(original.values.values()) else copied.hidden
        if wanted != data:
            secret_file.overwrite(copy, wanted)

    def _stand_in(self, path: str) -> Path:
        return self._own / hashlib.sha256(os.fsencode((self._top / path).resolve())).hexdigest()[:16]

    def _update_stand_in(self, path: str) -> None:
        """Beside it lies what the card was given, so that an edit is known even after a crash."""
        stand_in = self._stand_in(path)
        given, now = secret_file.read(stand_in.with_suffix(".given")), secret_file.read(stand_in)
        if given is not None and now is not None and now not in (given, self._files[path].hidden):
            self._write_back(path, now, is_outdated=given != self._files[path].hidden)
        self._own.mkdir(mode=0o700, parents=True, exist_ok=True)
        for place, old in ((stand_in.with_suffix(".given"), given), (stand_in, now)):
            if old != self._files[path].hidden:
                secret_file.overwrite(place, self._files[path].hidden)

    def _write_back(self, path: str, edited: bytes, is_outdated: bool) -> None:
        values, original = self._values(), self._files[path]
        new = secret_file.parse(path, secret_file.restored(edited, values))
        used = {values[found] for found in self.placeholders_in(edited.replace(b"\0", b"").decode("latin-1"))}
        if is_outdated:
            why = "the person has changed the file meanwhile"
        elif not original.values or PLACEHOLDER.search(new.data.decode("latin-1")) or HIDDEN.encode() in edited:
            why = "it would have put a placeholder or a mask where a real value belongs"
        elif not all(any(value in kept for kept in new.values.values()) for value in used):
            why = "it would have put a secret under a name that does not mark it as one"
        else:
            secret_file.overwrite((self._top / path).resolve(), new.data)
            self._files[path] = new
            return
        with self._store.write():
            comments.notify(self._store, self._card.id, f"Your edit of {path} was undone, as {why}.")

    def _mask_new_values(self, shown: Collection[str]) -> None:
        """In a file that the card has made itself, only what looks like a real key."""
        values = {
            value
            for path, file in self._files.items()
            for value in file.to_mask()
            if path in shown or self._clone or formats.looks_random(value)
        }
        if new := values - self._masked:
            self._mask.add(new - discovery.ordinary_words(self._store.home, self._top, new))
            self._masked |= new

    def _tell_the_person(self, shown: dict[str, Shown]) -> None:
        if shown == (before := secret_files.of(self._store, self._card)):
            return
        with self._store.write():
            secret_files.record(self._store, self._card, shown)
            if hidden := [path for path, how in shown.items() if how == "placeholders" and path not in before]:
                note = Text("It sees placeholders for the secrets in {paths}", paths=name_paths(hidden))
                events.note(self._store, self._card.root, note, Actor.AGENT)


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        info = path.stat()
    except OSError:
        return ()
    return info.st_ino, info.st_size, info.st_mtime_ns
