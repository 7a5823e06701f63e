"""Importing and exporting from the window."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from agent.config import keys
from board import cards
from board.statuses import Status
from hermes_desktop.transfer import bulk_copy, pending_files
from hermes_desktop.window.data.import_dialog import ImportDialog
from hermes_desktop.window.widgets.text_view import TextView
from tests.support.hermes_home import put, skill
from tests.support.transfers import KEY, bring, haul


def looking_at(ui, path):
    ui.window.commands.run("import")
    dialog = ui.window.findChild(ImportDialog)
    dialog.source.setText(str(path))
    ui.press("Preview", dialog)
    ui.wait(lambda: not dialog.is_busy)
    return dialog


def test_a_list_is_previewed_imported_and_reported(ui, store, folder):
    (folder / "list.md").write_text("- [ ] Paint\n- [ ] Sweep\n")
    dialog = looking_at(ui, folder / "list.md")
    assert "2" in [each.text() for each in dialog.findChildren(QLabel)] and not cards.select(store)
    ui.press("Import", dialog)
    ui.wait(lambda: dialog.status.text().startswith("Imported"))
    ui.press("Copy the report", dialog)
    assert "Cards\t2\t0" in QApplication.clipboard().text()
    assert ui.titles(Status.BACKLOG) == ["Paint", "Sweep"]


def test_a_guessed_encoding_is_named_and_another_can_be_chosen(ui, folder):
    (folder / "list.csv").write_bytes("Title\nÇay\nIşık\n".encode("cp1254"))
    dialog = looking_at(ui, folder / "list.csv")
    assert dialog.encoding.isVisible() and any("is a guess" in label.text() for label in dialog.findChildren(QLabel))
    dialog.encoding.setCurrentIndex(chosen := dialog.encoding.findData("cp1254"))
    dialog.encoding.activated.emit(chosen)
    ui.wait(lambda: not dialog.is_busy)
    ui.press("Import", dialog)
    ui.wait(lambda: dialog.status.text().startswith("Imported"))
    assert ui.titles(Status.BACKLOG) == ["Çay", "Işık"]


def choose(ui, dialog, kind, name, target):
    picker = dialog.pages[kind].picker(name)
    picker.setCurrentIndex(index := picker.findData(target))
    picker.activated.emit(index)


def test_columns_and_statuses_are_mapped_in_the_preview_and_remembered(ui, store, folder):
    (file := folder / "list.csv").write_text("Tehtävä,<b>Tila</b>\nMaalaa,Valmis\nOsta,Kesken\n", "utf-8")
    dialog = looking_at(ui, file)
    assert "no column of titles" in dialog.status.text() and dialog.tabs.currentWidget() is dialog.pages["column"]
    [heading] = [label for label in dialog.pages["column"].findChildren(QLabel) if label.text() == "<b>Tila</b>"]
    assert heading.textFormat() == Qt.TextFormat.PlainText
    choose(ui, dialog, "column", "Tehtävä", "title")
    choose(ui, dialog, "column", "<b>Tila</b>", "status")  # While the file is still being read for the first choice.
    ui.wait(lambda: not dialog.is_busy)
    assert dialog.tabs.tabText(2) == "Statuses (2 not recognised)"
    choose(ui, dialog, "status", "Valmis", "done")
    ui.wait(lambda: not dialog.is_busy)
    ui.press("Import", dialog)
    ui.wait(lambda: dialog.status.text().startswith("Imported") and not dialog.is_busy)
    assert {card.title: card.status for card in cards.select(store)} == {"Maalaa": "done", "Osta": "backlog"}

    dialog.look()
    ui.wait(lambda: not dialog.is_busy)
    assert dialog.pages["status"].picker("Valmis").currentData() == "done" and not dialog.importer.isEnabled()
    choose(ui, dialog, "status", "Valmis", "auto")
    ui.wait(lambda: not dialog.is_busy)
    ui.press("Remember my choices", dialog)
    ui.wait(lambda: not dialog.is_busy)
    dialog.look()
    ui.wait(lambda: not dialog.is_busy)
    assert dialog.pages["status"].picker("Valmis").currentData() == "label"


@pytest.mark.parametrize("consents", [False, True])
def test_keys_come_only_when_ticked(ui, home, folder, consents):
    put(folder, "skills/one/SKILL.md", skill("one"))
    put(folder, "config.yaml", "agent: {max_turns: 7}\n")
    put(folder, ".env", f"OPENROUTER_API_KEY={KEY}\n")
    dialog = looking_at(ui, folder)
    assert dialog.consent.isVisible() and not dialog.consent.isChecked()
    dialog.consent.setChecked(consents)
    ui.press("Import", dialog)
    ui.wait(lambda: not dialog.is_busy)
    assert bool(keys.saved(home)) == consents


def test_cancelling_half_way_leaves_nothing(ui, store, home, folder, monkeypatch):
    (folder / "list.md").write_text("- [ ] Paint\n")
    dialog, copy, may_go_on = looking_at(ui, folder / "list.md"), bulk_copy.copy, threading.Event()
    monkeypatch.setattr(bulk_copy, "copy", lambda *given: may_go_on.wait(20) and copy(*given))
    ui.press("Import", dialog)
    ui.press("Cancel", dialog)
    may_go_on.set()
    ui.wait(lambda: not pending_files.folder(home).exists())
    assert not cards.select(store)


def test_a_refusal_is_shown(ui, folder):
    dialog = looking_at(ui, folder)
    assert "not a Hermes Agent home" in dialog.status.text() and not dialog.importer.isEnabled()


def test_an_imported_conversation_can_be_read(ui, store):
    bring(store, haul(), board="Home")
    ui.wait_for(cards.get(store, 1), Status.DONE)
    ui.window.show_card(3)
    ui.wait(
        lambda: {"Where do quokkas live?", "On Rottnest."} <= {each.text for each in ui.window.findChildren(TextView)}
    )


@pytest.mark.parametrize(
    ("command", "name", "start"),
    [
        ("export", "a.json", '{"format"'),
        ("export-board", "a.csv", ""),
        ("export-card", "a.html", "<!"),
        ("export-card", "a.md", "#"),
    ],
)
def test_each_export_writes_the_chosen_file(ui, act, folder, command, name, start):
    ui.window.open_card(act.add("Paint").id)
    ui.window.commands.run(command)
    ui.window.findChild(QFileDialog).fileSelected.emit(str(folder / name))
    ui.wait((folder / name).exists)
    written = (folder / name).read_text(encoding="utf-8")
    assert written.startswith(start) and "Paint" in written
