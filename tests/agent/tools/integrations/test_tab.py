"""A card's page in real Chromium, without an engine around it."""

import asyncio
import os
import re
import shutil
import time

import pytest
from playwright.async_api import async_playwright

from agent.tools.integrations.browser import tab as tabs
from board.errors import Problem
from tests.agent.tools.integrations.test_browser import page

FORM = "<form method=post action=/order><input name=word autofocus><button>Go</button></form>"
LAZY = "<div style='height: 20000px'></div><iframe loading=lazy src=/far></iframe>"


@pytest.fixture(scope="module")
def chromium():
    if not (program := shutil.which("chromium")):
        assert not os.environ.get("CI"), "CI must run a real browser."
        pytest.skip("Chromium is not installed.")
    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)  # Playwright asks for it when a tab subscribes to events.
    run, no_names = loop.run_until_complete, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    driver = run(async_playwright().start())
    browser = run(driver.chromium.launch(executable_path=program, args=[no_names]))
    yield run, browser
    run(browser.close())
    run(driver.stop())
    asyncio.set_event_loop(None)
    loop.close()


@pytest.fixture
def run(chromium):
    return chromium[0]


@pytest.fixture
def opened(chromium, run, standin):
    """Gives the tab, the ref of the first element with that role, and Playwright's page."""
    own = run(chromium[1].new_page())

    def show(html, role=""):
        standin.routes["GET /"] = page(html)
        outline = run((tab := tabs.Tab(own, [])).go(standin.url))
        return tab, re.search(rf"- {role}.*?\[ref=(\w+)", outline)[1], own

    yield show
    run(own.close())


@pytest.mark.parametrize(
    ("html", "role", "key", "asked"),
    [
        ("<form onsubmit='return false'><input name=word autofocus><button>Send</button></form>", "", "Enter", "word"),
        ("<form><input name=word autofocus><button formmethod=post>Go</button></form>", "", "Enter", "word"),
        (FORM, "", "Enter+a", "word"),
        ("<form method=post><ul><li><button style='width: 100%'>Go</button></ul></form>", "listitem", None, "Go"),
        ("<button><img alt=Delete width=20 height=20></button>", "button", None, "Delete"),
        ("<p id=a>Pay now</p><button aria-labelledby=a>→</button>", "button", None, "Pay now"),
        (FORM, "", "Space", None),
        ("<form><input name=order autofocus><button>Search</button></form>", "", "Enter", None),
        ("<a href=/order>Your order</a>", "link", None, None),
    ],
    ids=["script", "formmethod", "chord", "wrapper", "icon", "labelled", "space", "search", "link"],
)
def test_what_is_asked_for_is_what_the_click_or_key_would_reach(opened, run, html, role, key, asked):
    tab, ref, _ = opened(html, role)
    doing = run(tab.consequence(None if key else ref, key))
    assert (doing and re.search("“(.*)”", doing)[1]) == asked


def test_an_allowed_click_is_not_made_once_the_button_says_something_else(opened, run, standin):
    tab, ref, own = opened(FORM.replace("Go", "Pay 5"), "button")
    assert "Pay 5" in run(tab.consequence(ref, None))
    run(own.evaluate("document.querySelector('button').textContent = 'Pay 500'"))
    with pytest.raises(Problem, match="page changed"):
        run(tab.click(ref))
    assert not [each for each in standin.asked if each.method == "POST"]


def test_an_order_that_is_answered_slowly_is_not_reported_as_failed(opened, run, standin):
    standin.routes["POST /order"] = lambda asked: time.sleep(2.5) or page("<h1>Thanks</h1>")
    tab, ref, own = opened(FORM, "button")
    own.set_default_timeout(2_000)
    assert "Thanks" in run(tab.click(ref))


def test_a_click_that_cannot_be_made_says_why(opened, run):
    tab, ref, own = opened("<button>Go</button><div style='position: fixed; inset: 0'>Cookies</div>", "button")
    own.set_default_timeout(2_000)
    with pytest.raises(Problem, match="Something covers"):
        run(tab.click(ref))


def test_a_frame_that_never_loads_holds_up_neither_the_outline_nor_a_key(opened, run, monkeypatch):
    monkeypatch.setattr(tabs, "SECONDS", 15)
    tab, _, _ = opened(FORM + LAZY)
    assert "“word”" in run(tab.consequence(None, "Enter"))


def test_a_page_whose_script_never_ends_is_not_kept(opened, run, standin, monkeypatch):
    tab, _, _ = opened(FORM)
    standin.routes["GET /spin"] = page("<script>for (;;);</script>")
    monkeypatch.setattr(tabs, "OPENING", 500)
    with pytest.raises(Problem, match="did not open in time"):
        run(tab.go(f"{standin.url}/spin"))
    assert not tab.is_open
