import csv
import io
import tempfile
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from board import limits
from board.errors import BadInput
from hermes_desktop.transfer import sources
from hermes_desktop.transfer.readers.spreadsheet import date_formats
from hermes_desktop.transfer.records import MOST_CARDS
from tests.support.paths import TESTS

DATA = TESTS / "data" / "lists"
PLAIN = (DATA / "plain.csv").read_text("utf-8")


def read(content, dates=None):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tasks.csv")
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(path, dates)


def read_file(path, dates=None):
    with sources.read(path, dates) as records:
        return records


def written(rows, **form):
    out = io.StringIO()
    csv.writer(out, **form).writerows(rows)
    return out.getvalue()


def resaved(**form):
    return written(csv.reader(io.StringIO(PLAIN)), **form)


def keys(content):
    return [each.key for each in read(content).entries]


def test_a_spreadsheet_keeps_its_unknown_columns_in_the_body():
    records = read(PLAIN)
    first, second, third = records.entries
    assert (first.title, first.priority, first.due) == ("Order crêpes", "high", "2024-03-25")
    assert first.body == "For forty, by noon\n\n- **No.:** 1\n- **Owner:** Kitchen"
    assert (first.labels, second.status, third.status, third.labels) == (
        ["food", "party"],
        "done",
        "backlog",
        ["waiting"],
    )
    assert "Kept in each card's body: Owner." in records.notes


def test_jira():
    records = read_file(DATA / "jira.csv")
    menu, fonts, book = records.entries
    assert (records.source, menu.board, menu.priority, menu.due) == ("a Jira export", "Website", "urgent", "2024-03-20")
    assert (menu.labels, menu.after) == (["frontend", "menu", "in progress"], [fonts.key])
    assert [each.text for each in menu.comments] == ["qa: Seen on Android; not on iOS", "Taking it"]
    assert menu.comments[0].at == datetime(2024, 3, 6, 13).timestamp()
    assert fonts.created_at == datetime(2024, 3, 1, 0, 5).timestamp()
    assert (fonts.status, book.status) == ("done", "archived")


def test_linear():
    ci, runner, old = read_file(DATA / "linear.csv").entries
    assert (ci.board, ci.due, ci.after) == ("Engineering", "2024-05-10", [runner.key])
    assert ci.body.startswith("- run the tests\n")
    assert (runner.status, runner.priority, old.status) == ("done", None, "archived")


def test_gh_prints_no_headings_and_quotes_nothing():
    save, theme = read_file(DATA / "gh.tsv").entries
    assert (save.title, save.labels) == ('"Save" does nothing', ["bug", "good first issue"])
    assert (theme.status, theme.moved_at) == ("done", datetime(2024, 2, 1, 8, 30, tzinfo=UTC).timestamp())


def test_headings_over_rows_that_look_like_those_of_gh_are_used():
    [entry] = read("ID,State,Notes,Title\n1,open,Soon,Paint\n").entries
    assert entry.title == "Paint"


def test_korean_as_excel_saves_it():
    report, room = read(
        (DATA / "korean.csv").read_text("utf-8").replace("2024-03-04", "24.03.04").encode("cp949")
    ).entries
    assert (report.title, report.priority, report.labels) == ("보고서 작성", "high", ["문서", "진행 중"])
    assert (room.status, room.due) == ("done", "2024-03-04")


