"""Keeping a copy of the workspace on the far side."""

import asyncio
import json
import os
import posixpath
import tarfile
import time
from collections.abc import Collection, Iterable, Iterator
from pathlib import PurePosixPath

from agent.backends.base import BackendError, BackendSpec, name_paths
from agent.backends.local.folder_scan import MOST_BROUGHT_BYTES, MOST_WATCHED
from agent.backends.remote.link import Link, label
from agent.backends.remote.local_copy import LocalCopy, stamp
from agent.backends.remote.sandbox_users import SandboxUsers
from agent.backends.remote.worker import Entry, Worker, joined, split
from board import text
from board.translatable import Text, join

LARGEST_FILE = 100_000_000
BATCH_BYTES = 16_000_000


class WorkspaceSync:
    def __init__(self, spec: BackendSpec, link: Link, worker: Worker, folder: str) -> None:
        self._spec, self._name, self._worker = spec, link.name, worker
        self._local = LocalCopy(spec.workspace, spec.home)
        self._notes = spec.home / "backends" / f"{label(spec, link.name, folder)}.json"
        self._users = SandboxUsers(self._notes.parent, self._notes.stem)  # Subagents in any engine share a workspace.
        self._seal_file = posixpath.join("..", f".{posixpath.basename(folder)}.seal")
        self._here: dict[str, str] = {}  # Each file's stamp on this side when it was last copied,
        self._there: dict[str, str] = {}  # and on that.

    async def exchange(self, send: bool) -> None:
        """Bring back what has changed there, which a crash may have left; then, if asked, send what has here."""
        async with self._users.locked():
            far, seal = (
                await self._remote_files(),
                (await self._worker.ask("seal", self._seal_file)).decode(errors="replace"),
            )
            self._here, self._there = self._load_stamps(seal) if far else ({}, {})
            try:
                await self._bring_back(far)
                if send:
                    await self._send(far)
                seal = (await self._worker.ask("seal", self._seal_file, os.urandom(8).hex())).decode(errors="replace")
            finally:
                notes = json.dumps([self._here, self._there, seal]).encode()
                await asyncio.to_thread(text.replace_file, self._notes, notes, 0o600)

    def _load_stamps(self, seal: str) -> tuple[dict[str, str], dict[str, str]]:
        """With another seal it is a restored backup or another machine, whose old files would pass for changes."""
        try:
            here, there, noted = json.loads(self._notes.read_bytes())
        except (OSError, ValueError):
            return {}, {}
        return (here, there) if noted == seal else ({}, {})

    async def _remote_files(self) -> dict[str, Entry]:
        entries = await self._worker.entries(whole=True)
        return {name: entry for name, entry in entries.items() if entry.kind in "fl"}

    async def _bring_back(self, far: dict[str, Entry]) -> None:
        changed = {name: entry.size for name, entry in far.items() if entry.stamp != self._there.get(name)}
        placed: dict[str, str] = {}
        unlisted = self._there.keys() - far.keys()  # A folder that has become a venv is not listed, but is still there.
        unfound = split(await self._worker.ask("unfound", *unlisted)) if unlisted else []
        gone = {name: self._here[name] for name in unlisted.intersection(unfound)}
        trash = self._spec.scratch / "deleted" / time.strftime("%Y%m%d-%H%M%S")
        moved = await asyncio.to_thread(self._local.move_out, gone, trash)
        for name in gone:
            del self._here[name], self._there[name]
        for batch in self._batches(changed):
            packed = await self._worker.ask("pack", data=joined(batch))
            expected = {name: self._here.get(name, "") for name in batch}
            try:
                unpacked = await asyncio.to_thread(self._local.unpack, packed, expected, LARGEST_FILE)
            except tarfile.TarError as error:
                raise BackendError(
                    "The files from {name} arrived damaged", "retry the card", name=self._name
                ) from error
            for name, place in unpacked.items():
                self._there[name] = far[name].stamp
                self._here[name] = self._local.stamp(name) if place == name else ""
            placed |= unpacked
        beside = [place for name, place in placed.items() if place != name]
        self._report(
            (Text("Deleted there, so moved to {folder}", folder=trash), moved),
            (Text("Not brought back"), changed.keys() - placed.keys()),
            (Text("Changed on both sides, so saved beside yours"), beside),
        )

    async def _send(self, far: dict[str, Entry]) -> None:
        near = await asyncio.to_thread(self._local.files)
        if len(near) >= MOST_WATCHED:
            raise BackendError(
                "The folder has over {limit:,} files to copy", "give the card a smaller one", limit=MOST_WATCHED
            )
        unchanged = {name for name, entry in far.items() if entry.stamp == self._there.get(name)}
        folders = _folders(near)
        if removed := [name for name in unchanged - near.keys() if name in folders or not self._local.stamp(name)]:
            await self._worker.ask("discard", data=joined(removed))
            for name in removed:
                del self._here[name], self._there[name]
        changed = {name: info.st_size for name, info in near.items() if stamp(info) != self._here.get(name)}
        left = far.keys() - removed
        if in_the_way := (left & folders) | (_folders(left) & changed.keys()):
            await self._worker.ask("set_aside", *in_the_way)
        sent: list[str] = []
        for batch in self._batches(changed):
            await self._worker.ask("unpack", data=await asyncio.to_thread(self._local.pack, batch))
            sent += batch
        far = await self._remote_files() if sent else far
        for name in far.keys() & sent:
            self._here[name], self._there[name] = stamp(near[name]), far[name].stamp
        self._report((Text("Over {limit} MB, so not sent", limit=LARGEST_FILE // 1_000_000), changed.keys() - sent))

    def _batches(self, sizes: dict[str, int]) -> Iterator[list[str]]:
        sizes = {name: size for name, size in sizes.items() if size <= LARGEST_FILE}
        if sum(sizes.values()) > MOST_BROUGHT_BYTES:
            raise BackendError(
                "There is over 1 GB to copy to or from {name}", "move some out, then retry", name=self._name
            )
        batch: list[str] = []
        filled = 0
        for name, size in sizes.items():
            batch.append(name)
            if (filled := filled + size + 2048) >= BATCH_BYTES:
                yield batch
                batch, filled = [], 0
        if batch:
            yield batch

    def _report(self, *groups: tuple[Text, Collection[str]]) -> None:
        if lines := [what + ": " + name_paths(sorted(names)) + "." for what, names in groups if names]:
            self._spec.note(join(" ", lines))


def _folders(names: Iterable[str]) -> set[str]:
    """All that lie above these files."""
    nearest = {posixpath.dirname(name) for name in names}
    return nearest.union(str(above) for folder in nearest for above in PurePosixPath(folder).parents)
