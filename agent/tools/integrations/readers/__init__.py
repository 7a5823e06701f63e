"""Turning pages and documents into text, in a child process, so that a bad one costs the engine nothing."""

import asyncio
import json
import os
from typing import Any

from agent.tools.integrations import child_process
from board.errors import ToolError

SECONDS = 90
MOST_MEMORY = 1_500_000_000
TOO_HEAVY = "It takes too much memory to read; use a command to work on a part of it."
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_KINDS = {"doc": "Word", "docx": "Word", "xls": "Excel", "xlsx": "Excel", "xlsm": "Excel"}


def kind_of(name: str, data: bytes) -> str | None:
    """PDF, Word or Excel; None for anything else, such as an error page that was saved under a document's name."""
    suffix = name.rpartition(".")[2].lower()
    if data.startswith(b"%PDF-") or (suffix == "pdf" and b"%PDF-" in data[:1024]):
        return "PDF"
    return _KINDS.get(suffix) if data.startswith((_ZIP, _OLD_OFFICE)) else None


async def document(kind: str, data: bytes) -> str:
    if data.startswith(_OLD_OFFICE):
        raise ToolError("It is encrypted, or in Office's old format; ask for a .docx or .xlsx copy with no password.")
    return str(await in_subprocess("documents", data, kind=kind))


async def in_subprocess(module: str, data: bytes, **options: Any) -> Any:
    """What `read(data, **options)` of that module here returns."""
    command, request = ["-m", __name__, module, str(MOST_MEMORY)], json.dumps(options).encode() + b"\n" + data
    env = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}  # openpyxl imports numpy, which reserves memory for each core.
    try:
        async with asyncio.timeout(SECONDS):
            printed, failure = await child_process.run(command, request, env, quiet=True)
    except TimeoutError as error:
        raise ToolError(f"Reading it took over {SECONDS} seconds; use a command to work on a part of it.") from error
    if failure is not None:
        raise ToolError("Its reader crashed or ran out of memory; use a command to work on a part of it.")
    answer = json.loads(printed)
    if "problem" in answer:
        raise ToolError(answer["problem"])
    return answer["result"]
