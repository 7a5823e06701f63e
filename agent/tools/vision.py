"""The `vision` and `video` toolsets."""

import asyncio
import importlib
from typing import Annotated

from agent.tools import registry, requirements
from agent.tools.context import Context
from agent.tools.registry import tool

MOST_BYTES = 30_000_000

registry.describe(
    "vision",
    on="preset",
    about="Answers a question about a picture, with a model that can see.",
    tried="Only against a local stand-in, never a real vision model.",
)
registry.describe(
    "video",
    on="named",
    about="Answers a question about a video, from sampled frames.",
    tried="Only against a local stand-in, never a real vision model.",
    needs=lambda home, configured: requirements.video(),
)


@tool("vision", doing="Looking at {image_url}", did="Looked at {image_url}", untrusted=True)
async def vision_analyze(context: Context, image_url: Annotated[str, "A path or a URL"], question: str) -> str:
    """Answer a question about a picture."""
    await asyncio.to_thread(importlib.import_module, "agent.tools.integrations.vision")
    from agent.tools.integrations import vision

    return await vision.ask(context, [await _read(context, image_url)], question)


@tool("video", doing="Watching {video_url}", did="Watched {video_url}", untrusted=True)
async def video_analyze(context: Context, video_url: Annotated[str, "A path or a URL"], question: str) -> str:
    """Answer a question about a video, from a few frames and without its sound."""
    await asyncio.to_thread(importlib.import_module, "agent.tools.integrations.vision")
    from agent.tools.integrations import video_frames, vision

    found = await video_frames.sample(await _read(context, video_url))
    times = ", ".join(f"{seconds:.1f}" for seconds in found)
    answer = await vision.ask(context, list(found.values()), f"These are a video's frames at {times} s. {question}")
    return f"From {len(found)} frames, without the sound: {answer}"


async def _read(context: Context, place: str) -> bytes:
    from agent.tools.integrations import safe_fetch

    if not place.lower().startswith(("http://", "https://")):
        return await context.backend.read(place)
    context.require_network()
    return (await safe_fetch.fetch(context.configured, place, MOST_BYTES)).data
