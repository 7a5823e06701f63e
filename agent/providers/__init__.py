"""Model providers: one for each protocol, each with a `connect(choice, home, key)`. Also prices and context windows."""

from importlib import import_module

from agent.config.options.model import PROTOCOLS
from agent.providers.base import Provider
from agent.system import plugins
from board.cards.run_settings import ModelChoice
from board.errors import Problem
from board.home import Home
from board.translatable import Text

_MODULES = {  # By `model.api_mode`. Only the one in use is imported.
    "chat_completions": "openai.chat_completions",
    "responses": "openai.responses",
    "anthropic_messages": "anthropic.provider",
    "chatgpt": "chatgpt.provider",
    "ollama": "ollama.provider",
    "builtin": "builtin",
}


def connect(choice: ModelChoice, home: Home, key: str) -> Provider:
    """The provider that speaks the chosen model's protocol. Nothing is contacted yet."""
    own = _MODULES.get(choice.api_mode)
    module = import_module(f"{__name__}.{own}") if own else plugins.find("providers", choice.api_mode)
    if not hasattr(module, "connect"):
        remedy = Text("set model.api_mode to one of {choices}", choices=", ".join(PROTOCOLS))
        raise Problem("No provider speaks “{mode}”", remedy, mode=choice.api_mode)
    provider: Provider = module.connect(choice, home, key)
    return provider
