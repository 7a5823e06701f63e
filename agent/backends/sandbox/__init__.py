"""The `sandbox` backend: this machine, seen through bubblewrap on Linux or Seatbelt on macOS."""

from agent.backends.base import Backend, BackendSpec
from agent.backends.sandbox.platforms import probe

__all__ = ["attach", "probe"]


def attach(spec: BackendSpec) -> Backend:
    from agent.backends.sandbox.backend import Sandbox  # Here, so that asking `probe` stays light.

    return Sandbox(spec)
