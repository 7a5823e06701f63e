"""The command line, each time in a process of its own."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMAND = [sys.executable, "-P", "-m", "hermes_desktop"]
STREAMS = ("stdin", "stdout", "stderr")

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.support.preloaded"])


def started_anew(*arguments, **options):
    options.setdefault("input", "")
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)


def forked(*arguments, input="", cwd=None, **options):
    """From a process that has imported the app already, which is most of a command's time."""
    if options:  # Such as `env`, of which Python and the linker read some only at the start.
        return started_anew(*arguments, input=input, cwd=cwd, **options)
    words = list(map(str, arguments))
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in STREAMS]
        files[0].write_text(input, "utf-8")
        process = _forks.Process(target=_run, args=(words, dict(os.environ), cwd or os.getcwd(), files))
        process.start()
        try:
            process.join()
        finally:
            process.kill()
        return subprocess.CompletedProcess(words, process.exitcode, *(file.read_text("utf-8") for file in files[1:]))


def _run(words, variables, folder, files):
    from hermes_desktop.cli import main

    os.environ.clear()
    os.environ.update(variables)
    os.chdir(folder)
    time.tzset()
    tempfile.tempdir = None
    for number, (name, file) in enumerate(zip(STREAMS, files, strict=True)):
        with open(file, "ab" if number else "rb") as opened:
            os.dup2(opened.fileno(), number)
        setattr(sys, name, open(number, "w" if number else "r", 1, "utf-8", closefd=False))  # noqa: SIM115
    sys.exit(main(words))
