"""Home Assistant."""

from agent.config.options import SERVICES, Area, Option, later, parsers

TOKEN = "HASS_TOKEN"
ADDRESS = "homeassistant.base_url"

AREAS = [
    Area(
        SERVICES,
        later("Home Assistant"),
        {
            ADDRESS: Option(
                later("Home Assistant address"),
                later("Where you open it in a browser. Without one, HASS_URL is used."),
                parsers.web_address,
            )
        },
        keys=(TOKEN,),
    )
]
