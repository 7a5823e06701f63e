"""Asking an Ollama server about a model, and having it loaded."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from agent.providers import exchange, failures
from agent.providers.base import AccountError, ModelError, NoProgress
from agent.providers.failures import ErrorResponse
from agent.providers.ollama.reply_stream import ReplyBuilder
from board.translatable import Text

ASKING = 30.0  # Seconds.
_NO_MEMORY = re.compile(
    r"more system memory|(out of|not enough|insufficient) (device )?memory|(failed|unable) to allocate|malloc failed"
    r"|memory layout cannot be allocated"
)


@dataclass(frozen=True)
class ModelInfo:
    calls_tools: bool
    thinks: bool
    hosted: bool  # It runs in Ollama's cloud.
    longest: int | None  # The window that it was trained for.
    token_bytes: int  # The memory that each token of the window takes, at most; 0 if that is not known.
    modified: str


@dataclass(frozen=True)
class Loaded:
    window: int
    on_gpu: bool  # All of it.


@dataclass(frozen=True)
class Server:
    root: str
    model: str
    key: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)

    @property
    def chat_url(self) -> str:
        return f"{self.root}/api/chat"

    @property
    def author(self) -> str:
        return f"{urlsplit(self.root).hostname} {self.model} ollama"

    def chat_body(self, window: int | None) -> dict[str, Any]:
        """Left to itself, Ollama silently drops whatever does not fit in the window."""
        options = {"num_ctx": window} if window else {}
        return {"model": self.model, "stream": True, "truncate": False, "shift": False, "options": options}

    async def show(self) -> ModelInfo:
        try:
            shown = await self._ask("/api/show", {"model": self.model})
        except ErrorResponse as refusal:
            raise self.failure(refusal) from None
        facts, can = shown.get("model_info"), shown.get("capabilities")
        facts = facts if isinstance(facts, dict) else {}
        can = can if isinstance(can, list) else ["completion", "tools"]  # Old versions do not say.
        if "completion" not in can:
            raise ModelError("{model} is not a chat model", "choose another one from `ollama list`", model=self.model)
        sizes = {name.removeprefix(f"{facts.get('general.architecture')}."): value for name, value in facts.items()}
        in_cloud = re.search(r"[:-]cloud$", self.model) or urlsplit(self.root).hostname == "ollama.com"
        return ModelInfo(
            calls_tools="tools" in can,
            thinks="thinking" in can,
            hosted=bool(in_cloud or shown.get("remote_host")),
            longest=_count(sizes, "context_length") or None,
            token_bytes=_token_bytes(sizes),
            modified=str(shown.get("modified_at")),
        )

    async def loaded(self) -> Loaded | None:
        try:
            running = (await self._ask("/api/ps")).get("models")
        except ErrorResponse:  # A proxy may pass on only some of the API.
            return None
        names = (self.model.lower(), f"{self.model.lower()}:latest")
        for entry in running if isinstance(running, list) else []:
            if isinstance(entry, dict) and str(entry.get("name")).lower() in names:
                return Loaded(_count(entry, "context_length"), 0 < _count(entry, "size") <= _count(entry, "size_vram"))
        return None

    async def load(self, window: int | None) -> None:
        """With Ollama's own choice of window if none is given. Raises its `ErrorResponse`."""
        body: dict[str, Any] = self.chat_body(window) | {"messages": []}
        await exchange.post(self.chat_url, self.headers, body, ReplyBuilder(NoProgress()), json_lines=True)

    def failure(self, refusal: ErrorResponse) -> ModelError:
        model = self.model
        if is_out_of_memory(refusal):
            remedy = Text("close other programs, lower model.context_length, or choose a smaller model")
            detail = failures.quoted(refusal, self.key)
            return ModelError("Ollama has too little memory for {model} ({detail})", remedy, model=model, detail=detail)
        if refusal.status == 404 and re.search(r"model .*not found", refusal.text):
            return ModelError("Ollama has no model “{model}”", "run `ollama pull {model}`, then retry", model=model)
        if refusal.status in (404, 405):
            return failures.wrong_protocol(self.root, ReplyBuilder.sender)
        if refusal.status == 401 and "signin_url" in refusal.text:
            cause = Text("{model} runs in Ollama's cloud, which needs an account", model=model)
            return AccountError(cause, "run `ollama signin`")
        return failures.refused(self.chat_url, model, refusal, self.key)

    async def _ask(self, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        response = await exchange.fetch(self.root + path, self.headers, ASKING, "POST" if body else "GET", json=body)
        try:
            return dict(response.json())
        except (TypeError, ValueError, RecursionError) as error:
            raise failures.wrong_protocol(self.root, ReplyBuilder.sender) from error


def is_out_of_memory(refusal: ErrorResponse) -> bool:
    return refusal.status >= 500 and not refusal.is_garbled_call and bool(_NO_MEMORY.search(refusal.text))


def _token_bytes(sizes: dict[str, Any]) -> int:
    """A key and a value of 16-bit numbers, for each layer and head. Models with sliding windows need less."""
    head = _count(sizes, "embedding_length") // max(_count(sizes, "attention.head_count"), 1)
    pair = (_count(sizes, "attention.key_length") or head) + (_count(sizes, "attention.value_length") or head)
    return _count(sizes, "block_count") * _count(sizes, "attention.head_count_kv") * pair * 2


def _count(fields: dict[str, Any], name: str) -> int:
    value = fields.get(name)
    return value if isinstance(value, int) and value > 0 else 0
