"""The first process of a sandbox. It starts and ends the others, and hands out sockets of the sandbox's network.

On Linux it is process 1, so no command can kill it, orphans become its children, and its end is the end of all of them.
It ends when the engine does. It starts with every card, so it imports little.
"""

import os
import select
import signal
import socket
import sys
import time
from contextlib import suppress
from typing import Any

from agent.backends.sandbox.messages import JOB_VARIABLE, Channel, Message

assert sys.platform != "win32"

GRACE = 0.25  # Seconds between asking a process to end and killing it.
IS_ALONE = os.getpid() == 1  # Every other process that it can see is the sandbox's.


class Supervisor:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._jobs: dict[str, int] = {}  # Those of which anything runs, each with its first process.
        self._started: dict[int, str] = {}  # The first processes that have not exited.
        self._known: dict[Any, str] = {}  # Processes whose job has been worked out.
        self._ending: dict[str, float] = {}  # When each is to be killed.

    def serve(self) -> None:
        woken, wake = socket.socketpair()
        wake.setblocking(False)
        signal.set_wakeup_fd(wake.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        with suppress(EOFError, ConnectionError):
            self._channel.send({"ready": True})
            os.dup2(1, 2)  # That was a file outside, for why it could not start.
            while True:
                has_leftovers = len(self._jobs) > len(self._started)
                seconds = 0.02 if self._ending else 1 if has_leftovers and not IS_ALONE else None
                readable, _, _ = select.select([self._channel.socket, woken], [], [], seconds)
                if woken in readable:
                    woken.recv(4096)
                for message in self._channel.receive() if self._channel.socket in readable else []:
                    self._answer(message)
                self._follow_jobs()
        for process in [] if IS_ALONE else self._processes():
            _signal(process.pid, signal.SIGKILL)

    def _answer(self, message: Message) -> None:
        files = message.pop("files")
        try:
            match message["do"]:
                case "start":
                    self._start(message["job"], message["arguments"], message["variables"], message["folder"], files)
                case "end":
                    self._end(message["job"])
                case "socket":
                    files.append(_socket(message["family"], message["listen"]).detach())
            self._channel.send({"answers": message["id"]}, tuple(files) if message["do"] == "socket" else ())
        except (OSError, ValueError) as error:
            self._channel.send({"answers": message["id"], "error": getattr(error, "strerror", None) or str(error)})
        for descriptor in files:
            os.close(descriptor)

    def _start(self, job: str, arguments: list[str], variables: dict[str, str], folder: str, files: list[int]) -> None:
        """`files` become its input, output and error output."""
        os.chdir(folder)
        actions = [(os.POSIX_SPAWN_DUP2, descriptor, place) for place, descriptor in enumerate(files)]
        usual = (signal.SIGPIPE, signal.SIGXFSZ)  # Python ignores them.
        pid = os.posix_spawn(arguments[0], arguments, variables, file_actions=actions, setsid=True, setsigdef=usual)
        self._jobs[job], self._started[pid] = pid, job

    def _end(self, job: str) -> None:
        if job in self._jobs and job not in self._ending:
            self._ending[job] = time.monotonic() + GRACE
            if (first := self._jobs[job]) in self._started:
                _signal(-first, signal.SIGTERM)  # At once, as it may be filling the disk.
            for process, owner in self._processes(job).items():
                if owner == job:
                    _signal(process.pid, signal.SIGTERM)

    def _follow_jobs(self) -> None:
        """Report each job's exit, and when nothing of it is left."""
        exits = dict(self._exits())
        if not (exits or self._ending or len(self._jobs) > len(self._started)):
            return
        processes = self._processes(next(iter(exits), None))
        for process, job in processes.items():
            if self._ending.get(job, float("inf")) < time.monotonic():
                _signal(process.pid, signal.SIGKILL)
        for job in (over := self._jobs.keys() - {*self._started.values(), *processes.values()}):
            del self._jobs[job]
            self._ending.pop(job, None)
        for job in {*exits, *over}:
            self._channel.send({"job": job, "exit": exits.get(job), "is_over": job in over})

    def _exits(self) -> list[tuple[str, int]]:
        found = []
        with suppress(ChildProcessError):
            while (waited := os.waitpid(-1, os.WNOHANG))[0]:
                if job := self._started.pop(waited[0], None):
                    code = os.waitstatus_to_exitcode(waited[1])
                    found.append((job, code if code >= 0 else 128 - code))
        return found

    def _processes(self, likeliest: str | None = None) -> dict[Any, str]:
        """Each with its job, by its session, parent or variable. One that has lost all three is `likeliest`'s."""
        if IS_ALONE and not self._ending and all(pid in self._started or pid == 1 for pid in _pids()):
            return {}  # Mostly a command leaves nothing, and this is all that it costs.
        import psutil

        sessions, jobs, found = {pid: job for job, pid in self._jobs.items()}, dict[int, str](), dict[Any, str]()
        for process in sorted(psutil.process_iter(["create_time"]), key=lambda each: each.info["create_time"] or 0):
            with suppress(psutil.Error, OSError):
                if process.pid == os.getpid() or (process.status() == "zombie" and not IS_ALONE):
                    continue
                job = self._known.get(process) or sessions.get(os.getsid(process.pid)) or jobs.get(process.ppid())
                with suppress(psutil.AccessDenied, psutil.ZombieProcess):
                    job = job or process.environ().get(JOB_VARIABLE)
                if job := job if job in self._jobs else likeliest if IS_ALONE else None:
                    jobs[process.pid] = found[process] = job
        self._known = found
        return found


def _pids() -> list[int]:
    return [int(name) for name in os.listdir("/proc") if name.isdigit()]


def _socket(family: int, port: int | None) -> socket.socket:
    """One that listens on that port of loopback; with None, one that can connect there."""
    if port is None:
        return socket.socket(family)
    return socket.create_server(("::1" if family == socket.AF_INET6 else "127.0.0.1", port), family=family)


def _signal(pid: int, number: int) -> None:
    with suppress(OSError):
        os.kill(pid, number)


def _limit(most_threads: int) -> None:
    """Commands inherit these. When memory runs out, the kernel ends one of them before a program of the person's."""
    import resource

    with suppress(OSError), open("/proc/self/oom_score_adj", "w") as file:
        file.write("1000")
    if most_threads:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NPROC, (most_threads, most_threads))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Process 1 gets no signal for which it has no handler.
    _limit(int(sys.argv[1]))
    Supervisor(Channel(socket.socket(fileno=0))).serve()
