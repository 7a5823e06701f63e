"""Speech made on this machine by the person's Piper, or else their eSpeak NG."""

import asyncio
import os
import re
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from filelock import AsyncFileLock

from agent.providers.builtin import catalog
from agent.providers.builtin.download import Download
from agent.tools import requirements
from agent.tools.context import Context
from agent.tools.integrations import child_process
from board.errors import ToolError
from board.translatable import Text


async def speech(context: Context, text: str) -> bytes:
    """As WAV."""
    if missing := requirements.speech():
        raise ToolError(f"Speech needs {missing}.")
    name, folder = context.configured.tts_piper_voice, context.home.folder("models")
    if not (piper := requirements.piper_program()):
        language = _parse(name)[1].replace("_", "-").lower()
        command = ["espeak-ng", "--stdin", "-b", "1", "-v", language, "-w"]  # -b 1: the text is UTF-8.
        return await _record(command, text, "set tts.piper.voice to a voice in a language that it has")
    if not (folder / f"{name}.onnx").exists():
        context.require_network()
    model = await voice(folder, name, context.spec.status)
    remedy = f"try another text, or remove {model} to download it again"
    return await _record([piper, "-m", str(model), "-f"], text, remedy)


async def _record(command: list[str], text: str, remedy: str) -> bytes:
    """The command's last option takes the file to write."""
    variables = {**os.environ, "PYTHONUTF8": "1"}  # Piper is a Python program.
    with tempfile.TemporaryDirectory() as scratch:
        sound = Path(scratch, "speech.wav")
        try:
            _, why = await child_process.run_program([*command, str(sound)], text.encode(errors="replace"), variables)
        except OSError as error:
            raise ToolError(f"{command[0]} could not be started ({error.strerror}); install it again.") from error
        if why is not None or not sound.exists():
            raise ToolError(f"{Path(command[0]).stem} failed ({(why or 'it made no sound')[:200]}); {remedy}.")
        return await asyncio.to_thread(sound.read_bytes)


def _parse(name: str) -> re.Match[str]:
    """A voice's locale, language, speaker and quality."""
    if not (parts := re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", name)):
        raise ToolError(f"“{name}” is not a Piper voice; set tts.piper.voice to one such as en_US-ljspeech-medium.")
    return parts


async def voice(folder: Path, name: str, status: Callable[[str], None]) -> Path:
    """The voice's model, downloaded if it is not in that folder yet."""
    parts = _parse(name)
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
