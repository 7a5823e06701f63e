"""Running git on this machine, and the few things that we do with trees."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, NamedTuple

from agent.backends.sandbox.git import NOBODY
from board.errors import Problem
from board.translatable import Text

SECONDS = 600
INTO_PACKS = "core.bigFileThreshold=1"  # With this setting, git adds files to one pack and not as a file each.
PACKED_AT_ONCE = 8_000  # That takes git a time that grows with the square of their number.
LINK, SUBMODULE, NOTHING = "120000", "160000", "000000"
SIDES = ("person", "card")  # As conflict markers name them.
_PASSED_ON = ("GIT_SSH", "GIT_ASKPASS", "GIT_SSL", "GIT_AUTHOR_", "GIT_COMMITTER_", "GIT_EXEC_PATH", "GIT_CONFIG_")
_OFF = (
    "core.fsmonitor",
    "core.splitIndex",
    "core.untrackedCache",
    "core.safecrlf",
    "core.sparseCheckout",
    "index.sparse",
)
_NO_UPKEEP = ("gc.auto=0", "maintenance.auto=false")
OURS = {
    f"GIT_{who}_{part.upper()}": NOBODY[f"user.{part}"] for who in ("AUTHOR", "COMMITTER") for part in ("name", "email")
}


class GitError(Problem):
    """Git could not be run, or it failed."""


class Change(NamedTuple):
    path: str
    old_mode: str
    new_mode: str
    old: str
    new: str

    def taken_back(self) -> "Change":
        """The change that leaves its path as it was before."""
        return self._replace(new_mode=self.old_mode, new=self.old)


class Merged(NamedTuple):
    tree: str
    conflicts: list[str]


@dataclass(frozen=True)
class Git:
    folder: str
    variables: Mapping[str, str] = field(default_factory=dict)
    hooks: bool = False
    settings: tuple[str, ...] = ()  # Each as NAME=VALUE.

    def __call__(self, *words: str, given: str = "") -> str:
        return os.fsdecode(self.raw(*words, given=given)).removesuffix("\n")

    def raw(self, *words: str, given: str | IO[bytes] = "", output: IO[bytes] | None = None) -> bytes:
        done = self._run(words, given, output)
        if done.returncode:
            raise _failure(words[0], done.stderr)
        return done.stdout or b""

    def maybe(self, *words: str) -> str | None:
        """None where git says no."""
        done = self._run(words)
        return None if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")

    def listed(self, command: str, *words: str) -> list[str]:
        return [entry for entry in self(command, "-z", *words).split("\0") if entry]

    def with_env(self, **variables: str) -> "Git":
        return replace(self, variables={**self.variables, **variables})

    def path(self, name: str) -> Path:
        """One of the repository's own files."""
        return Path(self.folder, self("rev-parse", "--git-path", name))

    def commit_of(self, name: str) -> str | None:
        return self.maybe("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}")

    def tree_of(self, name: str) -> str:
        return self("rev-parse", f"{name}^{{tree}}")

    def commit(self, tree: str, message: str, *parents: str, signs: bool = False) -> str:
        named = [word for parent in parents for word in ("-p", parent)] + (["--gpg-sign"] if signs else [])
        return self("commit-tree", tree, *named, given=message.replace("\0", "").strip() + "\n")

    def changes(self, before: str, after: str) -> list[Change]:
        fields = self.listed("diff-tree", "-r", "--no-renames", before, after)
        return [Change(path, *head[1:].split()[:4]) for head, path in zip(fields[::2], fields[1::2], strict=True)]

    def stage(self, changes: Iterable[Change]) -> None:
        ordered = sorted(changes, key=lambda change: change.new_mode != NOTHING)
        lines = "".join(f"{change.new_mode} {change.new}\t{change.path}\0" for change in ordered)
        self("update-index", "-z", "--index-info", given=lines)

    def unwatched(self) -> dict[str, list[str]]:
        """For each flag that stops git looking at files, their paths."""
        tagged = self.listed("ls-files", "-v")
        flags = {"assume-unchanged": ("h", "s"), "skip-worktree": ("S", "s")}
        return {flag: [entry[2:] for entry in tagged if entry[0] in tags] for flag, tags in flags.items()}

    def changed(self, tree: str | None, changes: Iterable[Change]) -> str:
        with self.temporary_index() as git:
            git("read-tree", tree or "--empty")
            git.stage(changes)
            return git.write_tree()

    def write_tree(self) -> str:
        return self("write-tree", "--missing-ok")  # A partial clone lacks the files that are not checked out.

    def update_index(self, paths: Collection[str], *options: str) -> None:
        listed, at_once = list(paths), PACKED_AT_ONCE if INTO_PACKS in self.settings else sys.maxsize
        for start in range(0, len(listed), at_once):
            given = "".join(f"{path}\0" for path in listed[start : start + at_once])
            self("update-index", *options, "-z", "--stdin", given=given)

    def blobs(self, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """Those that are there."""
        with tempfile.TemporaryFile() as file:
            self.raw("cat-file", "--batch", given="".join(f"{name}\n" for name in set(names)), output=file)
            file.seek(0)
            while heading := file.readline().decode().split():
                if heading[1] == "blob":
                    yield heading[0], file.read(int(heading[2]) + 1)[:-1]

    def identity(self) -> dict[str, str]:
        """The name and address with which it would commit, if the person has given any."""
        told = replace(self, settings=("user.useConfigOnly=true",)).maybe("var", "GIT_AUTHOR_IDENT") or ""
        found = re.match(r"(.*) <(.*)>", told)
        return {"user.name": found[1], "user.email": found[2]} if found else {}

    def merge(self, base: str, yours: str, card: str) -> Merged:
        """Of three trees or commits, whatever their history. It sets two refs, so only in our bare repository."""
        trees = self("rev-parse", *(f"{name}^{{tree}}" for name in (base, yours, card))).split()
        if trees[0] == trees[1] or trees[2] in trees[:2]:
            return Merged(trees[2] if trees[0] == trees[1] else trees[1], [])
        git = self.with_env(**OURS)
        root = git.commit(trees[0], "base")
        tips = (git.commit(tree, name, root) for name, tree in zip(SIDES, trees[1:], strict=True))
        sides = (f"update refs/heads/{name}\0{tip}\0\0" for name, tip in zip(SIDES, tips, strict=True))
        git("update-ref", "-z", "--stdin", given="".join(sides))
        done = git._run(("merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", *SIDES))
        if done.returncode not in (0, 1) or not done.stdout:
            raise _failure("merge-tree", done.stderr)
        tree, *paths = filter(None, os.fsdecode(done.stdout).split("\0"))
        return Merged(tree, list(dict.fromkeys(paths)) or ([Text("a renamed folder")] if done.returncode else []))

    def send(self, to: "Git", wanted: Iterable[str], has: str | None, even_borrowed: bool = False) -> None:
        """Copy objects into a repository, and change none of its refs."""
        asked = "".join(f"{name}\n" for name in (*wanted, *([f"^{has}"] if has else [])))
        with tempfile.TemporaryFile() as pack:
            self.raw("pack-objects", "--revs", "--stdout", "-q", given=asked, output=pack)
            pack.seek(0)
            to.raw(*("index-pack", "--stdin") if even_borrowed else ("unpack-objects", "-q"), given=pack)

    @contextmanager
    def temporary_index(self, index: Path | None = None) -> Iterator["Git"]:
        """With an index of its own, which may start as a copy."""
        with tempfile.TemporaryDirectory() as folder:
            if index and index.exists():
                shutil.copy2(index, Path(folder, "index"))  # Its time tells git which entries to doubt.
            yield self.with_env(GIT_INDEX_FILE=str(Path(folder, "index")))

    def _run(
        self, words: Iterable[str], given: str | IO[bytes] = "", output: IO[bytes] | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        if (program := shutil.which("git")) is None:
            raise GitError("Git is not installed", "install it, then try again")
        settings = [*(f"{name}=false" for name in _OFF), *_NO_UPKEEP, *self.settings]
        settings += [] if self.hooks else [f"core.hooksPath={os.devnull}"]
        return run([program, *(word for setting in settings for word in ("-c", setting)), *words], self, given, output)


def run(
    argv: list[str], like: Git, given: str | IO[bytes] = "", output: IO[bytes] | None = None
) -> subprocess.CompletedProcess[bytes]:
    """Git, or a program that runs it. Nobody is there to type a password."""
    ours = {key: value for key, value in os.environ.items() if not key.startswith("GIT_") or key.startswith(_PASSED_ON)}
    try:
        return subprocess.run(
            argv,
            cwd=like.folder,
            env=ours | {"GIT_TERMINAL_PROMPT": "0", "GIT_OPTIONAL_LOCKS": "0", **like.variables},
            input=os.fsencode(given) if isinstance(given, str) else None,
            stdin=None if isinstance(given, str) else given,
            stdout=output or subprocess.PIPE,
            stderr=subprocess.PIPE,
            timeout=SECONDS,
            start_new_session=True,
        )
    except subprocess.TimeoutExpired as error:
        name = Path(argv[0]).name
        raise GitError("{name} gave no answer in {seconds} s", "try again", name=name, seconds=SECONDS) from error
    except OSError as error:
        cause = Text("{path} cannot be used ({why})", path=error.filename, why=error.strerror)
        raise GitError(cause, "restore it, then try again") from error


def _failure(verb: str, printed: bytes) -> GitError:
    return GitError("`git {verb}` failed ({why})", "fix that, then try again", verb=verb, why=error_text(printed))


def error_text(printed: bytes) -> str:
    lines = [line.strip() for line in printed.decode(errors="replace").splitlines() if line.strip()]
    worst = [line for line in lines if line.startswith(("fatal:", "error:", "!"))]
    return " ".join((worst or lines)[:2]).removeprefix("fatal: ").rstrip(".")[:300] or Text("it gave no reason")
