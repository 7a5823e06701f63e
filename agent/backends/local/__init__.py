"""The `local` backend: this machine, with the user's own rights and no isolation."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent.backends.base import Backend, BackendSpec


def attach(spec: "BackendSpec") -> "Backend":
    # Imported here because the file worker lives in this package too, and must start without asyncio.
    from agent.backends.local.backend import Local

    return Local(spec)
