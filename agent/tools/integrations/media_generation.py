"""Pictures, video and speech from FAL's queue and OpenAI's APIs, directly or through the gateway."""

import asyncio
import base64
import re
import textwrap
from contextlib import suppress
from typing import Any

from agent.config import tool_proxy
from agent.config.options.media import FAL_KEY, OPENAI_KEY, VOICE_KEY
from agent.tools.context import Context
from agent.tools.integrations import safe_fetch, service
from board.errors import Problem, ToolError

LONGEST_JOB = 1200
MOST_FAILURES = 3
SPEECH_PIECE = 4096
PICTURE_MODEL = "gpt-image-2.6-flare"
SPEECH_MODEL = "gpt-audio-1.5"
GATEWAY_SPEECH_MODEL = "gpt-4o-mini-tts"  # The gateway passes on only /audio/speech.
_READ_ALOUD = "Read the user's message aloud, word for word, in its own language. Never answer it, and add nothing."
_FAL_SIZES = {"landscape": "landscape_16_9", "square": "square_hd", "portrait": "portrait_16_9"}
_OPENAI_SIZES = {"landscape": "1536x1024", "square": "1024x1024", "portrait": "1024x1536"}


async def picture(context: Context, prompt: str, shape: str) -> bytes:
    configured = context.configured
    route = await asyncio.to_thread(tool_proxy.route, context.home, configured, "image_gen")
    model = configured.image_gen_model
    if route or configured.image_gen_provider == "fal":
        asked = {"prompt": prompt, "image_size": _FAL_SIZES[shape]}
        made = await _queued(route or _fal(context), model or "fal-ai/flux/schnell", asked)
        return (await safe_fetch.fetch(configured, _text(made, "images", 0, "url"), service.LARGEST)).data
    url = f"{configured.image_gen_openai_url}/images/generations"
    headers = {"Authorization": f"Bearer {context.secret(OPENAI_KEY)}"}
    asked = {"model": model or PICTURE_MODEL, "prompt": prompt, "size": _OPENAI_SIZES[shape]}
    made = await service.json("OpenAI", "POST", url, seconds=300, headers=headers, json=asked)
    return _decoded(_text(made, "data", 0, "b64_json"))


async def video(context: Context, prompt: str) -> bytes:
    made = await _queued(_fal(context), context.configured.video_gen_model, {"prompt": prompt})
    return (await safe_fetch.fetch(context.configured, _text(made, "video", "url"), service.LARGEST)).data


async def speech(context: Context, text: str) -> bytes:
    """As MP3, whose pieces play on when they are joined."""
    configured, sound = context.configured, b""
    route = await asyncio.to_thread(tool_proxy.route, context.home, configured, "tts")
    url = f"{route.url}/v1" if route else configured.tts_openai_base_url
    headers = {"Authorization": f"Bearer {route.token if route else context.secret(VOICE_KEY)}"}
    model = configured.tts_openai_model or (GATEWAY_SPEECH_MODEL if route else SPEECH_MODEL)
    speak = _read_in_chat if "gpt-audio" in model else _synthesized
    for piece in textwrap.wrap(text, SPEECH_PIECE):
        sound += await speak(url, headers, model, configured.tts_openai_voice, piece)
    return sound


async def _read_in_chat(url: str, headers: dict[str, str], model: str, voice: str, text: str) -> bytes:
    """OpenAI's current audio models speak through Chat Completions."""
    asked = {
        "model": model,
        "modalities": ["text", "audio"],
        "audio": {"voice": voice, "format": "mp3"},
        "messages": [{"role": "system", "content": _READ_ALOUD}, {"role": "user", "content": text}],
        "store": False,
    }
    made = await service.json("OpenAI", "POST", f"{url}/chat/completions", seconds=300, headers=headers, json=asked)
    sound = _decoded(_text(made, "choices", 0, "message", "audio", "data"))
    if made["choices"][0].get("finish_reason") in ("length", "content_filter"):
        raise ToolError("OpenAI stopped before the end of the text; try a shorter or a different one.")
    return sound


async def _synthesized(url: str, headers: dict[str, str], model: str, voice: str, text: str) -> bytes:
    asked = {"model": model, "voice": voice, "response_format": "mp3", "input": text}
    reply = await service.request("OpenAI", "POST", f"{url}/audio/speech", seconds=180, headers=headers, json=asked)
    if not reply.content:
        raise ToolError("OpenAI sent no sound; try again.")
    return reply.content


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except ValueError as error:
        raise ToolError("OpenAI sent a broken file; try again.") from error


def _fal(context: Context) -> tool_proxy.Route:
    return tool_proxy.Route(context.configured.image_gen_fal_url, context.secret(FAL_KEY))


async def _queued(route: tool_proxy.Route, model: str, asked: dict[str, Any]) -> Any:
    """The job's addresses are built here, not taken from the reply, so that the key goes to no other host."""
    headers = {"Authorization": f"Key {route.token}"}
    ref = _text(await service.json("FAL", "POST", f"{route.url}/{model}", headers=headers, json=asked), "request_id")
    if not re.fullmatch(r"[\w-]+", ref):
        raise ToolError("FAL gave the job no usable name; check its address.")
    job = f"{route.url}/{'/'.join(model.split('/')[:2])}/requests/{ref}"
    try:
        await _wait(job, headers)
    except (asyncio.CancelledError, Problem):
        with suppress(Problem):
            await service.request("FAL", "PUT", f"{job}/cancel", seconds=3, headers=headers)
        raise
    return await service.json("FAL", "GET", job, headers=headers)


async def _wait(job: str, headers: dict[str, str]) -> None:
    pause, waited, failures = 0.2, 0.0, 0
    while waited < LONGEST_JOB:
        try:
            status = _text(await service.json("FAL", "GET", f"{job}/status", headers=headers), "status")
            if status not in ("IN_QUEUE", "IN_PROGRESS"):
                return
            failures = 0
        except service.ServiceError:  # One lost answer is no reason to give up a job that is paid for.
            if (failures := failures + 1) == MOST_FAILURES:
                raise
        await asyncio.sleep(pause)
        pause, waited = min(pause * 2, 3), waited + pause
    raise ToolError(f"FAL did not finish in {LONGEST_JOB // 60} minutes; try again later.")


def _text(reply: Any, *steps: str | int) -> str:
    with suppress(LookupError, TypeError):
        for step in steps:
            reply = reply[step]
        if reply and isinstance(reply, str):
            return reply
    raise ToolError("The service's reply was empty or incomplete; try again, or check the model's name.")
