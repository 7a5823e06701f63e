"""Other tools' CSV files, and files in other languages."""

from datetime import UTC, datetime

import pytest

from hermes_desktop.transfer import sources
from hermes_desktop.transfer.readers import trello
from hermes_desktop.transfer.readers.spreadsheet import date_formats
from tests.support.paths import TESTS

DATA = TESTS / "data" / "lists"


@pytest.fixture
def read(tmp_path):
    def read(content, name="tasks.csv"):
        (tmp_path / name).write_text(content, "utf-8")
        with sources.read(tmp_path / name, None) as records:
            return records

    return read


def sample(name):
    return (DATA / name).read_text("utf-8")


def waits(records):
    places = {entry.key: place for place, entry in enumerate(records.entries)}
    return [[places[key] for key in entry.after] for entry in records.entries]


def test_todoist(read):
    records = read(sample("todoist.csv"), "Garden [2203306141].csv")
    assert [(each.title, each.status, each.priority, each.due, each.labels) for each in records.entries] == [
        ("Fix the gate", "backlog", "urgent", "2027-04-03", ["outside", "weekend"]),
        ("Buy parts", "backlog", None, None, []),
        ("Measure", "backlog", "medium", "2027-03-09", []),
        ("Oil it", "backlog", "high", None, []),
        ("Buy parts", "backlog", None, None, ["shed"]),
        ("Measure", "backlog", None, None, ["shed"]),
        ("Sweep the path", "done", None, None, []),
    ]
    gate, _, measure, oil, *_ = records.entries
    [comment] = gate.comments
    assert comment.text == "Rui: Write to shop@example.com first"
    assert comment.at == datetime(2027, 3, 1, 9, 30, tzinfo=UTC).timestamp()
    assert waits(records) == [[1, 3], [2], [], [], [5], [], []]
    assert gate.board == "Garden" and "**Date:** 2027-03-05" in measure.body and "**Date:** cada lunes" in oil.body
    assert records.left_out == ["Comments and descriptions of the project or a section (line 4)."]


def test_ticktick(read):
    records = read(sample("ticktick.csv"))
    assert [(each.board, each.status, each.priority, each.due, each.labels) for each in records.entries] == [
        ("Trip", "backlog", "high", "2027-03-20", ["bags", "home", "Before"]),
        ("Trip", "done", "medium", None, []),
        ("Trip", "done", "low", None, []),
        ("Trip", "archived", None, None, []),
        ("Trip", "backlog", None, "2027-03-23", []),
        ("Inbox", "backlog", None, None, ["note"]),
    ]
    assert records.entries[0].body.startswith("One bag each\n- [ ] Boots\n- [x] Map\n")
    assert waits(records)[0] == [1]
    renumbered = read(sample("ticktick.csv").replace('"kanban","3"', '"kanban","9"'))
    assert renumbered.entries[2].key == records.entries[2].key


def test_asana(read):
    records = read(sample("asana.csv"))
    assert [(each.board, each.status, each.labels) for each in records.entries] == [
        ("Fair", "done", ["planning"]),
        ("Fair", "backlog", ["hire", "planning"]),
        ("Fair", "backlog", []),
        ("Fair", "backlog", []),
    ]
    assert waits(records) == [[], [0], [0, 1, 3], []] and not records.left_out
    assert "**Other projects:** Purchases" in records.entries[1].body
    assert read(sample("asana.csv").replace("Draw the map", "Draw it")).entries[3].key == records.entries[3].key


def test_codes_and_titles_that_a_spreadsheet_has_respelled(read):
    guide = read(sample("ticktick.csv").replace('"0","-1"', '"５.0","−1"')).entries[3]
    assert (guide.priority, guide.status) == ("high", "archived")
    assert waits(read("Title,Blocked by\nBuy\xa0paint,\nPaint,buy paint\n")) == [[], [0]]


def test_a_title_that_several_rows_have_is_not_linked(read):
    records = read("Title,Blocked by,Parent\nPaint,,\nPaint,,\nSand,Paint,Paint\n")
    assert waits(records) == [[], [], []]
    assert records.left_out == ["That “Sand” waits for “Paint”, which several rows are called."]
    assert "Values under Parent that name no single row are only in the body (line 4)." in records.notes


