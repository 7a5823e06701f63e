"""The `sandbox` backend: this machine, seen through bubblewrap on Linux or Seatbelt on macOS."""

# The imports are inside the functions because the supervisor lives in this package too, and must start quickly.

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent.backends.base import Backend, BackendSpec


def attach(spec: "BackendSpec") -> "Backend":
    from agent.backends.sandbox.backend import SandboxBackend

    return SandboxBackend(spec)


def probe() -> str | None:
    from agent.backends.sandbox import platforms

    return platforms.probe()


async def shut_down() -> None:
    if sessions := sys.modules.get("agent.backends.sandbox.session"):
        await sessions.stop_all()
