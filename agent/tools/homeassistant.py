"""The `homeassistant` toolset."""

from typing import Any

from agent.config import keys
from agent.config.config_file import Config
from agent.config.options.homeassistant import TOKEN
from agent.tools import permission, registry, requirements
from agent.tools.context import Context
from agent.tools.registry import Ask, tool
from board.home import Home
from board.translatable import Text

# These run code on its host, manage that host, or send requests from it.
POWERFUL = {"shell_command", "command_line", "python_script", "pyscript", "hassio", "rest_command"}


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
    from agent.tools.integrations import homeassistant

    return await homeassistant.entities(context, domain, area)


@tool("homeassistant", doing="Looking at {entity_id}", did="Looked at {entity_id}", reads=True, untrusted=True)
async def ha_get_state(context: Context, entity_id: str) -> str:
    """Give an entity's state and attributes."""
    from agent.tools.integrations import homeassistant

    return await homeassistant.state(context, entity_id)


@tool("homeassistant", doing="Listing services", did="Listed services", reads=True, untrusted=True)
async def ha_list_services(context: Context, domain: str = "") -> str:
    """List Home Assistant's services; with a domain, their fields too."""
    from agent.tools.integrations import homeassistant

    return await homeassistant.services(context, domain)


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
    from agent.tools.integrations import homeassistant

    return await homeassistant.call(context, domain, service, entity_id, data)
