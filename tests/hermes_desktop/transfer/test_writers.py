import csv
import io
import re

import lxml.html
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from PIL import Image

from board import cards
from board.cards import attachments, boards, comments, plans
from board.db import events
from board.db.events import Actor
from board.runs import changed_files
from board.text import unix
from hermes_desktop.transfer import csv_format
from hermes_desktop.transfer.readers.spreadsheet import sheet_reader
from hermes_desktop.transfer.writers import html_report, markdown, spreadsheet
from hermes_desktop.transfer.writers.safe_html import Prose
from tests.support.scripted import by_title, call, costing


def add(store, title, **fields):
    return cards.create(store, Actor.PERSON, title, board=boards.every(store)[0].id, **fields)


def png():
    out = io.BytesIO()
    Image.new("RGB", (4, 4), "teal").save(out, "PNG")
    return out.getvalue()


def rendered(text):
    return lxml.html.fragment_fromstring(Prose(lambda _: None).html(text), create_parent=True)


def test_a_board_as_csv_has_no_formula_and_reads_back_the_same(store, tmp_path):
    texts = ["=1+1", "+82 10", "- [ ] one\n- [x] two\n", "@home", "'=quoted", "a;=1+1", "\t=1", '  "한글", é', "Total"]
    made = [add(store, text.strip(), body=text, labels=["a, b", '=c "d"', "e;f"]) for text in texts]
    long = add(store, "Long", body="=😀 \n" * 20_000)
    with store.write():
        store.update("card_texts", long, result="-5")
        cards.edit(store, Actor.PERSON, cards.get(store, long), priority="high", due="2027-02-01")
        plans.link(store, Actor.PERSON, cards.get(store, long), made[:2])
    spreadsheet.write(store, boards.every(store)[0].id, out := io.BytesIO())
    data = out.getvalue()
    assert data.startswith(b'\xef\xbb\xbf"Card"') and data.endswith(b"\r\n")
    for cell in (cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row):
        assert not re.search(r"(^|;)\s*[=+@-]", cell)
        assert len(cell.encode("utf-16-le")) // 2 <= 32_767
    entries = sheet_reader.read(unix(data.decode("utf-8-sig")), tmp_path / "board.csv").entries
    fields = ("title", "body", "labels", "result", "priority", "due", "board", "status")
    assert [[getattr(each, name) for name in fields] for each in entries] == [
        [getattr(each, name) for name in fields] for each in cards.select(store)
    ]
    assert entries[-1].after == [each.key for each in entries[:2]]


@seed(4)
@settings(max_examples=300, deadline=None, database=None)
@given(st.text("'\"=+-@;a \t\r\n＝", max_size=8))
def test_the_guard_comes_off_any_text(text):
    assert csv_format.unguard(csv_format.guard(text)) == text
    assert not any(each.lstrip().startswith(tuple("=+-@＝")) for each in re.split("[;\r\n]", csv_format.guard(text)))


@pytest.mark.parametrize(
    ("text", "path", "found"),
    [
        ("I did this:\n- one\n- two", "ul/li/text()", ["one", "two"]),
        ("- a\n  - b\n    - c\n- d", "ul/li/ul/li/ul/li/text()", ["c"]),
        ("1. a\n   - b\n2. c", "ol/li/ul/li/text()", ["b"]),
        ("1. Run:\n   ```sh\n   make\n   ```\n2. Look", "ol[count(li)=2]/li/pre/code/text()", ["make"]),
        ("Code:\n```python\nif a < b:\n    c()", "pre/code/text()", ["if a < b:\n    c()"]),
        ("#12 is fixed", "p/text()", ["#12 is fixed"]),
        ("Sizes:\n| a | b |\n|---|--:|\n| 1 | 2 |", ".//td[@align='right']/text()", ["2"]),
        ("- [x] done\n- [ ] not", ".//li[input[@checked]]/text()", ["done"]),
        ("Edit setup.py, ~5 or ~6 lines", "p/text()", ["Edit setup.py, ~5 or ~6 lines"]),
        ("See [the *plan*](docs/내.md).", "p//text()", ["See", "[the", "plan", "](docs/내.md)."]),
        ("Use List<int> or <b>", "p/text()", ["Use List<int> or <b>"]),
        ("<a@example.com> https://example.com/a_b", ".//a/@href", ["mailto:a@example.com", "https://example.com/a_b"]),
    ],
)
def test_markdown_as_models_write_it(text, path, found):
    assert [each.strip() for each in rendered(text).xpath(path)] == found