FORMS = {
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16 with tabs": resaved(delimiter="\t").encode("utf-16"),
    "legacy": PLAIN.encode("cp1252"),
    "cr": PLAIN.replace("\n", "\r"),
    "semicolons": resaved(delimiter=";"),
    "sep": "sep=;\n" + resaved(delimiter=";", quoting=csv.QUOTE_ALL),
    "title rows": "Tasks\nName:,Spring party\n\n" + PLAIN,
    "blank rows": PLAIN.replace("\n", "\n,,,\n\n"),
    "case": PLAIN.split("\n")[0].upper() + "\n" + PLAIN.split("\n", 1)[1].replace("Done", "DONE"),
    "day first": PLAIN.replace("2024-03-25", "25.03.2024").replace("2024-03-04", "04.03.2024"),
    "month first": PLAIN.replace("2024-03-25", "3/25/24").replace("2024-03-04", "3/4/24"),
    "total": PLAIN + ",Total,,,,,,3\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_saved_another_way_gives_the_same_cards_and_keys(form):
    assert read(FORMS[form]).entries == read(PLAIN).entries


@pytest.mark.parametrize(
    "spelled",
    ["4/Mar/24 3:05 PM", "March 4th, 2024 at 3:05pm", "Mon, 4 Mar 2024 15:05", "2024. 3. 4. 오후 3:05",
     "2024-03-04T15:05",
     "2024년 3월 4일 15:05", "04/3월/24 3:05 오후", "04/Mär/24 15:05", "45355.628472"],
)  # fmt: skip
def test_spellings_of_one_moment(spelled):
    assert date_formats.readings(spelled) == {"": datetime(2024, 3, 4, 15, 5)}


def test_dates_that_stay_ambiguous_are_refused_until_the_order_is_given():
    content = 'Title,Notes,Due\na,"two\nlines",05/05/2024\nb,,01/02/2024\n'
    with pytest.raises(BadInput, match=r"line 4: “01/02/2024” could be 1 February or 2 January; choose day first"):
        read(content)
    assert [read(content, order).entries[1].due for order in ("dmy", "mdy")] == ["2024-02-01", "2024-01-02"]
    with pytest.raises(BadInput, match="--dates"):
        read(content + "c,,25/02/2024\nd,,02/25/2024\n")


def test_what_is_not_understood_is_kept_and_reported():
    records = read("Title,Due,Priority\nPaint,soon,someday\n,2024-01-01,\n")
    assert records.entries[0].body == "- **Due:** soon\n- **Priority:** someday"
    assert records.left_out == ["Rows with no title (line 3)."]
    assert "Values under Due that were not understood are kept in the body (line 2)." in records.notes


def test_keys():
    assert len(set(keys("Title\nPay, then file\nPay, then file\n"))) == 2
    assert keys("ID,Title\n1,Paint\n") != keys("ID,Title\n1,Sweep\n")
    assert keys("ID,Title,Site\n1,Paint,North\n") != keys("ID,Title,Site\n1,Paint,South\n")
    typed = keys("ID,Title,Status,Start,Cost,Paid\n007,Paint,Open,2024-03-04,1.50,true\n")
    assert typed == keys("ID,Title,Status,Start,Cost,Paid\n7,Paint,Done,3/4/2024,1.5,TRUE\n")
    jira = (DATA / "jira.csv").read_text("utf-8")
    assert keys(jira) == keys(jira.replace("Update the fonts", "Change the fonts"))


def test_prerequisites_that_are_missing_or_go_round_are_reported():
    records = read('ID,Title,Depends on\n1,a,2\n2,b,"1, 9"\n')
    assert [len(each.after) for each in records.entries] == [1, 0]
    assert len(records.left_out) == 2


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "is empty"),
        ("Colour,Size,Kind\nred,2,Task\n", "no column of titles"),
        ("Title,Status\n", "no row with a title"),
        ('Title,Status\n"a,Done\nb,Done\n"c",Done\n', "line 2: a quote is not closed"),
        ("Title,Status\nPay, then file,Done\n", "line 2: there are 3 cells for 2 columns"),
        pytest.param("Title\n" + "a\n" * (MOST_CARDS + 1), "limit of 200,000 cards", id="too many"),
    ],
)
def test_refusals_name_their_cause(content, said):
    with pytest.raises(BadInput, match=said):
        read(content)


def test_text_over_a_limit_is_cut_and_kept_whole_elsewhere():
    records = read(written([["Title", "Notes", "Tags"], ["t" * 1500, "가" * 400_000, "l" * 200]]))
    [entry] = records.entries
    assert (len(entry.title), len(entry.labels[0]), len(records.left_out)) == (1000, 100, 3)
    assert len(entry.body.encode()) <= limits.TEXT_BYTES
    assert entry.attachments["body.md"]().decode() == "t" * 1500 + "\n\n" + "가" * 400_000


WORDS = st.text('ab가é ,;|\t"\n', max_size=12).map(lambda text: f"x{text}x")


@seed(1)
@settings(max_examples=100, deadline=None, database=None)
@given(
    st.lists(st.tuples(WORDS, st.dates(date(1971, 1, 1), date(2069, 1, 1))), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%d.%m.%y", "%b %d, %Y", "%d/%b/%y 12:00 AM", "%Y%m%d"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_table_reads_back(rows, separator, spelling, encoding):
    table = [["Title", "Notes", "Due"], *(["t", notes, due.strftime(spelling)] for notes, due in rows)]
    entries = read(written(table, delimiter=separator).encode(encoding), "dmy").entries
    assert [(each.body, each.due) for each in entries] == [(notes, due.isoformat()) for notes, due in rows]
    assert len({each.key for each in entries}) == len(rows)


@seed(2)
@settings(max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from([*',,,;\t"\n\n /:-+#', "Title", "sep=", "1", "13", "2024", "open", "T", "pm", "\0"])))
def test_any_text_is_read_or_refused(parts):
    for start in ("", "Title,Due,Created,Comment,After,Done\nx,"):
        try:
            assert all(each.title for each in read(start + "".join(parts)).entries)
        except BadInput as error:
            assert "tasks.csv" in str(error)
