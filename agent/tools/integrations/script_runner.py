"""A script in the card's backend, and its calls of the card's tools. They travel on its input and output."""

import asyncio
import json
import logging
import os
from dataclasses import replace
from typing import Any

import resources
from agent.backends.base import Process
from agent.tools import mcp_tools, permission, registry, terminal
from agent.tools.context import Context
from agent.tools.registry import Failed, Tool
from board.db.store import StateError
from board.errors import LeaseLost, Problem, ToolError
from board.translatable import Text
from skills.proposals.evidence import UNTRUSTED

log = logging.getLogger(__name__)

MOST_CALLS = 200
RESULT_BYTES = 2_000_000
LARGEST_CALL = 20_000_000
NOT_FROM_A_SCRIPT = ("execute_code", "clarify", "delegate_task")  # These would wait, or nest.
_READ_THE_REST = "import json;exec(json.loads(sys.stdin.buffer.readline()))"
_START = f'-u -X utf8 -c "import sys;sys.path=list(filter(None,sys.path));{_READ_THE_REST}"'


async def run(context: Context, code: str, seconds: int) -> str | Failed:
    stream, tools = _Stream(context), _Tools(context)
    is_powershell = "powershell" in context.backend.description.lower()
    python = "python" if is_powershell else '"$(command -v python3 || echo python)"'
    process = await terminal.start(context, f"{python} {_START}", terminal.state_of(context), stream.add)
    order = {"mark": stream.mark.decode(), "code": code, "tools": tools.parameters()}
    for line in (resources.text("shell/run_code.py"), order):
        _send(process, line)
    answering = asyncio.create_task(_answer(stream, tools, process))
    waiting = asyncio.create_task(process.wait(seconds))
    try:
        done, _ = await asyncio.wait([answering, waiting], return_when=asyncio.FIRST_COMPLETED)
        has_ended = all(task.result() for task in done)
    finally:
        for task in (answering, waiting):
            task.cancel()
        await asyncio.gather(answering, waiting, return_exceptions=True)
        if process.exit_code is None:
            await process.end()
    await context.note_files()
    text = stream.end().rstrip("\n") or terminal.NO_OUTPUT
    text = f"{UNTRUSTED}\n{text}" if tools.brought_untrusted else text
    if not has_ended:
        return Failed(f"{text}\n[stopped after {seconds} s]", "timeout")
    return Failed(f"{text}\n[exit {process.exit_code}]") if process.exit_code else text


async def _answer(stream: "_Stream", tools: "_Tools", process: Process) -> bool:
    while True:
        _send(process, await tools.call(await stream.calls.get()))


def _send(process: Process, value: object) -> None:
    if process.exit_code is None:
        process.send(json.dumps(value).encode() + b"\n")


class _Stream:
    """Tells the pieces of calls from what the script prints."""

    def __init__(self, context: Context) -> None:
        self.mark = b"\x1e" + os.urandom(8).hex().encode()
        self.calls: asyncio.Queue[bytes] = asyncio.Queue()
        self._output, self._print = context.capture()
        self._unread, self._call = b"", bytearray()

    def add(self, data: bytes) -> None:
        self._unread += data
        while (at := self._unread.find(self.mark)) >= 0 and (end := self._unread.find(b"\n", at)) >= 0:
            self._print(self._unread[:at])
            piece, self._unread = self._unread[at + len(self.mark) : end].rstrip(b"\r"), self._unread[end + 1 :]
            self._call += piece if len(self._call) < LARGEST_CALL else b""
            if not piece:
                self.calls.put_nowait(bytes(self._call))
                self._call.clear()
        start = self._unread.rfind(self.mark[:1], max(0, len(self._unread) - 512))
        cut = start if start >= 0 else len(self._unread)
        self._print(self._unread[:cut])
        self._unread = self._unread[cut:]

    def end(self) -> str:
        self._print(self._unread)
        self._output.end()
        return self._output.text()


class _Tools:
    def __init__(self, context: Context) -> None:
        self._context, self._made = context, 0
        self.brought_untrusted = False

    def parameters(self) -> dict[str, list[str]]:
        return {spec["name"]: list(spec["parameters"].get("properties", {})) for spec in self._context.session.tools}

    async def call(self, asked: bytes) -> tuple[bool, str]:
        """Whether it failed, and its text."""
        try:
            outcome = await self._make(*json.loads(asked))
        except (LeaseLost, StateError):
            raise
        except Exception as error:
            if not isinstance(error, Problem):
                log.exception("A script's call failed")
            outcome = Failed(str(error))
        return isinstance(outcome, Failed), self._context.mask(registry.text_of(outcome))

    async def _make(self, name: str, given: dict[str, Any]) -> str | Failed:
        tool, given = self._permitted(name, given)
        context = replace(self._context, room=RESULT_BYTES, show=lambda text: None, is_in_a_script=True)
        arguments = tool.parameters.read(given)
        if ask := await permission.needed(context, tool, arguments):
            raise ToolError(
                f"This needs the person's permission ({ask.reason}), so it did not run; call {name} directly."
            )
        self.brought_untrusted |= tool.untrusted
        if tool.touches_only_the_board:
            with context.journal.write():
                outcome = tool.function(context, **arguments)
        else:
            outcome = await tool.function(context, **arguments)
        if not tool.reads:
            context.journal.note(Text("From its script: {call}", call=context.mask(tool.title(arguments, done=True))))
        return outcome if isinstance(outcome, Failed) else str(outcome)

    def _permitted(self, name: str, given: Any) -> tuple[Tool, Any]:
        context, (meant, given) = self._context, mcp_tools.unwrapped(name, given)
        tool = mcp_tools.find(context, meant)
        self._made += 1
        if self._made > MOST_CALLS:
            raise ToolError(f"A script may make {MOST_CALLS} calls; do the rest in another.")
        if name in NOT_FROM_A_SCRIPT:
            raise ToolError(f"A script cannot use {name}; call it directly.")
        if tool is None or name not in self.parameters() or tool.toolset not in context.toolsets():
            raise ToolError(f"The card has no tool “{meant}”.")
        return tool, given
