"""The `local` backend's shell and file worker, each started inside a sandbox."""

import asyncio
import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from agent.backends.base import BackendError, BackendSpec, Output, Process, ShellState
from agent.backends.local import command, environment, folder_scan, shells, workers
from agent.backends.local.backend import Local
from agent.backends.sandbox import git, platforms, toolchains, variables
from agent.backends.sandbox.platforms import jail
from agent.backends.sandbox.policy import Policy
from agent.backends.sandbox.state_dirs import StateDirs
from agent.backends.sandbox.view import View, is_under, route
from board.runs.changed_files import Change
from board.translatable import Text

FOR_THE_WORKER = ("HOME", "TMPDIR", "LANG", "LC_", "LD_")


@dataclass(frozen=True)
class _SandboxedBash(shells.Bash):
    before: list[str] = field(default_factory=list)
    tmp: str = ""

    def arguments(self, report: Path) -> list[str]:
        return [*self.before, *super().arguments(Path(self.tmp, report.name))]


class Sandbox(Local):
    def __init__(self, spec: BackendSpec) -> None:
        super().__init__(spec)
        self._dirs = StateDirs(spec.home.resolve(), os.path.realpath(spec.workspace))
        self._tmp = jail.temporary(str(self._dirs.tmp))
        self._variables: dict[str, str] = {}
        self._policy: Policy | None = None
        writable = ", ".join(["the workspace", *spec.grants.folders])
        self.description += (
            f" You are in a sandbox that can write only {writable} and $TMPDIR, hides the user's other files"
            f"{'' if spec.grants.network else ', has no network'}, and lets no command see another's processes."
            " Git's settings are read-only; use git -c."
        )

    async def check(self) -> None:
        await super().check()
        (await self._ready()).view()

    async def close(self) -> None:
        if self._policy:
            self._undo_redirection()

    async def write(self, path: str, data: bytes, over: str | None = None) -> None:
        await self._ready()
        kept = os.path.normpath(path)
        if is_under(kept, str(self._dirs.notes)):
            raise BackendError("{path} is the app's own", "write in the workspace", path=path)
        # A file tool always says what it writes over, so this is the engine. No command can have put a link there.
        if over is not None or not is_under(kept, str(self._spec.home / "outputs")):
            return await super().write(path, data, over)
        await super()._ask("write", data, path=kept, over=None)
        if os.path.basename(folder := os.path.dirname(kept)) == "attachments":
            self._dirs.note_attached(folder)
        return None

    async def changes(self) -> dict[str, Change]:
        """No worker is needed, as this opens no file and follows no link; it leaves out what commands cannot see."""
        view, root = (await self._ready()).view(), Path(os.path.realpath(self._spec.workspace))
        self._undo_redirection()
        notes = self._dirs.notes / f"{self._spec.scratch.name}.json"
        hidden = {path for path, access in view.steps() if access == "hide"}
        try:
            return await asyncio.to_thread(folder_scan.changes, root, notes, hidden)
        except OSError as error:
            raise BackendError(
                "The folder's changes cannot be noted ({why})", "check the disk", why=error.strerror
            ) from error

    async def start(self, text: str, state: ShellState, output: Output) -> Process:
        spec, tmp = self._spec, self._dirs.tmp
        view = (await self._ready()).view(spec.scratch)
        given, state = self._variables | environment.granted(spec), ShellState(None, _restoring(state))
        with jail.launch(view, str(tmp), spec.workspace, spec.grants.network) as launch:
            shell = _SandboxedBash(self._shell.arguments(tmp)[0], before=launch.before, tmp=self._tmp)
            running = command.RunningCommand(spec, shell, given, output, tmp)
            return await running.start(text, state, launch.restrict, pass_fds=launch.held)

    async def _ask(self, operation: str, data: bytes = b"", **arguments: Any) -> tuple[Any, bytes]:
        spec, policy = self._spec, await self._ready()
        path = os.path.normpath(arguments.get("path", "."))
        if operation in ("read", "search") and is_under(path, str(spec.scratch)):
            # The worker inside serves every card of the workspace, so it is shown no card's scratch folder.
            return await super()._ask(operation, **arguments | {"path": path})
        view = policy.view(read=[path] if operation == "bring" else [])
        given = {name: value for name, value in self._variables.items() if name.startswith(FOR_THE_WORKER)}
        given |= {"PYTHONPATH": toolchains.OUR_CODE}
        # A mount holds a file and not its name, so a worker is no use once one of them has been replaced.
        key = [(place, access, _identity(place)) for place, access in view.steps()]
        kind = workers.Kind(key, given, partial(self._launch_worker, view))
        return await workers.ask({"operation": operation, "root": spec.workspace, **arguments}, data, kind)

    @contextmanager
    def _launch_worker(self, view: View) -> Iterator[tuple[list[str], tuple[int, ...]]]:
        with jail.launch(view, str(self._dirs.tmp), "/", network=False, tied=True) as launch:
            yield launch.before, launch.held

    def _undo_redirection(self) -> None:
        for folder in (self._spec.workspace, *self._spec.grants.folders):
            git.undo_redirection(os.path.join(self._spec.workspace, folder))

    async def _ready(self) -> Policy:
        if self._policy is None:
            self._policy = await asyncio.to_thread(self._prepare)
        return self._policy

    def _prepare(self) -> Policy:
        if cause := platforms.probe():
            raise BackendError("The sandbox cannot be used, as {cause}", platforms.remedy(), cause=cause)
        spec, dirs = self._spec, self._dirs
        user = os.path.realpath(os.path.expanduser("~"))
        settings = git.settings(user)
        try:
            for folder in (spec.scratch, spec.home / "skills"):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            dirs.prepare(git.as_file(settings))
        except OSError as error:
            cause = Text("{path} cannot be made ({why})", path=error.filename, why=error.strerror)
            raise BackendError(cause, "fix that, then retry") from error
        ours = {name: value for name, value in os.environ.items() if name not in spec.hidden}
        given = variables.kept(ours) | environment.UNATTENDED | {"PATH": environment.path()}
        given |= variables.caches(str(dirs.cache))
        self._variables = given | {"TMPDIR": self._tmp, "GIT_CONFIG_GLOBAL": str(dirs.git_settings)}
        tools = toolchains.find(given, user)
        if os.path.isfile(ignored := os.path.expanduser(settings.get("core.excludesfile", ""))):
            tools += filter(None, [route(os.path.abspath(ignored))])
        return Policy(spec, user, dirs, tools, toolchains.ours(user))


def _restoring(state: ShellState) -> str:
    """The script that restores a state, directory included: only the sandbox knows which folders it has."""
    if not state.directory:
        return state.script
    gone = shlex.quote(f"[{state.directory} is gone, so this ran in the workspace]")
    return f"cd -- {shlex.quote(state.directory)} || printf '%s\\n' {gone}\nunset OLDPWD\n{state.script}"


def _identity(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except OSError:
        return None
