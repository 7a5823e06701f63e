"""The person's choices of what columns, statuses and priorities become."""

import json
from contextlib import closing

import pytest

from board import cards
from board.db.store import Store
from board.errors import BadInput
from board.home import Home
from hermes_desktop.transfer.importer import Import
from hermes_desktop.transfer.mapping import Choice
from tests.support.transfers import bring, everything, exported

FINNISH = "Kevään työt\n\nTehtävä;Tila;Tärkeys;Määräpäivä\nMaalaa;Valmis;A+;3. maaliskuuta 2027\nOsta;Kesken;A-;\n"
CHOICES = [
    Choice("column", "Tehtävä", "title"), Choice("column", "tila", "status"), Choice("column", "Tärkeys", "priority"),
    Choice("column", "Määräpäivä", "due"), Choice("status", "VALMIS", "done"), Choice("priority", "A+", "urgent"),
]  # fmt: skip


@pytest.fixture
def sheet(tmp_path):
    def write(content, name="tasks.csv"):
        (tmp_path / name).write_text(content, "utf-8")
        return tmp_path / name

    return write


def previewed(store, path, *choices):
    with closing(Import(store)) as work:
        work.prepare(path, choices=choices)
        work.mapping.check_all_used()
        return {match.name: (match.target, match.basis) for match in work.mapping.matches}


def test_a_file_in_an_unknown_language_is_mapped_once(store, sheet):
    with pytest.raises(BadInput, match=r"no column of titles among “Tehtävä”, “Tila”.*--column"):
        bring(store, sheet(FINNISH))
    bring(store, sheet(FINNISH), choices=CHOICES)
    later = sheet(FINNISH + "Lakaise;Valmis;A+;\n")
    assert bring(store, later).new["cards"] == 1
    assert {card.title: (card.status, card.priority, card.due) for card in cards.select(store)} == {
        "Maalaa": ("done", "urgent", "2027-03-03"),
        "Osta": ("backlog", None, None),
        "Lakaise": ("done", "urgent", None),
    }
    shown = previewed(store, later)
    assert [shown[name] for name in ("Valmis", "Kesken", "A-")] == [
        ("done", "remembered"), ("label", "unknown"), ("keep", "unknown"),
    ]  # fmt: skip


def test_a_preview_remembers_nothing(store, sheet):
    before = everything(store)
    assert previewed(store, sheet(FINNISH), *CHOICES)["Valmis"] == ("done", "chosen")
    assert everything(store) == before


def test_choices_belong_to_one_tool_and_can_be_forgotten(store, sheet):
    board = {"lists": [{"id": "a", "name": "Sorted"}], "cards": [{"name": "Pay", "idList": "a"}]}
    trello = sheet(json.dumps(board), "board.json")
    bring(store, trello, choices=[Choice("status", "Sorted", "done")])
    assert [(card.status, list(card.labels)) for card in cards.select(store)] == [("done", [])]
    assert previewed(store, sheet("Title,Status\nPay,Sorted\n"))["Sorted"] == ("label", "unknown")
    assert previewed(store, trello)["Sorted"] == ("done", "remembered")
    bring(store, trello, choices=[Choice("status", "Sorted", "auto")])
    assert previewed(store, trello)["Sorted"] == ("label", "unknown")


def test_the_latest_choice_of_a_title_displaces_the_others(store, sheet):
    file = sheet("Title,Job,Chore\na,b,c\n")
    bring(store, file, choices=[Choice("column", "Chore", "title")])
    bring(store, file, choices=[Choice("column", "Job", "title")])
    assert [target for target, _ in previewed(store, file).values()] == ["keep", "title", "keep"]


def test_mapping_a_file_anew_brings_no_card_twice(store, sheet, tmp_path):
    file = sheet("Title,Job\na,b\na,b\n")
    bring(store, file)
    assert bring(store, file, choices=[Choice("column", "Job", "title")]).already_here["cards"] == 2
    exported(store, export := tmp_path / "all.json")
    assert bring(store, export).already_here["cards"] == 2
    with closing(Store(Home(tmp_path / "other"))) as other:
        assert bring(other, export).new["cards"] == 2
        assert bring(other, export).already_here["cards"] == 2


def test_a_new_row_is_not_mistaken_for_its_twin_that_has_moved_on(store, sheet):
    bring(store, sheet("Title,Status\nPay,Open\n"))
    assert bring(store, sheet("Title,Status\nPay,Done\nPay,Open\n")).new["cards"] == 1


