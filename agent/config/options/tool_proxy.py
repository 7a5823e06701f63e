"""The tool gateway."""

from agent.config.options import MODEL, Area, Option, later, parsers

TOKEN = "TOOL_GATEWAY_USER_TOKEN"
VENDORS = {"web": "firecrawl", "image_gen": "fal-queue", "tts": "openai-audio", "browser": "browser-use"}
_TITLES = {
    "web": later("Search through the gateway"),
    "image_gen": later("Make pictures through the gateway"),
    "tts": later("Make speech through the gateway"),
    "browser": later("Browse through the gateway"),
}

AREAS = [
    Area(
        MODEL,
        later("Tool gateway"),
        {
            "tool_gateway.base_url": Option(
                later("Gateway address"), later("One service, with one token, for several tools."), parsers.web_address
            ),
            **{
                f"{name}.use_gateway": Option(
                    title, later("In place of that tool's own service."), parsers.switch, False
                )
                for name, title in _TITLES.items()
            },
        },
        keys=(TOKEN,),
        place=90,
    )
]
