"""The built-in model: llama.cpp in a child process, with a model that is downloaded once."""

from agent.providers.base import Provider
from board.cards.run_settings import ModelChoice
from board.home import Home


def connect(choice: ModelChoice, home: Home, key: str) -> Provider:
    """The server makes its own key, so `key` goes unused."""
    from agent.providers.builtin.provider import BuiltIn  # Here, so that reading the catalogue loads no httpx.

    return BuiltIn(choice, home.outer)
