"""Searching and reading the web, and searching X."""

from agent.config.options import SERVICES, WEB, Area, Option, later, parsers

KEYS = {"brave": "BRAVE_SEARCH_API_KEY", "tavily": "TAVILY_API_KEY", "firecrawl": "FIRECRAWL_API_KEY"}
NAMES = {"searxng": "SearXNG", "brave": "Brave", "tavily": "Tavily", "firecrawl": "Firecrawl"}
XAI_KEY = "XAI_API_KEY"
_CHOICES = {"auto": later("The first that is set up"), **NAMES, "ddgs": later("Public search pages, with no key")}


def _address(title: str, default: str) -> Option:
    return Option(title, later("Change it only for a proxy or a server of your own."), parsers.web_address, default)


AREAS = [
    Area(
        WEB,
        later("Search and pages"),
        {
            "web.backend": Option(
                later("Search service"),
                later("With none set up, searches need no key."),
                parsers.one_of(*_CHOICES),
                "auto",
                choices=_CHOICES,
            ),
            "web.searxng_url": Option(
                later("SearXNG address"), later("It must allow the JSON format."), parsers.web_address
            ),
            "web.allow_private": Option(
                later("Private hosts to allow"),
                later("Names or addresses on this machine or its network that cards may open."),
                parsers.names,
            ),
        },
        keys=tuple(KEYS.values()),
        place=10,
    ),
    Area(
        WEB,
        later("Addresses of search services"),
        {
            "web.brave_url": _address(later("Brave address"), "https://api.search.brave.com"),
            "web.tavily_url": _address(later("Tavily address"), "https://api.tavily.com"),
            "web.firecrawl_url": _address(later("Firecrawl address"), "https://api.firecrawl.dev"),
            "web.duckduckgo_url": Option(
                later("DuckDuckGo address"),
                later("If set, searches with no key go only to this page."),
                parsers.web_address,
            ),
        },
        place=90,
    ),
    Area(
        SERVICES,
        later("X search"),
        {
            "x_search.model": Option(
                later("Model for X search"), later("The xAI model that searches."), parsers.text, "grok-4.3"
            ),
            "x_search.base_url": _address(later("xAI address"), "https://api.x.ai/v1"),
        },
        keys=(XAI_KEY,),
    ),
]
