import markdown
import pytest

from hermes_desktop.transfer.writers import safe_markdown

LIVE = '<img src="http://a.invalid/p.png">'


@pytest.mark.parametrize(
    "text",
    [
        f"Done. <script>alert(1)</script> {LIVE}",
        "![a](http://a.invalid/p.png)",
        "\\\\![a](http://a.invalid/p.png)",
        "![a][b]\n\n[b]: http://a.invalid/p.png",
        "[a](javascript:alert(1))",
        f"\\{LIVE}",
        f"An open ` here\nand ` {LIVE} ` there",
        f"- item\n  ```\n{LIVE}\n  ```",
        f"[a](`) {LIVE} `",
        f"| a | b |\n|---|---|\n| `x | y` {LIVE} ` | z |",
    ],
)
def test_nothing_runs_or_loads(text):
    shown = markdown.markdown(safe_markdown.of(text), extensions=["fenced_code", "tables"])
    assert not any(live in shown for live in ("<img", "<script", 'href="javascript'))


def test_code_links_and_emphasis_stay_as_they_are():
    text = "Use **`a | b`**.\n\nSee [it](https://example.org/a).\n\n```html\n<b>![a](b)</b>\n```"
    assert safe_markdown.of(text) == text and safe_markdown.of("Use `<br>`.") == "Use `<br>`."
    assert safe_markdown.of("```sh\nls") == "```sh\nls\n```"
