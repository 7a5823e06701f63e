"""What a chat platform's adapter does. It knows its platform, and nothing of cards, pairing or retries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from board.errors import Problem


@dataclass(frozen=True)
class Credentials:
    keys: Mapping[str, str]
    base_url: str  # Of the platform's API.


@dataclass(frozen=True)
class Incoming:
    """A message or a press of a button, from a person, in a direct conversation with the bot."""

    ref: str  # The same whenever this is delivered again, and no other's on the platform.
    user: str
    name: str
    chat: str
    text: str = ""  # As it was typed.
    reply_to: str | None = None  # The ref of the message that it answers.
    button: str | None = None  # The `data` of the one that was pressed.
    has_files: bool = False


class Button(NamedTuple):
    label: str  # Up to 70 characters.
    data: str  # Up to 40, of ASCII.


class RateLimited(Problem):
    """The platform's rate limit."""

    def __init__(self, seconds: float) -> None:
        super().__init__("The service is over its rate limit")
        self.seconds = seconds


class Refused(Problem):
    """Trying again will not help: from `listen`, the token is wrong; from sending, that message cannot be sent."""


class Listener(Protocol):
    def connected(self, bot: str) -> None:
        """With the bot's name. Sending begins after this."""

    async def receive(self, incoming: Incoming) -> None:
        """Once this returns it is stored, and may be acknowledged. Receiving it twice does no harm."""

    def last_received(self) -> Mapping[str, str]:
        """For each paired chat, the ref of its latest message: what came after that has to be fetched."""


class Adapter(Protocol):
    """Any exception but `RateLimited` and `Refused` counts as an outage."""

    largest_file: int  # In bytes.

    async def listen(self, listener: Listener) -> None:
        """Until it is cancelled or fails. Each `listen` is on a new adapter, and closes whatever it opened."""

    def fits(self, text: str) -> bool:
        """Whether this, once escaped, can be one message, with buttons."""

    async def send(self, chat: str, text: str, buttons: Sequence[Button]) -> str:
        """Show the text as it is, with no formatting, mention or link preview. Returns the message's ref."""

    async def send_file(self, chat: str, name: str, data: bytes) -> None: ...

    async def show_typing(self, chat: str) -> None:
        """For a few seconds, where the platform has that."""