def test_a_parent_does_not_wait_for_a_subtask_that_is_cancelled_or_waits_for_it(read):
    records = read("Title,Status,Blocked by,Parent\nRoof,,,\nTiles,,Roof,Roof\nThatch,Cancelled,,Roof\nBeams,,,Roof\n")
    assert waits(records) == [[3], [0], [], []] and not records.left_out


def test_jira_in_portuguese(read):
    records = read(sample("jira-pt.csv"))
    kitchen, sink, ceiling = records.entries
    assert (records.source, kitchen.title, kitchen.board) == ("a Jira export", "Reformar a cozinha", "Obra")
    assert (kitchen.priority, kitchen.due, kitchen.labels) == ("urgent", "2027-12-20", ["casa", "em andamento"])
    assert kitchen.comments[0].at == datetime(2027, 10, 5, 10).timestamp()
    assert (sink.status, ceiling.created_at) == ("done", datetime(2027, 9, 2, 9, 25).timestamp())
    assert waits(records) == [[1, 2], [], []]


@pytest.mark.parametrize(
    ("headings", "status", "month"),
    [
        ("Resumen,Clave de incidencia,ID de la incidencia,Estado,Fecha de vencimiento", "Finalizada", "dic"),
        ("Résumé,Clé de ticket,ID de ticket,État,Date d’échéance", "Terminé(e)", "déc."),
        ("RESUMO,CHAVE DO ITEM,ID DO ITEM,SITUACAO,DATA LIMITE", "concluido", "dez"),
        ("Zusammenfassung,Vorgangsschlüssel,Vorgangs-ID,Status,Fälligkeitsdatum", "Fertig", "Dez"),
        ("Тема,Ключ задачи,Идентификатор задачи,Статус,Срок исполнения", "Готово", "дек"),
        ("要約,課題キー,課題ID,ステータス,期限", "完了", "12月"),
        ("概要,问题关键字,问题ID,状态,到期日", "已完成", "十二月"),
    ],
)
def test_a_jira_issue_is_the_same_in_any_language(read, headings, status, month):
    [english] = read("Summary,Issue key,Issue id\nOld title,A-1,10001\n").entries
    [entry] = read(f"{headings}\nDoor,A-1,10001,{status},20/{month}/26 12:00 AM\n").entries
    assert (entry.key, entry.title, entry.status, entry.due) == (english.key, "Door", "done", "2026-12-20")


@pytest.mark.parametrize("name", ["クローズ", "完了（3月）", "4. Concluído", "Terminé ✅", "已关闭"])
def test_a_trello_list_of_finished_cards(name):
    document = {"lists": [{"id": "a", "name": name}], "cards": [{"name": "Door", "idList": "a"}]}
    assert trello.read(document, DATA).entries[0].status == "done"


@pytest.mark.parametrize(
    "spelled",
    ["4 mars 2024 à 15:05", "lunes, 4 de marzo de 2024 3:05 p. m.", "4 марта 2024 г. 15:05", "2024. márc. 4. 15:05",
     "04/三月/24 3:05 下午", "4 mars 2024 15h05", "04. Mrz 24 15:05"],
)  # fmt: skip
def test_a_moment_in_another_language(spelled):
    assert date_formats.readings(spelled) == {"": datetime(2024, 3, 4, 15, 5)}


@pytest.mark.parametrize("spelled", ["15 oct a las 10", "15 octobre 10h", "abr 2026", "31/abr/26", "4-5 mars 2024"])
def test_what_is_no_whole_date_is_not_guessed(spelled):
    assert date_formats.readings(spelled) == {}


def test_a_month_that_differs_by_language_needs_the_file_to_show_which(read):
    unsure = read("Title,Due\na,5 listopada 2026\n")
    assert unsure.entries[0].due is None and "not understood" in unsure.notes[-1]
    assert read("Tytuł,Termin\na,5 listopada 2026\n").entries[0].due == "2026-11-05"
    assert read("Title,Due\na,5 listopada 2026\nb,1 siječnja 2027\n").entries[0].due == "2026-10-05"
