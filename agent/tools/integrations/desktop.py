"""One action on the desktop, in a process of its own. Coordinates are those of the screenshot, as a model sees it."""

import io
import json
import re
import sys
import time
from contextlib import ExitStack

import mss
from PIL import Image
from pynput import keyboard, mouse  # type: ignore[import-untyped]

LONGEST_SIDE = 1568
_SCROLLS = {"up": (0, 5), "down": (0, -5), "": (0, -5), "left": (-5, 0), "right": (5, 0)}
_KEYS = {"return": "enter", "escape": "esc", "control": "ctrl", "win": "cmd", "super": "cmd", "del": "delete"}


def act(action: str, coordinate: list[int] | None, text: str) -> None:
    with mss.MSS() as screen:
        area = screen.monitors[1]
        scale = max(1.0, area["width"] / LONGEST_SIDE, area["height"] / LONGEST_SIDE)
        size = round(area["width"] / scale), round(area["height"] / scale)
        if action == "screenshot":
            shot, out = screen.grab(area), io.BytesIO()
            Image.frombytes("RGB", shot.size, shot.rgb).resize(size).save(out, "PNG")
            sys.stdout.buffer.write(f"{size[0]} x {size[1]}\n".encode() + out.getvalue())
            return
    pointer, keys = mouse.Controller(), [_key(name) for name in re.split(r"\+(?!$)", text)] if action == "key" else []
    if action == "scroll" and text.strip().lower() not in _SCROLLS:
        sys.exit("To scroll, give up, down, left or right as the text.")
    if coordinate or "click" in action:
        if not (coordinate and len(coordinate) == 2 and 0 <= coordinate[0] < size[0] and 0 <= coordinate[1] < size[1]):
            sys.exit(f"Give a coordinate [x, y] within {size[0]} x {size[1]}.")
        pointer.position = round(area["left"] + coordinate[0] * scale), round(area["top"] + coordinate[1] * scale)
        if action != "scroll":
            button = mouse.Button.right if action == "right_click" else mouse.Button.left
            pointer.click(button, 2 if action == "double_click" else 1)
        time.sleep(0.2)  # For the window to take the keyboard.
    if action == "scroll":
        pointer.scroll(*_SCROLLS[text.strip().lower()])
    elif action == "type":
        keyboard.Controller().type(text)
    with ExitStack() as held:
        for key in keys:
            held.enter_context(keyboard.Controller().pressed(key))
    time.sleep(0.1)  # A borrowed key is given back when this process ends.


def _key(name: str) -> object:
    name = name.strip().lower()
    name = _KEYS.get(name, name).replace("page", "page_").replace("__", "_")
    return name if len(name) == 1 else getattr(keyboard.Key, name, None) or sys.exit(f"There is no key “{name}”.")


if __name__ == "__main__":
    act(*json.load(sys.stdin))
