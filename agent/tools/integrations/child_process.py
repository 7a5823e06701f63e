"""Running this app's Python, or another program, in a child process, which is killed if the caller is cancelled."""

import asyncio
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress


async def run(
    arguments: list[str], data: bytes, env: dict[str, str] | None = None, quiet: bool = False
) -> tuple[bytes, str | None]:
    """`run_program`, for this app's Python."""
    return await run_program([sys.executable, "-P", *arguments], data, env, quiet)


async def run_program(
    command: list[str], data: bytes, env: dict[str, str] | None = None, quiet: bool = False
) -> tuple[bytes, str | None]:
    """Its output and, if it failed, the last line of its errors. Those of a `quiet` one are not kept."""
    errors = DEVNULL if quiet else PIPE
    child = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=errors, env=env)
    try:
        printed, log = await child.communicate(data)
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    return printed, (log or b"").decode(errors="replace").strip().rpartition("\n")[2] if child.returncode else None
