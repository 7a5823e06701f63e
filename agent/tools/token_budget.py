"""The model's context window: how full it is, and how its room is shared out. Room is in bytes of UTF-8."""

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


def result_room(session: Session, calls: int) -> int:
    """For each result of a reply with that many calls."""
    return max(min(session.window // 2, 48_000, room(session, 0.4) // max(calls, 1)), 700)


def size(message: Message) -> int:
    calls = sum(len(call.arguments.encode()) + len(call.result.encode()) + 150 for call in message.calls)
    return len(message.text.encode()) + calls + 40 + PICTURE * len(message.extra.get("pictures", ()))


def request_size(session: Session, messages: list[Message]) -> int:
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
