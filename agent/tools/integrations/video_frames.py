"""Frames sampled evenly from a video."""

import io

import av

from board.errors import ToolError

COUNT = 8
_CONTAINERS = {"format_whitelist": "mov,matroska,avi,gif"}  # No playlists, which name other files and addresses.


def sample(data: bytes) -> dict[float, bytes]:
    """JPEGs, by their time in seconds."""
    found: dict[float, bytes] = {}
    try:
        with av.open(io.BytesIO(data), "r", options=_CONTAINERS) as video:
            # A browser's recording states no length.
            if not (length := video.duration):
                times = (packet.pts * packet.time_base * 1e6 for packet in video.demux(video=0) if packet.pts)
                length = int(max(times, default=0))
            for place in range(COUNT):
                wanted = length * place // COUNT
                video.seek(wanted)
                if frame := next((frame for frame in video.decode(video=0) if (frame.time or 0) * 1e6 >= wanted), None):
                    picture = frame.to_image()  # type: ignore[no-untyped-call]
                    picture.rotate(frame.rotation, expand=True).save(out := io.BytesIO(), "JPEG")
                    found[frame.time or 0] = out.getvalue()
    except (av.FFmpegError, IndexError) as error:
        raise ToolError("That is not a video that can be read; give an MP4, MOV, WebM, MKV or AVI file.") from error
    if not found:
        raise ToolError("The video has no frames; give another.")
    return found
