"""Running git on this machine, and the few things that we do with trees."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, NamedTuple

from agent.backends.sandbox.git import NOBODY
from board.errors import Problem
from board.translatable import Text

SECONDS = 600
LINK, SUBMODULE, NOTHING = "120000", "160000", "000000"
SIDES = ("person", "card")  # As conflict markers name them.
_PASSED_ON = ("GIT_SSH", "GIT_ASKPASS", "GIT_SSL", "GIT_AUTHOR_", "GIT_COMMITTER_", "GIT_EXEC_PATH", "GIT_CONFIG_")
_SETTINGS = ("core.fsmonitor=false", "core.splitIndex=false", "core.untrackedCache=false", "core.safecrlf=false")
OURS = {
    f"GIT_{who}_{part.upper()}": NOBODY[f"user.{part}"] for who in ("AUTHOR", "COMMITTER") for part in ("name", "email")
}


class GitError(Problem):
    pass


class Change(NamedTuple):
    path: str
    old_mode: str
    new_mode: str
    old: str
    new: str


class Merged(NamedTuple):
    tree: str
    conflicts: list[str]


@dataclass(frozen=True)
class Git:
    folder: str
    variables: Mapping[str, str] = field(default_factory=dict)
    hooks: bool = False

    def __call__(self, *words: str, given: str = "") -> str:
        return os.fsdecode(self.raw(*words, given=given)).removesuffix("\n")

    def raw(self, *words: str, given: str | IO[bytes] = "", output: IO[bytes] | None = None) -> bytes:
        done = self._run(words, given, output)
        if done.returncode:
            raise GitError(
                "`git {words}` failed ({complaint})",
                "mend that, then try again",
                words=words[0],
                complaint=error_text(done.stderr),
            )
        return done.stdout or b""

    def maybe(self, *words: str) -> str | None:
        """None where git says no."""
        done = self._run(words)
        return None if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")

    def listed(self, command: str, *words: str) -> list[str]:
        return [each for each in self(command, "-z", *words).split("\0") if each]

    def having(self, **variables: str) -> "Git":
        return replace(self, variables={**self.variables, **variables})

    def path(self, name: str) -> Path:
        """One of the repository's own files."""
        return Path(self.folder, self("rev-parse", "--git-path", name))

    def commit_of(self, name: str) -> str | None:
        return self.maybe("rev-parse", "--verify", "--quiet", f"{name}^{{commit}}")

    def tree_of(self, name: str) -> str:
        return self("rev-parse", f"{name}^{{tree}}")

    def commit(self, tree: str, message: str, *parents: str) -> str:
        named = [word for each in parents for word in ("-p", each)]
        return self("commit-tree", tree, *named, given=message.replace("\0", "").strip() + "\n")

    def changes(self, before: str, after: str) -> list[Change]:
        fields = self.listed("diff-tree", "-r", "--no-renames", before, after)
        return [Change(path, *head[1:].split()[:4]) for head, path in zip(fields[::2], fields[1::2], strict=True)]

    def stage(self, changes: Iterable[Change]) -> None:
        ordered = sorted(changes, key=lambda each: each.new_mode != NOTHING)
        lines = "".join(f"{each.new_mode} {each.new}\t{each.path}\0" for each in ordered)
        self("update-index", "-z", "--index-info", given=lines)

    def unwatched(self) -> dict[str, str]:
        """For each flag that stops git looking at files, their paths as `update-index` takes them."""
        tagged = self.listed("ls-files", "-v")
        flags = {"assume-unchanged": ("h", "s"), "skip-worktree": ("S", "s")}
        found = {flag: "".join(f"{each[2:]}\0" for each in tagged if each[0] in tags) for flag, tags in flags.items()}
        return {flag: paths for flag, paths in found.items() if paths}

    def changed(self, tree: str, changes: Iterable[Change]) -> str:
        with self.aside() as git:
            git("read-tree", tree)
            git.stage(changes)
            return git("write-tree")

    def merge(self, base: str, yours: str, card: str) -> Merged:
        """Of three trees or commits, whatever their history. It sets two refs, so use it only in a vault."""
        trees = self("rev-parse", *(f"{each}^{{tree}}" for each in (base, yours, card))).split()
        if trees[0] == trees[1] or trees[2] in trees[:2]:
            return Merged(trees[2] if trees[0] == trees[1] else trees[1], [])
        git = self.having(**OURS)
        root = git.commit(trees[0], "base")
        sides = (
            f"update refs/heads/{name}\0{git.commit(tree, name, root)}\0\0"
            for name, tree in zip(SIDES, trees[1:], strict=True)
        )
        git("update-ref", "-z", "--stdin", given="".join(sides))
        done = git._run(("merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", *SIDES))
        if done.returncode not in (0, 1) or not done.stdout:
            raise GitError(
                "`git merge-tree` failed ({complaint})", "mend that, then try again", complaint=error_text(done.stderr)
            )
        tree, *paths = filter(None, os.fsdecode(done.stdout).split("\0"))
        return Merged(tree, list(dict.fromkeys(paths)) or [Text("a renamed folder")] * done.returncode)

    def send(self, to: "Git", wanted: Iterable[str], has: str, even_borrowed: bool = False) -> None:
        """Copy objects into a repository, and change none of its refs."""
        with tempfile.TemporaryFile() as pack:
            self.raw("pack-objects", "--revs", "--stdout", "-q", given="\n".join([*wanted, f"^{has}", ""]), output=pack)
            pack.seek(0)
            to.raw(*("index-pack", "--stdin") if even_borrowed else ("unpack-objects", "-q"), given=pack)

    @contextmanager
    def aside(self, index: Path | None = None) -> Iterator["Git"]:
        """With an index of its own, which may start as a copy."""
        with tempfile.TemporaryDirectory() as folder:
            if index and index.exists():
                shutil.copy2(index, Path(folder, "index"))  # Its time tells git which entries to doubt.
            yield self.having(GIT_INDEX_FILE=str(Path(folder, "index")))

    def _run(
        self, words: Iterable[str], given: str | IO[bytes] = "", output: IO[bytes] | None = None
    ) -> subprocess.CompletedProcess[bytes]:
        if (program := shutil.which("git")) is None:
            raise GitError("Git is not installed", "install it, then try again")
        settings = [
            *_SETTINGS,
            "gc.auto=0",
            "maintenance.auto=false",
            *[f"core.hooksPath={os.devnull}"] * (not self.hooks),
        ]
        return run([program, *(word for each in settings for word in ("-c", each)), *words], self, given, output)


def run(
    argv: list[str], like: Git, given: str | IO[bytes] = "", output: IO[bytes] | None = None
) -> subprocess.CompletedProcess[bytes]:
    """Git, or a program that runs it. Nobody is there to type a password."""
    ours = {
        name: each for name, each in os.environ.items() if not name.startswith("GIT_") or name.startswith(_PASSED_ON)
    }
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
        raise GitError(
            "{name} gave no answer in {seconds} s", "try again", name=Path(argv[0]).name, seconds=SECONDS
        ) from error
    except OSError as error:
        raise GitError(
            "{filename} cannot be used ({why})",
            "restore it, then try again",
            filename=error.filename,
            why=error.strerror,
        ) from error


def error_text(printed: bytes) -> str:
    lines = [each.strip() for each in printed.decode(errors="replace").splitlines() if each.strip()]
    worst = [each for each in lines if each.startswith(("fatal:", "error:", "!"))]
    return " ".join((worst or lines)[:2]).removeprefix("fatal: ").rstrip(".")[:300] or Text("it gave no reason")
