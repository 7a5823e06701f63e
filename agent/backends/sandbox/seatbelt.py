"""A view, as a profile for macOS's `sandbox-exec`, in which the last rule that matches decides. It has never run."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from agent.backends.sandbox.view import Launch, View
from board.translatable import Text

NAME = "sandbox-exec"
MISSING = Text("sandbox-exec is not on this Mac")
REMEDY = Text("start the app outside any other sandbox")
PROGRAM = "/usr/bin/sandbox-exec"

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
NETWORK = """(allow system-socket)
(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))
(allow network-bind network-inbound (local ip "*:*"))
(allow mach-lookup
  (global-name "com.apple.dnssd.service")
  (global-name "com.apple.trustd.agent")
  (global-name "com.apple.SystemConfiguration.configd")
  (global-name "com.apple.SystemConfiguration.DNSConfiguration"))"""
RULES = {
    "write": "(allow file-read* file-write* network-bind network-outbound (subpath {0}))\n"
    "(deny file-write-unlink (literal {0}))",
    "read": "(allow file-read* (subpath {0}))\n(deny file-write* network-bind network-outbound (subpath {0}))",
    "hide": "(deny file-read* file-write* network-bind network-outbound (subpath {0}))",
}


def program() -> str | None:
    return PROGRAM if os.path.exists(PROGRAM) else None


def temporary(tmp: str) -> str:
    return tmp


@contextmanager
def launch(view: View, tmp: str, directory: str, network: bool, tied: bool = False) -> Iterator[Launch]:
    yield Launch([PROGRAM, "-p", profile(View(view.rules | {tmp: "write"}), network)])


def profile(view: View, network: bool) -> str:
    rules = [RULES[access].format(_quoted(path)) for path, access in view.steps()]
    # A path cannot be followed without the metadata of the folders on its way.
    return "\n".join([BASE, *rules, "(allow file-read-metadata)", *([NETWORK] if network else [])]) + "\n"


def _quoted(path: str) -> str:
    return '"' + path.replace("\\", "\\\\").replace('"', '\\"') + '"'
