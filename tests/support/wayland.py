"""A Wayland desktop of the test's own: sway, with its bar as the tray, on a private bus.

Sway draws on an X screen that only it and xdotool know of, which gives it a real pointer and keyboard.
"""

import json
import os
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PIL import ImageGrab

from tests.support import bus, screen
from tests.support.waiting import eventually

PROGRAMS = ("dbus-daemon", "sway", "swaybar", "swaymsg")
NOBODY = 65534  # Sway refuses to run as root.
_SETTINGS = """
xwayland disable
swaybg_command -
output * resolution 1920x1080
default_border none
focus_follows_mouse no
focus_on_window_activation focus
bar {
    id tray
    swaybar_command true
    position bottom
    height 32
}
"""


@contextmanager
def running():
    with ExitStack() as stack:
        yield Sway(stack)


class Sway:
    def __init__(self, stack):
        self._stack, self._display = stack, stack.enter_context(screen.xvfb())
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))  # A socket's path has to be short.
        (folder / "config").write_text(_SETTINGS)
        (folder / "config").chmod(0o644)
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        if user:
            os.chown(folder, NOBODY, NOBODY)
        self.env = {"PATH": os.defpath, "XDG_RUNTIME_DIR": str(folder), "DISPLAY": self._display}
        self.env |= {"WLR_BACKENDS": "x11", "WLR_RENDERER": "pixman"}
        self.start("sway", "--config", folder / "config", **user)
        control = eventually(lambda: next(folder.glob("sway-ipc.*"), None))
        self.env = os.environ | {
            "WAYLAND_DISPLAY": str(eventually(lambda: next(folder.glob("wayland-?"), None))),
            "SWAYSOCK": str(control),
            "XDG_RUNTIME_DIR": stack.enter_context(tempfile.TemporaryDirectory()),
            "XDG_SESSION_TYPE": "wayland",
            "DBUS_SESSION_BUS_ADDRESS": stack.enter_context(bus.private()),
        }
        for name in ("DISPLAY", "XDG_CURRENT_DESKTOP", "QT_QPA_PLATFORM", "QT_QPA_PLATFORMTHEME", "SESSION_MANAGER"):
            self.env.pop(name, None)
        eventually(lambda: self.ask("-t", "get_outputs"))

    def start(self, *command, **options):
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
        process = self._stack.enter_context(subprocess.Popen(list(map(str, command)), env=self.env, **options))
        self._stack.callback(process.kill)
        return process

    def ask(self, *words):
        done = subprocess.run(["swaymsg", "--raw", *words], env=self.env, capture_output=True, timeout=20)
        return json.loads(done.stdout)

    def window(self, title="Hermes Desktop"):
        """What sway knows of the window of that title, if there is one."""
        nodes = [self.ask("-t", "get_tree")]
        for node in nodes:
            nodes += node["nodes"] + node["floating_nodes"]
        return next((node for node in nodes if node.get("pid") and node["name"] == title), None)

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=os.environ | {"DISPLAY": self._display}, check=True)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", x, y, "sleep", 0.1, "click", button)

    def hold(self, start, end):
        """Press at one point, and move about at another until the column there lights up."""

        def is_lit():
            self.xdotool("mousemove", x, y - 2, "sleep", 0.05, "mousemove", x, y, "sleep", 0.05)
            return self.has_blue(beside)

        x, y = end
        beside = (x - 40, y - 40, x - 5, y + 40)  # The dragged card hangs to the pointer's right.
        self.xdotool("mousemove", *start, "sleep", 0.1, "mousedown", 1, "sleep", 0.1, "mousemove_relative", 20, 0)
        eventually(is_lit)

    def release(self):
        self.xdotool("sleep", 0.2, "mouseup", 1)

    def has_blue(self, box):
        """The app's accent, or its tint, over more than the edges of letters."""
        return (
            sum(count for count, (red, _, blue) in self.picture(box).getcolors(2**16) if blue > red + 12 and blue > 200)
            > 150
        )

    def picture(self, box=None):
        return ImageGrab.grab(box, xdisplay=self._display)
