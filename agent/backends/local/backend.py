"""Files through a worker process, and commands through a shell."""

import os
import platform
import re
from dataclasses import asdict
from typing import Any

from agent.backends.base import BackendError, BackendSpec, Found, Located, Output, Process, Search, ShellState
from agent.backends.local import command, environment, shells, workers
from agent.system.relays import Listener, Serve
from board.translatable import Text


class Local:
    def __init__(self, spec: BackendSpec) -> None:
        self._spec, self.folder = spec, spec.as_seen(spec.workspace)
        self._shell, self.temporary = shells.find(), spec.scratch.as_posix()
        system = {"Darwin": "macOS"}.get(platform.system(), platform.system())
        self.description = f"{system}. Commands run in {self._shell.name}."

    async def check(self) -> None:
        if not os.path.isdir(self._spec.workspace):
            remedy = Text("restore it or give the card another, then retry")
            raise BackendError("The folder {folder} does not exist", remedy, folder=self._spec.workspace)

    async def close(self) -> None:
        pass

    async def locate(self, paths: list[str]) -> list[Located]:
        top, is_layered = os.path.realpath(self._spec.workspace), bool(self._spec.copy and self._spec.copy.overlaid)
        plain = [
            os.path.join(top, *path.split("/"))
            for path in paths
            if re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)*", path, re.ASCII)
        ]
        if len(plain) == len(paths) and not is_layered and all(os.path.realpath(path) == path for path in plain):
            return list(map(Located, map(self._spec.as_seen, plain), paths))  # That needed no worker.
        found, _ = await self._ask("locate", paths=paths)
        return [Located(*pair) for pair in found]

    async def read(self, path: str) -> bytes:
        return (await self._ask("read", path=path))[1]

    async def write(self, path: str, data: bytes, over: str | None = None) -> None:
        await self._ask("write", data, path=path, over=over)

    async def bring(self, folder: str, paths: list[str] | None, spare: str) -> list[str]:
        return list((await self._ask("bring", path=folder, paths=paths, spare=spare))[0])

    async def absent(self, names: list[str]) -> list[str]:
        return list((await self._ask("absent", names=names))[0])

    async def search(self, search: Search) -> Found:
        return Found(*(await self._ask("search", **asdict(search)))[0])

    async def start(self, text: str, state: ShellState, output: Output) -> Process:
        variables = await environment.for_commands(self._spec)
        running = command.LocalCommand(self._spec, self._shell, variables, output, self._spec.scratch)
        return await running.start(text, state)

    async def listen(self, serve: Serve) -> Listener:
        return Listener.on_loopback(serve)

    async def _ask(self, operation: str, data: bytes = b"", **arguments: Any) -> tuple[Any, bytes]:
        return await workers.ask({"operation": operation, "root": self._spec.workspace, **arguments}, data)
