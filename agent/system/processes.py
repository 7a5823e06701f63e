"""Ending a command with everything that it started, from any process."""

import logging
import os
import signal
import sys
import time
from collections.abc import Collection
from contextlib import closing, suppress

import psutil

from agent.system import job_objects
from board.cards import running_commands
from board.cards.running_commands import MARK_VARIABLE, Command
from board.db.store import Store
from board.errors import Problem
from board.home import Home

log = logging.getLogger(__name__)

GRACE = 0.25  # Seconds between asking a process to end and killing it.
GIVE_UP = 5.0  # A process stuck in the kernel cannot be killed.
_CLOCK_SLACK = 2.0  # How far a process's start time may be from our record of it.


def kill_stopped(home: Home) -> None:
    """End every command that is marked to be ended. It blocks, so call it on a thread of its own."""
    try:
        with closing(Store(home)) as store:
            commands = running_commands.marked_for_kill(store)
            end(commands)
            running_commands.remove(store, commands)
    except Problem:
        log.exception("Stopped commands could not be cleared")


def end(commands: list[Command]) -> None:
    if sys.platform == "win32":
        for command in commands:
            job_objects.terminate(command.mark)
        return
    began = time.monotonic()
    known: set[psutil.Process] = set()
    while commands and (living := members(commands, known)) and (spent := time.monotonic() - began) < GIVE_UP:
        # A shell first, or it would go on to its next line.
        for process in sorted(living, key=lambda process: process.pid):
            with suppress(psutil.Error):
                if spent > GRACE:
                    process.kill()
                elif process not in known:
                    process.terminate()
        known |= living
        time.sleep(0.02)


def exit_at_once(code: int) -> None:
    """Without waiting for threads. The git commands that they are in are asked to end, and so remove their locks."""
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if child.name() == "git":
                child.terminate()
    os._exit(code)


def kill_group(pid: int) -> None:
    """A child that was started in a session of its own, with all that has stayed in its group."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def members(commands: list[Command], known: Collection[psutil.Process] = ()) -> set[psutil.Process]:
    """The living processes that carry a command's mark or share its session, and their descendants.

    Either sign alone can be lost: a daemon leaves the session, and `env -i` drops the mark.
    """
    marks = {command.mark for command in commands}
    sessions = {command.pid for command in commands if _still_ours(command)}
    found: list[psutil.Process] = []
    children: dict[int, list[psutil.Process]] = {}
    for pid in set(psutil.pids()) - {os.getpid()}:
        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            with process.oneshot():
                if process.status() == psutil.STATUS_ZOMBIE:
                    continue
                children.setdefault(process.ppid(), []).append(process)
            if process in known or _session(pid) in sessions or process.environ().get(MARK_VARIABLE) in marks:
                found.append(process)
    for process in found:  # Grows as it goes.
        found += children.pop(process.pid, [])
    return set(found)


def _session(pid: int) -> int:
    if sys.platform == "win32":
        return 0
    return os.getsid(pid)


def _still_ours(command: Command) -> bool:
    """Whether the recorded process id still means that command, and not a later process that was given it."""
    if command.pid is None or psutil.boot_time() > command.at:
        return False
    try:
        return abs(psutil.Process(command.pid).create_time() - command.at) < _CLOCK_SLACK
    except psutil.NoSuchProcess:
        return True  # An id is not given out again while its session has members.


def raise_file_limit() -> None:
    """Each connection through a sandbox's proxy takes two file descriptors, and a desktop allows 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(10_240, hard if hard > 0 else 10_240)), hard))
