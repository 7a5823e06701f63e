"""A program in a sandbox, as a `Channel`."""

import asyncio

from agent.backends.base import Output
from agent.backends.cloud.service import Program, summary_of

LARGEST_WRITE = 512 * 1024
CLOSING_SECONDS = 3


class Pipe:
    def __init__(self, program: Program, output: Output) -> None:
        self._program, self._output = program, output
        self._unsent, self._closing = bytearray(), False
        self._has_input = asyncio.Event()
        self._reader, self._writer = asyncio.create_task(self._read()), asyncio.create_task(self._write())
        self.finished = asyncio.create_task(self._watch())

    def send(self, data: bytes) -> None:
        if not self._closing and not self.finished.done():
            self._unsent += data
            self._has_input.set()

    async def wait(self) -> str:
        await asyncio.wait([self.finished])
        return "" if self.finished.cancelled() else self.finished.result()

    async def close(self) -> None:
        self._closing = True
        self._has_input.set()
        try:
            await asyncio.wait([self.finished], timeout=CLOSING_SECONDS)
        finally:
            self._reader.cancel()
        await self.wait()

    async def _read(self) -> None:
        async for data in self._program.output:
            self._output(data)

    async def _write(self) -> None:
        while self._unsent or not self._closing:
            if piece := bytes(self._unsent[:LARGEST_WRITE]):
                del self._unsent[:LARGEST_WRITE]
                await self._program.write(piece)
            else:
                self._has_input.clear()
                await self._has_input.wait()
        await self._program.end_input()

    async def _watch(self) -> str:
        tasks = [self._reader, self._writer]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            # A write also fails when the program has just ended, with its last output still on the way.
            await asyncio.wait([self._reader], timeout=CLOSING_SECONDS)
        finally:
            for task in tasks:
                task.cancel()
            results = await asyncio.gather(*tasks, return_exceptions=True)
        return next((summary_of(result) for result in results if isinstance(result, Exception)), "")
