"""Speech made on this machine by Piper, in a child process."""

import asyncio
import re
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from filelock import AsyncFileLock

from agent.providers.builtin import catalog
from agent.providers.builtin.download import Download
from agent.tools.context import Context
from board.errors import ToolError


async def speech(context: Context, text: str) -> bytes:
    """As WAV."""
    name, folder = context.configured.tts_piper_voice, context.journal.store.home.folder("models")
    if not (folder / f"{name}.onnx").exists():
        context.require_network()
    model = await voice(folder, name, context.spec.status)
    with tempfile.TemporaryDirectory() as scratch:
        sound, pipe = Path(scratch, "speech.wav"), asyncio.subprocess.PIPE
        command = (sys.executable, "-P", "-X", "utf8", "-m", "piper", "-m", str(model), "-f", str(sound))
        child = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe)
        try:
            _, said = await child.communicate(text.encode(errors="replace"))
        finally:
            if child.returncode is None:
                child.kill()
                await child.wait()
        if child.returncode:
            why = said.decode(errors="replace").strip().rpartition("\n")[2][:200]
            raise ToolError(f"Piper failed ({why}); try another text, or remove {model} to download it again.")
        return await asyncio.to_thread(sound.read_bytes)


async def voice(folder: Path, name: str, status: Callable[[str], None]) -> Path:
    """The voice's model, downloaded if it is not in that folder yet."""
    if not (parts := re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", name)):
        raise ToolError(f"“{name}” is not a Piper voice; set tts.piper.voice to one such as en_US-ljspeech-medium.")
    place = f"main/{parts[2]}/{parts[1]}/{parts[3]}/{parts[4]}"
    source = replace(catalog.FALLBACK, title=f"the voice {name}", repository="rhasspy/piper-voices", revision=place)

    def report(have: int, size: int) -> None:
        status(f"Downloading the voice, {100 * have // size if size else 0}%")

    async with AsyncFileLock(folder / f"{name}.lock"):
        for ending in ("onnx.json", "onnx"):
            file = catalog.HubFile(name=f"{name}.{ending}", size=0, sha256="")
            path = await Download(source, file, folder, report).run()
    status("")
    return path
