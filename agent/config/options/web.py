"""Searching and reading the web, the browser, and searching X."""

from agent.config.options import PROXY_HELP, SERVICES, WEB, Area, later
from agent.config.options.parsers import names, one_of, path, switch, text, web_address

KEYS = {"brave": "BRAVE_SEARCH_API_KEY", "tavily": "TAVILY_API_KEY", "firecrawl": "FIRECRAWL_API_KEY"}
NAMES = {"searxng": "SearXNG", "brave": "Brave", "tavily": "Tavily", "firecrawl": "Firecrawl"}
XAI_KEY = "XAI_API_KEY"
_CHOICES = {"auto": later("The first that is set up"), **NAMES, "ddgs": later("Public search pages, with no key")}


class WebOptions:
    _search = Area(WEB, later("Search and pages"), keys=tuple(KEYS.values()), place=10)
    web_backend = _search.option(
        "web.backend",
        "Search service",
        "With none set up, searches need no key.",
        one_of(*_CHOICES),
        "auto",
        choices=_CHOICES,
    )
    web_searxng_url = _search.option(
        "web.searxng_url", "SearXNG address", "It must allow the JSON format.", web_address
    )
    web_allow_private = _search.option(
        "web.allow_private",
        "Private hosts to allow",
        "Names or addresses on this machine or its network that cards may open.",
        names,
    )

    _addresses = Area(WEB, later("Addresses of search services"), place=90)
    web_brave_url = _addresses.option(
        "web.brave_url", "Brave address", PROXY_HELP, web_address, "https://api.search.brave.com"
    )
    web_tavily_url = _addresses.option(
        "web.tavily_url", "Tavily address", PROXY_HELP, web_address, "https://api.tavily.com"
    )
    web_firecrawl_url = _addresses.option(
        "web.firecrawl_url", "Firecrawl address", PROXY_HELP, web_address, "https://api.firecrawl.dev"
    )
    web_duckduckgo_url = _addresses.option(
        "web.duckduckgo_url", "DuckDuckGo address", "If set, searches with no key go only to this page.", web_address
    )

    _browser = Area(WEB, later("Browser"), place=70)
    browser_program = _browser.option(
        "browser.program", "Chromium or Chrome", "If empty, the usual places are tried.", path
    )
    browser_visible = _browser.option(
        "browser.visible", "Show the browser", "So that you can watch it, or sign in to a site.", switch, False
    )

    _x_search = Area(SERVICES, later("X search"), keys=(XAI_KEY,))
    x_search_model = _x_search.option(
        "x_search.model", "Model for X search", "The xAI model that searches.", text, "grok-4.3"
    )
    x_search_base_url = _x_search.option(
        "x_search.base_url", "xAI address", PROXY_HELP, web_address, "https://api.x.ai/v1"
    )
