"""Starting in the tray at login. The system's own entry is the only record, and each home has one."""

import hashlib
import os
import plistlib
import re
import subprocess
import sys
from pathlib import Path

import resources
from board import text
from board.errors import Problem
from board.home import VARIABLE, Home
from board.translatable import Text

_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_ARGUMENTS = ["-P", "-m", "hermes_desktop", "--hidden"]


def is_on(home: Home) -> bool:
    try:
        if sys.platform == "win32":
            import winreg

            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                return bool(winreg.QueryValueEx(key, _name(home))[0])
        # A desktop's own settings turn an entry off by one of these lines.
        return not re.search(rb"(?m)^(Hidden=true|X-GNOME-Autostart-enabled=false)", _path(home).read_bytes())
    except OSError:
        return False


def set_enabled(home: Home, on: bool) -> None:
    named = str(home.root) if os.environ.get(VARIABLE) else None
    try:
        if sys.platform == "win32":
            import winreg

            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                if on:
                    winreg.SetValueEx(key, _name(home), 0, winreg.REG_SZ, run_line(windowless(), named))
                elif is_on(home):
                    winreg.DeleteValue(key, _name(home))
        elif on:
            entry = desktop_entry(sys.executable, named)
            if sys.platform == "darwin":
                entry = launch_agent(_name(home), sys.executable, named)
            _path(home).parent.mkdir(parents=True, exist_ok=True)
            text.replace_file(_path(home), entry, 0o644)
        else:
            _path(home).unlink(missing_ok=True)
    except OSError as error:
        where = error.filename or Text("the login items")
        raise Problem(
            "Start at login cannot be changed ({why})", "check access to {where}", why=error.strerror, where=where
        ) from error


def desktop_entry(python: str, home: str | None) -> bytes:
    words = [*(["env", f"{VARIABLE}={home}"] if home else []), python, *_ARGUMENTS]
    values = {
        "Type": "Application",
        "Name": "Hermes Desktop",
        "Comment": "Works your cards from the tray",
        "Icon": str(resources.ROOT / "icons" / "app.svg"),
        "Exec": " ".join(map(_quoted, words)),
    }
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\t": r"\t", "\r": r"\r"})
    return os.fsencode("[Desktop Entry]\n" + "".join(f"{k}={v.translate(escapes)}\n" for k, v in values.items()))


def launch_agent(label: str, python: str, home: str | None) -> bytes:
    agent = {"Label": label, "ProgramArguments": [python, *_ARGUMENTS], "RunAtLoad": True, "ProcessType": "Interactive"}
    return plistlib.dumps(agent | ({"EnvironmentVariables": {VARIABLE: home}} if home else {}))


def windowless() -> str:
    """Windows: the twin of our program that opens no console. The packaged app takes Python's arguments too."""
    return str(Path(sys.executable).with_name("hermes-desktopw.exe" if hasattr(sys, "frozen") else "pythonw.exe"))


def run_line(python: str, home: str | None) -> str:
    """The Run key sets no variables, and a shell would flash a console, so Python sets the home itself."""
    code = f"import os,hermes_desktop.cli as c;os.environ[{VARIABLE!r}]={home!r};c.main()"
    line = subprocess.list2cmdline([python, *(["-P", "-c", code, "--hidden"] if home else _ARGUMENTS)])
    if len(line) > 260:
        raise Problem("Windows starts no command over 260 characters at login", "give the home a shorter path")
    return line


def _quoted(word: str) -> str:
    """As the Desktop Entry Specification has it for Exec, which is not as a shell does."""
    if re.fullmatch(r"[\w./=-]+", word):
        return word
    return '"{}"'.format(re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%"))


def _name(home: Home) -> str:
    mark = hashlib.sha256(bytes(home.root)).hexdigest()[:8]
    return f"hermes-desktop-{mark}" if os.environ.get(VARIABLE) else "hermes-desktop"


def _path(home: Home) -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{_name(home)}.plist"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "autostart" / f"{_name(home)}.desktop"
