"""Model servers, in the several ways that Hermes Agent names them."""

from dataclasses import dataclass
from typing import Any

from agent.config import keys, option_index, services
from agent.config.services import SERVICES
from board.errors import BadInput
from board.translatable import Text
from hermes_desktop.transfer.readers.hermes import secrets
from hermes_desktop.transfer.readers.hermes.source import Source, mapping, sequence, string

ISOLATED = ("docker", "ssh", "singularity", "modal", "daytona", "vercel_sandbox")  # The backends that carry over.
CHAT, ANTHROPIC = "chat_completions", "anthropic_messages"
_PROTOCOLS = {"": None, CHAT: None, ANTHROPIC: ANTHROPIC, "codex_responses": "responses"}  # By Hermes Agent's names.
_OTHER_NAMES = {"openai-api": "openai", "google": "gemini", "claude": "anthropic", "lm-studio": "lmstudio"}
_UNNAMED = ("", "auto", "main")


@dataclass(frozen=True)
class Server:
    provider: str  # A service, or "custom".
    base_url: str | None  # None for a service's own.
    api_mode: str | None  # None for the usual one.


def main(source: Source) -> dict[str, Any]:
    """The `model` section, under the names that other sections use."""
    written = source.config.get("model")
    section = {"default": written} if isinstance(written, str) else mapping(written)
    found = section | {
        "model": _first(section, "default", "model", "name"),
        "provider": section.get("provider") or source.config.get("provider"),
        "base_url": _first(section, "base_url", "api_base") or source.config.get("base_url"),
    }
    is_open = found["model"] and not found["base_url"] and string(found["provider"]) in _UNNAMED
    if is_open and "OPENROUTER_API_KEY" in source.env:  # What Hermes Agent tries first.
        found["provider"] = "openrouter"
    return found


def resolved(source: Source, section: dict[str, Any]) -> Server | None:
    """The server that a section names, whose key is taken too. None if it names none."""
    provider = secrets.expanded(source, section.get("provider")).strip().lower()
    facts = declared(source).get(provider.removeprefix("custom:"), {}) | {k: v for k, v in section.items() if v}
    provider = _OTHER_NAMES.get(provider, provider)
    if not (address := address_of(source, facts)) and provider in _UNNAMED:
        return None
    service = services.at(address) if address else SERVICES.get(provider)
    if not (address or service):
        raise BadInput("the provider {name} is not known here", "choose a model in the window", name=provider[:100])
    is_hosted = service and (service.key_variable or not address)
    mode = string(facts.get("api_mode")) or (ANTHROPIC if address.endswith("/anthropic") else "")
    if not is_hosted and mode not in _PROTOCOLS:
        raise BadInput("its server speaks {mode}, which this app does not", mode=mode[:100])
    take_key(source, facts, service.base_url if service and is_hosted else address)
    if service and is_hosted:
        return Server(service.name, None, None)
    return Server(service.name if service else "custom", address, _PROTOCOLS[mode])


def typed(source: Source, section: dict[str, Any], what: str) -> str | None:
    """A section's model as one line: its name, after its server if it has one of its own."""
    with source.part(what):
        server, name = plain(source, section), model_of(source, section)
        if server and not name:
            raise BadInput("it names a server but no model")
        return f"{server.base_url or server.provider} {name}" if server else name or None
    return None


def plain(source: Source, section: dict[str, Any]) -> Server | None:
    """For the places where we keep no protocol."""
    if string(section.get("provider")) == "custom" and not section.get("base_url") and section != main(source):
        return None  # The main one.
    server = resolved(source, section)
    if server and server.api_mode:
        raise BadInput("only the main model can be on a server of your own that speaks {mode}", mode=server.api_mode)
    return server


def model_of(source: Source, section: dict[str, Any]) -> str:
    own = declared(source).get(string(section.get("provider")).lower().removeprefix("custom:"), {})
    return secrets.expanded(source, section.get("model") or _first(own, "default_model", "model")).strip()


def declared(source: Source) -> dict[str, dict[str, Any]]:
    legacy = {string(mapping(entry).get("name")): entry for entry in sequence(source.config.get("custom_providers"))}
    both = legacy | mapping(source.config.get("providers"))
    return {name.lower().replace(" ", "-"): mapping(entry) for name, entry in both.items()}


def address_of(source: Source, section: dict[str, Any]) -> str:
    if not (address := secrets.expanded(source, _first(section, "base_url", "api", "url")).strip()):
        return ""
    try:
        if "?" in address or "${" in address:
            raise ValueError(Text("an address with no query, and no variable that .env lacks"))
        return option_index.web_address(address)
    except ValueError as error:
        raise BadInput("its base_url must be {expected}", expected=error) from error


def take_key(source: Source, section: dict[str, Any], address: str) -> None:
    """Under the name by which it goes to this server and no other."""
    if key := section.get("api_key") or (section.get("key_env") and f"${{{section['key_env']}}}"):
        secrets.keep(source, keys.variable(address), key)


def _first(section: dict[str, Any], *names: str) -> Any:
    return next(filter(None, map(section.get, names)), None)
