"""Finding models: servers on this machine, keys in the environment, and what a server offers."""

import asyncio
import os
from dataclasses import dataclass, field, replace

from agent.config import config_file, keys, services
from agent.config.services import CHATGPT, SERVICES, Service
from agent.providers import context_window, exchange, extra_headers, failures, http
from agent.providers.anthropic import provider as anthropic_provider
from agent.providers.base import ModelError
from agent.providers.chatgpt import stored_account
from board.home import Home
from board.translatable import Text

LOCAL_SERVERS = "HERMES_DESKTOP_LOCAL_SERVERS"  # Base URLs to look at in place of the usual ports, split by commas.
_USUAL = ("ollama", "lmstudio", "llamacpp")


@dataclass(frozen=True)
class Offer:
    service: Service
    why: str
    models: list[str] = field(default_factory=list)  # Empty for a key: its service is not contacted until chosen.


async def offers(home: Home) -> list[Offer]:
    """What could be used at once. Only this machine is contacted."""
    found = await asyncio.gather(*map(_probe, _local_services()))
    keyed = [
        Offer(service, Text("{key} is set", key=service.key_variable))
        for service in SERVICES.values()
        if service.key_variable and keys.is_set(home, service.key_variable)
    ]
    plan = [Offer(CHATGPT, Text("signed in"))] if stored_account.is_signed_in(home) else []
    return [*filter(None, found), *plan, *keyed]


async def available(home: Home, base_url: str, api_mode: str = "", key: str = "", seconds: float = 15) -> list[str]:
    """As `models`, with the key or the sign-in that is kept for the server, unless a `key` is given."""
    protocol = api_mode or services.protocol("", base_url)
    if protocol == CHATGPT.api_mode:
        from agent.providers.chatgpt import provider as chatgpt_provider  # It brings the OAuth libraries.

        return await chatgpt_provider.models(home, seconds)
    key = key or await asyncio.to_thread(keys.for_server, home, config_file.load(home), base_url)
    workspace = anthropic_provider.workspace_header(home) if protocol == "anthropic_messages" else {}
    own = http.merged(workspace, extra_headers.for_server(home, base_url))
    return await models(base_url, key, seconds, api_mode, own)


async def models(
    base_url: str, key: str, seconds: float = 15, api_mode: str = "", own_headers: dict[str, str] | None = None
) -> list[str]:
    """The names of a server's models. Without `api_mode`, the protocol is that of the known service there."""
    service = services.at(base_url)
    if (api_mode or (service and service.api_mode)) == "anthropic_messages":
        base_url, headers = anthropic_provider.versioned(base_url), anthropic_provider.headers(key)
    else:
        base_url, headers = base_url.rstrip("/"), http.bearer(key)
    url = f"{base_url}/models"
    try:
        names = await _listed(url, http.merged(headers, own_headers or {}), seconds)
    except failures.ErrorResponse as refusal:
        raise failures.refused(url, "", refusal, key) from None
    except (ValueError, KeyError, TypeError) as error:
        address = failures.address(url)
        cause = Text("{address} does not list models as an OpenAI-compatible server does", address=address)
        raise ModelError(cause, "check it") from error
    return [name.removeprefix("models/") for name in names] if base_url.endswith(context_window.GEMINI_PATH) else names


async def _listed(url: str, headers: dict[str, str], seconds: float) -> list[str]:
    names: dict[str, None] = {}
    after = None
    while True:
        page, before = (await exchange.fetch(url, headers, seconds, params=after)).json(), len(names)
        names |= {str(entry["id"]): None for entry in page["data"] or []}
        if not page.get("has_more") or len(names) == before:
            return list(names)
        after = {"after_id": page.get("last_id") or list(names)[-1]}


def _local_services() -> list[Service]:
    if (named := os.environ.get(LOCAL_SERVERS)) is None:
        return [SERVICES[name] for name in _USUAL]
    urls = [url.strip().rstrip("/") for url in named.split(",") if url.strip()]
    return [replace(services.at(url) or Service("custom", Text("A local server"), url), base_url=url) for url in urls]


async def _probe(service: Service) -> Offer | None:
    try:
        names = [name for name in await models(service.base_url, "", seconds=1.5) if "embed" not in name.lower()]
    except ModelError:
        return None
    return Offer(service, Text("running at {url}", url=service.base_url), names) if names else None
