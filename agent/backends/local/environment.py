"""The variables that commands start with."""

import asyncio
import os
import subprocess
import sys
from typing import Any

from agent.backends.base import BackendSpec
from agent.backends.local import login_shell, toolchain_variables

# Nobody is at the keyboard, and output is watched as it comes.
UNATTENDED = {
    "TERM": "dumb",
    "NO_COLOR": "1",
    "PAGER": "cat",
    "GIT_PAGER": "cat",
    "GIT_EDITOR": "true",
    "GIT_TERMINAL_PROMPT": "0",
    "npm_config_update_notifier": "false",
    "PYTHONUNBUFFERED": "1",
}
_LEAD_TO_CODE = ("PATH", "VIRTUAL_ENV", "CONDA_PREFIX", "PYTHONPATH", "NODE_PATH")
DETACHED: dict[str, Any] = {"start_new_session": True}  # For `Popen`: Ctrl+C is the engine's, and nobody is prompted.
if sys.platform == "win32":
    DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP}


async def for_commands(spec: BackendSpec) -> dict[str, str]:
    variables = await asyncio.to_thread(inherited, spec)
    return with_project_tools(spec, variables) | granted(spec)


def inherited(spec: BackendSpec) -> dict[str, str]:
    """Ours, and the toolchain variables of the login shell that we lack. It blocks the first time."""
    variables = toolchain_variables.kept(login_shell.read().variables) | dict(os.environ)
    return {name: value for name, value in variables.items() if name not in spec.hidden} | UNATTENDED | {"PATH": path()}


def with_project_tools(spec: BackendSpec, variables: dict[str, str]) -> dict[str, str]:
    """A folder on PATH need not exist, so a virtual environment is found as soon as a command has made it."""
    folders = [os.path.normpath(os.path.join(spec.as_seen(spec.workspace), folder)) for folder in spec.tool_folders]
    if spec.copy and not spec.copy.is_at_original_path:  # The app may have been started in the project's environment.
        parts = {name: variables[name].split(os.pathsep) for name in _LEAD_TO_CODE if name in variables}
        variables = variables | {name: os.pathsep.join(map(spec.in_copy, paths)) for name, paths in parts.items()}
    return variables | {
        "PATH": os.pathsep.join([*(name for name in folders if os.pathsep not in name), variables["PATH"]])
    }


def granted(spec: BackendSpec) -> dict[str, str]:
    return {name: value for name in spec.grants.variables if (value := spec.secret(name))}


def path() -> str:
    """The login shell's PATH, after anything extra that we were given."""
    given = [folder for folder in os.environ.get("PATH", os.defpath).split(os.pathsep) if folder]
    login = [folder for folder in login_shell.read().variables.get("PATH", "").split(os.pathsep) if folder]
    return os.pathsep.join(dict.fromkeys([folder for folder in given if folder not in login] + login))
