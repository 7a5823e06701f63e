"""Shutting off abstract sockets, such as X11's, which come with the network and have no file to hide."""

import ctypes
import platform
import struct
from collections.abc import Callable
from functools import cache

from board.translatable import Text

# From linux/landlock.h and linux/prctl.h.
CREATE_RULESET, RESTRICT_SELF = 444, 446
SCOPE_ABSTRACT_UNIX_SOCKET = 1
SET_NO_NEW_PRIVS = 38
MACHINES = ("x86_64", "aarch64", "riscv64")  # Where the calls have those numbers.


@cache
def restriction() -> Callable[[], None] | None:
    """What a thread calls before it starts a program; None if the kernel cannot do it, as before 6.12."""
    if platform.machine() not in MACHINES:
        return None
    libc, number = ctypes.CDLL(None, use_errno=True), ctypes.c_long
    syscall, prctl, zero = libc.syscall, libc.prctl, number(0)
    rules = struct.pack("QQQ", 0, 0, SCOPE_ABSTRACT_UNIX_SOCKET)
    if (ruleset := syscall(number(CREATE_RULESET), rules, number(len(rules)), zero)) < 0:
        return None

    def restrict() -> None:
        failed = prctl(SET_NO_NEW_PRIVS, number(1), zero, zero, zero)
        if failed or syscall(number(RESTRICT_SELF), number(ruleset), zero):
            raise OSError(ctypes.get_errno(), Text("Landlock refused"))

    return restrict
