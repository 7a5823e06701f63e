"""The variables that commands start with."""

import asyncio
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache
from typing import Any

from agent.backends.base import BackendSpec

# Nobody is at the keyboard, and output is watched as it comes.
UNATTENDED = {
    "TERM": "dumb",
    "NO_COLOR": "1",
    "PAGER": "cat",
    "GIT_PAGER": "cat",
    "GIT_EDITOR": "true",
    "GIT_TERMINAL_PROMPT": "0",
    "PYTHONUNBUFFERED": "1",
}
LOGIN_SECONDS = 5
DETACHED: dict[str, Any] = {"start_new_session": True}  # For `Popen`: Ctrl+C is the engine's, and nobody is prompted.
if sys.platform == "win32":
    DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}

_login_lock = threading.Lock()


async def for_commands(spec: BackendSpec) -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if name not in spec.hidden}
    return variables | UNATTENDED | {"PATH": await asyncio.to_thread(path)} | granted(spec)


def granted(spec: BackendSpec) -> dict[str, str]:
    return {name: value for name in spec.grants.variables if (value := spec.secret(name))}


def path() -> str:
    """The login shell's PATH, which an app started from an icon lacks, after anything extra that we were given."""
    given = [folder for folder in os.environ.get("PATH", os.defpath).split(os.pathsep) if folder]
    with _login_lock:
        login = _login_path(os.environ.get("SHELL", ""), os.environ.get("HOME", ""))
    return os.pathsep.join(dict.fromkeys([folder for folder in given if folder not in login] + login))


@cache
def _login_path(shell: str, home: str) -> list[str]:
    if sys.platform == "win32":
        return []  # Explorer gives every program the user's PATH.
    import pwd

    # Interactive too, as many people set PATH in .bashrc or .zshrc. `printenv` reads the same in every shell.
    ask = ["-l", "-i", "-c", "echo; echo HERMES-DESKTOP-PATH; printenv PATH"]
    with suppress(OSError, KeyError), tempfile.TemporaryFile() as printed:  # Not a pipe: a daemon could hold one open.
        argv = [shell or pwd.getpwuid(os.getuid()).pw_shell, *ask]
        child = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=printed, stderr=subprocess.DEVNULL, **DETACHED)
        try:
            child.wait(LOGIN_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        printed.seek(0)
        if found := re.search(rb"(?m)^HERMES-DESKTOP-PATH\n(.+)", printed.read()):
            return [folder for folder in os.fsdecode(found[1]).split(os.pathsep) if folder]
    return []
