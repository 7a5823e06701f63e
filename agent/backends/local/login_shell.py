"""The variables of the person's login shell, which an app that was started from an icon lacks."""

import os
import re
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from agent.system import processes
from board.errors import Problem, cause_of
from board.translatable import Text

SECONDS = 5
_SCRIPT = "echo; echo HERMES-DESKTOP-BEGIN; /usr/bin/env -0; echo HERMES-DESKTOP-END"  # The same in every shell.
_PRINTED = re.compile(rb"(?s)HERMES-DESKTOP-BEGIN\n(.*?)\0HERMES-DESKTOP-END")
_NO_SHELLS = ("true", "false", "nologin")
_lock = threading.Lock()


class Login(NamedTuple):
    variables: dict[str, str]
    warning: str | None = None  # Why some or all of them are missing.


def read() -> Login:
    """It blocks the first time."""
    if sys.platform == "win32":
        return Login({})  # Explorer gives every program the user's variables.
    import pwd

    shell = os.environ.get("SHELL", "")
    with suppress(KeyError):
        shell = shell or pwd.getpwuid(os.getuid()).pw_shell
    with _lock:
        return _read(shell, os.environ.get("HOME", ""))


@cache
def _read(shell: str, home: str) -> Login:
    """Interactive first, as many people set variables in .bashrc. That file may start tmux, or ask something."""
    if os.path.basename(shell) in ("", *_NO_SHELLS):
        return Login({})
    try:
        return Login(_ask(shell, "-i"))
    except Problem as problem:
        cause = Text("Your login shell, {shell}, {what}", shell=shell, what=cause_of(problem))
    remedy = Text("{cause}, so commands may lack its PATH and variables; set them in ~/.profile.", cause=cause)
    try:
        return Login(_ask(shell), remedy)
    except Problem:
        return Login({}, remedy)


def _ask(shell: str, *options: str) -> dict[str, str]:
    """The script is its input too: a start-up file that hands over with `exec` loses the argument, but not that."""
    with tempfile.TemporaryFile() as script, tempfile.TemporaryFile() as printed:  # A daemon could hold a pipe open.
        script.write(f"{_SCRIPT}\nexit\n".encode())
        script.seek(0)
        what = Text("ended without printing its variables")
        try:
            arguments, variables = [shell, "-l", *options, "-c", _SCRIPT], os.environ | {"HISTFILE": os.devnull}
            child = subprocess.Popen(
                arguments,
                stdin=script,
                stdout=printed,
                stderr=subprocess.DEVNULL,
                env=variables,
                start_new_session=True,
            )
            child.wait(SECONDS)
        except OSError as error:
            what = Text("could not be started ({why})", why=error.strerror)
        except subprocess.TimeoutExpired:
            processes.kill_group(child.pid)
            child.wait()
            what = Text("did not answer in {seconds} seconds", seconds=SECONDS)
        printed.seek(0)
        if not (found := _PRINTED.search(printed.read())):
            raise Problem(what)
    return dict(entry.split("=", 1) for entry in os.fsdecode(found[1]).split("\0") if "=" in entry)
