"""The `homeassistant` toolset."""

import asyncio
import json
import re
from typing import Any

from agent.config import keys
from agent.config.config_file import Config
from agent.config.options.homeassistant import TOKEN
from agent.tools import permission, registry, requirements
from agent.tools.context import Context
from agent.tools.registry import Ask, tool
from board.errors import ToolError
from board.home import Home
from board.translatable import Text

# These run code on its host, manage that host, or send requests from it.
POWERFUL = {"shell_command", "command_line", "python_script", "pyscript", "hassio", "rest_command"}
# States do not name their area; over REST, only templates do. The name goes as a variable, so it is never run.
_IN_AREA = "{{ {'entities': area_entities(area), 'areas': areas() | map('area_name') | list} | to_json }}"


def _needs(home: Home, configured: Config) -> str | None:
    if not (configured.homeassistant_base_url or keys.is_set(home, "HASS_URL")):
        return Text("the address of your Home Assistant; enter it under Settings › Services")
    return requirements.key(home, TOKEN, Text("your profile in Home Assistant"))


registry.describe(
    "homeassistant",
    on="named",
    about="Looks at and controls the devices of a Home Assistant.",
    tried="Only against a local stand-in, never a real Home Assistant.",
    needs=_needs,
)


@tool("homeassistant", doing="Listing devices", did="Listed devices", reads=True, untrusted=True)
async def ha_list_entities(context: Context, domain: str = "", area: str = "") -> str:
    """List Home Assistant's entities and their states, of one domain (such as light) or area if given."""
    states = await _ask(context, "GET", "states", list)
    if domain:
        states = [state for state in states if state["entity_id"].startswith(f"{domain}.")]
    if area:
        found = await _ask(context, "POST", "template", dict, json={"template": _IN_AREA, "variables": {"area": area}})
        if not found["entities"]:
            return f"Nothing is in an area “{area}”. The areas are: {', '.join(found['areas']) or 'none'}."
        states = [state for state in states if state["entity_id"] in found["entities"]]
    return "\n".join(sorted(map(_line, states))) or "No entities match."


@tool("homeassistant", doing="Looking at {entity_id}", did="Looked at {entity_id}", reads=True, untrusted=True)
async def ha_get_state(context: Context, entity_id: str) -> str:
    """Give an entity's state and attributes."""
    if not re.fullmatch(r"[a-z0-9_]+\.[a-z0-9_]+", entity_id):
        raise ToolError("That is not an entity's id; give one like light.kitchen, from ha_list_entities.")
    found = await _ask(context, "GET", f"states/{entity_id}", dict)
    # Cameras and players carry a token, also in their picture's address, that opens their stream.
    hidden = re.compile("access_token$|entity_picture")
    shown = {name: value for name, value in found.get("attributes", {}).items() if not hidden.match(name)}
    return f"{_line(found)}, since {found.get('last_changed')}\n{json.dumps(shown, ensure_ascii=False)}"


@tool("homeassistant", doing="Listing services", did="Listed services", reads=True, untrusted=True)
async def ha_list_services(context: Context, domain: str = "") -> str:
    """List Home Assistant's services; with a domain, their fields too."""
    offered = await _services(context)
    if not domain:
        return "\n".join(f"{name}: {', '.join(names)}" for name, names in sorted(offered.items())) or "No services."
    if domain not in offered:
        raise ToolError(f"There is no domain “{domain}”; choose from: {', '.join(sorted(offered))}.")
    specs = offered[domain].items()
    return "\n".join(
        f"{name}({', '.join(_fields(spec))}) {spec.get('description', '')}".strip() for name, spec in specs
    )


async def _if_powerful(context: Context, arguments: dict[str, Any]) -> Ask | None:
    if arguments["domain"] not in POWERFUL:
        return None
    call = permission.describe_call(registry.every()["ha_call_service"], arguments)
    return Ask("approval", Text("Asks to run something on Home Assistant's host"), call, always=True)


@tool(
    "homeassistant",
    doing="Calling {domain}.{service}",
    did="Called {domain}.{service}",
    guard=_if_powerful,
    acts=True,
    untrusted=True,
)
async def ha_call_service(context: Context, domain: str, service: str, entity_id: str = "", data: str = "") -> str:
    """Call a Home Assistant service, such as light turn_on. `data` is a JSON object of its fields."""
    # Lower case only: Home Assistant ignores case, so another spelling would pass the list of those that always ask.
    if not all(re.fullmatch(r"[a-z0-9_]+", part) for part in (domain, service)):
        raise ToolError("A domain or service has only a-z, 0-9 and _; take them from ha_list_services.")
    fields = _object(data) | ({"entity_id": entity_id} if entity_id else {})
    if (described := (await _services(context)).get(domain, {}).get(service)) is None:
        raise ToolError(f"There is no service {domain}.{service}; take one from ha_list_services.")
    path = f"services/{domain}/{service}"
    if "response" in described:  # It refuses a call that asks for a response where there is none, and the reverse.
        reply = await _ask(context, "POST", f"{path}?return_response", dict, json=fields)
        return json.dumps(reply.get("service_response"), ensure_ascii=False)
    changed = await _ask(context, "POST", path, list, json=fields)
    return "\n".join(["Called. These changed:", *map(_line, changed)]) if changed else "Called. No state changed yet."


async def _services(context: Context) -> dict[str, Any]:
    return {entry["domain"]: entry["services"] for entry in await _ask(context, "GET", "services", list)}


def _object(data: str) -> dict[str, Any]:
    try:
        fields = json.loads(data or "{}")
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise ToolError('`data` is not a JSON object; give one like {"brightness_pct": 50}.')
    return fields


def _fields(described: dict[str, Any]) -> list[str]:
    """A section holds fields that are given like any other."""
    fields = described.get("fields", {}).items()
    return [inner for name, field in fields for inner in (_fields(field) if "fields" in field else [name])]


def _line(state: dict[str, Any]) -> str:
    attributes = state.get("attributes", {})
    value = f"{state['state']} {attributes.get('unit_of_measurement') or ''}".strip()
    name = attributes.get("friendly_name")
    return f"{state['entity_id']}: {value}" + (f" ({name})" if name else "")


async def _ask(context: Context, method: str, path: str, shape: type, **options: Any) -> Any:
    from agent.tools.integrations import service

    context.require_network()
    base = context.configured.homeassistant_base_url or await asyncio.to_thread(context.secret, "HASS_URL")
    headers = {"Authorization": f"Bearer {await asyncio.to_thread(context.secret, TOKEN)}"}
    reply = await service.json("Home Assistant", method, f"{base.rstrip('/')}/api/{path}", headers=headers, **options)
    if not isinstance(reply, shape):
        raise ToolError("Home Assistant's answer was empty or not as expected; check its address.")
    return reply
