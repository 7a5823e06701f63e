"""The browser."""

from agent.config.options import WEB, Area, later, parsers


class BrowserOptions:
    _browser = Area(WEB, later("Browser"), place=70)
    browser_program = _browser.option(
        "browser.program", "Chromium or Chrome", "If empty, the usual places are tried.", parsers.path
    )
    browser_visible = _browser.option(
        "browser.visible", "Show the browser", "So that you can watch it, or sign in to a site.", parsers.switch, False
    )
