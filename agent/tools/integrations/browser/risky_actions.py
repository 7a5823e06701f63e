"""Reading from a page whether a click or a key may be a purchase or a post."""

import re

from playwright.async_api import JSHandle, Locator, Page

_ACTING = re.compile(
    r"(?i)\b(buy|pay|purchase|order|checkout|check out|book|subscribe|donate|send|post|publish|tweet|reply|delete"
    r"|remove|confirm|transfer|submit)\b|구매|결제|주문|예약|보내기|전송|게시|삭제|송금"
)
# A click lands in the middle of an element, and so on any control that it holds there.
# Enter in a field presses the first button that submits its form.
_FACTS = """(element, key) => {
    const controls = 'button, a, input, label, iframe, [role=button]';
    const within = it => [...it.children, ...(it.shadowRoot?.children || [])].flatMap(node => [node, ...within(node)]);
    const box = element.getBoundingClientRect(), x = box.left + box.width / 2, y = box.top + box.height / 2;
    const isHit = it => [...it.getClientRects()].some(r => r.left <= x && x <= r.right && r.top <= y && y <= r.bottom);
    const hit = !key && within(element).findLast(node => node.matches(controls) && isHit(node));
    const control = hit || element.closest(controls) || element;
    const it = control.control || control;
    const isField = it.isContentEditable
        || it.matches('textarea, select, input:not([type=submit], [type=image], [type=button])');
    const isSubmit = node => ['submit', 'image'].includes(node.type);
    const isMessage = key === 'Enter' && isField && !it.matches('input, select');
    const submits = it.form && (isField ? key === 'Enter' && !isMessage : isSubmit(it));
    const button = !isField ? it : submits && [...it.getRootNode().querySelectorAll('button, input')]
        .find(node => node.form === it.form && isSubmit(node));
    const method = submits
        && (button?.getAttribute('formmethod') || Element.prototype.getAttribute.call(it.form, 'method'));
    const labelled = node => (node.getAttribute('aria-labelledby') || '').split(' ')
        .map(id => node.getRootNode().getElementById(id)?.textContent || '').join(' ').trim()
        || node.getAttribute('aria-label');
    const words = node => labelled(node) || node.innerText?.trim() || node.alt || node.value || node.title
        || within(node).map(part => labelled(part) || part.alt || (part.matches('title') && part.textContent))
            .find(Boolean)
        || node.getRootNode().host?.innerText;
    const short = text => String(text || '').trim().replace(/\\s+/g, ' ').slice(0, 100);
    const isLink = it.matches('a[href]:not([href^="#"], [href^="javascript:"], [data-method], [data-turbo-method])');
    return {
        name: short(isField ? labelled(it) || it.placeholder || it.name : words(it)),
        button: button && !isLink ? short(words(button)) : '',
        acts: isMessage || it.matches('iframe') || String(method).toLowerCase() === 'post',
    };
}"""
_FOCUSED = """() => {
    let it = document.activeElement;
    while (it && it.shadowRoot && it.shadowRoot.activeElement) it = it.shadowRoot.activeElement;
    return it || document.documentElement;
}"""


async def of_click(page: Page, element: Locator) -> str | None:
    return await _describe("Click", page, element, "")


async def of_key(page: Page, key: str) -> str | None:
    """Every key of a chord is pressed, not only its last."""
    kind = "Enter" if re.search(r"Enter|[\r\n]", key) else "Space" if re.search(r"Space| ", key) else None
    return await _describe(f"Press {key} in", page, await _focused(page), kind) if kind else None


async def _describe(verb: str, page: Page, element: Locator | JSHandle, key: str) -> str | None:
    facts = await element.evaluate(_FACTS, key)
    return f"{verb} “{facts['name']}” on {page.url[:300]}" if facts["acts"] or _ACTING.search(facts["button"]) else None


async def _focused(page: Page) -> JSHandle:
    """From the top down, as a frame that has not loaded never answers."""
    found = await page.evaluate_handle(_FOCUSED)
    while (element := found.as_element()) and (frame := await element.content_frame()):
        found = await frame.evaluate_handle(_FOCUSED)
    return found
