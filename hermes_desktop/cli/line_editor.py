"""Reading a chat's lines: in a terminal, with editing, history and completion."""

import asyncio
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.patch_stdout import patch_stdout


class LineEditor:
    def __init__(self, earlier: Iterable[str], commands: list[str]) -> None:
        self._session: PromptSession[str] | None = None
        if sys.stdin.isatty() and sys.stdout.isatty():
            keys = KeyBindings()
            keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
            self._session = PromptSession(
                history=InMemoryHistory(list(earlier)),
                completer=WordCompleter(commands, sentence=True),
                complete_while_typing=False,
                key_bindings=keys,
            )

    async def read(self, prompt: str) -> str | None:
        """None at the end of the input. Ctrl+C gives up the line."""
        if self._session is None:
            line = await _plain_line()
            return line.rstrip("\r\n") if line else None
        try:
            with patch_stdout(raw=True):
                return await self._session.prompt_async(prompt, handle_sigint=False)
        except KeyboardInterrupt:
            return ""
        except EOFError:
            return None


async def _plain_line() -> str:
    """The exit waits for no input: the thread is a daemon, and holds no buffer's lock."""
    loop, read = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def wait() -> None:
        line = b""
        with suppress(OSError):  # The terminal has closed.
            line = sys.stdin.buffer.raw.readline()  # type: ignore[union-attr]
        with suppress(RuntimeError):  # The loop has.
            loop.call_soon_threadsafe(read.put_nowait, line)

    threading.Thread(target=wait, daemon=True).start()
    return (await read.get()).decode(sys.stdin.encoding if sys.stdin.isatty() else "utf-8", "replace")
