"""The main text of whatever an address sent."""

import codecs
import re
from contextlib import suppress
from email.message import Message
from urllib.parse import urljoin

from board import text
from board.errors import ToolError

_MARKS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
_DECLARED = re.compile(rb"""<(?:meta[^>]{0,300}?charset|\?xml[^>]{0,100}?encoding)\s*=\s*["']?\s*([\w-]+)""", re.I)
# Pages name the narrow encoding and use the wide one, as browsers let them.
_WIDER = {"euc_kr": "cp949", "shift_jis": "cp932", "gb2312": "gb18030", "gbk": "gb18030", "iso8859-1": "cp1252"}


def read(data: bytes, url: str, content_type: str) -> str:
    header = Message()
    header["Content-Type"] = content_type
    is_html = "html" in content_type.lower() or (not content_type and data.lstrip()[:1] == b"<")
    declared = _DECLARED.search(data[:8192]) if is_html or "xml" in content_type else None
    # A page whose own tag could be read as ASCII is not in UTF-16, whatever that says.
    named = declared and re.sub(r"(?i)^(utf-?16.*|unicode)$", "utf-8", declared[1].decode())
    try:
        content = _decode(data, [header.get_content_charset(), named])
    except text.NotText as error:
        kind = content_type[:80] or "of no stated type"
        raise ToolError(f"It is not text ({kind}, {len(data):,} bytes); download it with a command.") from error
    return _main_text(content, url) if is_html else content


def _decode(data: bytes, named: list[str | None]) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    for name in filter(None, named):
        with suppress(LookupError, ValueError):
            encoding = codecs.lookup(name).name
            content = data.decode(_WIDER.get(encoding, encoding), errors="replace")
            if content.count("\ufffd") <= len(content) // 200:  # More than a few stray bytes mean a wrong name.
                return content
    return text.decode(data)[0]


def _main_text(content: str, url: str) -> str:
    import trafilatura
    from lxml import etree, html  # type: ignore[import-untyped]

    try:
        tree = html.document_fromstring(content.encode(errors="replace"), html.HTMLParser(encoding="utf-8"))
    except etree.ParserError:
        return ""
    title = " ".join((tree.findtext("head/title") or "").split())
    with suppress(ValueError):
        url = urljoin(url, tree.xpath("string(//base/@href)"))
    tree.make_links_absolute(url, resolve_base_href=False, handle_failures="discard")
    links = {" ".join(link.text_content().split()): link.get("href") for link in tree.xpath("//a[@href]")}
    onward = tree.xpath("string(//meta[translate(@http-equiv, 'REFSH', 'refsh') = 'refresh']/@content)")
    body = trafilatura.extract(tree, url=url, output_format="markdown", include_links=True, favor_recall=True)
    if not body and (moved := re.search(r"""(?i)url\s*=\s*['"]?([^'"]+)""", onward)):
        return f"The page has moved to {urljoin(url, moved[1].strip())}"
    if not body:
        raise ToolError("The page has no text, and may need JavaScript; open it with the browser tools.")
    if "](" not in body:  # trafilatura gives a page that is mostly links, such as an index, as bare words.
        body = "\n".join(f"[{line}]({links[line]})" if line and line in links else line for line in body.split("\n"))
    return f"Title: {title}\n\n{body}" if title else body
