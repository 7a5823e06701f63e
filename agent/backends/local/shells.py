"""The shells that commands run in. Each command gets a new one, which is handed the state that the last one left."""

import base64
import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import resources
from agent.backends.base import BackendError, ShellState
from board.cards.running_commands import MARK_VARIABLE


class Shell(Protocol):
    @property
    def name(self) -> str: ...

    def arguments(self, report: Path) -> list[str]:
        """What starts the shell. It runs nothing until it is sent its input."""

    def stdin_for(self, command: str, restore: str, report: Path) -> bytes: ...

    def state(self, report: bytes, given: dict[str, str], granted: Iterable[str] = ()) -> ShellState | None:
        """What the shell reported, less the variables that are as it was given them. `granted` names secrets."""


@dataclass(frozen=True)
class Bash:
    program: str
    name: str = "bash"

    # What bash keeps for itself.
    _OWN = re.compile(
        r"_|DIRSTACK|EPOCH\w+|E?UID|FUNCNAME|GROUPS|HISTCMD|HOST(NAME|TYPE)|LINENO|(MACH|OS)TYPE|OPT(ERR|IND)"
        rf"|PIPESTATUS|PPID|PS[124]|PWD|S?RANDOM|SECONDS|SHELLOPTS|SHLVL|BASH\w*|COMP_\w+|IFS|{MARK_VARIABLE}"
    )

    # One line, as bash counts a command's lines from its `eval`. It saves in case the command set a trap of its own.
    RUN = 'eval "$2"; eval "$__hd_command"; { __hd_code=$?; __hd_save; set +x; } 2>/dev/null; exit "$__hd_code"'

    def arguments(self, report: Path) -> list[str]:
        return [self.program, "-c", self.RUN, "bash", report.as_posix(), resources.text("shell/command.bash")]

    def stdin_for(self, command: str, restore: str, report: Path) -> bytes:
        if "\0" in command:
            raise BackendError("A command cannot hold a NUL character")
        return f"{restore}\0{command}\0".encode(errors="surrogateescape")

    def state(self, report: bytes, given: dict[str, str], granted: Iterable[str] = ()) -> ShellState | None:
        if not report.endswith(b"\0complete"):
            return None
        directory, functions, *fields, _ = report.decode(errors="surrogateescape").split("\0")
        names, values, declarations = fields[0::3], fields[1::3], fields[2::3]
        secrets = {given[name]: name for name in granted if name.isidentifier() and len(given.get(name, "")) >= 6}
        changed = [
            _without(secrets, declaration, value)
            for name, value, declaration in zip(names, values, declarations, strict=True)
            if given.get(name) != value and not self._OWN.fullmatch(name)
        ]
        gone = [name for name in given.keys() - names if name.isidentifier() and not self._OWN.fullmatch(name)]
        unset = f"unset {' '.join(sorted(gone))}\n" if gone else ""
        script = "".join([*changed, unset, functions])
        held = "".join(f"__hd_given_{name}=${name}\n" for name in secrets.values() if f"$__hd_given_{name}" in script)
        return ShellState(directory.removesuffix("\n") or None, held + script)


def _without(secrets: dict[str, str], declaration: str, value: str) -> str:
    """The declaration, naming each secret in its value. States are stored, and masking misses what bash has escaped."""
    head = declaration.partition("=")[0]
    if not any(secret in value for secret in secrets) or re.match(r"declare -\w*[aA]", head):
        return declaration
    pieces = re.split(f"({'|'.join(map(re.escape, sorted(secrets, key=len, reverse=True)))})", value)
    words = (f'"$__hd_given_{secrets[piece]}"' if piece in secrets else shlex.quote(piece) for piece in pieces if piece)
    return f"{head}={''.join(words)}\n"


@dataclass(frozen=True)
class PowerShell:
    program: str
    name: str = "PowerShell"

    def arguments(self, report: Path) -> list[str]:
        script = base64.b64encode(resources.text("shell/command.ps1").encode("utf-16-le")).decode()
        return [self.program, "-NoLogo", "-NoProfile", "-NonInteractive", "-EncodedCommand", script]

    def stdin_for(self, command: str, restore: str, report: Path) -> bytes:
        request = {"command": command, "restore": restore, "report": str(report)}
        return base64.b64encode(json.dumps(request).encode()) + b"\n"

    def state(self, report: bytes, given: dict[str, str], granted: Iterable[str] = ()) -> ShellState | None:
        try:
            reported = json.loads(report)
        except ValueError:
            return None
        fold = str.upper if sys.platform == "win32" else str
        now = {fold(name): value for name, value in reported["environment"].items()}
        changed = {name: now.get(name, "") for name in now.keys() | given.keys() if now.get(name) != given.get(name)}
        lines = [
            f"[Environment]::SetEnvironmentVariable({_quoted(name)}, {_quoted(value)})"
            for name, value in sorted(changed.items())
            if name not in (MARK_VARIABLE, "PSModulePath", "PSMODULEPATH")
        ]
        lines += [
            f"Set-Variable {_quoted(name)} ({_quoted(value) if isinstance(value, str) else value})"
            for name, value in sorted(reported["variables"].items())
        ]
        return ShellState(reported["directory"], "\n".join(lines))


def _quoted(value: str) -> str:
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", value) + "'"


def find() -> Shell:
    if sys.platform == "win32":
        return on_windows()
    return Bash(shutil.which("bash") or "/bin/bash")


def on_windows() -> Shell:
    """Git Bash, else PowerShell. The `bash` on PATH is passed over, as it may be WSL's, which sees other files."""
    installs = [Path(git).resolve().parents[1] for git in [shutil.which("git")] if git]
    for variable, below in (("PROGRAMFILES", "Git"), ("LOCALAPPDATA", "Programs/Git")):
        if folder := os.environ.get(variable):
            installs.append(Path(folder, below))
    for install in installs:
        if (bash := install / "bin" / "bash.exe").is_file():
            return Bash(str(bash), "Git Bash")
    return PowerShell(shutil.which("pwsh") or "powershell.exe")
