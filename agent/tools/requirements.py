"""Checks of what a toolset requires. What is missing comes with the way to get it, and finishes "Needs …"."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path

from agent.config import keys
from agent.config.config_file import Config
from agent.system import extras
from board.home import Home
from board.translatable import Text

_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)


def extra(name: str, *modules: str) -> str | None:
    missing = Text("the extra “{name}”; {remedy}", name=name, remedy=extras.remedy(name))
    return None if all(map(find_spec, modules)) else missing


def key(home: Home, name: str, source: str) -> str | None:
    missing = Text("{name}, from {source}; store it under Settings › Keys", name=name, source=source)
    return None if keys.is_set(home, name) else missing


def video() -> str | None:
    missing = Text("ffmpeg; install it with your system's package manager, or from ffmpeg.org")
    return None if shutil.which("ffmpeg") else missing


def speech() -> str | None:
    missing = Text("Piper or eSpeak NG; run `pipx install piper-tts`, or install your system's package espeak-ng")
    return None if piper_program() or shutil.which("espeak-ng") else missing


def piper_program() -> str | None:
    """Linux distributions have a `piper` that sets up gaming mice, which is told by its data file."""
    found = filter(None, (shutil.which("piper", path=folder) for folder in os.get_exec_path()))
    return next((path for path in found if not (Path(path).parent / "../share/piper/piper.gresource").exists()), None)


def browser_program(configured: Config) -> str | None:
    """The path of the person's Chromium or Chrome."""
    named = [os.path.expanduser(own)] if (own := configured.browser_program) else map(os.path.expandvars, _BROWSERS)
    return next(filter(None, map(shutil.which, named)), None)
