"""An engine's one browser: started when a card first wants it, again if it has died, and closed when idle."""

import asyncio
import os
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import count
from urllib.parse import quote

from filelock import FileLock
from playwright.async_api import BrowserContext, Error, Playwright, async_playwright

from agent.config import keys, tool_proxy
from agent.system import locks
from agent.tools import registry, requirements
from agent.tools.context import Context
from agent.tools.integrations import service
from agent.tools.integrations.browser.proxy import Proxy
from agent.tools.integrations.browser.tab import Tab, error_text
from board.errors import Problem, ToolError

IDLE, IDLE_WHEN_RENTED = 1800, 300  # Seconds.
MOST_TABS = 12
_FLAGS = ("--disable-quic", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp")


class BrowserProcess:
    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.tabs: dict[int, Tab] = {}  # By card, the one that was used last at the end.
        self._browser: BrowserContext | None = None
        self._held = AsyncExitStack()
        self._refusals: list[str] = []
        self._route: tool_proxy.Route | None = None
        self.idle: asyncio.Task[None] | None = None

    async def tab(self, context: Context, opens: bool) -> Tab:
        card = context.journal.card_id
        if self.idle:
            self.idle.cancel()
        try:
            if not ((tab := self.tabs.pop(card, None)) and tab.is_open):
                if not opens:
                    raise ToolError("No page is open, as the browser was closed or restarted; use browser_navigate.")
                tab = await self._new_tab(context)
        finally:
            self.idle = asyncio.create_task(self._close_when_idle())
        self.tabs[card] = tab
        while len(self.tabs) > MOST_TABS:
            await self.tabs.pop(next(iter(self.tabs))).close()
        return tab

    async def close(self) -> None:
        self._browser, self.tabs = None, {}
        with suppress(Error, Problem):
            await self._held.aclose()

    async def _new_tab(self, context: Context) -> Tab:
        route = await asyncio.to_thread(tool_proxy.route, context.home, context.configured, "browser")
        if self._browser and route == self._route:
            with suppress(Error):
                return Tab(await self._browser.new_page(), self._refusals)
        await self.close()
        self._route = route
        try:
            driver = await self._held.enter_async_context(async_playwright())
            self._browser = await (self._rent(driver, route) if route else self._launch(driver, context))
            return Tab(await self._browser.new_page(), self._refusals)
        except BaseException as error:
            await self.close()
            if isinstance(error, Error):
                raise ToolError(f"The browser would not start ({error_text(error)}); tell the person.") from error
            raise

    async def _launch(self, driver: Playwright, context: Context) -> BrowserContext:
        home, configured = context.home, context.configured
        # A profile serves one browser at a time, so a second engine has the next.
        for number in count(1):
            if locks.take(lock := FileLock(home.folder("browser") / f"{number}.lock", thread_local=False)):
                self._held.callback(lock.release)
                break
        proxy = Proxy(home)
        self._held.push_async_callback(proxy.close)
        self._refusals, hidden = proxy.refusals, keys.secret_names(configured)
        browser = await driver.chromium.launch_persistent_context(
            home.folder("browser", str(number)),
            executable_path=requirements.browser_program(configured),
            headless=not configured.browser_visible,
            chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
            args=_FLAGS,
            proxy={"server": proxy.address, "bypass": "<-loopback>"},
            env={name: value for name, value in os.environ.items() if name not in hidden},
            accept_downloads=False,
        )
        self._held.push_async_callback(browser.close)
        return browser

    async def _rent(self, driver: Playwright, route: tool_proxy.Route) -> BrowserContext:
        headers, url = {"X-Browser-Use-API-Key": route.token}, f"{route.url}/browsers"
        rented = await service.json("The gateway", "POST", url, headers=headers, json={})
        if not (isinstance(rented, dict) and rented.get("id") and rented.get("cdpUrl")):
            raise ToolError("The gateway gave no browser; try again.")
        own = f"{url}/{quote(str(rented['id']), safe='')}"
        stop = partial(service.request, "The gateway", "PATCH", own, seconds=5, headers=headers)
        self._held.push_async_callback(stop, json={"action": "stop"})
        return (await driver.chromium.connect_over_cdp(rented["cdpUrl"])).contexts[0]

    async def _close_when_idle(self) -> None:
        await asyncio.sleep(IDLE_WHEN_RENTED if self._route else IDLE)
        async with self.lock:
            await self.close()


_hosts: dict[asyncio.AbstractEventLoop, BrowserProcess] = {}


async def tab_of(context: Context, opens: bool) -> Tab:
    registry.at_shut_down(shut_down)
    host = _hosts.setdefault(asyncio.get_running_loop(), BrowserProcess())
    async with host.lock:
        return await host.tab(context, opens)


async def shut_down() -> None:
    if host := _hosts.pop(asyncio.get_running_loop(), None):
        if host.idle:
            host.idle.cancel()
        await host.close()
