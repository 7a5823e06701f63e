"""The person's pre-commit and commit-msg hooks: which there are, and what they need in order to run in a copy."""

import os
import re
import shlex
import shutil
from pathlib import Path
from typing import NamedTuple

from agent.backends.local import login_shell
from agent.workspace.copies import copying
from agent.workspace.copies.git import Git
from board.cards.copies import Copy

PRE_COMMIT, COMMIT_MSG = "pre-commit", "commit-msg"
BUNDLE = "hooked.bundle"  # In the copy's `.git`.
# The index and the message, as the hooks have left them. Only a bundle comes out of a `.git` that commands have had.
HAND_OVER = (
    'git update-ref refs/hooked "$(git stripspace < "$(git rev-parse --git-path COMMIT_EDITMSG)"'
    ' | git commit-tree "$(git write-tree)" -p HEAD)"'
    f' && git bundle create --quiet "$(git rev-parse --git-path {BUNDLE})" HEAD..refs/hooked'
)
# What pre-commit, lint-staged and shells print, under an ordinary exit code, when something is missing.
CANNOT_RUN = re.compile(r"(?m)Executable `.*` not found|: (command )?not found$|\bENOENT\b|Read-only file system")
_HUSKYS = ("~/.config/husky", "~/.huskyrc")


class Hooks(NamedTuple):
    folder: Path  # The person's.
    names: list[str]
    place: str  # Where a copy has them: from its top, or outside it.

    def command(self, name: str) -> str:
        run = f"git -c core.hooksPath={shlex.quote(self.place)} hook run {name}"
        if name == COMMIT_MSG:
            return f"{run} -- .git/COMMIT_EDITMSG"
        # With the list of the person's own, pre-commit uses what they have installed, and adds the rest to its own.
        if not (listed := _pre_commit_home() / "db.db").exists():
            return run
        own = 'export PRE_COMMIT_HOME="$(git rev-parse --absolute-git-dir)/pre-commit"; mkdir -p "$PRE_COMMIT_HOME"'
        return f'{own}; cat {shlex.quote(listed.as_posix())} > "$PRE_COMMIT_HOME/db.db"; {run}'

    def readable(self) -> list[str]:
        """What they need from outside the project."""
        outside = [str(self.folder)] if os.path.isabs(self.place) else []
        return [*outside, str(_pre_commit_home()), *map(os.path.expanduser, _HUSKYS)]

    def install(self, copy: Copy, message: str) -> None:
        """In a copy in which nothing has run. One that git tracks stays as the card has it."""
        root = Path(copy.root)
        (root / ".git/COMMIT_EDITMSG").write_bytes(os.fsencode(message.replace("\0", "").strip() + "\n"))
        if self.place == ".git/hooks":
            shutil.copytree(self.folder, root / self.place, symlinks=True, dirs_exist_ok=True)
        elif not os.path.isabs(self.place):
            for path in Git(copy.original).listed("ls-files", "--others", "--", f":(literal){self.place}"):
                copying.add(Path(copy.original), root, path)


def of(copy: Copy) -> Hooks | None:
    theirs, top = Git(copy.original, hooks=True), Path(copy.original).resolve()
    folder = theirs.path("hooks").resolve()
    names = [
        name for name in (PRE_COMMIT, COMMIT_MSG) if (folder / name).is_file() and os.access(folder / name, os.X_OK)
    ]
    if not names:
        return None
    if folder.is_relative_to(theirs.path("objects").parent.resolve()):
        return Hooks(folder, names, ".git/hooks")
    return Hooks(folder, names, (folder.relative_to(top) if folder.is_relative_to(top) else folder).as_posix())


def _pre_commit_home() -> Path:
    theirs = login_shell.read().variables | dict(os.environ)
    caches = theirs.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(theirs.get("PRE_COMMIT_HOME") or os.path.join(caches, "pre-commit"))
