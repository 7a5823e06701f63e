import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import closing, suppress
from urllib.parse import parse_qsl

import psutil
import pytest

from agent.config import config_file, keys
from agent.system import ip_addresses
from board import cards
from board.db import events
from board.statuses import Status
from tests.agent.tools.integrations.test_vision import ANSWER
from tests.support.scripted import Raw, call, results
from tests.support.standin import StandIn
from tests.support.waiting import eventually

FORM = """<title>Shop</title><form method=post action=/order>
<label>Name <input name=name></label><label>Size <select name=size><option>Small<option>Large</select></label>
<button>Continue</button></form><a href=/help target=_blank>Help</a><button onclick="confirm('Sure?')">Ask</button>"""


def page(text):
    return Raw(text, content_type="text/html; charset=utf-8")


def on(name, tool, **more):
    """A call on the element with that name in the latest outline that has it."""

    def made(request):
        refs = re.findall(rf'"{name}"[^\n]*?\[ref=(\w+)\]', "\n".join(results(request)))
        return call(tool, ref=refs[-1], **more)

    return made


@pytest.fixture(autouse=True)
def site(home, model, standin):
    if not shutil.which("chromium"):
        assert not os.environ.get("CI"), "CI must run a real browser."
        pytest.skip("Chromium is not installed.")
    # The name is that of this test's own server; no other is allowed, and none is looked up.
    config_file.change(home, {"web.allow_private": ["127.0.0.1"]})
    standin.routes = {"GET /": page(FORM), "POST /order": page("<h1>Thanks</h1>"), "GET /help": page("<p>Call us</p>")}
    pick = model.pick
    model.pick = lambda script, request: step(request) if callable(step := pick(script, request)) else step


@pytest.fixture(autouse=True)
def _no_names(monkeypatch):

    async def resolve(host):
        raise OSError(host)

    monkeypatch.setattr(ip_addresses, "resolve", resolve)


def test_a_card_fills_in_a_form_and_sending_it_waits_for_the_person(act, model, store, standin, beside):
    model.script = [
        call("browser_navigate", url=standin.url),
        on("Name", "browser_type", text="홍길동"),
        on("Size", "browser_type", text="Large"),
        on("Continue", "browser_click"),
        "Done.",
    ]
    card = act.add("Order", ready=True, toolsets=("browser",))
    with beside():
        eventually(lambda: cards.get(store, card.id).wait)
        assert cards.get(store, card.id).wait.detail == f"Click “Continue” on {standin.url}/"
        assert not [each for each in standin.asked if each.method == "POST"]
        act.approve(card.id)
        eventually(lambda: cards.get(store, card.id).status is Status.REVIEW)
    [sent] = [each for each in standin.asked if each.method == "POST"]
    assert dict(parse_qsl(sent.body.decode())) == {"name": "홍길동", "size": "Large"}
    assert 'heading "Thanks"' in results(model.requests[-1])[-1]
    assert not [
        each for each in psutil.Process().children(True) if "chrom" in each.name() and each.status() != "zombie"
    ]


def test_it_reaches_the_cards_own_server_in_the_sandbox_and_no_other(use, home, folder, standin):
    config_file.change(home, {"terminal.backend": "sandbox", "web.allow_private": None})
    (folder / "index.html").write_text("<h1>Its own page</h1>")
    _, own, other = use(
        "terminal browser",
        call("terminal", command=f"{sys.executable} -m http.server 3000", background=True),
        call("browser_navigate", url="http://localhost:3000/"),
        call("browser_navigate", url=standin.url),
        folder=str(folder),
    )
    assert 'heading "Its own page"' in own and "private address" in other and not standin.asked


