"""Files and commands on the far side of a link."""

import asyncio
import os
import posixpath
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from agent.backends.base import (
    BackendError,
    BackendSpec,
    ConnectionLost,
    Found,
    Located,
    Output,
    Process,
    Search,
    ShellState,
)
from agent.backends.local import folder_scan
from agent.backends.local.backend import Local
from agent.backends.local.file_worker import READ_LIMIT
from agent.backends.remote import command, file_search
from agent.backends.remote.link import Link, LinkBroke
from agent.backends.remote.local_copy import LocalCopy
from agent.backends.remote.worker import Worker, joined, split
from agent.backends.remote.workspace_sync import LARGEST_FILE, WorkspaceSync
from agent.backends.sandbox import git
from board.runs.changed_files import Change
from board.translatable import Text


class Remote:
    def __init__(self, spec: BackendSpec, link: Link) -> None:
        self._spec, self._link = spec, link
        self.description, self.folder = f"Linux. Commands run in bash, on {link.name}.", ""
        if not link.mounted:
            self.description += " The folder is a copy without .git: its files go back to the user, commits do not."
        self._user_home, self._here = "", Local(spec)
        self._worker: Worker | None = None
        self._copy: WorkspaceSync | None = None
        self._opening = asyncio.Lock()

    async def check(self) -> None:
        await self._here.check()
        was_open = self._worker is not None
        await self._open()
        if was_open and self._copy:
            await self._copy.exchange(send=True)

    async def close(self) -> None:
        if (worker := self._worker) is None:
            return
        try:
            if self._copy:
                await self._copy.exchange(send=False)
        finally:
            self._worker = None
            await worker.close()
            await self._link.close()

    async def locate(self, paths: list[str]) -> list[Located]:
        worker = await self._open()
        top, *found = split(await worker.ask("locate", *map(self._remote_path, paths)))
        return [
            Located(ours, None) if (ours := self._home_path(asked)) else Located(path, _inside(top, path))
            for asked, path in zip(paths, found, strict=True)
        ]

    async def read(self, path: str) -> bytes:
        if ours := self._home_path(path):
            return await self._here.read(ours)
        return await (await self._open()).ask("fetch", self._remote_path(path), str(READ_LIMIT))

    async def write(self, path: str, data: bytes, over: str | None = None) -> None:
        if ours := self._home_path(path, ("outputs",)):
            await self._here.write(ours, data, over)
        elif self._home_path(path):
            raise BackendError("Skills cannot be written as files", "propose the change with skill_manage")
        else:
            await (await self._open()).ask(
                "store", self._remote_path(path), *([] if over is None else [over]), data=data
            )

    async def bring(self, folder: str, paths: list[str] | None, spare: str) -> list[str]:
        worker, source = await self._open(), LocalCopy(folder, self._spec.home)
        files = await asyncio.to_thread(source.files) if paths is None else paths
        placed, room = [], folder_scan.MOST_BROUGHT_BYTES
        for name in filter(source.allows, files):
            path = source.root / name
            if path.is_symlink() or not path.is_file() or path.stat().st_size > min(room, LARGEST_FILE):
                continue
            with suppress(OSError):
                room -= len(data := await asyncio.to_thread(path.read_bytes))
                if place := await worker.ask("place", name, f"{spare}/{name}", data=data):
                    placed.append(place.decode(errors="surrogateescape"))
                    if os.access(path, os.X_OK) and os.name == "posix":
                        await worker.ask("chmod", "+x", "--", placed[-1])
        return placed

    async def absent(self, names: list[str]) -> list[str]:
        worker = await self._open()
        unfound = split(await worker.ask("unfound", *map(self._remote_path, names)))
        names = [
            name for name in names if self._remote_path(name) in unfound and not os.path.exists(self._home_path(name))
        ]
        paths = joined([f"/{path}" for path in await worker.entries()]) if names else b""
        return [name for name in names if joined(["/" + name.removeprefix("./")]) not in paths]

    async def search(self, search: Search) -> Found:
        if ours := self._home_path(search.path):
            return await self._here.search(replace(search, path=ours))
        [top] = await self.locate([search.path])
        return await file_search.search(await self._open(), self.folder, top.path, search)

    async def changes(self) -> dict[str, Change]:
        entries = await (await self._open()).entries()
        now = dict((f"{name}/", "") if entry.kind == "d" else (name, entry.stamp) for name, entry in entries.items())
        notes, is_folder = (
            self._spec.scratch / "far-files.json",
            lambda path: any(name.startswith(path) for name in now),
        )
        return await asyncio.to_thread(folder_scan.compare, self.folder, notes, now, is_folder)

    async def start(self, text: str, state: ShellState, output: Output) -> Process:
        await self._open()
        state = replace(state, directory=state.directory and self._remote_path(state.directory))
        return await command.RunningCommand(self._spec, self._link, output).start(self.folder, text, state)

    async def _open(self) -> Worker:
        async with self._opening:
            if self._worker is None:
                worker = Worker(self._link, await self._link.open())
                try:
                    await self._prepare(worker)
                except BaseException:
                    await worker.close()
                    await self._link.close()
                    raise
                self._worker = worker
            return self._worker

    async def _prepare(self, worker: Worker) -> None:
        try:
            reply = (await worker.ask("settle")).decode(errors="surrogateescape")
        except LinkBroke as error:
            raise BackendError(error.event, "see that it runs and has bash and GNU coreutils, then retry") from error
        except ConnectionLost as error:  # Nothing has run yet, so no outcome is unknown.
            raise BackendError(error.cause, error.remedy) from error
        self.folder, system, self._user_home, _ = reply.rsplit("\n", 3)
        if system != "Linux":
            cause = Text("This backend needs Linux, and {name} runs {system}", name=self._link.name, system=system)
            raise BackendError(cause, "choose another")
        if self._link.mounted:
            settings = await asyncio.to_thread(git.settings, os.path.expanduser("~"))
            with suppress(BackendError):  # Git then says what it lacks.
                await worker.ask("introduce", data=git.as_file(settings | dict(self._spec.identity)).encode())
        else:
            self._copy = WorkspaceSync(self._spec, self._link, worker, self.folder)
            await self._copy.exchange(send=True)

    def _remote_path(self, path: str) -> str:
        """A path as the far side knows it, since the workspace may have been named by its path on this machine."""
        if path == "~" or path.startswith("~/"):
            return self._user_home + path[1:]
        if Path(path).is_relative_to(self._spec.workspace) and _inside(self.folder, path) is None:
            return posixpath.join(self.folder, Path(path).relative_to(self._spec.workspace).as_posix())
        return path or "."

    def _home_path(self, path: str, folders: tuple[str, ...] = ("outputs", "skills")) -> str:
        """The real path, if it is in one of these folders of the home, which are served from this machine."""
        for folder in (self._spec.home / name for name in folders):
            if "\0" not in path and any(Path(path).is_relative_to(top) for top in (folder, folder.resolve())):
                real = os.path.realpath(path)
                return real if Path(real).is_relative_to(folder.resolve()) else ""
        return ""


def _inside(top: str, path: str) -> str | None:
    return "." if path == top else path[len(top) + 1 :] if path.startswith(f"{top}/") else None
