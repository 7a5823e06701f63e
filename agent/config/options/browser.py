"""The browser."""

from agent.config.options import WEB, Area, Option, later, parsers

AREAS = [
    Area(
        WEB,
        later("Browser"),
        {
            "browser.program": Option(
                later("Chromium or Chrome"), later("If empty, the usual places are tried."), parsers.path
            ),
            "browser.visible": Option(
                later("Show the browser"),
                later("So that you can watch it, or sign in to a site."),
                parsers.switch,
                False,
            ),
        },
        place=70,
    )
]
