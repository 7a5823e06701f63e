import json
import tempfile
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import time_machine
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from board.errors import BadInput
from hermes_desktop.transfer import sources
from hermes_desktop.transfer.readers import trello
from hermes_desktop.transfer.records import MOST_CARDS
from tests.support.paths import TESTS

DATA = TESTS / "data" / "lists"
BOARD_FILE = DATA / "trello.json"


def board():
    return json.loads(BOARD_FILE.read_bytes())


def read(content, encoding="utf-8"):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "todo.md").write_bytes(content.encode(encoding))
        with sources.read(Path(folder, "todo.md"), None) as records:
            return records


def test_a_trello_board():
    records = trello.read(board(), BOARD_FILE)
    assert [(each.title, each.status, each.labels) for each in records.entries] == [
        ("New menu", "backlog", ["Doing", "Print", "green dark"]),
        ("Old flyer", "archived", ["Doing"]),
        ("Pay the rent", "done", ["Doing"]),
        ("Paint the door", "done", []),
        ("Live music", "archived", ["Ideas"]),
    ]
    menu = records.entries[0]
    assert menu.body.startswith("Two pages.\n\n### Steps\n\n- [x] Set prices\n- [ ] Proofread\n")
    assert "**Size:** Large" in menu.body and "https://example.com/draft.pdf" in menu.body
    assert (menu.board, [each.text for each in menu.comments]) == ("Café", ["First", "Front desk: Second"])
    assert [each.split()[0] for each in records.left_out] == ["Uploaded", "Comments", "Trello's"]


def test_a_trello_due_date_is_the_day_that_the_person_saw():

    document = board()
    document["cards"][2]["due"] = "2024-03-20T16:00:00.000Z"
    with time_machine.travel(datetime(2024, 1, 1, tzinfo=ZoneInfo("Asia/Seoul"))):
        assert trello.read(document, BOARD_FILE).entries[0].due == "2024-03-21"


def test_a_renamed_trello_card_keeps_its_key():
    document = board()
    document["cards"][2]["name"] = "Newer menu"
    assert trello.read(document, BOARD_FILE).entries[0].key == trello.read(board(), BOARD_FILE).entries[0].key


def test_other_json_and_too_many_cards_are_refused():
    assert not trello.is_board([]) and not trello.is_board({"cards": []})
    with pytest.raises(BadInput, match="200,000"):
        trello.read({"lists": [], "cards": [{}] * (MOST_CARDS + 1)}, BOARD_FILE)


def places(thing):
    for name, value in list(thing.items() if isinstance(thing, dict) else enumerate(thing)):
        yield thing, name
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize("odd", [None, 7, "²", [], [[]], {"a": 1}, "\ud800"], ids=ascii)
def test_no_odd_value_in_a_trello_export_loses_a_card_unsaid(odd):
    document = board()
    for holder, name in places(document):
        was, holder[name] = holder[name], odd
        if trello.is_board(document):
            records = trello.read(document, BOARD_FILE)
            assert len(records.entries) == len(document["cards"]) or "not cards" in " ".join(records.left_out)
        holder[name] = was


def test_a_checklist():
    content = (DATA / "checklist.md").read_text("utf-8")
    records = read(content)
    assert [(each.title, each.status, each.labels) for each in records.entries] == [
        ("Buy boxes", "backlog", ["Packing"]),
        ("Sell the sofa", "done", ["Packing"]),
        ("Wrap the plates", "backlog", ["Packing", "Kitchen"]),
        ("Change the address", "backlog", ["Paperwork"]),
        ("Renew the lease", "archived", ["Paperwork"]),
    ]
    assert records.entries[0].body == "Ask at the café first.\n- [x] Count the books\n- [ ] Measure the shelves"
    assert (records.entries[0].board, records.left_out) == (
        "Moving house",
        ["Text that belongs to no task (lines 3, 15, 16, 17)."],
    )
    assert read(content.replace("\n", "\r\n"), "utf-16").entries == records.entries
    assert [each.key for each in read(content.replace("[ ]", "[X]")).entries] == [each.key for each in records.entries]


def test_fences_comments_front_matter_and_links_hold_no_tasks():
    records = read(
        "---\ntags: x\n---\nHome\n----\n<!--\n- [ ] no\n-->\n- [x](https://example.com)\n"
        "- [ ] a\n  ````\n  ```\n  - [ ] no\n  ````\n- [ ] b\n  ```\n  open\n- [] c\n"
    )
    assert [(each.title, each.labels) for each in records.entries] == [(name, ["Home"]) for name in "abc"]
    assert records.entries[0].body == "````\n```\n- [ ] no\n````"


def test_a_file_without_boxes_or_with_too_many_is_refused():
    with pytest.raises(BadInput, match="has no checklist"):
        read("# Notes\n- one\n")
    with pytest.raises(BadInput, match="200,000"):
        read("- [ ] a\n" * (MOST_CARDS + 1))


@seed(3)
@settings(max_examples=100, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.text("ab가 *#`", max_size=6), st.booleans(), st.integers(0, 3), st.booleans()), min_size=1),
    st.sampled_from(["-", "*", "+", "1.", "12)"]),
    st.sampled_from(["  ", "    ", "\t"]),
)
def test_any_checklist_reads_back(tasks, bullet, step):
    content = ""
    for title, is_done, depth, is_spaced in tasks:
        content += f"{bullet} [{'x' if is_done else ' '}] t{title}t\n" + "\n" * is_spaced
        content += "".join(f"{step * (level + 1)}- [ ] inner\n" for level in range(depth))
    entries = read(content).entries
    found = [(each.title, each.status == "done", each.body.count("inner")) for each in entries]
    assert found == [(f"t{title}t", is_done, depth) for title, is_done, depth, _ in tasks]
    assert len({each.key for each in entries}) == len(tasks)
