"""The browser."""

from agent.config.options import WEB, Area, later, parsers


class BrowserOptions:
    _browser = Area(WEB, later("Browser"), place=70)
    browser_program = _browser.add(
        "browser.program", later("Chromium or Chrome"), later("If empty, the usual places are tried."), parsers.path
    )
    browser_visible = _browser.add(
        "browser.visible",
        later("Show the browser"),
        later("So that you can watch it, or sign in to a site."),
        parsers.switch,
        False,
    )
