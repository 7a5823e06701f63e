"""A view, as a profile for macOS's `sandbox-exec`, in which the last rule that matches decides. It has never run."""

import os
import re
import subprocess
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import psutil

from agent.backends.sandbox.view import Launch, View
from agent.system import processes
from board.cards.running_commands import Command
from board.translatable import Text

NAME = "sandbox-exec"
MISSING = Text("sandbox-exec is not on this Mac")
HAS_NAMESPACES = False  # Its processes and its loopback are the machine's.
PROGRAM = "/usr/bin/sandbox-exec"
NETSTAT = "/usr/sbin/netstat"

# No keychain, pasteboard, window server, Apple events or launchd jobs: each is a service that is not named here.
BASE = """(version 1)
(deny default)
(allow process-exec process-fork)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow ipc-posix-sem ipc-posix-shm pseudo-tty)
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo")
  (global-name "com.apple.system.opendirectoryd.membership")
  (global-name "com.apple.system.notification_center")
  (global-name "com.apple.system.logger")
  (global-name "com.apple.bsd.dirhelper"))
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom"))
(allow file-read* file-write-data file-ioctl
  (literal "/dev/null") (literal "/dev/zero") (literal "/dev/ptmx") (subpath "/dev/fd"))
(allow system-socket (socket-domain AF_UNIX))"""
# Loopback alone, where the proxy is. `trustd` checks certificates.
NETWORK = """(allow system-socket)
(allow network-outbound (remote ip "localhost:*"))
(allow network-bind network-inbound (local ip "localhost:*"))
(allow mach-lookup (global-name "com.apple.trustd.agent"))"""
USER_TMP = 65537  # _CS_DARWIN_USER_TEMP_DIR, which `mktemp` and `xcrun` use whatever $TMPDIR says.
RULES = {
    "write": "(allow file-read* file-write* network-bind network-outbound (subpath {0}))\n"
    "(deny file-write-unlink (literal {0}))",
    "read": "(allow file-read* (subpath {0}))\n(deny file-write* network-bind network-outbound (subpath {0}))",
    "hide": "(deny file-read* file-write* network-bind network-outbound (subpath {0}))",
}


def program() -> str | None:
    return PROGRAM if os.path.exists(PROGRAM) else None


def obstacle() -> str | None:
    return None


def remedy() -> str:
    return Text("start the app outside any other sandbox")


def remedy_command() -> str | None:
    return None


def temporary(tmp: str) -> str:
    return tmp


def most_threads(wanted: int) -> int:
    return 0  # RLIMIT_NPROC would count all of the user's processes.


def listening(sandbox: Command) -> set[int]:
    ports = set[int]()
    for process in processes.members([sandbox]):
        with suppress(psutil.Error):
            ports |= {found.laddr[1] for found in process.net_connections("tcp") if found.laddr and not found.raddr}
    return ports


@contextmanager
def launch(view: View, tmp: str, open_ports: Collection[int] = ()) -> Iterator[Launch]:
    """The ports on which something listens now are shut, but for those that are named."""
    shut = _ports_in_use() - set(open_ports)
    yield Launch([PROGRAM, "-p", profile(View(view.rules | {tmp: "write"}), _user_tmp(), shut)])


def profile(view: View, user_tmp: str | None = None, shut_ports: Collection[int] = ()) -> str:
    # Files only: other programs keep their sockets there.
    shared = [f"(allow file-read* file-write* (subpath {_quoted(user_tmp)}))"] if user_tmp else []
    rules = [RULES[access].format(_quoted(path)) for path, access in view.steps()]
    shut = [f'(deny network-outbound (remote ip "localhost:{port}"))' for port in sorted(shut_ports)]
    # A path cannot be followed without the metadata of the folders on its way.
    return "\n".join([BASE, *shared, *rules, "(allow file-read-metadata)", NETWORK, *shut]) + "\n"


def _user_tmp() -> str | None:
    with suppress(OSError, ValueError):
        if sys.platform == "darwin" and (folder := os.confstr(USER_TMP)):
            return os.path.realpath(folder)
    return None


def _ports_in_use() -> set[int]:
    """psutil needs root for other programs' sockets."""
    listed = subprocess.run([NETSTAT, "-an", "-p", "tcp"], capture_output=True, text=True, check=False).stdout
    return set(map(int, re.findall(r"(?m)\.(\d+) +\S+ +LISTEN\b", listed)))


def _quoted(path: str) -> str:
    return '"' + path.replace("\\", "\\\\").replace('"', '\\"') + '"'
