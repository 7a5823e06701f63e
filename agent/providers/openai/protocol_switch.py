"""Going over from Chat Completions to the Responses API, for a server and model that ask for it."""

import hashlib
import logging
import re
from dataclasses import dataclass
from pathlib import Path

from agent.providers.base import Limits, Progress, Reply, Request
from agent.providers.endpoint import Endpoint
from agent.providers.failures import ErrorResponse

log = logging.getLogger(__name__)

_ASKS = re.compile(
    r"v1/responses|\b(use|only|requires?)\b.{0,40}(/responses|responses (api|endpoint))|unsupported_api_for_model"
)


@dataclass
class ProtocolSwitch:
    chat: Endpoint
    responses: Endpoint
    folder: Path

    @property
    def marker(self) -> Path:
        """An empty file, which exists while the Responses API is the one to ask first."""
        named = f"{self.chat.base_url.rstrip('/')} {self.chat.model}".encode(errors="replace")
        return self.folder / f"responses-{hashlib.sha256(named).hexdigest()[:32]}"

    async def limits(self, progress: Progress) -> Limits:
        return await self.chat.limits(progress)

    async def complete(self, request: Request, progress: Progress) -> Reply:
        has_switched = self.marker.exists()
        first, second = (self.responses, self.chat) if has_switched else (self.chat, self.responses)
        try:
            return await first.ask(request, progress)
        except ErrorResponse as refusal:
            # Another program may have taken over the address since the switch.
            is_wrong = refusal.status in (404, 405) if has_switched else _asks_for_responses(refusal)
            if not is_wrong:
                raise first.explain(refusal) from None
        reply = await second.complete(request, progress)
        self._remember(not has_switched)
        return reply

    def _remember(self, has_switched: bool) -> None:
        try:
            if has_switched:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.marker.touch()
            else:
                self.marker.unlink(missing_ok=True)
        except OSError:  # The reply is paid for, and forgetting costs only one refused request.
            log.exception("The server's protocol could not be remembered")


def _asks_for_responses(refusal: ErrorResponse) -> bool:
    return refusal.status in (400, 404, 422) and not refusal.is_garbled_call and bool(_ASKS.search(refusal.text))
