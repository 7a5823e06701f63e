import asyncio
from datetime import date, timedelta
from io import BytesIO

import docx
import openpyxl
import pytest
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, NumberObject, TextStringObject

from agent.tools.integrations import readers
from agent.tools.integrations.readers import documents
from board.errors import Problem
from tests.support.documents import pdf
from tests.support.scripted import call


def test_a_pdf_is_paged_and_cannot_be_edited_as_text(use, folder):
    (path := folder / "a.pdf").write_bytes(data := pdf("Walrus", "Otter"))
    read, *edits = use(
        "file",
        call("read_file", path=str(path), offset=3),
        call("write_file", path="a.pdf", content="Seal"),
        call("patch", path="a.pdf", old_string="Walrus", new_string="Seal"),
        folder=str(folder),
    )
    assert read == "[Page 2]\nOtter"
    assert all("would ruin it" in each for each in edits) and path.read_bytes() == data


def test_word_keeps_headings_tables_and_their_order(tmp_path):
    made = docx.Document()
    made.add_heading("계획", 2)
    for cell, words in zip(made.add_table(1, 2).rows[0].cells, ("a", "b"), strict=True):
        cell.text = words
    made.add_paragraph("Last", "List Bullet")
    made.sections[0].footer.paragraphs[0].text = "Draft"
    made.save(path := tmp_path / "a.docx")
    assert documents.read(path.read_bytes(), "Word") == "## 계획\n| a | b |\n- Last\n[Footer]\nDraft"


def test_excel_shows_dates_formulas_and_every_sheet(tmp_path):
    made = openpyxl.Workbook()
    made.active.append([date(2025, 3, 4), None, 0.1 + 0.2, "=C1*2", 0.07])
    made.active["E1"].number_format = "0%"
    made.create_sheet("둘")["B3"] = "007"
    made.save(path := tmp_path / "a.xlsx")
    read = asyncio.run(readers.document(readers.kind_of("A.XLSX", path.read_bytes()), path.read_bytes()))
    assert read == "[Sheet Sheet]\n1 | 2025-03-04 |  | 0.3 | =C1*2 | 7% |\n[Sheet 둘]\n3 |  | 007 |"


@pytest.mark.parametrize(
    ("kind", "data", "said"),
    [
        ("PDF", pdf(""), "scanned"),
        ("PDF", pdf("A", password="x"), "encrypted"),
        ("PDF", pdf("A")[:90], "damaged"),
        ("Word", b"PK\x03\x04", "damaged"),
        ("Excel", b"PK\x03\x04", "damaged"),
    ],
    ids=range(5),
)
def test_an_unreadable_document_says_why(kind, data, said):
    with pytest.raises(Problem, match=said):
        documents.read(data, kind)


@pytest.mark.parametrize(("limit", "value", "said"), [("SECONDS", 0, "took over"), ("MOST_MEMORY", 10**6, "memory")])
def test_the_reader_is_held_to_its_limits(monkeypatch, limit, value, said):
    monkeypatch.setattr(readers, limit, value)
    with pytest.raises(Problem, match=said):
        asyncio.run(readers.document("PDF", pdf("A")))


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
    [
        (501, "00000", "00501"),
        (12.5, "0.0\\%", "12.5%"),
        (0.07, "0%_);(0%)", "7%"),
        (1234567890123456, "0", "1234567890123456"),
        (timedelta(hours=30), "[h]:mm", "30:00:00"),
    ],
)
def test_a_cell_means_what_excel_shows(value, pattern, shown):
    made = openpyxl.Workbook()
    made.active["A1"], made.active["A1"].number_format = value, pattern
    made.save(saved := BytesIO())
    assert documents.read(saved.getvalue(), "Excel").endswith(f"| {shown} |")


def test_word_keeps_columns_after_a_merged_cell_powers_and_what_is_struck_out():
    made = docx.Document()
    table, paragraph = made.add_table(1, 3), made.add_paragraph("10")
    table.cell(0, 0).merge(table.cell(0, 1)).text, table.cell(0, 2).text = "Total", "9"
    paragraph.add_run("6").font.superscript = True
    paragraph.add_run("old").font.strike = True
    paragraph.add_run("new").font.strike = False
    made.save(saved := BytesIO())
    assert documents.read(saved.getvalue(), "Word") == "| Total |  | 9 |\n10<sup>6</sup>~~old~~new"


def test_a_filled_in_pdf_form_gives_its_answers():
    writer = PdfWriter(clone_from=BytesIO(pdf("Name:")))
    field = {"/Subtype": NameObject("/Widget"), "/T": TextStringObject("name"), "/V": TextStringObject("홍길동")}
    writer.add_annotation(0, DictionaryObject({NameObject(name): value for name, value in field.items()}))
    writer.write(saved := BytesIO())
    assert documents.read(saved.getvalue(), "PDF") == "[Page 1]\nName:\n[Field name] 홍길동"


def test_a_pdf_form_gives_what_is_ticked_and_selected_and_what_a_widgets_parent_holds():
    writer, text = PdfWriter(clone_from=BytesIO(pdf("Order"))), TextStringObject

    def entries(**values):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})

    def widget(**values):
        place = ArrayObject(map(NumberObject, (0, 0, 50, 20)))
        return writer.add_annotation(0, entries(Subtype=NameObject("/Widget"), Rect=place, **values)).indirect_reference

    city = writer._add_object(entries(FT=NameObject("/Tx"), T=text("city"), V=text("Köln")))
    city.get_object().update(entries(Kids=ArrayObject([widget(Parent=city), widget(Parent=city)])))
    yes, sizes = NameObject("/Yes"), ArrayObject(map(text, "SML"))
    paid = widget(FT=NameObject("/Btn"), T=text("paid"), V=yes, AS=yes, AP=entries(N=entries(Yes=entries())))
    size = widget(FT=NameObject("/Ch"), Ff=NumberObject(1 << 21), T=text("size"), Opt=sizes, V=ArrayObject(sizes[::2]))
    empty = widget(FT=NameObject("/Tx"), T=text("note"))
    writer.root_object.update(entries(AcroForm=entries(Fields=ArrayObject([city, paid, size, empty]))))
    writer.write(saved := BytesIO())
    read = documents.read(saved.getvalue(), "PDF").splitlines()
    assert read == ["[Page 1]", "Order", "[Field city] Köln", "[Field paid] Yes", "[Field size] S, L"]


def test_a_pdf_that_is_locked_only_against_editing_is_read():
    writer = PdfWriter(clone_from=BytesIO(pdf("Otter")))
    writer.encrypt("", "owner", algorithm="AES-128")
    writer.write(saved := BytesIO())
    assert documents.read(saved.getvalue(), "PDF") == "[Page 1]\nOtter"