@pytest.mark.parametrize("text", ["[" * 50_000, "> " * 3000 + "deep"], ids=["brackets", "quotes"])
def test_text_that_is_too_tangled_is_still_shown(text):
    assert text[-4:] in rendered(text).text_content()


@seed(5)
@settings(max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from(["- ", "1. ", "  ", "\n", "\n\n", "```\n", "> ", "# ", "<b>", "*", "word ", "[ ] "])))
def test_no_word_is_lost_from_any_markdown(parts):
    assert rendered("".join(parts)).text_content().count("word") == parts.count("word ")


def test_a_report_shows_markup_as_text_and_fetches_nothing(store):
    odd = "<script>x()</script> <img src=x onerror=y()> [a](javascript:z()) ![b](https://example.com/b.png)"
    card = add(store, odd, body=odd, labels=[odd[:40]])
    with store.write():
        comments.add(store, card, Actor.PROGRAM, odd)
    page = lxml.html.fromstring(html_report.card(store, card))
    assert page.xpath("//script | //link | //*[@src or @href or @onerror]") == []
    assert page.xpath("//meta[@http-equiv='Content-Security-Policy']/@content")[0].startswith("default-src 'none'")
    assert page.find(".//h1").text == page.find_class("prose")[0].text_content() == odd


def test_a_report_embeds_only_the_cards_own_pictures(store, home, folder, tmp_path):
    for path in (folder / "made.png", folder / "other.png", tmp_path / "outside.png", home.root / "drawn.png"):
        path.write_bytes(png())
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    card = add(store, "Draw", folder=str(folder), body=f"![m](made.png) ![o](other.png) ![x]({tmp_path}/outside.png)")
    with store.write():
        changed_files.note(store, card, {"made.png": "made", "link.png": "made", "gone.png": "made"})
        attachments.add(store, Actor.PERSON, card, "given.png", png())
        for path in (home.root / "drawn.png", tmp_path / "outside.png"):
            events.append(store, card, Actor.AGENT, events.Note(text="Saved", media=str(path), type="image/png"))
    page = lxml.html.fromstring(html_report.card(store, card))
    assert page.xpath("//img/@alt") == ["m", "given.png", "Made drawn.png"]
    assert all(each.startswith("data:image/png;base64,") for each in page.xpath("//img/@src"))


def test_a_markdown_file_closes_an_open_fence_and_keeps_the_title_plain(store):
    text = markdown.card(store, add(store, "Fix *all* of my_file", body="```\ncode"))
    assert text.startswith("# Fix \\*all\\* of my_file\n") and "```\ncode\n```\n" in text


def test_a_worked_card_is_told_whole(store, act, model, work):
    steps = [
        call("todo", todos=[{"id": "1", "content": "Count the rows", "status": "completed"}]),
        call("write_file", path="count.txt", content="41 rows"),
        call("read_file", path="absent.txt"),
        call("delegate_task", goal="Check the count"),
        costing("There are **41** rows.", 0.25),
    ]
    model.script = by_title({"Count": steps})
    card = act.add("Count", body="All of them.", ready=True)
    act.comment(card.id, "Skip the heading.")
    work(card)
    page, text = lxml.html.fromstring(html_report.card(store, card.id)), markdown.card(store, card.id)
    headings = ["Description", "Result", "Plan", "Files", "Activity", "Subagents"]
    assert page.xpath("//main/section/h2/text()") == headings
    assert re.findall(r"(?m)^## (.*)", text) == headings[1:]
    assert (len(page.find_class("call")), len(page.find_class("failed"))) == (4, 1)
    assert "content: 41 rows" in page.text_content()
    for told in (page.text_content(), text):
        assert all(
            each in told for each in ("Skip the heading.", "Count the rows", "Check the count is done.", "tokens")
        )
    assert text.count("There are **41** rows.") == 1
