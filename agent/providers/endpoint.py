"""What the providers for OpenAI's and Anthropic's protocols share: an address, a key, headers, and sending a body."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from agent.providers import context_window, exchange, extra_headers, failures, http
from agent.providers.base import Limits, ModelError, Progress, Reply, Request
from agent.providers.failures import ErrorResponse
from board.cards.run_settings import ModelChoice
from board.home import Home


@dataclass
class Endpoint(ABC):
    PATH: ClassVar[str]

    base_url: str
    model: str
    key: str = field(default="", repr=False)
    window: int | None = None
    effort: str | None = None
    headers: dict[str, str] = field(default_factory=dict, repr=False)  # The person's own.

    @classmethod
    def of(cls, choice: ModelChoice, home: Home, key: str) -> Self:
        headers = extra_headers.for_server(home, choice.base_url)
        return cls(choice.base_url, choice.name, key, choice.context_length, choice.reasoning_effort, headers)

    @property
    def url(self) -> str:
        return f"{self.base_url.rstrip('/')}/{self.PATH}"

    async def limits(self, progress: Progress) -> Limits:
        return await context_window.limits(self.base_url, self.model, self._headers, progress, self.window)

    async def complete(self, request: Request, progress: Progress) -> Reply:
        try:
            return await self.ask(request, progress)
        except ErrorResponse as refusal:
            raise self.explain(refusal) from None

    @abstractmethod
    async def ask(self, request: Request, progress: Progress) -> Reply:
        """As `complete`, but a refusal that no change to the request would meet is raised as it came."""

    def explain(self, refusal: ErrorResponse) -> ModelError:
        return failures.refused(self.url, self.model, refusal, self.key)

    async def _post(self, body: dict[str, Any], builder: exchange.ReplyBuilder) -> None:
        window = self.window or context_window.discovered(self.base_url, self.model)
        await exchange.post(self.url, self._headers, body, builder, window)

    @property
    def _headers(self) -> dict[str, str]:
        return http.merged(http.bearer(self.key), self.headers)
