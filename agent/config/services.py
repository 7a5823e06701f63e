"""Model services that are known by name."""

from dataclasses import dataclass
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Service:
    name: str
    title: str
    base_url: str
    key_variable: str = ""  # Empty for a service that takes no key and does not charge by the token.
    api_mode: str = "chat_completions"


# A plan's requests go to OpenAI's API too. This address only tells them apart from those that a key pays for.
CHATGPT = Service("chatgpt", "ChatGPT", "https://chatgpt.com", api_mode="chatgpt")
SERVICES = {
    service.name: service
    for service in [
        Service("ollama", "Ollama", "http://127.0.0.1:11434/v1", api_mode="ollama"),
        Service("lmstudio", "LM Studio", "http://127.0.0.1:1234/v1"),
        Service("llamacpp", "llama.cpp", "http://127.0.0.1:8080/v1"),
        Service("vllm", "vLLM", "http://127.0.0.1:8000/v1"),
        Service("openai", "OpenAI", "https://api.openai.com/v1", "OPENAI_API_KEY", "responses"),
        CHATGPT,
        Service("anthropic", "Anthropic", "https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", "anthropic_messages"),
        Service("openrouter", "OpenRouter", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
        Service("nous", "Nous Portal", "https://inference-api.nousresearch.com/v1", "NOUS_API_KEY"),
        Service("gemini", "Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
        Service("deepseek", "DeepSeek", "https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
    ]
}
_AZURE = (".openai.azure.com",)
_BY_ORIGIN = {urlsplit(service.base_url)[:2]: service for service in SERVICES.values()}


def protocol(provider: str, base_url: str) -> str:
    """What a server speaks unless `model.api_mode` says otherwise."""
    if provider.lower() == "anthropic":  # Other services offer its protocol too, beside their usual one.
        return "anthropic_messages"
    if known := at(base_url):
        return known.api_mode
    if (urlsplit(base_url).hostname or "").endswith(_AZURE):
        return "responses"
    # Many servers that only imitate OpenAI's Chat Completions are set up under its name.
    named = SERVICES.get(provider.lower()) if provider.lower() != "openai" else None
    return named.api_mode if named else "chat_completions"


def at(base_url: str) -> Service | None:
    """The known service at this address."""
    return _BY_ORIGIN.get(urlsplit(base_url.replace("//localhost:", "//127.0.0.1:", 1))[:2])
