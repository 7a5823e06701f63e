import base64
import os
from dataclasses import replace

import openpyxl
import pytest
from PIL import Image

from board import cards
from board.cards import copies
from board.errors import Problem
from hermes_desktop.window.results import previews, sharing, sheets
from hermes_desktop.window.results.card_folder import CardFolder

ROWS = [["Vendor", "Total"], ["Café; bar", "4,630"], ["Hosting", "12"]]


@pytest.fixture
def files(qapp, act, store, folder):
    return CardFolder.of(store, act.add("Card", folder=str(folder)))


def test_links_are_followed_only_inside_the_folder(files, folder):
    inside = ["a b.png", "./a%20b.png", "x/../a b.png", f"{folder}/a b.png", (folder / "a b.png").as_uri(), "a b.png:3"]
    assert {files.name_of(target) for target in inside} == {"a b.png"}
    assert files.name_of("../a.png", beside="docs/report.md") == "a.png"
    outside = ["../a", "%2e%2e/a", f"{folder}/../a", f"{folder}-2/a", "/a", "//example.invalid/a", "a%00", "#top"]
    outside += ["https://example.invalid/a.png", f"file://example.invalid{folder}/a", "qrc:/a", "http://["]
    assert {files.name_of(target) for target in outside} == {None}


def test_nothing_is_read_or_saved_from_outside(files, folder, tmp_path, home):
    (private := tmp_path / "private.txt").write_text("private")
    (folder / "own.txt").write_text("own")
    for link, target in {"link.txt": private, "up": tmp_path, "alias.txt": "own.txt"}.items():
        (folder / link).symlink_to(target)
    os.mkfifo(folder / "pipe.txt")
    for name in ("link.txt", "up/private.txt", os.path.relpath(private, folder), str(private), "pipe.txt"):
        with pytest.raises(Problem, match=r"outside|not an ordinary file"):
            previews.read(files, name)
        with pytest.raises(Problem):
            sharing.save_file(files, name, tmp_path / "saved")
    assert previews.read(files, "alias.txt").text == "own" and not (tmp_path / "saved").exists()
    with pytest.raises(Problem, match="outside"):
        replace(files, root=home.root.parent).path(f"{home.root.name}/state.db")


@pytest.mark.qt_log_ignore(".*[Ii]mage.*")
def test_a_drawing_shows_only_the_pictures_that_it_holds(files, folder, tmp_path):
    def drawing_of(target):
        image = f'<image width="9" height="9" xlink:href="{target}"/><image width="9" height="9" href="{target}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="x" width="9" height="9">{image}</svg>'

    def is_red(drawing):
        (folder / "a.svg").write_text(drawing)
        return previews.read(files, "a.svg").pixelColor(9, 9).red() == 255

    def embedded(data):
        return f"data:image/png;base64,{base64.b64encode(data).decode()}"

    Image.new("RGB", (9, 9), "red").save(red := tmp_path / "red.png")
    (css := tmp_path / "red.css").write_text("rect { fill: red }")
    styled = (
        f'<svg width="9" height="9"><?xml-stylesheet type="text/css" href="{css}"?><rect width="9" height="9"/></svg>'
    )
    assert is_red(drawing_of(embedded(red.read_bytes())))
    assert not any(
        map(is_red, [drawing_of(red), drawing_of(red.as_uri()), drawing_of(embedded(drawing_of(red).encode())), styled])
    )


def test_files_are_in_the_copy_until_that_is_removed(qapp, act, store, folder, tmp_path):
    card, root = act.add("Card", folder=str(folder)), tmp_path / "copy"
    root.mkdir()
    for place in (root, folder):
        (place / "a.txt").write_text(place.name)
    (root / "left.txt").write_text("left")
    copy = copies.save(store, copies.Copy(card.id, str(folder), str(root), "", [], None, None, "", ""))
    with store.write():
        cards.set_workspace(store, card.id, str(root))
    files = CardFolder.of(store, card := cards.get(store, card.id))
    assert previews.read(files, files.name_of(f"{folder}/a.txt")).text == "copy"
    copies.save(store, replace(copy, final="tree", left=["left.txt"]))
    files = CardFolder.of(store, card)
    assert [previews.read(files, name).text for name in ("a.txt", "left.txt")] == [folder.name, "left"]


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_a_table_is_read_however_it_was_saved(files, folder, separator, encoding):
    content = "Spend, by vendor\n\n" + sheets.as_csv(ROWS, separator)
    (folder / "a.csv").write_text(content, encoding, newline="\r\n")
    assert previews.read(files, "a.csv").sheets[0].rows[1:] == ROWS


def test_a_workbook(files, folder):
    book = openpyxl.Workbook()
    book.active.append([4630.5, 0.235, "=A1*2"])
    book.active["A1"].number_format, book.active["B1"].number_format = '"$"#,##0.00', "0%"
    book.create_sheet("Notes").append(["Keep"])
    book.save(folder / "a.xlsx")
    found = {sheet.name: sheet.rows for sheet in previews.read(files, "a.xlsx").sheets}
    assert found == {"Sheet": [["$4,630.50", "24%", "=A1*2"]], "Notes": [["Keep"]]}


def test_a_file_with_no_preview_says_why(files, folder):
    for name, data in {"a.png": b"\x89PNG", "a.svg": b"<svg", "a.xlsx": b"PK", "a.txt": b"", "big.txt": b""}.items():
        (folder / name).write_bytes(data)
    os.truncate(folder / "big.txt", 11_000_000)
    reasons = {"a.png": "damaged", "a.svg": "damaged", "a.xlsx": "damaged", "a.txt": "empty", "big.txt": "too large"}
    for name, reason in (reasons | {"gone.md": "not in the card's folder"}).items():
        with pytest.raises(Problem, match=reason):
            previews.read(files, name)
    (folder / "a.csv").write_text('a,b\n"open,1\nc,2\n')
    assert "shown as text" in previews.read(files, "a.csv").note
