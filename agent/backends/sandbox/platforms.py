"""This system's way of enforcing a view, and whether it works here."""

import subprocess
import sys
import tempfile
from functools import cache
from os.path import realpath

from agent.backends.base import BackendError
from agent.backends.sandbox import toolchains
from agent.backends.sandbox.view import View, route
from board.translatable import Text

if sys.platform == "darwin":
    from agent.backends.sandbox import seatbelt as jail
else:
    from agent.backends.sandbox import bubblewrap as jail

__all__ = ["jail", "probe", "remedy"]

SECONDS = 20
SUPPORTED = sys.platform in ("linux", "darwin")


@cache
def probe() -> str | None:
    """None if a sandbox works here; else the cause, as a clause. It blocks the first time."""
    if not SUPPORTED:
        return Text("there is no sandbox for this system")
    if jail.program() is None:
        return jail.MISSING
    view = View()
    for found in filter(None, map(route, toolchains.SYSTEM)):
        view.rules[found.real] = "read"
        view.links |= found.links
    return _try(view, network=False) or _try(view, network=True)


def _try(view: View, network: bool) -> str | None:
    try:
        with tempfile.TemporaryDirectory() as tmp, jail.launch(view, realpath(tmp), "/", network, tied=True) as launch:
            argv, restrict = [*launch.before, "/bin/sh", "-c", ":"], launch.restrict
            done = subprocess.run(
                argv,
                input=b"",
                capture_output=True,
                cwd="/",
                timeout=SECONDS,
                pass_fds=launch.held,
                preexec_fn=restrict,
            )
    except (OSError, BackendError) as error:
        return Text("{name} could not be started ({why})", name=jail.NAME, why=error)
    except subprocess.TimeoutExpired:
        return Text("{name} did not answer in {seconds} seconds", name=jail.NAME, seconds=SECONDS)
    except subprocess.SubprocessError:
        return Text("{name} could not be restricted", name=jail.NAME)
    why = done.stderr.decode(errors="replace").strip().partition("\n")[0] or f"exit {done.returncode}"
    return Text("{name} failed ({why})", name=jail.NAME, why=why) if done.returncode else None


def remedy() -> str:
    if not SUPPORTED:
        return Text("choose another backend")
    return Text("{remedy}, then restart the app, or choose another backend", remedy=jail.REMEDY)
