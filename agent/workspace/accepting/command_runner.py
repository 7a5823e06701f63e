"""Running commands in a card's backend, with no engine: in a process of its own, which ends when its parent does."""

import asyncio
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from agent.backends import base as backends
from agent.backends.local.environment import DETACHED
from agent.config import config_file, keys, profiles
from agent.system.long_output import Output
from agent.workspace import backend_setup
from agent.workspace.secrets import card_secrets, copied_files, discovery, secret_file
from board import cards
from board.cards import merge_queue, running_commands
from board.cards.copies import Copy
from board.cards.merge_queue import Request
from board.db.store import Store
from board.errors import Problem
from board.home import Home

SHOWN_BYTES = 8_000
CANNOT_RUN = 127  # As a shell reports a program that it does not find.
_STOP_SECONDS = 30


class Command(NamedTuple):
    text: str
    seconds: int
    step: str  # For the person, while it runs; empty for a server.
    may_fail: bool = False
    directory: str | None = None


class Ending(NamedTuple):
    command: Command | None  # None if the backend could not be used.
    code: int | None  # None if it ran out of time.
    output: str


@dataclass(frozen=True)
class Job:
    home: Home
    request: Request | None  # Without one, the copy is the card's own.
    copy: Copy
    backend: str
    commands: list[Command]
    readable: list[str]  # Beside what the card's profile grants.


def run(job: Job, keep_waiting: Callable[[], None]) -> Ending:
    """Up to the first that fails. `keep_waiting` is called meanwhile, and raises to end them. It blocks."""
    with tempfile.TemporaryFile() as answer:
        argv = [sys.executable, "-P", "-c", f"import {__name__} as runner; runner.main()"]
        process = subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=answer, **DETACHED)
        assert process.stdin is not None
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            while process.returncode is None:
                keep_waiting()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.2)
        finally:
            process.stdin.close()
            try:
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
        keep_waiting()
        if process.returncode:
            raise Problem("The process that runs its check ended unexpectedly", "accept it again")
        answer.seek(0)
        ending: Ending = pickle.load(answer)
        return ending


async def _run_all(store: Store, job: Job) -> Ending:
    home, copy, configured = job.home, job.copy, config_file.load(job.home)
    card = cards.summary(store, copy.card)
    settings = replace(card.settings, backend=job.backend)
    await backend_setup.require_agreement(configured, settings)
    mask = keys.Mask.of(home, configured, "", backend_setup.granted_secrets(home, configured, settings))
    original, profile = Path(copy.original), profiles.get(configured, settings.profile)
    is_granted = card_secrets.grants(store, card, profile, original.resolve(), copy.inner)
    mask.add(discovery.remote_passwords(original))
    for path in discovery.find(home, original):
        if file := discovery.load(original, path):
            mask.add(file.to_mask())
            if job.request and is_granted(path) and path in copied_files.paths(copy):
                secret_file.overwrite(Path(copy.root, path), file.data)

    def record(mark: str, pid: int) -> None:
        with store.write(durable=False):
            running_commands.record(store, card.id, "", mark, pid)

    spec = backend_setup.backend_spec(store, card, configured, settings, copy.workspace, copy, record)
    grants = replace(spec.grants, files=(*spec.grants.files, *job.readable))
    if job.request:
        scratch = spec.scratch.with_name(Path(copy.root).name)
        spec = replace(spec, scratch=scratch, root=None, grants=grants, guards_git=False)
    backend, log = backends.attach(job.backend, spec), home.root / "outputs" / str(card.id) / "accepting.txt"
    try:
        await backend.check()
        for command in job.commands:
            if job.request:
                merge_queue.show_step(store, job.request, command.step)
            if (ending := await _run_one(backend, command, mask, log)).code != 0 and not command.may_fail:
                break
    finally:
        await backend_setup.close(backend, spec)
        await backend_setup.shut_down()
    return ending


async def _run_one(backend: backends.Backend, command: Command, mask: keys.Mask, log: Path) -> Ending:
    output = Output(SHOWN_BYTES, log)

    def add(data: bytes) -> None:
        whole, output.held = mask.split(output.held + data)
        output.add(whole)

    process = await backend.start(command.text, backends.ShellState(command.directory), add)
    try:
        if command.step:  # Some dev servers end with their input.
            process.close_input()
        code = process.exit_code if await process.wait(command.seconds) else None
    finally:
        await process.end()
    output.end()
    note = f"[stopped after {command.seconds} s]" if code is None else f"[exit {code}]"
    return Ending(command, code, f"{output.text().rstrip()}\n{note if code != 0 else ''}".strip())


async def _serve(job: Job) -> Ending:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None

    def end_with_the_parent() -> None:
        os.read(0, 1)
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(task.cancel)

    threading.Thread(target=end_with_the_parent, daemon=True).start()
    with closing(Store(job.home)) as store:
        try:
            return await _run_all(store, job)
        except Problem as problem:
            return Ending(None, CANNOT_RUN, str(problem))


def main() -> None:
    try:
        ending = asyncio.run(_serve(pickle.load(sys.stdin.buffer)))
    except (asyncio.CancelledError, merge_queue.Cancelled):
        sys.exit(1)
    pickle.dump(ending, sys.stdout.buffer)
