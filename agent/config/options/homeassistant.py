"""Home Assistant."""

from agent.config.options import SERVICES, Area, later
from agent.config.options.parsers import web_address

TOKEN = "HASS_TOKEN"


class HomeAssistantOptions:
    _home_assistant = Area(SERVICES, later("Home Assistant"), keys=(TOKEN,))
    homeassistant_base_url = _home_assistant.option(
        "homeassistant.base_url",
        "Home Assistant address",
        "Where you open it in a browser. Without one, HASS_URL is used.",
        web_address,
    )
