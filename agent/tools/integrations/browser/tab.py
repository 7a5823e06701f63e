"""One card's page: acting on it, and telling the model what it then shows."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from playwright.async_api import Dialog, Error, Locator, Page
from playwright.async_api import TimeoutError as TooSlow

from agent.tools.integrations.browser import risky_actions
from board.errors import Problem, ToolError

SECONDS = 45
SETTLING = 0.25
ACTING, OPENING, READING, FOR_FRAMES = 5_000, 30_000, 20_000, 2_000  # Milliseconds.
# Why Playwright gave up, by the last of these in its log.
_OBSTACLES = {
    "intercepts pointer events": "Something covers that element; close what is over it first.",
    "not enabled": "That element is disabled; see what the page still needs.",
    "not editable": "That field cannot be edited.",
    "not visible": "That element is hidden; take a snapshot, and use a ref from it.",
    "did not find some options": "The list has no such option; give one as the outline spells it.",
    "performing click action": "It was clicked, but the page does not answer; take a snapshot before you repeat it.",
}


def error_text(error: Error) -> str:
    if isinstance(error, TooSlow) and (found := re.findall("|".join(_OBSTACLES), error.message)):
        return _OBSTACLES[found[-1]]
    return re.sub(r"^[\w.]+: ", "", error.message.partition("\n")[0])[:200]


async def _snapshot(page: Page) -> str:
    """Playwright waits out its whole time for a frame that has not loaded, as a lazy one far down never does."""
    if not all(frame.url for frame in page.frames):
        with suppress(TooSlow):
            return await page.aria_snapshot(mode="ai", timeout=FOR_FRAMES)
    return await page.aria_snapshot(mode="ai", timeout=READING)


class Tab:
    def __init__(self, page: Page, refusals: list[str]) -> None:
        self._pages, self._refusals = list[Page](), refusals
        self._news: list[str] = []
        self._asked: dict[tuple[str | None, str | None], str | None] = {}  # The last call that was judged.
        self._adopt(page)

    @property
    def is_open(self) -> bool:
        self._pages = [page for page in self._pages if not page.is_closed()]
        return bool(self._pages)

    async def close(self) -> None:
        for page in self._pages:
            with suppress(Error):
                await page.close()

    async def go(self, url: str) -> str:
        async with self._using() as page:
            try:
                response = await page.goto(url, wait_until="domcontentloaded", timeout=OPENING)
            except TooSlow as error:  # A script that never ends would hold up every later address too.
                await self.close()
                raise ToolError("The page did not open in time, and was closed; try again.") from error
            if response and not response.ok:
                self._news.append(f"The server answered {response.status}.")
        return await self.outline()

    async def click(self, ref: str) -> str:
        await self._hold_to_what_was_asked(ref, None)
        async with self._using():
            await (await self._element(ref)).click(no_wait_after=True)
        return await self._outcome()

    async def fill(self, ref: str, text: str) -> str:
        async with self._using():
            element = await self._element(ref)
            is_list = await element.evaluate("it => it.matches('select')")
            await (element.select_option(text) if is_list else element.fill(text))
        return "\n".join(["Done.", *self._take_news()])

    async def press(self, key: str) -> str:
        await self._hold_to_what_was_asked(None, key)
        async with self._using() as page:
            await page.keyboard.press(key)
        return await self._outcome()

    async def scroll(self, screens: int) -> str:
        async with self._using() as page:
            await page.mouse.wheel(0, screens * await page.evaluate("innerHeight * 0.9"))
        return await self.outline()

    async def back(self) -> str:
        """From a tab that the page opened, that is to the one before."""
        async with self._using() as page:
            is_first = len(self._pages) > 1 and await page.evaluate("history.length") == 1
            await (page.close() if is_first else page.go_back(wait_until="commit"))
        return await self.outline()

    async def screenshot(self) -> bytes:
        async with self._using() as page:
            return await page.screenshot(timeout=READING)

    async def outline(self) -> str:
        await asyncio.sleep(SETTLING)
        async with self._using() as page:
            with suppress(Error):
                await page.wait_for_load_state("load", timeout=3_000)
            shown = (await _snapshot(page)).replace(" [cursor=pointer]", "")
            return "\n".join([*self._take_news(), f"{await page.title()} ({page.url})", shown or "(an empty page)"])

    async def consequence(self, ref: str | None, key: str | None) -> str | None:
        """What a click or a key would do, if that may be a purchase or a post."""
        async with self._using() as page:
            if ref is None:
                doing = await risky_actions.of_key(page, key or "")
            else:
                doing = await risky_actions.of_click(page, await self._element(ref))
        self._asked = {(ref, key): doing}
        return doing

    async def _hold_to_what_was_asked(self, ref: str | None, key: str | None) -> None:
        """The page lives on while the person thinks."""
        if (asked := self._asked.get((ref, key))) and await self.consequence(ref, key) != asked:
            self._asked = {}
            raise ToolError("The page changed while this waited for the person, so it was not done; take a snapshot.")
        self._asked = {}

    async def _outcome(self) -> str:
        """A plain error here would have the model send the form again."""
        try:
            return await self.outline()
        except Problem as problem:
            return f"It was done, so do not repeat it, but the page could not be read afterwards: {problem}"

    def _adopt(self, page: Page) -> None:
        if self._pages:
            self._news.append("A new tab opened, and is now in use; browser_back closes it.")
        self._pages.append(page)
        page.set_default_timeout(ACTING)
        page.on("popup", self._adopt)
        page.on("dialog", self._answer)
        page.on("crash", self._drop)
        page.on("download", lambda it: self._news.append(f"It offers a file, which was not saved: {it.url[:300]}"))

    async def _drop(self, page: Page) -> None:
        self._pages = [other for other in self._pages if other is not page]
        with suppress(Error):
            await page.close()

    async def _answer(self, dialog: Dialog) -> None:
        """Only what decides nothing is accepted."""
        is_accepted = dialog.type in ("alert", "beforeunload")
        ending = "closed" if is_accepted else "cancelled"
        self._news.append(f"A dialog said “{dialog.message[:300]}”, and was {ending}.")
        with suppress(Error):
            await (dialog.accept() if is_accepted else dialog.dismiss())

    async def _element(self, ref: str) -> Locator:
        name = re.fullmatch(r"\W*(?:ref=)?((?:f\d+)?e\d+)\W*", ref)
        with suppress(Error):
            if name and await (element := self._pages[-1].locator(f"aria-ref={name[1]}")).count():
                return element
        raise ToolError(f"The page has no element “{ref}” now; take a snapshot, and use a ref from it.")

    def _take_news(self) -> list[str]:
        latest, self._news = self._news[-5:], []
        return latest

    @asynccontextmanager
    async def _using(self) -> AsyncIterator[Page]:
        if not self.is_open:
            raise ToolError("The page has closed; use browser_navigate.")
        try:
            async with asyncio.timeout(SECONDS):
                yield self._pages[-1]
        except TimeoutError as error:
            await self.close()
            raise ToolError("The page hung, and was closed.") from error
        except Error as error:
            is_refusal = "ERR_TUNNEL" in error.message and self._refusals
            raise ToolError(self._refusals[-1] if is_refusal else error_text(error)) from error
