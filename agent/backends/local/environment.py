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

_one_at_a_time = threading.Lock()


async def for_commands(site: BackendSpec) -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if name not in site.hidden}
    return variables | UNATTENDED | {"PATH": await asyncio.to_thread(path)} | granted(site)


def granted(site: BackendSpec) -> dict[str, str]:
    return {name: value for name in site.grants.variables if (value := site.secret(name))}


def path() -> str:
    """The login shell's PATH, which an app started from an icon lacks, after anything extra that we were given."""
    given = [each for each in os.environ.get("PATH", os.defpath).split(os.pathsep) if each]
    with _one_at_a_time:
        login = _login_path(os.environ.get("SHELL", ""), os.environ.get("HOME", ""))
    return os.pathsep.join(dict.fromkeys([each for each in given if each not in login] + login))


@cache
def _login_path(shell: str, home: str) -> list[str]:
    if sys.platform == "win32":
        return []  # Explorer gives every program the user's PATH.
    import pwd

    # Interactive too, as many people set PATH in .bashrc or .zshrc. `printenv` reads the same in every shell.
    ask = ["-l", "-i", "-c", "echo; echo HERMES-DESKTOP-PATH; printenv PATH"]
    with suppress(OSError, KeyError), tempfile.TemporaryFile() as said:  # Not a pipe: a daemon could hold one open.
        child = subprocess.Popen(
            [shell or pwd.getpwuid(os.getuid()).pw_shell, *ask],
            stdin=subprocess.DEVNULL,
            stdout=said,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            child.wait(LOGIN_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        said.seek(0)
        if found := re.search(rb"(?m)^HERMES-DESKTOP-PATH\n(.+)", said.read()):
            return [each for each in os.fsdecode(found[1]).split(os.pathsep) if each]
    return []
