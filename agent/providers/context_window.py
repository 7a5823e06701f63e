"""How many tokens a model can take, asked of the server that runs it."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote

import httpx

from agent.config import services
from agent.providers import http, prices
from agent.providers.base import Limits, Progress
from board.translatable import Text

CAUTIOUS = 32_768
LOCAL_DEFAULT = 4096  # What Ollama and LM Studio load a model with on a small machine.
GEMINI_PATH = "/v1beta/openai"
ASKING = 3.0  # Seconds.
LOADING = 120.0
REMEMBERED = 120.0

_FIELDS = ("max_model_len", "max_input_tokens", "context_length", "context_window", "max_context_length")
_known: dict[tuple[str, str, int | None], tuple[float, Limits]] = {}

# Remedies: how to get a larger window.
BY_SETTING = Text("raise model.context_length, or unset it")
BY_MODEL = Text("choose a model with a larger context window")
_BY_GUESS = Text("set model.context_length to the model's context window")
_LLAMA_CPP = Text("start llama-server with `--ctx-size 32768`")
_LM_STUDIO = Text("load the model in LM Studio with a Context Length of 32768")
_VLLM = Text("start vLLM with `--max-model-len 32768`")


async def limits(base_url: str, model: str, headers: dict[str, str], progress: Progress, window: int | None) -> Limits:
    """`window` is the person's setting. It never fails: a server that is down is for the request itself to report."""
    base_url = base_url.rstrip("/")
    until, found = _known.get((base_url, model, window), (0.0, None))
    if found and time.monotonic() < until:
        return found
    service = services.at(base_url)
    hosted = bool(service and service.key_variable)
    if hosted and window:
        return Limits(window, remedy=BY_SETTING)
    reported, tiny, answered = None, False, False
    with suppress(httpx.HTTPError, httpx.InvalidURL, OSError):
        async with http.client(base_url) as client:
            server = _Server(client, base_url, model, headers, progress)
            reported = await (server.listed() if hosted else server.llama_cpp() if window else server.any_kind())
            tiny, answered = server.lacks_tools, server.answered
    if window:
        reported = Limits(window, remedy=BY_SETTING)
    elif hosted and not reported:
        reported = _limited((await prices.listing(base_url, model)).window, BY_MODEL)
    found = replace(reported or Limits(CAUTIOUS, remedy=_BY_GUESS), tiny=tiny)
    if answered:
        _known[base_url, model, window] = (time.monotonic() + REMEMBERED, found)
    return found


def discovered(base_url: str, model: str) -> int | None:
    """The window that `limits` last found, unless that was a guess. The server is not asked."""
    _, found = _known.get((base_url.rstrip("/"), model, None), (0.0, None))
    return found.window if found and found.remedy != _BY_GUESS else None


@dataclass
class _Server:
    client: httpx.AsyncClient
    base_url: str
    model: str
    headers: dict[str, str]
    progress: Progress
    answered: bool = False
    lacks_tools: bool = False

    async def any_kind(self) -> Limits | None:
        """What is loaded comes before what is listed, which may be the length that the model was trained for."""
        reported = await asyncio.gather(self.llama_cpp(), self._ollama(), self._lm_studio(), self.listed())
        return next(filter(None, reported), None)

    async def listed(self) -> Limits | None:
        if self.base_url.endswith(GEMINI_PATH):
            url = f"{self.base_url.removesuffix('/openai')}/models/{quote(self.model.removeprefix('models/'))}"
            key = {"x-goog-api-key": self.headers.get("Authorization", "").removeprefix("Bearer ")}
            return _limited(_size(await self._ask(url, headers=key), "inputTokenLimit"), BY_MODEL)
        if "anthropic-version" in self.headers:
            entry = await self._ask(f"{self.base_url}/models/{quote(self.model)}")
        else:
            page = await self._ask(f"{self.base_url}/models")
            # OpenRouter's variants, such as ":nitro", are not listed.
            entry = _entry(page, "data", "id", self.model) or _entry(page, "data", "id", self.model.partition(":")[0])
        sizes = [_size(entry, name) for name in _FIELDS] + [_size(entry, "top_provider", "context_length")]
        return _limited(min(filter(None, sizes), default=None), _VLLM if "max_model_len" in entry else BY_MODEL)

    async def llama_cpp(self) -> Limits | None:
        props = await self._ask(self._at(f"/props?model={quote(self.model)}"))
        # Some templates list the tools but leave past calls out, so the model never sees what it has done.
        if isinstance(can := props.get("chat_template_caps"), dict) and can:
            self.lacks_tools = not (can.get("supports_tools") and can.get("supports_tool_calls"))
        return _limited(_size(props, "default_generation_settings", "n_ctx"), _LLAMA_CPP)

    async def _ollama(self) -> Limits | None:
        """It picks the window as it loads a model, and silently drops whatever does not fit."""
        running = await self._ask(self._at("/api/ps"))
        if "models" not in running:
            return None
        names = (self.model, f"{self.model}:latest")
        if not _entry(running, "models", "name", *names):
            await self._load("/api/generate", {})
            running = await self._ask(self._at("/api/ps"))
        loaded = _size(_entry(running, "models", "name", *names), "context_length")
        return _limited(loaded or LOCAL_DEFAULT, Text("set model.api_mode to ollama"))

    async def _lm_studio(self) -> Limits | None:
        url = self._at("/api/v0/models")
        entry = _entry(await self._ask(url), "data", "id", self.model)
        if entry.get("state") == "not-loaded":
            await self._load("/api/v0/completions", {"prompt": "Hi", "max_tokens": 1})
            entry = _entry(await self._ask(url), "data", "id", self.model) or entry
        loaded = _size(entry, "loaded_context_length") or (LOCAL_DEFAULT if "state" in entry else None)
        return _limited(loaded, _LM_STUDIO)

    async def _load(self, path: str, body: dict[str, Any]) -> None:
        """The first request would have had to wait for this anyway."""
        self.progress.status(Text("Loading the model"))
        await self._ask(self._at(path), {"model": self.model, "stream": False} | body, seconds=LOADING)

    def _at(self, path: str) -> str:
        return self.base_url.removesuffix("/v1") + path

    async def _ask(
        self, url: str, body: dict[str, Any] | None = None, headers: dict[str, str] | None = None, seconds: float = 0
    ) -> dict[str, Any]:
        """The JSON object at this address, or an empty one."""
        with suppress(httpx.HTTPError, httpx.InvalidURL, TimeoutError, ValueError, RecursionError):
            async with asyncio.timeout(seconds or ASKING):
                method = "POST" if body else "GET"
                response = await self.client.request(method, url, json=body, headers=headers or self.headers)
            self.answered |= response.is_success or response.status_code == 404
            if response.is_success and isinstance(page := response.json(), dict):
                return page
        return {}


def _limited(window: int | None, remedy: str) -> Limits | None:
    return Limits(window, remedy=remedy) if window else None


def _entry(page: dict[str, Any], listing: str, key: str, *names: str) -> dict[str, Any]:
    entries = page[listing] if isinstance(page.get(listing), list) else []
    return next((entry for entry in entries if isinstance(entry, dict) and entry.get(key) in names), {})


def _size(value: Any, *path: str) -> int | None:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, int) and value >= 256 else None
