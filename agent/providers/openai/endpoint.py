"""What OpenAI's two protocols have in common: an address, a bearer key, and refusals that a caller may look at."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from agent.providers import context_window, failures, http
from agent.providers.base import Limits, ModelError, Progress, Reply, Request
from agent.providers.failures import ErrorResponse


@dataclass
class Endpoint(ABC):
    PATH: ClassVar[str]

    base_url: str
    model: str
    key: str = field(default="", repr=False)
    window: int | None = None
    headers: dict[str, str] = field(default_factory=dict, repr=False, kw_only=True)  # The person's own.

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

    @property
    def _headers(self) -> dict[str, str]:
        return http.merged(http.bearer(self.key), self.headers)