def test_tabs_dialogs_keys_stale_refs_and_a_screenshot(use, home, store, standin):
    config_file.change(home, {"auxiliary.vision.model": "eyes", "auxiliary.vision.base_url": standin.url})
    standin.routes["POST /chat/completions"] = Raw(ANSWER, content_type="text/event-stream")
    told = use(
        "browser",
        call("browser_snapshot"),
        call("browser_navigate", url=standin.url),
        on("Ask", "browser_click"),
        on("Help", "browser_click"),
        call("browser_back"),
        call("browser_scroll", direction="down"),
        call("browser_click", ref="e999"),
        call("browser_vision", question="Colour?"),
        on("Name", "browser_type", text="A"),
        call("browser_press", key="Enter"),
    )
    wanted = ("No page is open", "Shop", "“Sure?”, and was cancelled", "Call us", "Shop", "Shop", "no element", "Red.")
    assert [words in each for words, each in zip(wanted, told, strict=False)] == [True] * len(wanted), told
    assert use.card.wait.detail.startswith("Press Enter in “name”")
    assert [each.data["type"] for each in events.after(store, 0, use.card.id) if "media" in each.data] == ["image/png"]


def test_no_redirect_or_picture_reaches_an_address_that_is_not_allowed(use, standin, tmp_path):
    with closing(StandIn("127.0.0.2")) as private:
        standin.routes["GET /away"] = Raw("", 302, headers={"Location": private.url})
        standin.routes["GET /"] = page(f"<img src={private.url}/a><script>fetch('{private.url}/b')</script>Hello")
        urls = (private.url, (tmp_path / "decoy").as_uri(), f"{standin.url}/away", standin.url)
        direct, local, redirected, embedding = use("browser", *(call("browser_navigate", url=each) for each in urls))
        assert "private address" in direct and "private address" in redirected and "not a web address" in local
        assert "Hello" in embedding and not private.asked


@pytest.mark.parametrize("part", ["", "--type=renderer"], ids=["browser", "page"])
def test_what_has_died_is_started_again(use, standin, part):
    def kill(request):
        for each in psutil.Process().children(True):
            with suppress(psutil.Error):
                if "chrom" in each.name() and part in " ".join(each.cmdline()):
                    each.kill()
        return call("browser_snapshot")

    go = call("browser_navigate", url=standin.url)
    assert ["Shop" in each for each in use("browser", go, kill, go)] == [True, False, True]


def test_through_the_gateway_a_browser_is_rented_and_stopped(use, home, standin, tmp_path, dead_url):
    flags = [
        "--headless",
        "--no-sandbox",
        "--remote-debugging-port=0",
        f"--proxy-server={dead_url.removesuffix('/v1')}",
    ]
    flags += ["--disable-background-networking", "--no-first-run", f"--user-data-dir={tmp_path}/far", "about:blank"]
    keys.save_named(home, "TOOL_GATEWAY_USER_TOKEN", "the-gateways-token")
    config_file.change(home, {"tool_gateway.base_url": standin.url, "browser.use_gateway": True})
    with subprocess.Popen(["chromium", *flags], stderr=subprocess.DEVNULL) as far:
        try:
            eventually(lambda: (port := tmp_path / "far/DevToolsActivePort").exists() and port.read_text())
            address = f"http://127.0.0.1:{(tmp_path / 'far/DevToolsActivePort').read_text().split()[0]}"
            standin.routes |= {
                "POST /browser-use/browsers": {"id": "b", "cdpUrl": address},
                "PATCH /browser-use/browsers/b": {},
            }
            standin.first = [Raw({}, 429, headers={"Retry-After": "99"}), Raw("")]
            limited, empty, shown = use("browser", *[call("browser_navigate", url=standin.url)] * 3)
        finally:
            far.terminate()
    assert "rate limit" in limited and "no browser" in empty and "Shop" in shown
    assert (standin.asked[-1].json, standin.asked[-1].headers["X-Browser-Use-API-Key"]) == (
        {"action": "stop"},
        "the-gateways-token",
    )


def test_a_card_stops_while_its_page_loads_and_browses_on_when_resumed(act, model, store, standin, beside):
    answered = threading.Event()
    standin.routes["GET /slow"] = lambda asked: answered.wait(30) and page("Late")
    model.script = [*(call("browser_navigate", url=standin.url + each) for each in ("/slow", "/")), "Done."]
    card = act.add("Look", ready=True, toolsets=("browser",))
    with beside():
        eventually(lambda: any(each.path == "/slow" for each in standin.asked))
        act.move(card.id, Status.BACKLOG)
        act.move(card.id, Status.READY)
        eventually(lambda: cards.get(store, card.id).status is Status.REVIEW)
    answered.set()
    assert "Shop" in results(model.requests[-1])[-1]
