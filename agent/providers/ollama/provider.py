"""The provider for Ollama's own API. Only through it can a request choose its context window."""

import re
from dataclasses import dataclass, field

from agent.providers import exchange, extra_headers, http
from agent.providers.base import ContextOverflow, Limits, Progress, Reply, Request, TransientError
from agent.providers.failures import ErrorResponse
from agent.providers.ollama import request_body, window_size
from agent.providers.ollama.reply_stream import ReplyBuilder
from agent.providers.ollama.server_api import ModelInfo, Server, is_out_of_memory
from board.cards.run_settings import ModelChoice
from board.home import Home

_LEVELS = {"minimal": "low", "xhigh": "high", "max": "high"}  # Ollama has low, medium and high.


@dataclass
class Ollama:
    server: Server
    window: int | None = None  # The person's setting.
    effort: str | None = None
    _known: tuple[ModelInfo, Limits] | None = field(default=None, init=False)

    async def limits(self, progress: Progress) -> Limits:
        """Loads the model, as only that shows what the machine can hold."""
        return (await self._prepared(progress))[1]

    async def complete(self, request: Request, progress: Progress) -> Reply:
        info, limits = await self._prepared(progress)
        server, think = self.server, self._think(info, request)
        body = server.chat_body(limits.window) | request_body.body(request, server.author)
        body["options"] |= request_body.options(request)
        while True:
            builder, sent = ReplyBuilder(progress), body if think is None else body | {"think": think}
            try:
                most = request.max_output or limits.window
                await exchange.post(server.chat_url, server.headers, sent, builder, most, json_lines=True)
                return builder.reply(server.author, request.must_call and bool(request.tools))
            except ErrorResponse as refusal:
                if not (isinstance(think, str) and refusal.objects_to(r"think value")):
                    raise self._failure(refusal, limits) from None
                think = True  # Some models have no levels.

    async def _prepared(self, progress: Progress) -> tuple[ModelInfo, Limits]:
        if self._known is None:
            info = await self.server.show()
            window, remedy = await window_size.choose(self.server, info, self.window, progress)
            self._known = info, Limits(window, tiny=not info.calls_tools, remedy=remedy)
        return self._known

    def _think(self, info: ModelInfo, request: Request) -> bool | str | None:
        if not info.thinks:
            return None
        if self.effort is None:  # Thinking counts as output, so it could use up the limit before the reply begins.
            return False if request.max_output else None
        return False if self.effort == "none" else _LEVELS.get(self.effort, self.effort)

    def _failure(self, refusal: ErrorResponse, limits: Limits) -> Exception:
        error = self.server.failure(refusal)
        if is_out_of_memory(refusal) and not self.window:
            self._known = None  # The next try chooses its window anew.
            window_size.forget(self.server)
            return TransientError(error.cause, error.remedy)
        if isinstance(error, ContextOverflow):
            return ContextOverflow(error.cause, limits.remedy, window=limits.window)
        return error


def connect(choice: ModelChoice, home: Home, key: str) -> Ollama:
    root = re.sub(r"/(v1|api)$", "", choice.base_url.rstrip("/"))
    headers = http.merged(http.bearer(key), extra_headers.for_server(home, choice.base_url))
    return Ollama(Server(root, choice.name, key, headers), choice.context_length, choice.reasoning_effort)
