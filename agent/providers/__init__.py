"""Model providers. Each is a module here, or an entry point, that offers `connect(choice, home, key)`."""

from agent.config.options.model import PROTOCOLS
from agent.config.run_settings import ModelChoice
from agent.providers.base import Provider
from agent.system import plugins
from board.errors import Problem
from board.home import Home


def connect(choice: ModelChoice, home: Home, key: str) -> Provider:
    """The provider that speaks the chosen model's protocol. Nothing is contacted yet."""
    module = plugins.find("providers", choice.api_mode)
    if not hasattr(module, "connect"):
        raise Problem(f"No provider speaks “{choice.api_mode}”; set model.api_mode to one of {', '.join(PROTOCOLS)}.")
    provider: Provider = module.connect(choice, home, key)
    return provider
