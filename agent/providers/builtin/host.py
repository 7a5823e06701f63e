"""The model server's own process: llama.cpp on loopback, until it is idle or its home is gone.

Started by `server`, as `python -P -m agent.providers.builtin.host RUN_FOLDER LOAD_AS_JSON IDLE_SECONDS`.
"""

import json
import os
import secrets
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock, Timeout

from agent.providers.builtin.server_files import Load, Record, RunFiles
from agent.system import locks

SECOND_SERVER = 75  # The exit code when the home already has one.
BATCH = 64  # Prompt tokens between two reports of progress, and between two chances to cancel.
SAVED_PROMPTS_MIB = 512  # For the prompts of cards that take turns at the one slot.


def threads(cores: int) -> int:
    """They wait for each other at every layer, so a core is left for other work, unless that is half of them."""
    return max(1, cores if cores <= 2 else min(cores * 3 // 4, 8))


def _cores() -> int:
    """Physical cores, or fewer if affinity or a container's quota says so."""
    counts = [psutil.cpu_count(logical=False) or os.cpu_count() or 1]
    if sys.platform == "linux":
        counts.append(len(os.sched_getaffinity(0)))
        with suppress(OSError, ValueError):
            quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
            counts.append(int(quota) // int(period))
    return min(counts)


def _serve(load: Load, key: str) -> Any:
    """Returns once the model is loaded; llama.cpp then answers from threads of its own."""
    # A thread that spins while it waits holds the core that the awaited one needs, once anything else is running.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = load.path
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.api_keys = [key]
    params.ui = False
    params.endpoint_slots = False
    params.offline = True
    params.n_parallel = 1
    params.n_ctx = load.window
    params.n_batch = params.n_ubatch = BATCH
    params.cache_ram_mib = SAVED_PROMPTS_MIB
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads(_cores())
    return xllamacpp.Server(params)


def _wait_until_idle(files: RunFiles, record: Record, idle: float) -> None:
    """Return once the record is gone, or has been withdrawn because nobody came for `idle` seconds."""
    lock = FileLock(files.request_lock)
    while True:
        time.sleep(min(1.0, idle / 4))
        if files.read() != record:
            return
        if not locks.take(lock):
            files.mark_used()
            continue
        try:
            if abs(time.time() - files.record.stat().st_mtime) >= idle:
                files.record.unlink()
                return
        except FileNotFoundError:
            return
        finally:
            lock.release()


def main(files: RunFiles, load: Load, idle: float) -> None:
    lock = FileLock(files.server_lock)
    try:
        lock.acquire(timeout=1)  # A client may be looking at it.
    except Timeout:
        sys.exit(SECOND_SERVER)
    record = Record(os.getpid(), load, secrets.token_urlsafe(32))
    files.write(record)
    server = _serve(load, record.key)
    record = replace(record, url=server.listening_address)
    files.write(record)
    _wait_until_idle(files, record, idle)
    os._exit(0)  # There is nothing to save, and the lock must not be freed before the memory is.


if __name__ == "__main__":
    main(RunFiles(Path(sys.argv[1])), Load(**json.loads(sys.argv[2])), float(sys.argv[3]))
