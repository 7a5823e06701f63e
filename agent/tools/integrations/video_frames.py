"""Frames sampled evenly from a video, by the person's ffmpeg."""

import asyncio
import re
import tempfile
from bisect import bisect_left
from pathlib import Path

from agent.tools import requirements
from agent.tools.integrations import child_process
from board.errors import ToolError

COUNT = 8
SECONDS = 120
# No playlists, which name other files and addresses.
_ONLY_VIDEOS = ("-format_whitelist", "mov,matroska,avi,gif", "-protocol_whitelist", "file")
_AS_PACKET_LIST = ("-codec", "copy", "-f", "framecrc")
_AS_JPEG = ("-frames:v", "1", "-codec", "mjpeg", "-q:v", "2", "-f", "image2pipe")


async def sample(data: bytes) -> dict[float, bytes]:
    """Upright JPEGs, by their time in seconds."""
    if missing := requirements.video():
        raise ToolError(f"Reading a video needs {missing}.")
    found = {}
    try:
        with tempfile.TemporaryDirectory() as scratch:
            await asyncio.to_thread((video := Path(scratch, "video")).write_bytes, data)
            async with asyncio.timeout(SECONDS):
                for seconds in _spread(await _frame_times(video)):
                    if frame := await _frame(video, seconds):
                        found[seconds] = frame
    except TimeoutError:
        raise ToolError(f"ffmpeg took over {SECONDS} seconds to read the video; give a shorter one.") from None
    except OSError as error:
        raise ToolError(f"The video could not be given to ffmpeg ({error}).") from error
    if not found:
        raise ToolError("The video has no frames; give another.")
    return found


async def _frame_times(video: Path) -> list[float]:
    """From its packets, since a browser's recording states no length."""
    printed, why = await _ffmpeg(video, (), _AS_PACKET_LIST)
    if why is not None:
        raise ToolError("That is not a video that can be read; give an MP4, MOV, WebM, MKV or AVI file.")
    if not (unit := re.search(rb"(?m)^#tb 0: (\d+)/(\d+)", printed)):
        return []
    # A packet has a time to be decoded, and in most containers a later one to be shown.
    ticks = (max(map(int, stamps)) for stamps in re.findall(rb"(?m)^0, *(-?\d+), *(-?\d+),", printed))
    return sorted(tick * int(unit[1]) / int(unit[2]) for tick in ticks if tick >= 0)


def _spread(times: list[float]) -> list[float]:
    if len(times) <= COUNT:
        return times
    return sorted({times[bisect_left(times, times[-1] * place / COUNT)] for place in range(COUNT)})


async def _frame(video: Path, seconds: float) -> bytes:
    seek = ("-ss", f"{seconds - 0.001:.4f}") if seconds > 0.001 else ()  # Rounding must not pass the frame.
    frame, why = await _ffmpeg(video, seek, _AS_JPEG)
    if why is not None:
        raise ToolError(f"ffmpeg could not decode the video ({why[:200]}); give another, or install a full ffmpeg.")
    return frame


async def _ffmpeg(video: Path, reading: tuple[str, ...], writing: tuple[str, ...]) -> tuple[bytes, str | None]:
    source = [*_ONLY_VIDEOS, *reading, "-i", f"file:{video}", "-map", "0:v:0"]
    return await child_process.run_program(["ffmpeg", "-nostdin", "-loglevel", "error", *source, *writing, "-"], b"")
