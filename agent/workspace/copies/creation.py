"""Making a card's copy. It blocks."""

import os
import stat
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from agent.backends.base import name_paths
from agent.backends.sandbox import platforms
from agent.workspace import listing
from agent.workspace.copies import (
    base_branch,
    card_git,
    copying,
    dependencies,
    earlier_cards,
    eligibility,
    folder_details,
    patterns,
    same_start,
    stacking,
    trees,
)
from agent.workspace.copies.bare_repository import BareRepository
from agent.workspace.copies.copying import Copier, NeedsAChoice
from agent.workspace.copies.dependencies import Installed
from agent.workspace.copies.git import INTO_PACKS, OURS, Git
from agent.workspace.listing import Listing
from agent.workspace.secrets import discovery, secret_file
from board.cards import CardSummary, boards
from board.cards.copies import Copy
from board.db.store import Store
from board.errors import Problem, cause_of
from board.repair import deletion
from board.translatable import Text

SHORTEST_KEY = 12  # A shorter value, such as `postgres`, may be in a build by chance.


@dataclass
class Maker:
    """The copy is not stored yet, and the person's folder is only read."""

    store: Store
    card: CardSummary
    repository: str | None  # The top of the card's folder, if that is copied as one.
    is_sandboxed: bool
    progress: Callable[[int, int], None]
    takes_its_time: bool = False
    notes: list[str] = field(default_factory=list)  # For the person.

    def make(self, name: str, is_the_cards: bool = True) -> Copy:
        """One that is not the card's own is of the folder as it is: whatever the base, and without earlier work."""
        if not eligibility.has_git():
            cause = Text(
                "A copy of its folder needs git {version} or newer", version="{}.{}".format(*eligibility.OLDEST_GIT)
            )
            raise NeedsAChoice(cause, "install that and retry, or have the card work in place")
        copy, home = self._planned(name), self.store.home
        bare = BareRepository(home, copy)
        base = self.card.settings.base or base_branch.of_board(self.store, self.card)
        if base and self.repository and is_the_cards:
            base_branch.require(self.store, self.repository, base)
            copy = replace(copy, target=base)
        self._copier = Copier(copy.original, home.root, self.progress, self.takes_its_time)
        try:
            bare.create()
            (root := bare.folder / "copy").mkdir()
            if self.repository:
                stacked_on = earlier_cards.stacked_on(self.store, self.card, copy) if is_the_cards else None
                copy = self._of_a_repository(
                    replace(copy, target=stacked_on or copy.target or bare.checked_out()), root
                )
            else:
                copy = self._of_a_plain_folder(copy, root)
            (root / copy.inner).mkdir(parents=True, exist_ok=True)
            root.rename(copy.root)
            copy = replace(copy, ready_at=time.time())
            if not is_the_cards:
                return copy
            if self.card.alternatives and not self.card.has_copy:
                copy, note = same_start.as_its_alternative(self.store, self.card, copy)
                self.notes.append(note)
            return stacking.with_earlier_steps(self.store, earlier_cards.with_earlier_run(self.store, self.card, copy))
        except BaseException as error:
            for folder in (bare.folder, Path(copy.root)):
                deletion.delete_folder(folder)
            if isinstance(error, earlier_cards.SeparateBranches | NeedsAChoice) or not isinstance(
                error, OSError | Problem
            ):
                raise
            cause = Text("{folder} could not be copied ({why})", folder=copy.original, why=cause_of(error))
            raise Problem(cause, "fix that, or have the card work in place") from error

    def _planned(self, wanted: str) -> Copy:
        """No two copies share a name, so what a crash or an earlier folder has left is never built on."""
        assert self.card.folder is not None
        home, original = self.store.home, self.repository or self.card.folder
        for name in (f"{wanted}-{number}" if number > 1 else wanted for number in count(1)):
            is_free = not any((home.root / place / name).exists() for place in ("workspaces", "vaults"))
            if is_free and (
                (branch := self.repository and card_git.free_branch(Git(original), name)) or not self.repository
            ):
                break
        return Copy(
            self.card.id,
            original,
            root=str(home.folder("workspaces").resolve() / name),
            inner=Path(self.card.folder).relative_to(original).as_posix(),
            objects=card_git.borrowed_objects(Git(original)) if self.repository else [],
            branch=branch,
            target=None,
            head="",
            base="",
            is_at_original_path=self.is_sandboxed and platforms.can_show_a_copy_at(original, home.root),
        )

    def _of_a_repository(self, copy: Copy, root: Path) -> Copy:
        home, bare = self.store.home, BareRepository(self.store.home, copy)
        chosen = patterns.of_board(bare.theirs, copy.inner, self._patterns())
        self._name_unmatched(chosen.unmatched)
        real = [path for path in chosen.paths if _is_apart(home.root, Path(copy.original, path))]
        secrets = self._secrets(copy.original)
        hidden = {
            path: file
            for path, file in secrets.items()
            if not (trees.is_within(path, real) or discovery.build_folder(path))
        }
        bare = BareRepository(home, copy := replace(copy, copied=[*real, *hidden]))
        head, base = bare.starting_point(self._copier.measured_paths)
        working = self._fill(bare, replace(copy, base=base), root)
        installed = dependencies.in_repository(bare.theirs, working)
        listed = patterns.of_include_file(bare.theirs)
        self._name_unmatched(listed.unmatched)
        included = [
            path
            for path in listed.paths
            if not (path in working or path in secrets or trees.is_within(path, installed.folders))
            and not Path(copy.original, path).is_symlink()
            and _is_apart(home.root, Path(copy.original, path))
        ]
        self._add_chosen(copy, root, [*real, *included], installed)
        copy = replace(
            copy, head=head, base=base, submodules=bare.submodules(head, base), copied=[*copy.copied, *included]
        )
        copy = replace(
            self._give(copy, root, installed, hidden, secrets), recent_subjects=bare.recent_subjects(head, 3)
        )
        with tempfile.TemporaryDirectory(dir=bare.folder) as staging:
            card_git.make(bare, copy, Path(staging, "made")).rename(root / ".git")
        return copy

    def _fill(self, bare: BareRepository, copy: Copy, root: Path) -> set[str]:
        """The person's files as they are, so with their times, line ends and what their filters made of them."""
        git_folder = bare.theirs("rev-parse", "--absolute-git-dir")
        theirs = replace(bare.redirected, folder=str(root)).with_env(
            GIT_DIR=git_folder, GIT_WORK_TREE=str(root), GIT_INDEX_FILE=str(bare.index)
        )
        theirs("read-tree", copy.base)
        working = theirs.listed("ls-files")
        if copy.target == bare.checked_out():
            found = self._copier.measured_paths(working)
            self._name_unread(self._copier.copy(found, root))
            theirs.update_index([path for path in working if path not in found], "--skip-worktree")
            theirs.maybe("update-index", "-q", "--ignore-submodules", "--refresh")
        theirs("checkout-index", "--all", "--force", "--index")  # What was saved meanwhile, or is another branch's.
        return set(working)

    def _of_a_plain_folder(self, copy: Copy, root: Path) -> Copy:
        home, own = self.store.home, os.path.realpath(self.store.home.root)
        listed = Listing(copy.original, own, with_history=True)
        found = self._copier.measured(listed.walk(), times=2)  # Git keeps the starting version too.
        if "" in listed.left_out:
            os.listdir(copy.original)  # It says why.
        self._name_unmatched(
            [each for each in self._patterns() if not any(patterns.matches([each], ".", path) for path in found)]
        )
        secrets = self._secrets(copy.original, also_tracked=True)
        # A `.git` file would lead the card's git to the person's repository.
        wanted = {path: info for path, info in found.items() if path not in secrets and not _is_a_git_link(path, info)}
        unread = [path for path in listed.left_out if not os.access(f"{copy.original}/{path}", os.R_OK | os.X_OK)]
        self._name_unread(self._copier.copy(wanted, root) + unread)
        bare = BareRepository(home, copy)
        starting = replace(bare.working_in(str(root)), settings=(INTO_PACKS,)).with_env(GIT_INDEX_FILE=str(bare.index))
        tree = trees.read_plain(starting, ())
        base = bare.git.with_env(**OURS).commit(tree, "The folder")
        installed = dependencies.in_plain_folder(
            copy.original, {path for path in listed.left_out if _is_apart(home.root, Path(copy.original, path))}
        )
        copy = self._give(replace(copy, head=base, base=base, copied=list(secrets)), root, installed, secrets, secrets)
        folder_details.note_start(bare, root)
        return copy

    def _add_chosen(self, copy: Copy, root: Path, paths: list[str], installed: Installed) -> None:
        """Where the copy appears at the person's path, it gets their dependencies anyway."""
        given = installed.folders if copy.is_at_original_path else []
        paths = [path for path in paths if not trees.is_within(path, given)]
        unsafe = [
            folder
            for folder in ([] if copy.is_at_original_path else {*installed.folders, *paths})
            if any(trees.is_within(path, [folder]) for path in paths)
            and Path(copy.original, folder).is_dir()
            and dependencies.leads_to_the_original(copy.original, folder)
        ]
        if unsafe:
            self.notes.append(
                Text("Not copied, as it would run your code and not the card's: {paths}", paths=name_paths(unsafe))
            )
        paths = [path for path in paths if not trees.is_within(path, unsafe)]
        whole = Listing(copy.original, with_history=True, with_generated=True)
        self._copier.measured(pair for path in paths for pair in whole.walk(path))
        self._copier.measured_paths(paths)
        for path in paths:
            copying.add(Path(copy.original), root, path)

    def _give(
        self,
        copy: Copy,
        root: Path,
        installed: Installed,
        hidden: dict[str, secret_file.SecretFile],
        secrets: dict[str, secret_file.SecretFile],
    ) -> Copy:
        """Its dependencies, and its files of secrets with placeholders; also those that a build has copied."""
        keys = {
            mark: value for file in hidden.values() for mark, value in file.values.items() if len(value) >= SHORTEST_KEY
        }
        copy = dependencies.give(self.store.home, copy, installed, root, keys)
        values = {value for file in hidden.values() for value in file.values.values()}
        for path, file in secrets.items():
            mounted = next((folder for folder in copy.overlaid if trees.is_within(path, [folder])), None)
            is_built = trees.is_within(path, copy.dependencies)
            if not (path in hidden or (is_built and not values.isdisjoint(file.values.values()))):
                continue
            top, inside = root, path
            if mounted:
                top = dependencies.layer(self.store.home, copy, copy.card, mounted) / "upper"
                inside = path.removeprefix(f"{mounted}/")
            if is_built and listing.is_reachable(top, inside):
                (top / inside).unlink(missing_ok=True)
            if copying.may_add(top, inside):
                secret_file.overwrite(top.resolve() / inside, file.hidden)
        return copy

    def _secrets(self, original: str, also_tracked: bool = False) -> dict[str, secret_file.SecretFile]:
        top = Path(original)
        files = {path: found for path in discovery.find(self.store.home, top) if (found := discovery.load(top, path))}
        return {path: file for path, file in files.items() if also_tracked or not discovery.is_tracked(top / path)}

    def _patterns(self) -> list[str]:
        return boards.settings(self.store, self.card.board_id).copied

    def _name_unmatched(self, unmatched: list[str]) -> None:
        if unmatched:
            self.notes.append(Text("Of the files to copy, nothing matches {patterns}", patterns=", ".join(unmatched)))

    def _name_unread(self, paths: list[str]) -> None:
        if paths:
            self.notes.append(Text("Not copied, as they cannot be read: {paths}", paths=name_paths(sorted(paths))))


def _is_apart(home: Path, path: Path) -> bool:
    """From the app's home."""
    return not (home.resolve().is_relative_to(path.resolve()) or path.resolve().is_relative_to(home.resolve()))


def _is_a_git_link(path: str, info: os.stat_result) -> bool:
    return path.rpartition("/")[2] == ".git" and not stat.S_ISDIR(info.st_mode)
