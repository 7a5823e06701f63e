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
        self._stack.callback(process.terminate)
        return process

    def ask(self, *words):
        return json.loads(subprocess.run(["swaymsg", "--raw", *words], env=self.env, capture_output=True).stdout)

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
        """Press at one point and move to another, in steps."""
        self.xdotool("mousemove", *start, "sleep", 0.1, "mousedown", 1)
        for step in range(1, 9):
            x, y = (first + (last - first) * step // 8 for first, last in zip(start, end, strict=True))
            self.xdotool("mousemove", x, y, "sleep", 0.05)

    def release(self):
        self.xdotool("sleep", 0.2, "mouseup", 1)

    def picture(self, box=None):
        return ImageGrab.grab(box, xdisplay=self._display)
