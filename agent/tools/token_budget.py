"""The model's context window: how full it is, and how its room is shared out. Room is in bytes of UTF-8."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from board.cards.messages import Message
from board.cards.transcripts import Session

FULL = 0.75  # The rest is for the reply.
BYTES_A_TOKEN = 3  # Cautious for prose and code, and about right for Chinese, Japanese and Korean.
PICTURE = 1_600 * BYTES_A_TOKEN  # What one of the largest size counts as.
_DENSEST, _LOOSEST = 2.5, 4.5


def room(session: Session, share: float) -> int:
    """A share of what is left beside the tools and the system prompt."""
    left = session.window * FULL * BYTES_A_TOKEN - session.fixed_size
    return int(max(left, 3_000) * share)


def result_room(session: Session, messages: Sequence[Message] = (), is_a_file: bool = False) -> int:
    """For the next result of the last message's calls. A file is wanted whole, and gets more than other output."""
    return _bounded(session, _even_share(session, messages, is_a_file), is_a_file)


class SharedRoom:
    """Of the calls of a reply that run at once. Short results are whole, and the others share what that leaves."""

    def __init__(self, session: Session, messages: Sequence[Message], at_once: int, has_files: bool) -> None:
        self._session, self._count = session, at_once
        self._total = _even_share(session, messages, has_files) * at_once
        self._wanted: dict[int, int] = {}
        self._all_have_asked = asyncio.Event()

    def ask(self, call_id: int, size: int) -> None:
        """Every call must ask, even one that fails. Only its first time counts."""
        self._wanted.setdefault(call_id, size)
        if len(self._wanted) == self._count:
            self._all_have_asked.set()

    async def granted(self, call_id: int, size: int, is_a_file: bool) -> int:
        self.ask(call_id, size)
        await self._all_have_asked.wait()
        left, sizes = self._total, sorted(self._wanted.values(), reverse=True)
        while len(sizes) > 1 and sizes[-1] <= left // len(sizes):
            left -= sizes.pop()
        return _bounded(self._session, left // len(sizes), is_a_file)


def _even_share(session: Session, messages: Sequence[Message], is_a_file: bool) -> int:
    """Of the room that would survive a summary. Files, and the calls after them, may also use all that is free."""
    calls = messages[-1].calls if messages else []
    used = [len(call.result.encode()) for call in calls if call.state == "finished"]
    free = session.window * FULL * BYTES_A_TOKEN - request_size(session, messages) if is_a_file or used else 0
    return max(room(session, 0.4) - sum(used), int(free * 0.8)) // max(len(calls) - len(used), 1)


def _bounded(session: Session, size: int, is_a_file: bool) -> int:
    return max(min(size, 100_000 if is_a_file else min(session.window // 2, 48_000)), 700)


def size(message: Message) -> int:
    calls = sum(len(call.arguments.encode()) + len(call.result.encode()) + 150 for call in message.calls)
    return len(message.text.encode()) + calls + 40 + PICTURE * len(message.extra.get("pictures", ()))


def request_size(session: Session, messages: Sequence[Message]) -> int:
    return session.fixed_size + len(session.opening.encode()) + sum(map(size, messages))


@dataclass
class TokenEstimator:
    """Estimates a request's tokens, from what the server counted in the one before."""

    _bytes: int = 0
    _tokens: int = 0

    def tokens(self, size: int) -> int:
        if not self._tokens or size < self._bytes:
            return size // BYTES_A_TOKEN
        return int(max(self._tokens + (size - self._bytes) / _DENSEST, size / _LOOSEST))

    def counted(self, size: int, tokens: int) -> bool:
        """Take the server's count. Returns whether it shows that the server dropped a part of the request."""
        stood_still = 0 < tokens <= self._tokens and size > self._bytes + 400
        self._bytes, self._tokens = size, tokens if tokens <= size else 0
        return tokens >= 1000 and (stood_still or size > 8 * tokens)
