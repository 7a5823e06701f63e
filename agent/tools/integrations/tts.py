"""Speech made on this machine by Piper, in a child process."""

import asyncio
import re
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from filelock import AsyncFileLock

from agent.providers.builtin import catalog
from agent.providers.builtin.download import Download
from agent.tools.context import Context
from agent.tools.integrations import child_process
from board.errors import ToolError
from board.translatable import Text


async def speech(context: Context, text: str) -> bytes:
    """As WAV."""
    name, folder = context.configured.tts_piper_voice, context.home.folder("models")
    if not (folder / f"{name}.onnx").exists():
        context.require_network()
    model = await voice(folder, name, context.spec.status)
    with tempfile.TemporaryDirectory() as scratch:
        sound = Path(scratch, "speech.wav")
        command = ["-X", "utf8", "-m", "piper", "-m", str(model), "-f", str(sound)]
        _, why = await child_process.run(command, text.encode(errors="replace"))
        if why is not None:
            raise ToolError(f"Piper failed ({why[:200]}); try another text, or remove {model} to download it again.")
        return await asyncio.to_thread(sound.read_bytes)


async def voice(folder: Path, name: str, status: Callable[[str], None]) -> Path:
    """The voice's model, downloaded if it is not in that folder yet."""
    if not (parts := re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", name)):
        raise ToolError(f"“{name}” is not a Piper voice; set tts.piper.voice to one such as en_US-ljspeech-medium.")
    place = f"main/{parts[2]}/{parts[1]}/{parts[3]}/{parts[4]}"
    source = replace(catalog.FALLBACK, title=f"the voice {name}", repository="rhasspy/piper-voices", revision=place)

    def report(have: int, size: int) -> None:
        status(Text("Downloading the voice, {percent}%", percent=100 * have // size if size else 0))

    async with AsyncFileLock(folder / f"{name}.lock"):
        for ending in ("onnx.json", "onnx"):
            file = catalog.HubFile(name=f"{name}.{ending}", size=0, sha256="")
            path = await Download(source, file, folder, report).run()
    status("")
    return path
