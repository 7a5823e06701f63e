"""The files of secrets as one run sees them: which have placeholders, which are real, and what is masked in output."""

import math
import os
import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from agent.backends.base import name_paths
from agent.config.keys import Mask
from agent.config.profiles import Profile
from agent.workspace.copies import patterns
from agent.workspace.secrets import copied_files, discovery, formats, secret_file
from agent.workspace.secrets.secret_file import PLACEHOLDER, SecretFile
from agent.workspace.secrets.stand_ins import EditRefused, StandIn
from board.cards import CardSummary, boards, comments, copies, run_state, secret_files
from board.cards.secret_files import Shown
from board.db import events
from board.db.events import Actor
from board.db.store import Store
from board.runs import changed_files
from board.runs.journal import Journal
from board.translatable import Text


class CardSecrets:
    """Paths count from the top of its copy, or else from its folder."""

    def __init__(
        self, journal: Journal, mask: Mask, profile: Profile, can_hide: bool, has_jobs: Callable[[], bool]
    ) -> None:
        """`can_hide` says that the backend shows stand-ins."""
        self.call_began_at = math.inf
        self._journal, self._store, self._card = journal, journal.store, journal.summary()
        self._mask, self._can_hide, self._has_jobs = mask, can_hide, has_jobs
        self._copy = copy = copies.find(self._store, self._card.root)
        self._top = Path(copy.root if copy else self._card.workspace or "").resolve()
        self._theirs = Path(copy.original).resolve() if copy else self._top
        self._inner = copy.inner if copy else "."
        self._profile, self._granted_folders = profile, _places(self._theirs / self._inner, profile.folders)
        self._is_tracked = cache(lambda path: discovery.is_tracked(self._theirs / path))
        self._paths: list[str] | None = None
        self._files: dict[str, SecretFile] = {}
        self._originals: dict[str, SecretFile] = {}  # Of those in its copy.
        self._shown: dict[str, Shown] = {}
        self._stand_ins: dict[str, StandIn] = {}
        self._stamp: object = None
        self._listing: tuple[list[str], list[str]] = [], []  # Its folder's names, and those of files of secrets.
        self._judged, self._masked = set[str](), set[str]()

    @property
    def values(self) -> dict[str, str]:
        """By placeholder."""
        return {
            key: value
            for file in (*self._originals.values(), *self._files.values())
            for key, value in file.values.items()
        }

    def stand_ins(self) -> dict[str, str]:
        """By the real path of the file that each stands for."""
        return {str(stand_in.real): str(stand_in.place) for stand_in in self._stand_ins.values()}

    def may_hold_placeholders(self, real_path: str) -> bool:
        return real_path in self.stand_ins() or Path(real_path) in (self._top / path for path in self._originals)

    def description(self) -> str:
        """For the model."""
        if not (hidden := [path for path, how in self._shown.items() if how == "placeholders"]):
            return ""
        return (
            f"In {name_paths(hidden)}, each secret-placeholder-… stands for a real secret: keep it there, and copy it"
            " nowhere. If commands need the real values, ask the person to give them on the card."
        ) + (" Such a file, and its folder, cannot be moved or deleted." if self._stand_ins else "")

    def is_outdated(self, paths: Collection[str] = ()) -> bool:
        """It is cheap. `paths`, in the workspace, may be new files."""
        return self._stamp != self._stamp_now() or any(path not in (self._paths or ()) for path in self._named(paths))

    def update(self, paths: Collection[str] = (), are_its_own: bool = False) -> None:
        """Follow the files and the grants. `paths` `are_its_own` if the card has just written them. It blocks."""
        if self._paths is None:
            self._paths = discovery.find(self._store.home, self._top)
            self._mask_what_lies_beside()
        self._paths = list(dict.fromkeys([*self._paths, *self._named(paths), *self._at_the_top()]))
        is_granted = grants(self._store, self._card, self._profile, self._theirs, self._inner)
        self._originals = copied_files.update(self._store, self._copy, is_granted) if self._copy else {}
        # A link counts as the file that it leads to, unless that is outside: a command could link to any file.
        real = (place for path in self._paths if (place := (self._top / path).resolve()).is_relative_to(self._top))
        inside = dict.fromkeys(place.relative_to(self._top).as_posix() for place in real)
        self._files = {path: found for path in inside if (found := discovery.load(self._top, path))}
        theirs = self._the_persons(self._named(paths) if are_its_own else ()) if self._files else []
        # Hiding a build's copy would keep its folder from being cleaned.
        hidden = [
            path
            for path in theirs
            if self._can_hide and not (discovery.build_folder(path) or is_granted(path) or self._is_tracked(path))
        ]
        folder = self._store.home.root.resolve() / "sandboxes" / str(self._card.id) / "secrets"
        self._stand_ins = {path: StandIn(folder, (self._top / path).resolve(), path) for path in hidden}
        self.write_back()
        covered = {*hidden, *(self._originals.keys() - theirs)}
        self._shown = {
            path: "real" if is_granted(path) else "placeholders" if path in covered else "exposed"
            for path in sorted({*self._files, *self._originals})
        }
        self._mask_new_values()
        self._tell_the_person()
        self._stamp = self._stamp_now()

    def write_back(self) -> None:
        """The card's edits of stand-ins. It blocks."""
        for path, stand_in in self._stand_ins.items():
            try:
                if original := discovery.load(self._top, path):
                    self._files[path] = stand_in.update(original, self.values)
            except (EditRefused, OSError) as why:
                with self._store.write():
                    comments.notify(self._store, self._card.id, f"Your edit of {path} was undone, as {why}.")

    def hide_in_script(self, script: str) -> str:
        """A shell's state is stored, so it has placeholders, as after `source .env`."""
        for placeholder, value in sorted(self.values.items(), key=lambda pair: -len(pair[1])):
            script = script.replace(_as_bash_quotes_it(value), placeholder) if value in self._masked else script
        return script

    def reveal_in_script(self, script: str) -> str:
        """With the values that commands may have now."""
        files = (
            file for path, file in (self._originals | self._files).items() if self._shown.get(path) != "placeholders"
        )
        real = {placeholder: _as_bash_quotes_it(value) for file in files for placeholder, value in file.values.items()}
        return PLACEHOLDER.sub(lambda found: real.get(found[0], found[0]), script) if real else script

    def _named(self, paths: Iterable[str]) -> list[str]:
        named = (path for path in paths if formats.is_secret_name(os.path.basename(path)))
        return [os.path.relpath(self._top / self._inner / path, self._top).replace(os.sep, "/") for path in named]

    def _at_the_top(self) -> list[str]:
        with suppress(OSError):
            if (names := os.listdir(self._top / self._inner)) != self._listing[0]:
                self._listing = names, sorted(self._named(names))
        return self._listing[1]

    def _stamp_now(self) -> object:
        files = [self._top / path for path in self._paths or ()] + [self._theirs / path for path in self._originals]
        files += [stand_in.place for stand_in in self._stand_ins.values()]
        grants = files and (secret_files.are_granted(self._store, self._card), self._board_patterns())
        return self._at_the_top(), list(map(secret_file.stamp, files)), grants

    def _board_patterns(self) -> list[str]:
        return boards.settings(self._store, self._card.board_id).copied

    def _the_persons(self, written: Collection[str]) -> list[str]:
        """A file is the card's own for as long as it stays as the card left it, and was never the person's."""
        before = run_state.get(self._store, self._card.root, "secret_owners") or {}
        owners = dict(before)  # The stamp of each of its own; None for the person's.
        for path in self._files:
            stamp, known = secret_file.stamp(self._top / path), before.get(path, [])
            is_just_written = path in written and _changed_since(self._top / path, self.call_began_at)
            is_from_a_job = not known and self._has_jobs() and self.call_began_at < math.inf
            owners[path] = stamp if known is not None and (known == stamp or is_just_written or is_from_a_job) else None
        if owners != before:
            with self._store.write(durable=False):
                run_state.put(self._store, self._card.root, "secret_owners", owners)
        return [path for path in self._files if owners[path] is None]

    def _mask_what_lies_beside(self) -> None:
        """What commands can read too, and that has no stand-in."""
        self._mask.add(discovery.remote_passwords(self._theirs))
        for folder in self._granted_folders:
            for file in filter(
                None, (discovery.load(folder, path) for path in discovery.find(self._store.home, folder))
            ):
                self._mask.add(value for value in file.to_mask() if not _is_a_word(value))

    def _mask_new_values(self) -> None:
        """Less those that it would only garble: what the model itself wrote, and ordinary words of the source."""
        values, guesses = set[str](), set[str]()
        for path, file in (*self._originals.items(), *self._files.items()):
            is_out_of_reach = self._can_hide and self._shown.get(path) == "placeholders"
            values |= {value for value in file.to_mask() if not (is_out_of_reach and _is_a_word(value))}
            guesses |= file.guesses
        if not (new := values - self._judged):
            return
        self._judged |= new
        written = "".join(call.arguments for message in self._journal.messages for call in message.calls)
        new = {value for value in new if value not in written}
        changed = {self._theirs / self._inner / path for path in changed_files.of(self._store, self._card.root)}
        plain = [value for value in new if value in guesses or not formats.looks_random(value)]
        new -= discovery.in_source(self._store.home, self._theirs, plain, () if self._copy else changed)
        self._masked |= new
        self._mask.add(new)

    def _tell_the_person(self) -> None:
        if self._shown == (before := secret_files.of(self._store, self._card)):
            return
        with self._store.write():
            secret_files.record(self._store, self._card, self._shown)
            if hidden := [path for path, how in self._shown.items() if how == "placeholders" and path not in before]:
                note = Text("It sees placeholders for the secrets in {paths}", paths=name_paths(hidden))
                events.note(self._store, self._card.root, note, Actor.AGENT)
                if self._journal.session:
                    comments.notify(self._store, self._card.id, self.description())


def grants(store: Store, card: CardSummary, profile: Profile, top: Path, inner: str) -> Callable[[str], bool]:
    """Whether the card's commands get the real values in a file of the person's folder `top`."""
    has_all, chosen = secret_files.are_granted(store, card), boards.settings(store, card.board_id).copied
    granted = _places(top / inner, profile.files)

    def is_granted(path: str) -> bool:
        is_in_the_profile = any((top / path).resolve().is_relative_to(place) for place in granted)
        return has_all or is_in_the_profile or patterns.matches(chosen, inner, path)

    return is_granted


def _places(folder: Path, paths: Iterable[str]) -> list[Path]:
    return [(folder / os.path.expanduser(path)).resolve() for path in paths]


def _is_a_word(value: str) -> bool:
    return bool(re.fullmatch("[a-z]+", value))


def _changed_since(path: Path, moment: float) -> bool:
    with suppress(OSError):
        info = path.stat()
        return max(info.st_ctime, info.st_mtime) > moment - 0.02  # The kernel stamps files from a coarser clock.
    return False


def _as_bash_quotes_it(value: str) -> str:
    return re.sub(r'[$`"\\]', r"\\\g<0>", value)
