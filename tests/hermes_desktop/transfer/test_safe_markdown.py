import re
from functools import partial

import markdown
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hermes_desktop.transfer.writers import safe_markdown

LIVE = '<img src="http://a.invalid/p.png">'
COMMONMARK = MarkdownIt("commonmark").enable("table")
COMMONMARK.validateLink = lambda address: True
VIEWERS = [
    COMMONMARK.render,
    partial(markdown.markdown, extensions=["fenced_code", "tables", "attr_list"]),
    partial(markdown.markdown, extensions=["pymdownx.superfences", "tables"]),
]


def acting(text, quoted):
    """What any viewer would act on, with the text between a list and more code, as in a card's file."""
    file = f"- Card\n\n{safe_markdown.of(text, quoted)}\n\n## Result\n\n```\n{LIVE}\n```"
    return re.findall(r'<img|<script|href="javascript:|<[^>]* onclick=', "".join(view(file) for view in VIEWERS))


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
        f"    {LIVE}",
        f"> ```\n> a\n>\n> {LIVE}\n> ```",
        f"- ```\n  a\n\n  {LIVE}\n  ```",
        "2. ~~~\n\n~~~",
        "[a][b]\n\n[b]: javascript:alert(1)",
        "[a](java&#115;cript&colon;alert(1)) [b](javascript&amp;#58;alert(1)) <javascript:alert(1)>",
        "[![a](http://a.invalid/p.png)](http://a.invalid) !![a](http://a.invalid/p.png)",
        '[a](http://a.invalid){: onclick="alert(1)"}',
        pytest.param("> " * 3000 + LIVE, id="deep"),
        pytest.param("[`" * 20_000 + LIVE, id="tangled"),
    ],
)
@pytest.mark.parametrize("quoted", [False, True])
def test_nothing_runs_or_loads(text, quoted):
    assert acting(text, quoted) == []


PIECES = [
    "- ", "2. ", "> ", "  ", "    ", "\t", "\n", "\n\n", "```", "~~~", "`", LIVE, f"`{LIVE}`", "![a](b)", "[a]",
    "[", "]", "(javascript:x)", ": javascript:x", "!", "\\", "|", "|-|-|", "---", "# ", "a",
]  # fmt: skip


@seed(6)
@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=4, max_size=25).map("".join), st.booleans())
def test_nothing_runs_or_loads_in_any_mixture(text, quoted):
    assert acting(text, quoted) == []


@pytest.mark.parametrize(
    "text",
    [
        "1. First:\n   ```sh\n   echo hi\n   ```\n   then more\n2. Second",
        f"- ```html\n  {LIVE}\n  ```\nafter **bold**\n\n## Next",
        "> ```html\n> <b>x</b>\n> ```",
        "- a\n  > 1. ~~~make\n  >    all:\n  >    \tcc a.c\n  >    ~~~",
        "Text\n\n    if a < b: x[0](1)\n\n    <br>\n\nMore",
        "- Item\n\n      if a < b: x[0](1)",
        "Run `ls | grep x` and read [the guide](https://a.example).",
        "[Read me](README.md), [up](../a.md#b), [here](#c) and [mail](mailto:a@a.example)",
        '[Wiki](https://a.example/Foo_(bar)) and [titled](https://a.example?a=1&copy=2 "A <b> title")',
        '[Full][1], [short] and [empty][]\n\n[1]: https://a.example/1\n[Short]: b.md "B"\n[empty]: c.md',
        "<https://a.example/x> and <a@a.example>",
        'Use `List<String>`/`Map<K,V>`, "`a < b`", key=`<v>` and `` `<x>` ``',
        "- [x] done\n- [ ] \\*not\\*, a[0] < b &amp; C:\\Users\nlazy  \nbreak\n\nTitle\n===\n\n***",
        "| a | b |\n|:--|--:|\n| `x \\| <y>` | [z](z.md) |",
    ],
)
def test_harmless_markdown_looks_the_same(text):
    assert COMMONMARK.render(safe_markdown.of(text)) == COMMONMARK.render(text)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("| a | b |\n|-|-|\n| `str | None` | [x](x.md) |", "| a | b |\n|-|-|\n| `str \\| None` | [x](x.md) |"),
        ("![Chart](https://a.example/p.png)", "[Chart](https://a.example/p.png)"),
        ("https://a.example/`<b>`", "https://a.example/ `<b>`"),
        ("$a `b$ <b>`", "&#36;a `b$ <b>`"),
        ("- a\n  ```\n  b\n\n  <b>\n  ```\n  c", "- a\n\n\n```\nb\n\n<b>\n```\n\nc"),
    ],
    ids=["bar in a cell", "picture", "code after a bare URL", "formula into code", "fence that some viewers miss"],
)
def test_what_viewers_could_misread_is_rewritten(text, written):
    assert safe_markdown.of(text) == written


def test_a_comment_is_quoted_with_its_code():
    assert safe_markdown.of("Run:\n\n```sh\nls", quoted=True) == "> Run:\n>\n> ```sh\n> ls\n> ```"


def test_code_links_and_emphasis_stay_as_they_are():
    text = "Use **`a | b`**.\n\nSee [it](https://example.org/a).\n\n```html\n<b>![a](b)</b>\n```"
    assert safe_markdown.of(text) == text and safe_markdown.of("Use `<br>`.") == "Use `<br>`."
    assert safe_markdown.of("```sh\nls") == "```sh\nls\n```"
