"""Home Assistant's REST API."""

import asyncio
import json
import re
from typing import Any

from agent.config.options.homeassistant import TOKEN
from agent.tools.context import Context
from agent.tools.integrations import service
from board.errors import BadInput, ToolError

# States do not name their area; over REST, only templates do. The name goes as a variable, so it is never run.
_IN_AREA = "{{ {'entities': area_entities(area), 'areas': areas() | map('area_name') | list} | to_json }}"
_UNEXPECTED = "Home Assistant's answer was empty or not as expected; check its address."


async def entities(context: Context, domain: str, area: str) -> str:
    states = await _ask(context, "GET", "states", list)
    if domain:
        states = [each for each in states if each["entity_id"].startswith(f"{domain}.")]
    if area:
        found = await _ask(context, "POST", "template", dict, json={"template": _IN_AREA, "variables": {"area": area}})
        if not found["entities"]:
            return f"Nothing is in an area “{area}”. The areas are: {', '.join(found['areas']) or 'none'}."
        states = [each for each in states if each["entity_id"] in found["entities"]]
    return "\n".join(sorted(map(_line, states))) or "No entities match."


async def state(context: Context, entity_id: str) -> str:
    if not re.fullmatch(r"[a-z0-9_]+\.[a-z0-9_]+", entity_id):
        raise BadInput("That is not an entity's id; give one like light.kitchen, from ha_list_entities.")
    found = await _ask(context, "GET", f"states/{entity_id}", dict)
    # Cameras and players carry a token, also in their picture's address, that opens their feed.
    shown = {
        name: value
        for name, value in found.get("attributes", {}).items()
        if name != "access_token" and not name.startswith("entity_picture")
    }
    return f"{_line(found)}, since {found.get('last_changed')}\n{json.dumps(shown, ensure_ascii=False)}"


async def services(context: Context, domain: str) -> str:
    offered = {each["domain"]: each["services"] for each in await _ask(context, "GET", "services", list)}
    if not domain:
        return "\n".join(f"{name}: {', '.join(each)}" for name, each in sorted(offered.items())) or "No services."
    if domain not in offered:
        raise BadInput(f"There is no domain “{domain}”; choose from: {', '.join(sorted(offered))}.")
    return "\n".join(
        f"{name}({', '.join(_fields(each))}) {each.get('description', '')}".strip()
        for name, each in offered[domain].items()
    )


async def call(context: Context, domain: str, name: str, entity_id: str, data: str) -> str:
    # Lower case only: Home Assistant ignores case, so another spelling would pass the list of those that always ask.
    if not all(re.fullmatch(r"[a-z0-9_]+", each) for each in (domain, name)):
        raise BadInput("A domain or service has only a-z, 0-9 and _; take them from ha_list_services.")
    fields = _object(data) | ({"entity_id": entity_id} if entity_id else {})
    offered = {each["domain"]: each["services"] for each in await _ask(context, "GET", "services", list)}
    if (described := offered.get(domain, {}).get(name)) is None:
        raise BadInput(f"There is no service {domain}.{name}; take one from ha_list_services.")
    path = f"services/{domain}/{name}"
    if "response" in described:  # It refuses a call that asks for a response where there is none, and the reverse.
        reply = await _ask(context, "POST", f"{path}?return_response", dict, json=fields)
        return json.dumps(reply.get("service_response"), ensure_ascii=False)
    changed = await _ask(context, "POST", path, list, json=fields)
    return "\n".join(["Called. These changed:", *map(_line, changed)]) if changed else "Called. No state changed yet."


def _object(data: str) -> dict[str, Any]:
    try:
        fields = json.loads(data or "{}")
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise BadInput('`data` is not a JSON object; give one like {"brightness_pct": 50}.')
    return fields


def _fields(described: dict[str, Any]) -> list[str]:
    """A section holds fields that are given like any other."""
    return [
        each
        for name, field in described.get("fields", {}).items()
        for each in (_fields(field) if "fields" in field else [name])
    ]


def _line(state: dict[str, Any]) -> str:
    attributes = state.get("attributes", {})
    value = f"{state['state']} {attributes.get('unit_of_measurement') or ''}".strip()
    name = attributes.get("friendly_name")
    return f"{state['entity_id']}: {value}" + (f" ({name})" if name else "")


async def _ask(context: Context, method: str, path: str, shape: type, **options: Any) -> Any:
    context.require_network()
    base = (context.configured.homeassistant_base_url or await asyncio.to_thread(context.secret, "HASS_URL")).rstrip(
        "/"
    )
    headers = {"Authorization": f"Bearer {await asyncio.to_thread(context.secret, TOKEN)}"}
    reply = await service.json("Home Assistant", method, f"{base}/api/{path}", headers=headers, **options)
    if not isinstance(reply, shape):
        raise ToolError(_UNEXPECTED)
    return reply
