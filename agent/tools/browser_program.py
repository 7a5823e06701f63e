"""Finding the person's Chromium or Chrome."""

import os
import shutil

from agent.config.config_file import Config

_PROGRAMS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)


def program(configured: Config) -> str | None:
    named = [os.path.expanduser(own)] if (own := configured.browser_program) else map(os.path.expandvars, _PROGRAMS)
    return next(filter(None, map(shutil.which, named)), None)