def test_a_column_that_is_left_out_is_reported(store, sheet):
    summary = bring(store, sheet("Title,Cost\nPay,4\n"), choices=[Choice("column", "Cost", "skip")])
    assert summary.left_out == ["Columns that are set to be left out: Cost."]
    assert store.value("SELECT body FROM card_texts") == ""


def test_an_unknown_status_shows_where_other_columns_put_its_rows(store, sheet):
    assert previewed(store, sheet("Title,Status,Resolved\nPay,Sorted,2027-01-01\n"))["Sorted"] == ("done", "unknown")


def test_a_misspelled_choice_is_refused(store, sheet):
    with pytest.raises(BadInput, match="has no “Sortd”; choose from Sorted"):
        previewed(store, sheet("Title,Status\nPay,Sorted\n"), Choice("status", "Sortd", "done"))
    with pytest.raises(BadInput, match="cannot become “ready”; choose from label, backlog, done, archived, auto"):
        Choice("status", "Sorted", "ready")


JIRA = """Summary,Issue key,Issue id,Status,Status Category,Resolution,Resolved
A,W-1,1,In UAT,Done,,
B,W-2,2,Resolved,Done,Done,12/Oct/26 4:01 PM
C,W-3,3,Reopened,To Do,Fixed,12/Oct/26 4:01 PM
"""


def placed(store):
    return {row[0]: row[1] for row in store.rows("SELECT title, status FROM cards")}


def test_a_chosen_status_overrides_the_other_columns_now_and_later(store, sheet):
    targets = {"In UAT": "label", "Resolved": "backlog", "Reopened": "backlog"}
    bring(store, sheet(JIRA), choices=[Choice("status", *pair) for pair in targets.items()])
    bring(store, later := sheet(JIRA + "D,W-4,4,Resolved,Done,Won't Do,\n"))
    assert placed(store) == dict.fromkeys("ABCD", "backlog")
    by_title = {card.title: card for card in cards.select(store)}
    assert list(by_title["A"].labels) == ["in uat"] and "12/Oct/26 4:01 PM" in by_title["B"].body
    assert {name: previewed(store, later)[name][0] for name in targets} == targets


def test_a_new_choice_overrides_a_remembered_one_in_another_column(store, sheet):
    bring(store, sheet(JIRA), choices=[Choice("status", "Reopened", "backlog")])
    later = sheet(JIRA + "D,W-4,4,Reopened,To Do,Moot,\n")
    bring(store, later, choices=[Choice("status", "Moot", "archived")])
    assert placed(store)["D"] == "archived"


def test_without_a_choice_a_status_shows_where_its_cards_go(store, sheet):
    assert previewed(store, sheet(JIRA))["Reopened"] == ("done", "recognised")
    summary = bring(store, sheet(JIRA + "D,W-4,4,Reopened,To Do,,\nE,W-5,5,Reopened,To Do,,\n"))
    assert "Other fields also decide where cards with “Reopened” go: 2 in Backlog, 1 in Done." in summary.notes
    assert [placed(store)[title] for title in "CDE"] == ["done", "backlog", "backlog"]


def test_a_chosen_trello_list_overrides_a_ticked_date_but_unarchives_nothing(store, sheet):
    listed = [{"name": "Pay", "idList": "a", "dueComplete": True}, {"name": "Old", "idList": "a", "closed": True}]
    trello = sheet(json.dumps({"lists": [{"id": "a", "name": "Doing"}], "cards": listed}), "board.json")
    summary = bring(store, trello, choices=[Choice("status", "Doing", "backlog")])
    assert placed(store) == {"Pay": "backlog", "Old": "archived"}
    assert "Other fields also decide where cards with “Doing” go: 1 in Backlog, 1 in Archived." in summary.notes


def test_a_plain_spreadsheets_choices_apply_only_to_the_same_headings(store, sheet):
    choices = [Choice("column", "Notes", "title"), Choice("status", "Open", "done")]
    bring(store, sheet("Task,Notes,Status\nBuy milk,two litres,Open\n"), choices=choices)
    bring(store, sheet("Title,Notes,Status\nFix roof,call Bob,Open\n"))
    bring(store, sheet("status,NOTES,Task\nOpen,a dozen,Buy eggs\n"))
    assert placed(store) == {"two litres": "done", "Fix roof": "backlog", "a dozen": "done"}
