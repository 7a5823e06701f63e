"""The `image_gen`, `video_gen` and `tts` toolsets."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from agent.backends.base import FileMissing
from agent.config import tool_proxy
from agent.config.config_file import Config
from agent.config.options.media import FAL_KEY, OPENAI_KEY, VOICE_KEY
from agent.tools import files, requirements
from agent.tools.context import Context
from agent.tools.registry import Ask, describe, tool
from board.errors import ToolError
from board.home import Home

LONGEST_SPEECH = 40_000
Output = Annotated[str, "A new file to save it as"]
_TRIED = "Only against a local stand-in, never the live service."


def _pictures_need(home: Home, configured: Config) -> str | None:
    if tool_proxy.is_used(configured, "image_gen"):
        return tool_proxy.missing_requirement(home, configured)
    if configured.image_gen_provider == "openai":
        return requirements.key(home, OPENAI_KEY, "platform.openai.com")
    return requirements.key(home, FAL_KEY, "fal.ai")


def _speech_needs(home: Home, configured: Config) -> str | None:
    if tool_proxy.is_used(configured, "tts"):
        return tool_proxy.missing_requirement(home, configured)
    if configured.tts_provider == "piper":
        return requirements.speech()
    return requirements.key(home, VOICE_KEY, "platform.openai.com")


describe("image_gen", on="preset", about="Makes pictures, by FAL or OpenAI.", tried=_TRIED, needs=_pictures_need)
describe(
    "tts",
    on="preset",
    about="Turns text into speech, by Piper on this machine or by OpenAI.",
    tried="Piper with a real voice; OpenAI only against a local stand-in.",
    needs=_speech_needs,
)
describe(
    "video_gen",
    on="named",
    about="Makes short videos, by FAL.",
    tried=_TRIED,
    needs=lambda home, configured: requirements.key(home, FAL_KEY, "fal.ai"),
)


async def _guard(context: Context, arguments: dict[str, Any]) -> Ask | None:
    """Before anything is paid for."""
    if not (path := arguments["output_path"]):
        return None
    with suppress(FileMissing):
        await context.backend.read(path)
        raise ToolError(f"{path} exists already; name a new file.")
    return await files.guard_write(context, {"path": path})


@tool("image_gen", doing="Making a picture of {prompt}", did="Made a picture of {prompt}", guard=_guard)
async def image_generate(
    context: Context,
    prompt: str,
    aspect_ratio: Literal["landscape", "square", "portrait"] = "landscape",
    output_path: Output = "",
) -> str:
    """Make a picture. Gives its path."""
    from agent.tools.integrations import media_files, media_generation

    context.require_network()
    picture = await media_generation.picture(context, prompt, aspect_ratio)
    return await media_files.save(context, "picture", picture, output_path)


@tool("video_gen", doing="Making a video of {prompt}", did="Made a video of {prompt}", guard=_guard)
async def video_generate(context: Context, prompt: str, output_path: Output = "") -> str:
    """Make a short video. Gives its path."""
    from agent.tools.integrations import media_files, media_generation

    context.require_network()
    return await media_files.save(context, "video", await media_generation.video(context, prompt), output_path)


@tool("tts", doing="Speaking {text}", did="Spoke {text}", guard=_guard)
async def text_to_speech(context: Context, text: str, output_path: Output = "") -> str:
    """Turn text into a sound file. Gives its path."""
    from agent.tools.integrations import media_files, media_generation, tts

    if not text.strip() or len(text) > LONGEST_SPEECH:
        raise ToolError(f"Give a text of 1 to {LONGEST_SPEECH:,} characters.")
    if context.configured.tts_provider == "piper" and not tool_proxy.is_used(context.configured, "tts"):
        return await media_files.save(context, "speech", await tts.speech(context, text), output_path)
    context.require_network()
    return await media_files.save(context, "speech", await media_generation.speech(context, text), output_path)
