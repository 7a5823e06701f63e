"""The child: a line of options and then the bytes come in, and one JSON value goes out."""

import json
import os
import sys
import threading
import time
from contextlib import redirect_stdout, suppress
from importlib import import_module

import psutil

from agent.tools.integrations import readers
from board.errors import Problem

LONGEST = 10_000_000  # Characters.


def _watch(most_memory: int) -> None:
    """Only Linux enforces a memory limit, and an engine that was killed keeps no time."""
    deadline = time.monotonic() + readers.SECONDS + 5
    while time.monotonic() < deadline and psutil.Process().memory_info().rss < most_memory:
        time.sleep(0.1)
    os._exit(1)


def main(module: str, most_memory: int) -> None:
    threading.Thread(target=_watch, args=[most_memory], daemon=True).start()
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower limit is already set.
            resource.setrlimit(resource.RLIMIT_DATA, (most_memory, most_memory))
    options = json.loads(sys.stdin.buffer.readline())
    try:
        with redirect_stdout(sys.stderr):
            result = import_module(f"{readers.__name__}.{module}").read(sys.stdin.buffer.read(), **options)
        if isinstance(result, str):
            cut = f"\n[Cut off after {LONGEST:,} characters.]" if len(result) > LONGEST else ""
            result = result[:LONGEST].replace("\0", "").encode(errors="replace").decode() + cut
        answer = {"result": result}
    except Problem as error:
        answer = {"problem": str(error)}
    except MemoryError:
        answer = {"problem": readers.TOO_HEAVY}
    print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
